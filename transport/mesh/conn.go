package mesh

import (
	"time"

	"github.com/fleplay/fleplay/transport"
)

// The two sides of a connection, as in the lowest bit of a transport.Conn.
const (
	dialer = iota
	acceptor
)

// A transport.Conn is a generation, a slot in Mesh.conns and a side. Slots are used again, so memory stays bounded.
const (
	slotBits        = 16
	maxConns        = 1 << slotBits
	firstGeneration = 1 << (slotBits + 1)
)

// firstRetry is TCP's wait before it sends an unanswered SYN again. It doubles each time.
const firstRetry = time.Second

// conn is a connection, from the dial until both ends are closed and nothing is in flight.
// As a clock.Task it takes the dial's next step.
type conn struct {
	mesh     *Mesh
	id       transport.Conn
	port     transport.Port
	nodes    [2]transport.Node
	open     [2]bool
	channels [2]channel

	dialing bool
	// abandoned is set if the dialler dies, and so must not be told the outcome.
	abandoned bool
	// outcome is what the dialler is about to be told, or 0 while the SYN is on its way.
	outcome         transport.EventKind
	retry, deadline time.Duration
	// answerAt keeps the acceptor's frames behind its answer to the dial.
	answerAt time.Duration
}

func (m *Mesh) newConn(from, to transport.Node, port transport.Port) *conn {
	if len(m.spare) == 0 {
		c := &conn{mesh: m, id: transport.Conn(len(m.conns) << 1)}
		m.conns, m.spare = append(m.conns, c), append(m.spare, c)
	}
	c := m.spare[len(m.spare)-1]
	m.spare = m.spare[:len(m.spare)-1]
	if c.id += firstGeneration; c.id < firstGeneration {
		c.id += firstGeneration
	}
	c.port, c.nodes, c.answerAt = port, [2]transport.Node{from, to}, 0
	c.channels = [2]channel{{conn: c, link: m.link(from, to), side: dialer}, {conn: c, link: m.link(to, from), side: acceptor}}
	return c
}

func (m *Mesh) find(end transport.Conn) *conn {
	if slot := int(end>>1) % maxConns; slot < len(m.conns) && m.conns[slot].id == end&^1 {
		return m.conns[slot]
	}
	return nil
}

func (c *conn) wipe() {
	c.id %= firstGeneration
	c.open, c.dialing = [2]bool{}, false
	for side := range c.channels {
		for ch := &c.channels[side]; !ch.idle(); {
			ch.pop()
		}
	}
}

func (c *conn) releaseIfDone() {
	if !c.dialing && c.open == [2]bool{} && c.channels[dialer].idle() && c.channels[acceptor].idle() {
		c.mesh.spare = append(c.mesh.spare, c)
	}
}

func (c *conn) dial(timeout time.Duration) {
	c.dialing, c.abandoned, c.retry, c.deadline = true, false, firstRetry, c.mesh.clock.Now()+timeout
	c.next(c.mesh.arrival(c.channels[dialer].link), 0)
}

// next schedules the dial's next step, unless the dial times out first.
func (c *conn) next(at time.Duration, outcome transport.EventKind) {
	if at > c.deadline {
		at, outcome = c.deadline, transport.TimedOut
	}
	c.outcome = outcome
	c.mesh.clock.Schedule(at, c)
}

func (c *conn) Run() {
	m := c.mesh
	there, back := &c.channels[dialer], &c.channels[acceptor]
	switch {
	case c.abandoned || c.outcome != 0:
		c.endDial()
	case m.cuts > 0 && (there.link.cut || back.link.cut):
		c.next(m.clock.Now()+c.retry, 0)
		c.retry *= 2
	case !m.nodes[c.nodes[acceptor]].listening[c.port]:
		c.next(m.arrival(back.link), transport.Refused)
	default:
		c.answerAt = m.arrival(back.link)
		if c.next(c.answerAt, transport.Connected); c.outcome == transport.Connected {
			c.open = [2]bool{true, true}
			m.tell(c.nodes[acceptor], transport.Accepted, c.port, c.nodes[dialer], c.id.Other())
		}
	}
}

func (c *conn) endDial() {
	var end transport.Conn
	if c.outcome == transport.Connected {
		end = c.id
	}
	if !c.abandoned {
		c.mesh.tell(c.nodes[dialer], c.outcome, c.port, c.nodes[acceptor], end)
	}
	c.dialing = false
	c.releaseIfDone()
}

func (c *conn) close(side int) {
	c.open[side] = false
	if c.open[1-side] {
		c.channels[side].push(true)
	}
	c.releaseIfDone()
}
