package fle

// Reason says why an event happened. Saved recordings hold these numbers, so new ones go at the end.
type Reason uint8

// The reasons, by the kind of event that gives them.
const (
	ReasonNone Reason = iota

	// Verdicts of lookForLeader on a LOOKING vote.

	// ReasonAdopted: it outranks the proposal, and replaces it.
	ReasonAdopted
	// ReasonOutranked: the proposal stands. The vote is counted for its own candidate.
	ReasonOutranked
	// ReasonAgrees: it is the proposal.
	ReasonAgrees
	// ReasonNewRoundAdopted: it is from a later round, and outranks the server's own disk.
	ReasonNewRoundAdopted
	// ReasonNewRoundOwn: it is from a later round, in which the server stands itself.
	ReasonNewRoundOwn
	// ReasonOldRound: it is not counted, and its sender is told the proposal.
	ReasonOldRound
	// ReasonNoData: one of the two has zxid -1, so it is ignored.
	ReasonNoData
	// ReasonNotCandidate: it names a server that does not vote.
	ReasonNotCandidate
	// ReasonSenderObserving: its sender says OBSERVING.
	ReasonSenderObserving

	// Verdicts during finalizeWait.

	// ReasonCancelsWait: it outranks the proposal, so the wait ends and it is handled again.
	ReasonCancelsWait
	// ReasonRestartsWait: it is discarded, and the wait begins again.
	ReasonRestartsWait

	// Verdicts on a FOLLOWING or LEADING vote.

	// ReasonTooFewReports: no quorum names that leader yet.
	ReasonTooFewReports
	// ReasonLeaderUnheard: a quorum names that leader, but it has not said LEADING itself.
	ReasonLeaderUnheard
	// ReasonJoinedRound: recvset has a quorum for a leader that says LEADING. Also a reason to settle.
	ReasonJoinedRound
	// ReasonJoinedEnsemble: outofelection has. Also a reason to settle.
	ReasonJoinedEnsemble

	// Verdicts before lookForLeader.

	// ReasonAnsweredNonVoter: its sender does not vote, and is told the settled vote.
	ReasonAnsweredNonVoter
	// ReasonAnsweredSettled: the server is settled, and tells the LOOKING sender so.
	ReasonAnsweredSettled
	// ReasonBothSettled: neither is looking, so it is dropped.
	ReasonBothSettled
	// ReasonGarbled: it could not be read. Also a reason to disconnect, and to look again.
	ReasonGarbled
	// ReasonInboxFull: it was the oldest in a full inbox.
	ReasonInboxFull

	// The ballot boxes.

	ReasonRecvset
	ReasonOutOfElection

	// Timers.

	// ReasonBackoff: the wait for any notification.
	ReasonBackoff
	// ReasonFinalizeWait: the wait for a better vote. Also a reason to settle: it passed in silence.
	ReasonFinalizeWait
	// ReasonObserverDelay: an observer's random wait before it looks again.
	ReasonObserverDelay
	// ReasonRetry: the pause between dials to the leader.
	ReasonRetry
	// ReasonInitLimit: the wait for the next stage of joining. Also a reason to look again, and to disconnect: it ran out.
	ReasonInitLimit
	// ReasonSyncLimit: the wait for any word. Also a reason to look again, and to disconnect: it ran out.
	ReasonSyncLimit
	// ReasonTick: the half tick until a leader's next pings.
	ReasonTick

	// After silence.

	// ReasonResent: it sent its vote again. On a sent frame: a new connection carries the last message again.
	ReasonResent
	// ReasonDialedAll: every send queue was still full, so it dialled everyone.
	ReasonDialedAll

	// Reasons to look.

	// ReasonStarted: the process has just started. On a disk: this is what it loaded. On settling: it began settled.
	ReasonStarted
	// ReasonLeaderClosed: the connection to the leader was closed.
	ReasonLeaderClosed
	// ReasonLeaderUnreachable: every dial to the leader failed.
	ReasonLeaderUnreachable
	// ReasonLeaderEpochOld: the leader offered an epoch below acceptedEpoch.
	ReasonLeaderEpochOld
	// ReasonQuorumLost: too few followers are in step with this leader.
	ReasonQuorumLost
	// ReasonCounterFull: this leader's epoch has no zxid left.
	ReasonCounterFull

	// Connections.

	ReasonRefused
	ReasonTimedOut
	// ReasonCalled: this server made the call. ReasonAnswered: the peer did.
	ReasonCalled
	ReasonAnswered
	// ReasonHungUp: it has the lower id, so it said who it is and hung up.
	ReasonHungUp
	// ReasonCallsBack: a lower id called, so it closed that call and any connection, and calls back.
	ReasonCallsBack
	// ReasonReplaced: a newer connection, or a newer message in a send queue, took its place.
	ReasonReplaced
	// ReasonClosed: the other end closed. On a lost frame: its connection closed first.
	ReasonClosed
	// ReasonLeftRole: this server stopped leading or following.
	ReasonLeftRole
	// ReasonFollowerAhead: the follower has newer data than this unconfirmed leader.
	ReasonFollowerAhead
	// ReasonDropped: the scenario dropped this frame.
	ReasonDropped

	// Changes to a disk.

	// ReasonMadeUp: the scenario put it there.
	ReasonMadeUp
	ReasonEpochAccepted
	ReasonEpochEntered
	ReasonLogged
	ReasonTruncated
	ReasonSnapshot
	// ReasonEpochBegun: an established leader's zxid becomes (epoch, 0), in memory only.
	ReasonEpochBegun
	// ReasonMemoryLost: what is left after a crash.
	ReasonMemoryLost

	// Reasons for a process to end itself.

	// ReasonEpochBehindZxid: currentEpoch is lower than the epoch of its last zxid.
	ReasonEpochBehindZxid
	// ReasonCannotTruncate: it was told to cut its log, and has none.
	ReasonCannotTruncate

	// A client's write. One that no server will take has ReasonRefused.

	ReasonAsked
	ReasonDone
	// ReasonInterrupted: its server stopped serving first, so the client cannot know the outcome.
	ReasonInterrupted

	// Expectations.

	ReasonHeld
	ReasonFailed

	// Violations.

	// ReasonTwoLeaders: Server and Peer both established Epoch.
	ReasonTwoLeaders
	// ReasonWriteLost: Server established Epoch without the committed write Zxid.
	ReasonWriteLost
	// ReasonEpochWentBack: Server had reached epoch Have, and is now at Epoch.
	ReasonEpochWentBack

	// Diagnoses.

	// ReasonTooFewVoters: Seats are the voters in reach, Have of the Need.
	ReasonTooFewVoters
	// ReasonTooFewGroups: Seats are the voters in reach, who carry Have of the Need in groups.
	ReasonTooFewGroups
	// ReasonNoCandidate: only observers and servers of weight 0 are in reach.
	ReasonNoCandidate
	// ReasonLeaderOutOfReach: Peer leads, and Server cannot hear it.
	ReasonLeaderOutOfReach
	// ReasonBackingOff: a quorum is in reach, and nothing happens until Server tries again, at time Duration.
	ReasonBackingOff
	// ReasonNotEstablished: Peer is elected, and is still in Phase.
	ReasonNotEstablished
	// ReasonVoting: an election is under way.
	ReasonVoting
	// ReasonStranded: Server has accepted an epoch above its leader Peer's, and refuses it for good.
	ReasonStranded

	reasonCount
)
