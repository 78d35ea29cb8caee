package sim

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/driver"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
	"github.com/fleplay/fleplay/transport/mesh"
)

// Network applies a scenario's faults to a mesh whose nodes are seats, and tells of them as events.
type Network struct {
	mesh  *mesh.Mesh
	clock *clock.Clock
	emit  func(*fle.Event)
	// cuts holds, for each seat, those it cannot send to.
	cuts []fle.SeatSet
	// traps are drops and delays that wait for a vote to be sent, by link. Each takes one vote.
	traps map[[2]transport.Node]trap
	// slowest is the longest that any frame has been set to take.
	slowest time.Duration
	event   fle.Event
}

type trap struct {
	actions []*scenario.Action
	// seen is the order of the last frame that has been looked at.
	seen uint64
}

// NewNetwork takes charge of m, a mesh of size nodes on c. Events are valid during the call to emit.
func NewNetwork(m *mesh.Mesh, c *clock.Clock, size int, emit func(*fle.Event)) *Network {
	n := &Network{mesh: m, clock: c, emit: emit, cuts: make([]fle.SeatSet, size), traps: map[[2]transport.Node]trap{}}
	m.OnLost = func(frame transport.FrameID, from, to transport.Node) {
		n.tell(fle.Event{Kind: fle.KindLost, Reason: fle.ReasonClosed, Server: fle.Seat(from), Peer: fle.Seat(to), Frame: fle.FrameID(frame)})
	}
	return n
}

func (n *Network) reset() {
	clear(n.cuts)
	clear(n.traps)
	n.slowest = 0
}

func (n *Network) tell(e fle.Event) {
	n.event, n.event.At = e, n.clock.Now()
	n.emit(&n.event)
}

// Apply carries out an action on the network, and reports false for one that is about something else.
func (n *Network) Apply(a *scenario.Action) bool {
	switch a.Verb {
	case scenario.Cut, scenario.Heal, scenario.Partition:
		n.setCuts(a)
	case scenario.Latency:
		n.SetLatency(a.Link, a.Duration, a.Jitter)
	case scenario.Drop, scenario.Delay:
		if votes := n.votesInFlight(a.Link, 0); len(votes) >= a.Count {
			n.intercept(a, votes[a.Count-1])
		} else {
			way := [2]transport.Node{transport.Node(a.Link.From), transport.Node(a.Link.To)}
			n.setTraps(way, append(n.traps[way].actions, a))
		}
	default:
		return false
	}
	return true
}

func (n *Network) setCuts(a *scenario.Action) {
	cuts := slices.Clone(n.cuts)
	change := (*fle.SeatSet).Add
	if a.Verb == scenario.Heal {
		change = (*fle.SeatSet).Remove
	}
	switch {
	case a.Link != nil:
		for _, way := range directions(a.Link) {
			change(&cuts[way.From], way.To)
		}
	case a.Verb == scenario.Heal:
		clear(cuts)
	}
	for i, side := range a.Sides {
		for _, far := range slices.Concat(a.Sides[i+1:]...) {
			for _, near := range side {
				cuts[near].Add(far)
				cuts[far].Add(near)
			}
		}
	}
	for from, row := range cuts {
		if row == n.cuts[from] {
			continue
		}
		n.cuts[from] = row
		for to := range cuts {
			n.mesh.SetCut(transport.Node(from), transport.Node(to), row.Has(fle.Seat(to)))
		}
		n.tell(fle.Event{Kind: fle.KindCuts, Server: fle.Seat(from), Seats: row})
	}
}

func directions(link *scenario.Link) []scenario.Link {
	if link.OneWay {
		return []scenario.Link{*link}
	}
	return []scenario.Link{*link, {From: link.To, To: link.From}}
}

// SetLatency sets the latency and jitter of a link, or with nil of every link.
func (n *Network) SetLatency(link *scenario.Link, latency, jitter time.Duration) {
	n.slowest = max(n.slowest, latency+jitter)
	event := fle.Event{Kind: fle.KindLatency, Server: fle.NoSeat, Peer: fle.NoSeat, Duration: latency, Have: jitter.Microseconds()}
	if link == nil {
		for from := range n.cuts {
			for to := range n.cuts {
				n.mesh.SetLatency(transport.Node(from), transport.Node(to), latency, jitter)
			}
		}
		n.tell(event)
		return
	}
	for _, way := range directions(link) {
		n.mesh.SetLatency(transport.Node(way.From), transport.Node(way.To), latency, jitter)
		event.Server, event.Peer = way.From, way.To
		n.tell(event)
	}
}

func (n *Network) votesInFlight(link *scenario.Link, after uint64) []mesh.Flight {
	frames := n.mesh.InFlight(transport.Node(link.From), transport.Node(link.To), transport.Port(fle.ElectionPort), after)
	return slices.DeleteFunc(frames, func(f mesh.Flight) bool { return driver.Opens(f.ID) })
}

func (n *Network) intercept(a *scenario.Action, vote mesh.Flight) {
	event := fle.Event{Kind: fle.KindLost, Reason: fle.ReasonDropped, Server: a.Link.From, Peer: a.Link.To, Frame: fle.FrameID(vote.ID)}
	if a.Verb == scenario.Drop {
		vote.Drop()
	} else {
		vote.Delay(a.Duration)
		n.slowest = max(n.slowest, a.Duration)
		event.Kind, event.Reason, event.Duration = fle.KindDelayed, fle.ReasonNone, a.Duration
	}
	n.tell(event)
}

// SpringTraps gives waiting drops and delays the votes that have been sent since. Call it before time moves on.
func (n *Network) SpringTraps() {
	for _, way := range n.mesh.Stirred() {
		t := n.traps[way]
		for _, vote := range n.votesInFlight(t.actions[0].Link, t.seen) {
			if len(t.actions) > 0 {
				n.intercept(t.actions[0], vote)
				t.actions = t.actions[1:]
			}
		}
		if delete(n.traps, way); len(t.actions) > 0 {
			n.setTraps(way, t.actions)
		}
	}
}

func (n *Network) setTraps(way [2]transport.Node, actions []*scenario.Action) {
	n.traps[way] = trap{actions, n.mesh.Sent()}
	n.mesh.Watch(way[0], way[1])
}
