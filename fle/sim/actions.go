package sim

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/driver"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/transport"
)

// begin sets up what is there before the first action.
func (s *Sim) begin() {
	s.begun = true
	sc := s.scenario
	s.network.SetLatency(nil, sc.Latency, sc.Jitter)
	if sc.Running != fle.NoSeat {
		s.startRunning(sc.Established())
		return
	}
	for seat, disk := range sc.Disks {
		if disk != (scenario.Disk{}) {
			s.drivers[seat].SetDisk(fle.SnapshotDisk(disk.Epoch, disk.Zxid))
		}
	}
}

func (s *Sim) startRunning(running fle.Running) {
	ensemble := s.scenario.Ensemble
	links := make([][]fle.Link, ensemble.Size())
	connect := func(from, to fle.Seat, port fle.Port) {
		end := s.mesh.Connect(transport.Node(from), transport.Node(to), transport.Port(port))
		links[from] = append(links[from], fle.Link{Peer: to, Port: port, Conn: fle.Conn(end)})
		links[to] = append(links[to], fle.Link{Peer: from, Port: port, Conn: fle.Conn(end.Other())})
	}
	for seat := range fle.Seat(ensemble.Size()) {
		for lower := range seat {
			if ensemble.Votes(seat) || ensemble.Votes(lower) {
				connect(seat, lower, fle.ElectionPort)
			}
		}
		if seat != running.Leader {
			connect(seat, running.Leader, fle.QuorumPort)
		}
	}
	s.safety.committed = running.History().Between(0, running.Committed(s.rules.Quorum))
	s.drivers[running.Leader].StartRunning(running, links[running.Leader])
	for seat, d := range s.drivers {
		if !d.Up() {
			d.StartRunning(running, links[seat])
		}
	}
}

func (s *Sim) act(index int) {
	a := &s.scenario.Actions[index]
	s.tell(fle.Event{Kind: fle.KindAction, Server: fle.NoSeat, Index: int32(index)})
	s.rest.disturb(a)
	s.noteForGoals(index)
	if s.network.Apply(a) {
		return
	}
	if a.Verb == scenario.Write && len(a.Servers) == 0 {
		s.writeAnywhere(a.Count)
	}
	for _, seat := range a.Servers {
		if a.Verb == scenario.Expect {
			s.expect(index, seat)
		} else if !s.Exhausted() {
			Command(s.drivers[seat], a)
		}
	}
}

// Command gives one server an action that is about it. It ignores any other.
func Command(d *driver.Driver, a *scenario.Action) {
	switch a.Verb {
	case scenario.Start:
		d.Start()
	case scenario.Crash:
		d.Crash()
	case scenario.Pause:
		d.Pause()
	case scenario.Resume:
		d.Resume()
	case scenario.Slow:
		d.SetSlow(a.Duration)
	case scenario.EditDisk:
		d.SetDisk(fle.SnapshotDisk(a.Disk.Epoch, a.Disk.Zxid))
	case scenario.Write:
		for range a.Count {
			d.Write()
		}
	default:
	}
}

// writeAnywhere does what a client with every server's address does: it uses one that will have it.
func (s *Sim) writeAnywhere(count int) {
	seat := slices.IndexFunc(s.drivers, func(d *driver.Driver) bool { return d.Peer().Phase() == fle.PhaseServing && !d.Paused() })
	for range count {
		if seat < 0 {
			s.tell(fle.Event{Kind: fle.KindClientWrite, Server: fle.NoSeat, Reason: fle.ReasonRefused})
		} else {
			s.drivers[seat].Write()
		}
	}
}

func (s *Sim) expect(index int, seat fle.Seat) {
	a, status := &s.scenario.Actions[index], s.Peer(seat).Status()
	result := fle.ReasonHeld
	if s.outcome.Expectations++; !Holds(a.Want, status) {
		result = fle.ReasonFailed
		s.outcome.Failures = append(s.outcome.Failures, Failure{Action: a, Server: seat, Found: status})
	}
	s.tell(fle.Event{
		Kind: fle.KindExpectation, Reason: result, Server: seat, Index: int32(index),
		Phase: status.Phase, State: status.State, Peer: status.Leader, Epoch: status.Epoch, Zxid: status.Zxid,
	})
}

// Holds reports whether a server is as wanted.
func Holds(want scenario.Want, status fle.Status) bool {
	switch want.Fact {
	case scenario.HasEpoch:
		return status.Epoch == want.Epoch
	case scenario.HasZxid:
		return status.Zxid == want.Zxid
	case scenario.IsServing:
		return status.Phase == fle.PhaseServing
	case scenario.IsFollowing, scenario.IsObserving:
		return Role(status).Fact == want.Fact && status.Leader == want.Leader
	default:
		return Role(status).Fact == want.Fact
	}
}

// Role is the expectation about its state that a server meets.
func Role(status fle.Status) scenario.Want {
	if status.Phase == fle.PhaseDown {
		return scenario.Want{Fact: scenario.IsDown}
	}
	facts := [...]scenario.Fact{
		fle.Looking: scenario.IsLooking, fle.Following: scenario.IsFollowing,
		fle.Leading: scenario.IsLeading, fle.Observing: scenario.IsObserving,
	}
	return scenario.Want{Fact: facts[status.State], Leader: status.Leader}
}
