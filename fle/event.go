package fle

import "time"

//go:generate go tool stringer -type=Kind -trimprefix=Kind
//go:generate go tool stringer -type=Reason -trimprefix=Reason
//go:generate go tool stringer -type=Phase -trimprefix=Phase
//go:generate go tool stringer -type=Field -trimprefix=Field
//go:generate go tool stringer -type=MessageType -trimprefix=Message
//go:generate go tool stringer -type=State -linecomment

// Event is one thing that happened, with the reason as data. Everything a reader sees is made from
// events, whether they come from a simulation, a room or a log. Each [Kind] says which fields it
// fills; the others are zero.
type Event struct {
	At      time.Duration
	Kind    Kind
	Reason  Reason
	Field   Field
	State   State
	Phase   Phase
	Port    Port
	Message MessageType
	// Inferred marks an event that a log implies but does not record.
	Inferred bool
	// Server is where it happened, or NoSeat. Peer is the other party.
	Server, Peer Seat
	Index        int32
	Frame        FrameID
	// Vote is the vote in question, and Mine what Server held against it.
	Vote, Mine Vote
	Zxid       Zxid
	Epoch      int64
	// Have and Need are a count and its goal.
	Have, Need int64
	Duration   time.Duration
	Seats      SeatSet
	// File and Line lead to the log line behind a replayed event. Lines count from 1.
	File, Line int32
}

// Kind says what happened. Saved recordings hold these numbers, so new ones go at the end.
type Kind uint8

// The kinds, each with the fields it fills besides At and Server.
const (
	KindNone Kind = iota

	// KindStarted: the process is up.
	KindStarted
	// KindCrashed: the process is gone, with its memory, queues and connections. A Reason means it ended itself.
	KindCrashed
	KindPaused
	KindResumed
	// KindSlowed: the server now takes Duration over each notification.
	KindSlowed

	// KindDisk: Zxid is now its last zxid, Epoch its currentEpoch and Have its acceptedEpoch. Reason says what changed.
	KindDisk
	// KindWrites: it now holds Need runs of writes. Unless that is 0, run Index is from Mine.Zxid to Zxid.
	KindWrites
	// KindCommitted: it knows that its writes up to Zxid are committed. A leader's own decision has the voters in Seats.
	KindCommitted
	// KindClientWrite: a client's write got as far as Reason. One that is done has its Zxid. Server is NoSeat if none took it.
	KindClientWrite

	// KindLooking: it is LOOKING, in PhaseElecting, for Reason. Both ballot boxes are empty, and it proposes Vote.
	KindLooking
	// KindVerdict: it took the notification (Peer, Frame, State, Vote) from its inbox and did what Reason says.
	// If it compared, Mine is what with, and Field decided. A vote that cancels the wait gets a second verdict.
	KindVerdict
	// KindProposed: it now proposes Vote, because of Frame from Peer. Reason is that of the verdict.
	KindProposed
	// KindBoxEmptied: a later round emptied recvset.
	KindBoxEmptied
	// KindBallot: (State, Vote) is now Peer's entry in the box that Reason names. Seats are the entries there that
	// agree with Mine, and make Have of the Need for a quorum: votes, or groups if the ensemble has them.
	KindBallot
	// KindGroupSum follows a ballot if there are groups: group Index, from 0, has Have of the Need in weight.
	KindGroupSum
	// KindTimer: the timer that Reason names runs for Duration. A server runs one at a time, so this replaces the
	// last. KindLooking, KindSettled and KindPhase stop it.
	KindTimer
	// KindSilence: a wait passed with no notification. Reason says what it did, and Duration is its next wait.
	KindSilence
	// KindSettled: the election is over for it. It is in State with Vote, for Reason, on the word of Seats.
	KindSettled
	// KindPhase: it entered Phase, on its way to serving.
	KindPhase
	// KindStage: a leader in Phase has heard from Peer, and so from Seats: Have of the Need for that stage.
	KindStage
	// KindSync: a leader brings Peer, whose last zxid is Mine.Zxid, to its history by Message (DIFF, TRUNC or SNAP) at Zxid.
	KindSync
	// KindEstablished: it is in PhaseServing, in State, under leader Peer, in Epoch. Vote is its settled vote from now on.
	KindEstablished

	// KindDialed: it called Peer on Port, and gives up after Duration.
	KindDialed
	// KindDialFailed: the call to Peer on Port failed for Reason.
	KindDialFailed
	// KindConnected: it has a connection with Peer on Port that it will use. Reason says who called.
	KindConnected
	// KindDisconnected: its connection with Peer on Port ended for Reason.
	KindDisconnected
	// KindQueued: (State, Vote) waits in the send queue for Peer, which has no connection. With ReasonReplaced, it pushed out Mine.
	KindQueued
	// KindSent: Frame left for Peer on Port, with Message, State and Vote. A notification empties Peer's send queue.
	KindSent
	// KindArrived: Frame from Peer reached Server; the fields are as sent. A notification stays in the inbox until its verdict.
	KindArrived
	// KindLost: Frame from Server will never reach Peer, for Reason.
	KindLost
	// KindDelayed: Frame from Server to Peer is held back by Duration.
	KindDelayed

	// KindCuts: Seats are now all the servers that Server cannot send to.
	KindCuts
	// KindLatency: frames from Server to Peer take Duration, and up to Have microseconds more.
	// With NoSeat for both, that holds for every link.
	KindLatency

	// KindAction: the scenario's action Index is next. Server is NoSeat.
	KindAction
	// KindExpectation: Server was checked for action Index, with the result in Reason. It was in Phase and State, under
	// leader Peer, in Epoch.
	KindExpectation
	// KindViolation: the safety rule that Reason names was broken.
	KindViolation
	// KindService: clients can now write, through the leader Server, or cannot, if that is NoSeat.
	KindService
	// KindDiagnosis: Reason is why Server, or with NoSeat the ensemble, has no leader. ReasonNone withdraws it.
	// watch.Diagnoser lists the fields of each reason.
	KindDiagnosis

	kindCount
)

// Phase is how far a server is on its way from starting to serving clients.
type Phase uint8

// The phases. A leader skips PhaseConnecting.
const (
	PhaseDown Phase = iota
	PhaseElecting
	// PhaseConnecting: a follower or observer dials its leader.
	PhaseConnecting
	// PhaseDiscovery: the leader collects accepted epochs to choose a new one.
	PhaseDiscovery
	// PhaseEpochAck: the leader collects promises for that epoch.
	PhaseEpochAck
	// PhaseSync: followers take on the leader's history.
	PhaseSync
	PhaseServing
)
