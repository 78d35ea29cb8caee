package relay

import (
	"time"

	"github.com/fleplay/fleplay/transport"
)

const (
	connLimit = 1 << 32
	// longestDial keeps a dial's deadline far from overflow.
	longestDial = 365 * 24 * time.Hour
)

// Line is the server's end of one node's relay. It acts on the network as that node and no other,
// which is what stamps the sender on every frame.
type Line struct {
	// OnLost, if set, hears of a frame that was sent on a connection which the other end had closed.
	OnLost func(frame transport.FrameID, to transport.Node)

	network transport.Transport
	nodes   int
	deliver func(event []byte)
	// conns are the connections that the client has been told of and has not closed.
	conns   map[transport.Conn]lineConn
	resets  uint64
	in, out tail
	scratch []byte
}

type lineConn struct {
	peer transport.Node
	sent uint32
}

// NewLine returns a line into a network of so many nodes. It calls deliver with each event for
// [Client.Deliver], which is valid during the call.
func NewLine(nodes int, deliver func(event []byte)) *Line {
	return &Line{nodes: nodes, deliver: deliver, conns: map[transport.Conn]lineConn{}}
}

// Attach gives the line the node's access to the network, whose handler the line must be.
func (l *Line) Attach(network transport.Transport) { l.network = network }

// Renew readies the line for a new [Client]. Whatever the last one left open is closed.
func (l *Line) Renew() {
	l.reset()
	l.resets, l.in, l.out = 0, nil, nil
}

func (l *Line) reset() {
	l.network.Reset()
	clear(l.conns)
	l.resets++
}

// Handle implements [transport.Handler].
func (l *Line) Handle(e *transport.Event) {
	event := AppendNumbers(l.scratch[:0], l.resets, uint64(e.Kind), uint64(e.Port), uint64(e.Peer), uint64(e.Conn))
	switch e.Kind {
	case transport.Received:
		event = l.out.append(AppendNumbers(event, uint64(e.Frame.Sequence())), e.Data, e.Shared)
	case transport.Connected, transport.Accepted:
		l.conns[e.Conn] = lineConn{peer: e.Peer}
	default:
	}
	l.scratch = event
	l.deliver(event)
}

// Apply carries out a client's requests, up to the first that is malformed.
func (l *Line) Apply(requests []byte) error {
	for r := NewReader(requests); r.More(); {
		if !l.applyNext(r) {
			return ErrMalformed
		}
	}
	return nil
}

func (l *Line) applyNext(r *Reader) bool {
	switch request := r.Number(); request {
	case requestListen, requestUnlisten:
		if port := transport.Port(r.Below(transport.MaxPorts)); r.Err() == nil && request == requestListen {
			l.network.Listen(port)
		} else if r.Err() == nil {
			l.network.Unlisten(port)
		}
	case requestDial:
		to, port, timeout := r.Below(uint64(l.nodes)), r.Below(transport.MaxPorts), r.Below(uint64(longestDial))
		if r.Err() == nil {
			l.network.Dial(transport.Node(to), transport.Port(port), time.Duration(timeout))
		}
	case requestSend:
		conn, data, shared := transport.Conn(r.Below(connLimit)), r.Bytes(), l.in.read(r)
		return r.Err() == nil && l.send(conn, data, shared)
	case requestClose:
		conn := transport.Conn(r.Below(connLimit))
		if _, mine := l.conns[conn]; !mine {
			return false
		}
		delete(l.conns, conn)
		l.network.Close(conn)
	case requestReset:
		l.reset()
	default:
		return false
	}
	return r.Err() == nil
}

func (l *Line) send(conn transport.Conn, data, shared []byte) bool {
	state, mine := l.conns[conn]
	if !mine {
		return false
	}
	l.conns[conn] = lineConn{state.peer, state.sent + 1}
	if l.network.Send(conn, data, shared) == 0 && l.OnLost != nil {
		l.OnLost(transport.MakeFrameID(conn, state.sent), state.peer)
	}
	return true
}
