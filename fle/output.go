package fle

import "time"

// Output collects what one step asks for. Reusing it makes steps free of allocation.
type Output struct {
	// Now is the time of the step. The caller sets it.
	Now time.Duration
	// Narrate asks for every event. Without it come only the milestones: KindStarted, KindCrashed,
	// KindDisk, KindLooking, KindSettled, KindEstablished, KindClientWrite and a leader's KindCommitted.
	Narrate bool
	Events  []Event

	// Actions are what a [Peer] asks of the network, in order.
	Actions []Action

	// Notifications, ConnectAll and Wait are what an [Election] asks for. A Peer acts on them itself.
	Notifications []Notification
	ConnectAll    bool
	// Wait replaces the running wait if Waits is set.
	Wait  time.Duration
	Waits bool
}

// Clear empties o for the next step.
func (o *Output) Clear() {
	o.Events, o.Actions = o.Events[:0], o.Actions[:0]
	o.clearElection()
}

func (o *Output) clearElection() {
	o.Notifications, o.ConnectAll, o.Waits = o.Notifications[:0], false, false
}

// event adds an event for the caller to fill in.
func (o *Output) event(kind Kind, server Seat, reason Reason) *Event {
	o.Events = append(o.Events, Event{})
	e := &o.Events[len(o.Events)-1]
	e.At, e.Kind, e.Server, e.Reason = o.Now, kind, server, reason
	return e
}

func (o *Output) action(op Op, link Link) *Action {
	o.Actions = append(o.Actions, Action{})
	a := &o.Actions[len(o.Actions)-1]
	a.Op, a.Link = op, link
	return a
}

// Link says which connection, or which call, an input or an action is about.
type Link struct {
	Peer Seat
	Port Port
	Conn Conn
}

// Op is something a peer asks of the network.
type Op uint8

// The operations.
const (
	OpListen Op = iota + 1
	OpUnlisten
	// OpDial calls Peer on Port, for at most Timeout.
	OpDial
	// OpSend sends Message on Conn.
	OpSend
	OpClose
	// OpExit ends the process, and with it every connection.
	OpExit
)

// Action is one request to the network.
type Action struct {
	Op Op
	Link
	// SentEvent is the index of a narrated send's event, whose Frame only the transport can tell.
	SentEvent int32
	Timeout   time.Duration
	Message   Message
}

// Notification is a vote on its way to or from an [Election].
type Notification struct {
	// Peer is the sender of one that arrives, and the recipient of one that leaves.
	Peer  ID
	State State
	// Legacy marks a notification from before the format had a version.
	Legacy bool
	// Garbled marks one that could not be read.
	Garbled bool
	Frame   FrameID
	Vote
}
