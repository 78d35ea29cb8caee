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
	side uint8
	// busy is set from the first frame until the last has been handled.
	busy bool
	sent uint32
	// notBefore keeps the acceptor's frames behind its answer to the dial.
	notBefore time.Duration
	frames    []frame
	head      int
	// bytes holds the data of frames[head:], one after another, from byteHead on.
	bytes    []byte
	byteHead int
}

type frame struct {
	due      time.Duration
	order    uint64
	shared   []byte
	size     int32
	sequence uint32
	closes   bool
	dropped  bool
}

func (ch *channel) begin(l *link) {
	ch.link, ch.busy, ch.sent, ch.notBefore = l, false, 0, 0
	ch.frames, ch.head, ch.bytes, ch.byteHead = ch.frames[:0], 0, ch.bytes[:0], 0
}

func (ch *channel) idle() bool { return !ch.busy }

func (ch *channel) id(f *frame) transport.FrameID {
	return transport.MakeFrameID(ch.conn.id|transport.Conn(ch.side), f.sequence)
}

func (ch *channel) push() *frame {
	m := ch.conn.mesh
	ch.frames = append(ch.frames, frame{due: max(m.arrival(ch.link), ch.notBefore)})
	f := &ch.frames[len(ch.frames)-1]
	if !ch.busy {
		ch.busy = true
		m.clock.Schedule(f.due, ch)
	}
	return f
}

func (ch *channel) send(data, shared []byte) transport.FrameID {
	m := ch.conn.mesh
	m.sent++
	f := ch.push()
	f.order, f.shared, f.size, f.sequence = m.sent, shared, int32(len(data)), ch.sent
	ch.sent++
	ch.link.lastSent = m.sent
	ch.bytes = append(ch.bytes, data...)
	return ch.id(f)
}

func (ch *channel) Run() {
	m := ch.conn.mesh
	if f := &ch.frames[ch.head]; f.due <= m.clock.Now() {
		if ch.link.cut {
			ch.link.waiting = append(ch.link.waiting, ch)
			return
		}
		data := ch.bytes[ch.byteHead:][:f.size]
		ch.head++
		ch.byteHead += len(data)
		ch.deliver(f, data)
	}
	if ch.head*2 >= len(ch.frames) {
		ch.frames, ch.head = ch.frames[:copy(ch.frames, ch.frames[ch.head:])], 0
		ch.bytes, ch.byteHead = ch.bytes[:copy(ch.bytes, ch.bytes[ch.byteHead:])], 0
	}
	if ch.busy = len(ch.frames) > 0; ch.busy {
		m.clock.Schedule(ch.frames[ch.head].due, ch)
	} else {
		ch.conn.releaseIfDone()
	}
}

func (ch *channel) deliver(f *frame, data []byte) {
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
		e.Kind, e.Port, e.Peer, e.Conn, e.Frame, e.Data, e.Shared = transport.Received, c.port, from, end, ch.id(f), data, f.shared
		m.nodes[to].handler.Handle(e)
	case !f.closes && m.OnLost != nil:
		m.OnLost(ch.id(f), from, to)
	}
}
