// Package transporttest is the contract that every transport must pass.
package transporttest

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/fleplay/fleplay/transport"
)

// Network is the implementation under test, with the means to disturb it.
type Network interface {
	// Attach gives node's events to handler, on the test's goroutine and only during Pass.
	Attach(node transport.Node, handler transport.Handler) transport.Transport
	// SetCut silences one direction of a link, or restores it.
	SetCut(from, to transport.Node, cut bool)
	// Pass lets this much of the network's time go by, with all that the nodes asked for before.
	// Its links take much less than a second.
	Pass(time.Duration)
}

const (
	nodes   = 3
	port    = transport.Port(1)
	timeout = 5 * time.Second
	moment  = 500 * time.Millisecond
)

// Run checks the contract, on a new network of size nodes for each rule.
func Run(t *testing.T, newNetwork func(t *testing.T, size int) Network) {
	t.Helper()
	for _, rule := range rules {
		t.Run(rule.name, func(t *testing.T) {
			w := &world{T: t, Network: newNetwork(t, nodes)}
			for i := range w.nodes {
				w.nodes[i] = &node{id: transport.Node(i)}
				w.nodes[i].Transport = w.Attach(transport.Node(i), w.nodes[i])
			}
			rule.check(w, w.nodes[0], w.nodes[1])
		})
	}
}

type world struct {
	*testing.T
	Network
	nodes [nodes]*node
}

type node struct {
	transport.Transport
	id     transport.Node
	events []transport.Event
}

func (n *node) Handle(event *transport.Event) {
	kept := *event
	kept.Data, kept.Shared = slices.Concat(event.Data, event.Shared), nil
	n.events = append(n.events, kept)
}

// expect takes what n has been told, which must be of these kinds.
func (w *world) expect(n *node, kinds ...transport.EventKind) []transport.Event {
	w.Helper()
	events := n.events
	n.events = nil
	if !slices.EqualFunc(events, kinds, func(e transport.Event, kind transport.EventKind) bool { return e.Kind == kind }) {
		w.Fatalf("node %d was told %+v, want the kinds %v", n.id, events, kinds)
	}
	return events
}

func (w *world) connect(from, to *node) (near, far transport.Conn) {
	w.Helper()
	to.Listen(port)
	w.Pass(moment)
	from.Dial(to.id, port, timeout)
	w.Pass(moment)
	connected, accepted := w.expect(from, transport.Connected)[0], w.expect(to, transport.Accepted)[0]
	if connected.Peer != to.id || accepted.Peer != from.id || connected.Port != port || accepted.Port != port ||
		!connected.Conn.Dialed() || accepted.Conn != connected.Conn.Other() {
		w.Fatalf("the two ends do not match: %+v and %+v", connected, accepted)
	}
	return connected.Conn, accepted.Conn
}

func (w *world) cutBothWays(a, b *node, cut bool) {
	w.SetCut(a.id, b.id, cut)
	w.SetCut(b.id, a.id, cut)
}

var rules = []struct {
	name  string
	check func(w *world, a, b *node)
}{
	{"a dial to a port with no listener is refused", func(w *world, a, b *node) {
		b.Listen(port + 1)
		a.Dial(b.id, port, timeout)
		w.Pass(moment)
		if refused := w.expect(a, transport.Refused)[0]; refused.Peer != b.id || refused.Port != port {
			w.Fatalf("refused: %+v", refused)
		}
		w.expect(b)
	}},
	{"frames arrive whole and in order under the sender's names for them", func(w *world, a, b *node) {
		near, far := w.connect(a, b)
		var names []transport.FrameID
		var buffer []byte
		for i := range 50 {
			buffer = fmt.Append(buffer[:0], "frame ", i)
			names = append(names, a.Send(near, buffer, []byte(" and its tail")))
		}
		w.Pass(moment)
		for i, e := range w.expect(b, slices.Repeat([]transport.EventKind{transport.Received}, len(names))...) {
			if want := fmt.Append(nil, "frame ", i, " and its tail"); !bytes.Equal(e.Data, want) ||
				e.Frame != names[i] || e.Frame != transport.MakeFrameID(near, uint32(i)) || e.Conn != far || e.Peer != a.id {
				w.Fatalf("frame %d, sent as %d, is %+v", i, names[i], e)
			}
		}
		w.expect(w.nodes[2])
	}},
	{"what was sent before a close arrives before it", func(w *world, a, b *node) {
		near, far := w.connect(a, b)
		b.Send(far, []byte("last"), nil)
		b.Close(far)
		w.Pass(moment)
		w.expect(a, transport.Received, transport.Closed)
		a.Send(near, []byte("too late"), nil)
		w.Pass(moment)
		w.expect(b)
	}},
	{"an end that has closed is told nothing more", func(w *world, a, b *node) {
		near, far := w.connect(a, b)
		w.SetCut(a.id, b.id, true)
		a.Send(near, []byte("unread"), nil)
		w.Pass(moment)
		b.Close(far)
		w.Pass(moment)
		w.SetCut(a.id, b.id, false)
		w.Pass(moment)
		w.expect(b)
		w.expect(a, transport.Closed)
	}},
	{"unlistening refuses new dials and keeps old connections", func(w *world, a, b *node) {
		near, _ := w.connect(a, b)
		b.Unlisten(port)
		w.Pass(moment)
		a.Dial(b.id, port, timeout)
		a.Send(near, []byte("still here"), nil)
		w.Pass(moment)
		w.expect(a, transport.Refused)
		w.expect(b, transport.Received)
	}},
	{"a dial across a cut times out, and no sooner", func(w *world, a, b *node) {
		b.Listen(port)
		w.SetCut(b.id, a.id, true)
		a.Dial(b.id, port, timeout)
		w.Pass(timeout - moment)
		w.expect(a)
		w.Pass(2 * moment)
		w.expect(a, transport.TimedOut)
		w.expect(b)
	}},
	{"a dial gets through a cut that heals in time", func(w *world, a, b *node) {
		b.Listen(port)
		w.cutBothWays(a, b, true)
		a.Dial(b.id, port, timeout)
		w.Pass(moment)
		w.cutBothWays(a, b, false)
		w.Pass(timeout)
		w.expect(a, transport.Connected)
		w.expect(b, transport.Accepted)
	}},
	{"data and a close wait at a cut, in one direction only", func(w *world, a, b *node) {
		near, far := w.connect(a, b)
		w.SetCut(a.id, b.id, true)
		a.Send(near, []byte("held"), nil)
		b.Send(far, []byte("free"), nil)
		w.Pass(moment)
		w.expect(a, transport.Received)
		a.Close(near)
		w.Pass(time.Minute)
		w.expect(b)
		w.SetCut(a.id, b.id, false)
		w.Pass(moment)
		w.expect(b, transport.Received, transport.Closed)
	}},
	{"a reset closes connections and listeners, and abandons dials", func(w *world, a, b *node) {
		w.connect(a, b)
		w.cutBothWays(b, w.nodes[2], true)
		b.Dial(w.nodes[2].id, port, timeout)
		w.Pass(moment)
		b.Reset()
		w.Pass(2 * timeout)
		w.expect(a, transport.Closed)
		a.Dial(b.id, port, timeout)
		w.Pass(moment)
		w.expect(a, transport.Refused)
		w.expect(b)
	}},
	{"a node cannot use a connection that is not its own", func(w *world, a, b *node) {
		near, _ := w.connect(a, b)
		w.nodes[2].Send(near, []byte("forged"), nil)
		w.nodes[2].Close(near)
		w.Pass(moment)
		w.expect(a)
		w.expect(b)
	}},
	{"an old connection's name does not reach a new one", func(w *world, a, b *node) {
		old, _ := w.connect(a, b)
		a.Close(old)
		w.Pass(moment)
		w.expect(b, transport.Closed)
		if near, _ := w.connect(a, b); near == old {
			w.Fatalf("two connections are both named %d", old)
		}
		a.Send(old, []byte("stale"), nil)
		w.Pass(moment)
		w.expect(b)
	}},
}
