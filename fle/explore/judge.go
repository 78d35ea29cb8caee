package explore

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/chaos"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// NoLeader is the Leader of a run at whose end clients cannot write.
const NoLeader fle.ID = -1

// Run is the result of one run.
type Run struct {
	Number int64
	// Leader is the one through which clients can write at the end.
	Leader fle.ID
	// Downtime is how long in all clients could not write.
	Downtime time.Duration
	// Recovery is how long after the healing every server had settled. It is 0 without chaos.
	Recovery time.Duration
	Rounds   int64
	Messages int64
	Findings Finding
}

// survivePanic, deferred, keeps one run from costing the rest. It is shrunk like any failure, and
// playing that file shows the cause.
func (r *Run) survivePanic() {
	if recover() != nil {
		*r = Run{Number: r.Number, Leader: NoLeader, Findings: Panicked}
	}
}

// Bound is how long a healed ensemble may take to settle: one [sim.Sim.Horizon] for every timer that is running
// to run out, and another for an election that those timers spoil.
func Bound(s *sim.Sim) time.Duration { return 2 * s.Horizon() }

// judge plays the rest of s, a run of sc. If heals is set it first appends the healing to sc, and then requires
// the ensemble to settle.
func judge(s *sim.Sim, sc *scenario.Scenario, heals bool) Run {
	var run Run
	if heals {
		chaos.Heal(s, sc)
		run.Recovery, run.Findings = awaitSettling(s, sc.Ensemble.Size())
	}
	exhausted := s.Finish() != nil
	if exhausted {
		run.Findings = Exhausted
	}
	outcome := s.Outcome()
	run.Leader, run.Downtime, run.Rounds, run.Messages = NoLeader, outcome.Downtime, outcome.Rounds, int64(outcome.Messages)
	if outcome.Leader != fle.NoSeat {
		run.Leader = sc.Ensemble.ID(outcome.Leader)
		if diverged(s, sc.Ensemble.Size(), outcome.Leader) {
			run.Findings |= Diverged
		}
	}
	for i := range outcome.Violations {
		run.Findings |= violations[outcome.Violations[i].Reason]
	}
	if len(outcome.Failures) > 0 {
		run.Findings |= ExpectationFailed
	}
	if s.Stranded().Len() > 0 {
		run.Findings |= Stranded
	}
	if !exhausted && exited(s, sc) {
		run.Findings |= Exited
	}
	return run
}

var violations = map[fle.Reason]Finding{
	fle.ReasonWriteLost: WriteLost, fle.ReasonTwoLeaders: TwoLeaders, fle.ReasonEpochWentBack: EpochWentBack,
}

// awaitSettling plays s to its rest, and returns how long it took until the servers settled for the last time.
func awaitSettling(s *sim.Sim, size int) (time.Duration, Finding) {
	healedAt, settledAt := s.Now(), s.Now()
	// The server that was last found unsettled is asked first, and mostly still is.
	suspect := 0
	settled := func() bool {
		for range size {
			seat := fle.Seat(suspect)
			if phase := s.Peer(seat).Phase(); phase != fle.PhaseServing && phase != fle.PhaseDown && !s.Stranded().Has(seat) {
				return false
			}
			suspect = (suspect + 1) % size
		}
		return true
	}
	was := settled()
	for s.Step(s.RestsAt()) {
		if !was {
			settledAt = s.Now()
		}
		was = settled()
	}
	findings := inspect(s, size)
	if settledAt-healedAt > Bound(s) {
		findings |= Unsettled
	}
	return settledAt - healedAt, findings
}

// inspect finds what is amiss with an ensemble that should have settled.
func inspect(s *sim.Sim, size int) Finding {
	var findings Finding
	leader := s.Outcome().Leader
	for seat := range fle.Seat(size) {
		switch status := s.Peer(seat).Status(); {
		case status.Phase == fle.PhaseDown:
			findings |= Exited
		case s.Stranded().Has(seat):
		case status.Phase != fle.PhaseServing || status.Leader != leader:
			findings |= Unsettled
		}
	}
	if leader == fle.NoSeat && findings&Exited == 0 {
		findings |= Unsettled
	}
	return findings
}

// diverged reports whether a server that serves under leader holds a write that leader lacks.
func diverged(s *sim.Sim, size int, leader fle.Seat) bool {
	for seat := range fle.Seat(size) {
		peer := s.Peer(seat)
		for _, run := range peer.Writes() {
			if _, extra := s.Peer(leader).Writes().Missing(run); extra && peer.Phase() == fle.PhaseServing && peer.Status().Leader == leader {
				return true
			}
		}
	}
	return false
}

// exited reports whether a server is down although the scenario last started it.
func exited(s *sim.Sim, sc *scenario.Scenario) bool {
	var decided fle.SeatSet
	for i := range slices.Backward(sc.Actions) {
		if a := &sc.Actions[i]; a.Verb == scenario.Start || a.Verb == scenario.Crash {
			for _, seat := range a.Servers {
				if a.Verb == scenario.Start && !decided.Has(seat) && s.Peer(seat).Phase() == fle.PhaseDown {
					return true
				}
				decided.Add(seat)
			}
		}
	}
	return false
}
