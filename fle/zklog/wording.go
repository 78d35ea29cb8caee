package zklog

import "github.com/fleplay/fleplay/fle"

// wording is one message of ZooKeeper's, as the releases from 3.4.0 to 3.9 spell it.
type wording struct {
	// phrase begins the message, and is what the sieve looks for.
	phrase string
	// forms are what may follow, tried in order; see [match]. Without any, the phrase is enough.
	forms []string
	// fact holds what the phrase alone tells.
	fact Fact
	// applies tells ZooKeeper's use of an everyday phrase from others'.
	applies func(before, after string) bool
}

func says(kind Kind, phrase string, forms ...string) wording {
	return wording{phrase: phrase, forms: forms, fact: Fact{Kind: kind}}
}

func because(kind Kind, cause Cause, phrase string) wording {
	return wording{phrase: phrase, fact: Fact{Kind: kind, Cause: cause}}
}

func settles(state fle.State, phrase string, forms ...string) wording {
	return wording{phrase: phrase, forms: forms, fact: Fact{Kind: Settled, Own: state}}
}

func syncs(how fle.MessageType, phrase string) wording {
	return wording{phrase: phrase, forms: []string{" {zxid}", ""}, fact: Fact{Kind: Syncing, Sync: how}}
}

func (w wording) when(applies func(before, after string) bool) wording {
	w.applies = applies
	return w
}

const oldVote = " {leader} (n.leader), {zxid} (n.zxid), {round} (n.round), {state} (n.state), {peer} (n.sid), {epoch} (n.peerEpoch)"

var wordings = []wording{
	says(Started, "Starting quorum peer", ", myid={me}", ""),
	says(Exited, "QuorumPeer main thread exited"),
	says(Exited, "Invalid config, exiting abnormally"),
	says(Exited, "Unexpected exception, exiting abnormally"),
	says(Exited, "Unable to load database on disk"),
	says(Exited, "Not able to truncate the log"),
	says(Listening, "y election bind port:", " {word}"),
	says(tickTime, "tickTime set to", " {number}"),
	says(initLimit, "initLimit set to", " {number}"),
	says(syncLimit, "syncLimit set to", " {number}"),
	says(grouped, "QuorumHierarchical"),

	says(Looking, "New election", ". My id = {me}, proposed zxid = {zxid}"),
	says(Notified, "Notification:",
		// 3.6 and later.
		" my state:{own}; n.sid:{peer}, n.state:{state}, n.leader:{leader}, n.round:{round}, n.peerEpoch:{epoch}, n.zxid:{zxid},",
		// 3.5.
		" {number} (message format version),"+oldVote+", {own} (my state)",
		// 3.4.6 and later.
		" {number} (message format version),"+oldVote+" {own} (my state){terse}",
		oldVote+", {own} (my state){terse}",
	).when(isElectionNotification),
	// What is left of a notification whose beginning is lost has no form that can be read.
	says(Notified, "n.leader", "{never}").when(isElectionNotification),
	says(ignored, "Sending Notification:"),
	says(TimedOut, "Notification time out", ": {number}"),
	settles(fle.Leading, "LEADING").when(isWholeMessage),
	settles(fle.Following, "FOLLOWING").when(isWholeMessage),
	settles(fle.Observing, "OBSERVING").when(isWholeMessage),
	settles(fle.Leading, "LEADING - LEADER ELECTION TOOK"),
	settles(fle.Following, "FOLLOWING - LEADER ELECTION TOOK"),
	settles(fle.Observing, "Observing ", "new leader sid={peer} addr={word}", "{word}").when(isFromObserver),

	says(DialFailed, "Cannot open channel to", " {peer} at election address {word}"),
	says(DialFailed, "Cannot open secure channel to", " {peer} at election address {word}"),
	says(HungUp, "Have smaller server identifier", "{…}(myId:{me} --{…}sid:{peer})", "{…}({peer}, {me})"),
	says(Broken, "Connection broken for id", " {peer}, my id = {me}"),

	says(LeaderDialFailed, "Unexpected exception, tries", "{…}connecting to {word}"),
	says(LeaderDialFailed, "exceeded. tries", "{…}connecting to {word}"),
	says(LeaderReached, "Successfully connected to leader", ", using address: {word}"),
	syncs(fle.MessageDiff, "Getting a diff from the leader"),
	syncs(fle.MessageSnap, "Getting a snapshot from leader"),
	syncs(fle.MessageTrunc, "Truncating log to get in sync with the leader"),
	says(EpochSeen, "Set the current epoch to", " {epoch}"),
	says(EpochSeen, "Got zxid", " {zxid} expected"),
	says(UpToDate, "Learner received UPTODATE"),
	says(LeaderLost, "Exception when following the leader"),
	says(LeaderLost, "Exception when observing the leader"),
	says(LeaderNamed, "Disconnected from leader (with address:", " {word}", ""),

	says(LearnerJoined, "Follower sid:", " {peer} : info : {word}", " {peer}"),
	says(LearnerSyncing, "Synchronizing with Learner sid:", " {peer}{…}peerLastZxid={zxid}"),
	says(LearnerSyncing, "Synchronizing with Follower sid:", " {peer}{…}peerLastZxid={zxid}", " {peer}"),
	says(LearnerLeft, "GOODBYE ", "{word}").when(isStarred),
	says(LearnerLeft, "ynchronously closing socket to learner", " {peer}"),
	says(Confirmed, "Have quorum of supporters", "{ids}; starting up and setting last processed zxid: {zxid}"),
	because(GaveUp, TooFewFollowers, "Not sufficient followers synced"),
	because(GaveUp, TooFewFollowers, "shutdown Leader! reason: Only"),
	because(GaveUp, NeverConfirmed, "Waiting for a quorum of followers"),
	because(GaveUp, NeverConfirmed, "Timeout while waiting for epoch"),
	because(GaveUp, NeverConfirmed, "Timeout while waiting for NEWLEADER"),
	because(GaveUp, OldEpoch, "is less than accepted epoch"),
	because(GaveUp, OldEpoch, "is less than our accepted epoch"),

	says(Complaint, "We got a connection request from a server with our own ID"),
	says(Complaint, "Invalid server id:"),
	says(Complaint, "Ignoring notification for non-cluster member"),
	says(Complaint, "Ignoring notification from non-cluster member"),
	says(Complaint, "As I'm leaving the listener thread"),
	says(Complaint, "Follower is ahead of the leader"),
	says(Complaint, "Restarting Leader Election"),

	because(exception, Refused, "Connection refused"),
	because(exception, Silent, "SocketTimeoutException"),
	because(exception, Silent, "Connection timed out"),
	because(exception, Closed, "EOFException"),
	because(exception, Closed, "Connection reset"),
	because(exception, Closed, "Broken pipe"),
	because(exception, UnknownHost, "UnknownHostException"),
	because(exception, UnknownHost, "UnresolvedAddressException"),
	because(exception, NoRoute, "NoRouteToHostException"),
}
