// Package mesh is a transport in memory. Each direction of each connection is a channel: a FIFO
// queue of frames that are delivered on a virtual clock, after a link's latency and jitter, and
// that wait while the link is cut. The same seed and calls always give the same deliveries.
package mesh

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
)

// DefaultLatency is that of every link in a new mesh.
const DefaultLatency = time.Millisecond

// MaxJitter is the most that a link's latency can vary.
const MaxJitter = time.Hour

// Mesh is a network of nodes in which each can reach every other. It is used from one goroutine at a time.
type Mesh struct {
	// OnLost, if set, is told of each frame that will never arrive because its recipient has closed the connection.
	OnLost func(frame transport.FrameID, from, to transport.Node)

	clock  *clock.Clock
	random rand.PCG
	nodes  []endpoint
	links  []link
	conns  []*conn
	spare  []*conn
	// spareFrames is a list, through their next.
	spareFrames *frame
	// stirred holds the watched links that have carried a frame since they were last asked for.
	stirred [][2]transport.Node
	// cuts counts the links that are cut.
	cuts int
	// sent counts frames, and so orders those of different connections.
	sent  uint64
	event transport.Event
}

// link is the path from one node to another, which all their connections share.
type link struct {
	latency time.Duration
	// jitterSteps is how many different delays there are, a microsecond apart.
	jitterSteps uint64
	watched     bool
	cut         bool
	// waiting holds the channels whose next frame is stuck at the cut.
	waiting []*channel
}

// New returns a mesh of size nodes, numbered from 0.
func New(c *clock.Clock, size int, seed uint64) *Mesh {
	m := &Mesh{clock: c, nodes: make([]endpoint, size), links: make([]link, size*size)}
	for node := range m.nodes {
		m.nodes[node] = endpoint{mesh: m, node: transport.Node(node)}
	}
	m.Reset(seed)
	return m
}

// Reset makes m as new but for its handlers, and keeps its memory for reuse. Its clock must be reset too.
func (m *Mesh) Reset(seed uint64) {
	m.random.Seed(seed, 0x6d657368)
	m.sent, m.cuts, m.spare, m.stirred = 0, 0, m.spare[:0], nil
	for node := range m.nodes {
		m.nodes[node].listening = [transport.MaxPorts]bool{}
	}
	for i := range m.links {
		m.links[i] = link{latency: DefaultLatency, jitterSteps: 1, waiting: m.links[i].waiting[:0]}
	}
	for _, c := range slices.Backward(m.conns) {
		c.wipe()
		m.spare = append(m.spare, c)
	}
}

// Attach gives node's events to handler from now on, and returns its access to the mesh.
func (m *Mesh) Attach(node transport.Node, handler transport.Handler) transport.Transport {
	m.nodes[node].handler = handler
	return &m.nodes[node]
}

// Sent counts the frames sent so far.
func (m *Mesh) Sent() uint64 { return m.sent }

func (m *Mesh) link(from, to transport.Node) *link { return &m.links[int(from)*len(m.nodes)+int(to)] }

// SetLatency makes frames from one node to another take latency, and up to jitter more.
// Latency is at least a microsecond, so that time passes in every exchange.
func (m *Mesh) SetLatency(from, to transport.Node, latency, jitter time.Duration) {
	l := m.link(from, to)
	l.latency, l.jitterSteps = max(latency, time.Microsecond), uint64(min(jitter, MaxJitter)/time.Microsecond)+1
}

func (m *Mesh) arrival(l *link) time.Duration {
	return m.clock.Now() + l.latency + time.Duration(m.random.Uint64()>>32*l.jitterSteps>>32)*time.Microsecond
}

// SetCut silences one direction of a link, or restores it. Frames wait at a cut, and dials need both directions.
func (m *Mesh) SetCut(from, to transport.Node, cut bool) {
	l := m.link(from, to)
	if l.cut == cut {
		return
	}
	if l.cut = cut; cut {
		m.cuts++
		return
	}
	m.cuts--
	for _, ch := range l.waiting {
		ch.head.due = max(ch.head.due, m.arrival(l))
		m.clock.Schedule(ch.head.due, ch)
	}
	l.waiting = l.waiting[:0]
}

// Connect opens a connection at once and with no event, and returns the end that counts as having dialled.
func (m *Mesh) Connect(from, to transport.Node, port transport.Port) transport.Conn {
	c := m.newConn(from, to, port)
	c.open = [2]bool{true, true}
	// The first frame of a connection may be special to its users, and is taken to be long gone.
	c.channels[dialer].sent = 1
	return c.id
}

func (m *Mesh) tell(node transport.Node, kind transport.EventKind, port transport.Port, peer transport.Node, end transport.Conn) {
	m.event = transport.Event{Kind: kind, Port: port, Peer: peer, Conn: end}
	m.nodes[node].handler.Handle(&m.event)
}
