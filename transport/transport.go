// Package transport carries opaque frames between numbered nodes, with TCP's behaviour: listen on a
// port, dial with a timeout, refuse, accept, deliver in order, close. It knows nothing of votes.
//
// Package mesh implements it in memory on a virtual clock, and package relay over WebSockets.
// Package transporttest holds the contract that both pass.
package transport

import "time"

// Node numbers a participant, from 0.
type Node int16

// Port tells a node's listeners apart. It is below MaxPorts.
type Port uint8

// MaxPorts is how many ports a node has.
const MaxPorts = 8

// Conn names one end of a connection. It is never 0, and the lowest bit tells the two ends apart.
type Conn uint32

// Dialed reports whether c is the end that dialled.
func (c Conn) Dialed() bool { return c&1 == 0 }

// Other is the opposite end.
func (c Conn) Other() Conn { return c ^ 1 }

// FrameID names a frame by its connection, direction and sequence number. Sender and receiver see the
// same one, and it fits a JavaScript number.
type FrameID uint64

const sequenceBits = 21

// MakeFrameID names the frame that is sent from the end c after sent others.
func MakeFrameID(c Conn, sent uint32) FrameID {
	return FrameID(c)<<sequenceBits | FrameID(sent&(1<<sequenceBits-1))
}

// Sender is the end that the frame was sent from.
func (f FrameID) Sender() Conn { return Conn(f >> sequenceBits) }

// Sequence counts the frames sent before it in the same direction.
func (f FrameID) Sequence() uint32 { return uint32(f & (1<<sequenceBits - 1)) }

// Transport is one node's access to the network. No method blocks or calls the node's [Handler];
// results come later, as events. A Transport and its Handler are used from one goroutine at a time.
type Transport interface {
	// Listen accepts dials to port from now on.
	Listen(port Port)
	// Unlisten refuses dials to port from now on. Open connections stay.
	Unlisten(port Port)
	// Dial calls a node. Exactly one of Connected, Refused and TimedOut follows.
	Dial(to Node, port Port, timeout time.Duration)
	// Send queues the frame made of data and then shared. Data is copied. Shared may be kept, and must never change.
	// On a connection that is closed, the frame is discarded and the result is 0.
	Send(conn Conn, data, shared []byte) FrameID
	// Close ends a connection. The other end gets what was sent before, and then Closed. This end gets nothing more.
	Close(conn Conn)
	// Reset does what the death of a process does: it closes every connection and listener, and abandons every dial.
	Reset()
}

// Handler receives a node's events, one at a time. It may call the node's Transport.
// The event and its Data are valid only during the call.
type Handler interface {
	Handle(event *Event)
}

// EventKind says what the network has to tell.
type EventKind uint8

// The events. Each has Peer and Port; all but Refused and TimedOut have Conn.
const (
	// Connected: this node's dial succeeded.
	Connected EventKind = iota + 1
	// Refused: nothing listens where it dialled.
	Refused
	// TimedOut: its dial got no answer.
	TimedOut
	// Accepted: Peer dialled this node.
	Accepted
	// Received: a frame arrived.
	Received
	// Closed: the other end closed, and so this end is closed too.
	Closed
)

// Event is one thing that the network tells a node. Peer is set by the transport, not by the sender.
type Event struct {
	Kind  EventKind
	Port  Port
	Peer  Node
	Conn  Conn
	Frame FrameID
	// Data and then Shared are the frame's bytes. Data holds at least the sender's data, and may hold all.
	Data, Shared []byte
}
