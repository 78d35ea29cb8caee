package sim

import (
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// rest is what it takes to tell when a run has nothing more to show. Pings and retries never end,
// so that is judged by how long ago any server last changed its role.
type rest struct {
	lastChange time.Duration
	// stranded servers refuse their leader for good. They change role all the time, and it is no news.
	stranded    fle.SeatSet
	slowestStep time.Duration
	diskEdited  bool
	// at is the answer, while known is set.
	at    time.Duration
	known bool
}

func (r *rest) note(e *fle.Event) {
	switch {
	case e.Server == fle.NoSeat:
	case e.Reason == fle.ReasonLeaderEpochOld && !r.stranded.Has(e.Server):
		r.stranded.Add(e.Server)
	case e.Kind == fle.KindEstablished || e.Kind == fle.KindCrashed:
		r.stranded.Remove(e.Server)
	case r.stranded.Has(e.Server):
		return
	}
	r.lastChange, r.known = e.At, false
}

func (r *rest) disturb(a *scenario.Action) {
	switch r.known = false; a.Verb {
	case scenario.Expect, scenario.Note, scenario.Step, scenario.Ask, scenario.Goal:
		return
	case scenario.Slow:
		r.slowestStep = max(r.slowestStep, a.Duration)
	case scenario.EditDisk:
		r.diskEdited = true
	default:
	}
	r.lastChange = a.At
}

// Stranded lists the servers that have accepted a higher epoch than their leader's, and so refuse it for good.
func (s *Sim) Stranded() fle.SeatSet { return s.rest.stranded }

// Horizon is the longest that any timer can keep a change waiting: a silence being noticed, a stage
// timing out, the longest backoff, and the messages between them.
func (s *Sim) Horizon() time.Duration {
	settings := s.scenario.Settings
	return settings.SyncTimeout() + settings.InitTimeout() + 2*settings.TickTime + fle.MaxBackoff + fle.DialTimeout +
		8*s.network.slowest + fle.InboxCapacity*s.rest.slowestStep
}

// RestsAt is when the run will be at rest, unless something changes first: every action is done, and only
// pings and retries are left. An ensemble that never stops changing is called at rest after five horizons.
func (s *Sim) RestsAt() time.Duration {
	if s.played < len(s.scenario.Actions) || !s.begun {
		return MaxTime
	}
	if r := &s.rest; !r.known {
		quiet, end := s.Horizon(), s.scenario.End()
		if s.calm() {
			quiet = s.scenario.Settings.TickTime
		}
		r.at, r.known = min(max(r.lastChange+quiet, end), end+5*s.Horizon(), MaxTime), true
	}
	return s.rest.at
}

// calm reports whether no timer can change anything: every running server serves under one leader, in good time.
func (s *Sim) calm() bool {
	leader := s.watcher.Serving()
	if leader != fle.NoSeat && 4*s.network.slowest > s.scenario.Settings.TickTime {
		return false
	}
	for i, d := range s.drivers {
		seat := fle.Seat(i)
		if !d.Up() || leader != fle.NoSeat && s.rest.stranded.Has(seat) {
			continue
		}
		if leader == fle.NoSeat || d.Paused() || d.Peer().Phase() != fle.PhaseServing || d.Peer().Status().Leader != leader ||
			s.network.cuts[seat].Has(leader) || s.network.cuts[leader].Has(seat) {
			return false
		}
	}
	return true
}
