package mesh

import (
	"sort"
	"time"

	"github.com/fleplay/fleplay/transport"
)

// Flight is a frame on its way. It is valid until the mesh or its clock is next used.
type Flight struct {
	ID transport.FrameID
	// Order is what [Mesh.Sent] was just after it was sent.
	Order uint64
	frame *frame
}

// Drop loses the frame, which TCP never does.
func (f Flight) Drop() { f.frame.dropped = true }

// Delay holds the frame back, and with it those behind it on its connection.
func (f Flight) Delay(by time.Duration) { f.frame.due += by }

// Watch has [Mesh.Stirred] report the next frame from one node to another, once.
func (m *Mesh) Watch(from, to transport.Node) { m.link(from, to).watched = true }

// Stirred takes the watched links, as from and to, on which a frame has been sent.
func (m *Mesh) Stirred() [][2]transport.Node {
	stirred := m.stirred
	m.stirred = nil
	return stirred
}

// InFlight lists the frames on their way from one node to another on port, oldest first, whose Order is above after.
func (m *Mesh) InFlight(from, to transport.Node, port transport.Port, after uint64) []Flight {
	var flights []Flight
	wanted := m.link(from, to)
	for _, c := range m.conns {
		for side := range c.channels {
			ch := &c.channels[side]
			for f := ch.head; ch.link == wanted && f != nil; f = f.next {
				if c.port == port && f.order > after && !f.closes && !f.dropped {
					flights = append(flights, Flight{ch.id(f), f.order, f})
				}
			}
		}
	}
	if len(flights) > 1 {
		sort.SliceStable(flights, func(i, j int) bool { return flights[i].Order < flights[j].Order })
	}
	return flights
}
