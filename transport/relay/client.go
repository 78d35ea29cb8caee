package relay

import (
	"math"
	"time"

	"github.com/fleplay/fleplay/transport"
)

// The requests, one for each method of a transport.
const (
	requestListen = iota + 1
	requestUnlisten
	requestDial
	requestSend
	requestClose
	requestReset
)

// Client is the node's end of the relay. Its methods take effect here at once, and on the network
// when the [Line] gets them, so it filters out the events that crossed them on the way.
// Given the same calls and events, it always writes the same bytes.
type Client struct {
	// OnLost, if set, hears of a frame that reached a connection which this end had closed.
	OnLost func(frame transport.FrameID, from transport.Node)

	handler  transport.Handler
	requests []byte
	// sent counts the frames on each open connection.
	sent      map[transport.Conn]uint32
	listening [transport.MaxPorts]bool
	resets    uint64
	in, out   tail
	event     transport.Event
}

// NewClient returns a transport whose events go to handler.
func NewClient(handler transport.Handler) *Client {
	return &Client{handler: handler, sent: map[transport.Conn]uint32{}}
}

// Requests returns what has been asked for since the last call, for [Line.Apply]. It is valid until the next request.
func (c *Client) Requests() []byte {
	requests := c.requests
	c.requests = c.requests[:0]
	return requests
}

// Deliver takes one event that a [Line] wrote.
func (c *Client) Deliver(data []byte) error {
	r, e := NewReader(data), &c.event
	resets := r.Number()
	*e = transport.Event{
		Kind: transport.EventKind(r.Below(uint64(transport.Closed) + 1)), Port: transport.Port(r.Below(transport.MaxPorts)),
		Peer: transport.Node(r.Below(math.MaxInt16)), Conn: transport.Conn(r.Below(connLimit)),
	}
	if e.Kind == transport.Received {
		e.Frame, e.Data, e.Shared = transport.MakeFrameID(e.Conn.Other(), uint32(r.Number())), r.Bytes(), c.in.read(r)
	}
	if r.Err() != nil || e.Kind == 0 {
		return ErrMalformed
	}
	if resets == c.resets && c.admit(e) {
		c.handler.Handle(e)
	} else if e.Kind == transport.Received && c.OnLost != nil {
		c.OnLost(e.Frame, e.Peer)
	}
	return nil
}

// admit keeps track of connections, and reports whether the node should hear of e.
func (c *Client) admit(e *transport.Event) bool {
	_, open := c.sent[e.Conn]
	switch e.Kind {
	case transport.Connected, transport.Accepted:
		c.sent[e.Conn] = 0
		if e.Kind == transport.Accepted && !c.listening[e.Port] {
			c.Close(e.Conn)
			return false
		}
		return true
	case transport.Received:
		return open
	case transport.Closed:
		// Until it reads this, the line must expect more frames on the connection.
		c.Close(e.Conn)
		return open
	default:
		return true
	}
}

// Listen implements [transport.Transport].
func (c *Client) Listen(port transport.Port) {
	c.listening[port] = true
	c.requests = AppendNumbers(c.requests, requestListen, uint64(port))
}

// Unlisten implements [transport.Transport].
func (c *Client) Unlisten(port transport.Port) {
	c.listening[port] = false
	c.requests = AppendNumbers(c.requests, requestUnlisten, uint64(port))
}

// Dial implements [transport.Transport].
func (c *Client) Dial(to transport.Node, port transport.Port, timeout time.Duration) {
	c.requests = AppendNumbers(c.requests, requestDial, uint64(to), uint64(port), uint64(min(max(timeout, 0), longestDial-1)))
}

// Send implements [transport.Transport].
func (c *Client) Send(conn transport.Conn, data, shared []byte) transport.FrameID {
	sent, open := c.sent[conn]
	if !open {
		return 0
	}
	c.sent[conn]++
	c.requests = c.out.append(AppendNumbers(c.requests, requestSend, uint64(conn)), data, shared)
	return transport.MakeFrameID(conn, sent)
}

// Close implements [transport.Transport].
func (c *Client) Close(conn transport.Conn) {
	if _, open := c.sent[conn]; open {
		delete(c.sent, conn)
		c.requests = AppendNumbers(c.requests, requestClose, uint64(conn))
	}
}

// Reset implements [transport.Transport].
func (c *Client) Reset() {
	clear(c.sent)
	clear(c.listening[:])
	c.resets++
	c.requests = AppendNumbers(c.requests, requestReset)
}
