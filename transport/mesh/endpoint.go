package mesh

import (
	"time"

	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
)

// endpoint is one node's transport.Transport.
type endpoint struct {
	mesh      *Mesh
	node      transport.Node
	handler   transport.Handler
	listening [transport.MaxPorts]bool
}

func (e *endpoint) Listen(port transport.Port) { e.listening[port] = true }

func (e *endpoint) Unlisten(port transport.Port) { e.listening[port] = false }

func (e *endpoint) Dial(to transport.Node, port transport.Port, timeout time.Duration) {
	m := e.mesh
	if to < 0 || int(to) >= len(m.nodes) || len(m.spare) == 0 && len(m.conns) == maxConns {
		m.clock.Schedule(m.clock.Now()+DefaultLatency, clock.Func(func() { m.tell(e.node, transport.Refused, port, to, 0) }))
		return
	}
	m.newConn(e.node, to, port).dial(timeout)
}

// own finds the connection that end names, if it is this node's and still open.
func (e *endpoint) own(end transport.Conn) *conn {
	if c := e.mesh.find(end); c != nil && c.nodes[end&1] == e.node && c.open[end&1] {
		return c
	}
	return nil
}

func (e *endpoint) Send(end transport.Conn, data, shared []byte) transport.FrameID {
	if c := e.own(end); c != nil {
		return c.channels[end&1].send(data, shared)
	}
	return 0
}

func (e *endpoint) Close(end transport.Conn) {
	if c := e.own(end); c != nil {
		c.close(int(end & 1))
	}
}

func (e *endpoint) Reset() {
	e.listening = [transport.MaxPorts]bool{}
	for _, c := range e.mesh.conns {
		for side, node := range c.nodes {
			if node != e.node {
				continue
			}
			if side == dialer {
				c.abandoned = true
			}
			if c.open[side] {
				c.close(side)
			}
		}
	}
}
