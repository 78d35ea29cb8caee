package mesh

import (
	"time"

	"github.com/fleplay/fleplay/transport"
)

// channel is one direction of a connection. As a clock.Task it delivers its oldest frame; only that
// one is ever scheduled, so a frame that is held up holds up those behind it.
type channel struct {
	conn *conn
	link *link
	// head stays in the queue until it has been handled.
	head, tail *frame
	sent       uint32
	side       uint8
}

type frame struct {
	next     *frame
	due      time.Duration
	order    uint64
	sequence uint32
	closes   bool
	dropped  bool
	data     []byte
	shared   []byte
	// room holds data that is no longer than a notification's, so that a frame is one piece of memory.
	room [48]byte
}

func (ch *channel) idle() bool { return ch.head == nil }

func (ch *channel) id(f *frame) transport.FrameID {
	return transport.MakeFrameID(ch.conn.id|transport.Conn(ch.side), f.sequence)
}

// push adds a frame. It takes the one freed last, which is still in the processor's cache.
func (ch *channel) push(closes bool) *frame {
	m := ch.conn.mesh
	f := m.spareFrames
	if f == nil {
		f = new(frame)
	}
	m.spareFrames = f.next
	f.next, f.due, f.closes, f.dropped = nil, max(m.arrival(ch.link), ch.conn.answerAt), closes, false
	if ch.head == nil {
		ch.head = f
		m.clock.Schedule(f.due, ch)
	} else {
		ch.tail.next = f
	}
	ch.tail = f
	return f
}

func (ch *channel) pop() {
	m, f := ch.conn.mesh, ch.head
	ch.head, f.next, m.spareFrames = f.next, m.spareFrames, f
}

func (ch *channel) send(data, shared []byte) transport.FrameID {
	m := ch.conn.mesh
	m.sent++
	f := ch.push(false)
	f.order, f.sequence, f.data, f.shared = m.sent, ch.sent, append(f.room[:0], data...), shared
	ch.sent++
	if ch.link.watched {
		ch.link.watched = false
		m.stirred = append(m.stirred, [2]transport.Node{ch.conn.nodes[ch.side&1], ch.conn.nodes[1-ch.side&1]})
	}
	return ch.id(f)
}

func (ch *channel) Run() {
	m := ch.conn.mesh
	if ch.head.due <= m.clock.Now() {
		// Most meshes have no cut, and then the link need not be fetched from memory.
		if m.cuts > 0 && ch.link.cut {
			ch.link.waiting = append(ch.link.waiting, ch)
			return
		}
		ch.deliver(ch.head)
		ch.pop()
	}
	if ch.idle() {
		ch.conn.releaseIfDone()
	} else {
		m.clock.Schedule(ch.head.due, ch)
	}
}

func (ch *channel) deliver(f *frame) {
	c, m := ch.conn, ch.conn.mesh
	side := 1 - ch.side&1
	from, to, end := c.nodes[ch.side&1], c.nodes[side], c.id|transport.Conn(side)
	switch {
	case f.dropped:
	case c.open[side] && f.closes:
		c.open[side] = false
		m.tell(to, transport.Closed, c.port, from, end)
	case c.open[side]:
		e := &m.event
		e.Kind, e.Port, e.Peer, e.Conn, e.Frame, e.Data, e.Shared = transport.Received, c.port, from, end, ch.id(f), f.data, f.shared
		m.nodes[to].handler.Handle(e)
	case !f.closes && m.OnLost != nil:
		m.OnLost(ch.id(f), from, to)
	}
}
