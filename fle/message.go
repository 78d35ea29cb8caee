package fle

// Port is one of the two ports on which servers call each other.
type Port uint8

// The ports.
const (
	// ElectionPort carries votes. Every running server listens on it.
	ElectionPort Port = iota
	// QuorumPort joins followers and observers to their leader, and listens only while it is LEADING.
	QuorumPort
)

// Conn is the transport's name for this server's end of a connection. It is never 0.
type Conn uint32

// FrameID is the transport's name for one frame, the same at both ends. A vote to oneself has 0.
type FrameID uint64

// MessageType says what a frame holds. Saved recordings hold these numbers, so new ones go at the end.
type MessageType uint8

// The messages. All but the first four travel on the quorum port, under ZooKeeper's names.
const (
	MessageNone MessageType = iota
	// MessageGarbled is a frame that could not be read.
	MessageGarbled
	// MessageHello opens an election connection with the caller's id.
	MessageHello
	// MessageNotification carries a vote and its sender's state.
	MessageNotification
	// MessageFollowerInfo and MessageObserverInfo carry (acceptedEpoch, 0) as their zxid.
	MessageFollowerInfo
	MessageObserverInfo
	// MessageLeaderInfo carries (new epoch, 0).
	MessageLeaderInfo
	// MessageAckEpoch carries the last zxid, and in PeerEpoch currentEpoch, or -1 if the epoch was accepted before.
	MessageAckEpoch
	MessageDiff
	MessageTrunc
	MessageSnap
	MessageNewLeader
	MessageAck
	MessageUpToDate
	MessagePing
	// MessageRequest passes a client's write on to the leader.
	MessageRequest
	MessageProposal
	MessageCommit
	// MessageInform gives an observer a committed write.
	MessageInform
)

// Message is what one server tells another. Only a notification uses all of Vote.
type Message struct {
	Type  MessageType
	State State
	// Legacy marks a notification from before the format had a version.
	Legacy bool
	// Origin is the server whose client asked for a proposed write, or NoSeat.
	Origin Seat
	Vote
	// Snapshot holds the writes that a SNAP carries.
	Snapshot *History
}
