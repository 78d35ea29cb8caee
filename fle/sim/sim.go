// Package sim plays a scenario: a whole ensemble of real peers on a mesh, in virtual time, with the
// safety rules checked after every step. A run is its scenario and seed, and gives the same events
// on every platform.
package sim

import (
	"errors"
	"strconv"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/driver"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/watch"
	"github.com/fleplay/fleplay/fle/wire"
	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
	"github.com/fleplay/fleplay/transport/mesh"
)

// MaxEvents is a run's budget. A message counts as the three events it takes at the least, if they are not narrated.
const MaxEvents = 3_000_000

// MaxTime is where every run ends.
const MaxTime = 2 * scenario.MaxTime

// ErrBudget ends a run that needs more than [MaxEvents].
var ErrBudget = errors.New("the run needs more than " + strconv.Itoa(MaxEvents) +
	" events, which is the limit; use fewer servers, fewer writes or less time")

// Sim is one run of a scenario.
type Sim struct {
	scenario *scenario.Scenario
	rules    fle.Rules
	observe  func(*fle.Event)

	clock   clock.Clock
	mesh    *mesh.Mesh
	network *Network
	drivers []*driver.Driver
	watcher *watch.Watcher

	begun bool
	// played counts the actions that are done.
	played int
	// goals are the actions that are open goals.
	goals   []int
	events  uint64
	safety  safety
	rest    rest
	outcome Outcome
	event   fle.Event
}

// New readies a run with the scenario's own seed. observe gets every event, valid during the call.
// If it is nil nothing is narrated, which is several times as fast. The scenario is read, never changed.
func New(sc *scenario.Scenario, observe func(*fle.Event)) *Sim {
	size := sc.Ensemble.Size()
	s := &Sim{scenario: sc, rules: Rules(sc), observe: observe}
	newWatcher := watch.New
	if observe == nil {
		newWatcher = watch.NewQuiet
	}
	s.watcher = newWatcher(sc.Ensemble, s.rules.Quorum, s.record)
	s.mesh = mesh.New(&s.clock, size, sc.Seed)
	s.network = NewNetwork(s.mesh, &s.clock, size, s.watcher.Observe)
	codec, output := wire.NewCodec(sc.Ensemble), new(fle.Output)
	for seat := range size {
		d := driver.New(driver.Config{
			Ensemble: sc.Ensemble, Seat: fle.Seat(seat), Settings: sc.Settings, Rules: s.rules,
			Clock: &s.clock, Codec: codec, Output: output, Observe: s.watcher.Observe, Quiet: observe == nil,
		})
		d.Attach(s.mesh.Attach(transport.Node(seat), d))
		s.drivers = append(s.drivers, d)
	}
	s.Reset(sc.Seed)
	return s
}

// Reset goes back to the beginning, with another seed. It is much cheaper than [New].
// The scenario's actions, disks and network may have been changed since, but nothing else.
func (s *Sim) Reset(seed uint64) {
	s.clock.Reset()
	s.mesh.Reset(seed)
	s.network.reset()
	s.watcher.Reset()
	for _, d := range s.drivers {
		d.Reset(fle.Disk{}, seed)
	}
	s.safety.reset(len(s.drivers))
	s.outcome.reset()
	s.goals = s.goals[:0]
	s.begun, s.played, s.events, s.rest = false, 0, 0, rest{}
}

// Now is the simulated time.
func (s *Sim) Now() time.Duration { return s.clock.Now() }

// Peer is one server, for reading.
func (s *Sim) Peer(seat fle.Seat) *fle.Peer { return s.drivers[seat].Peer() }

// Exhausted reports whether the run has used up its budget of events.
func (s *Sim) Exhausted() bool { return max(s.events, 3*s.mesh.Sent()) > MaxEvents }

// Step plays the next instant at which anything happens, if that is no later than until and the
// budget allows, and reports whether it did.
func (s *Sim) Step(until time.Duration) bool {
	if !s.begun {
		s.begin()
	}
	actions := s.scenario.Actions
	now := s.clock.Next()
	if s.played < len(actions) {
		now = min(now, actions[s.played].At)
	}
	if now > min(until, MaxTime) || s.Exhausted() {
		return false
	}
	// An action comes after everything else at its time, which is what a reader who stops there has seen.
	for !s.Exhausted() {
		if !s.clock.Step(now) {
			if s.played == len(actions) || actions[s.played].At > now {
				break
			}
			s.clock.Advance(now)
			s.act(s.played)
			s.played++
		}
		if len(s.network.traps) > 0 {
			s.network.SpringTraps()
		}
	}
	if len(s.goals) > 0 {
		s.checkGoals()
	}
	s.watcher.Flush()
	return true
}

// Advance plays everything up to and including until.
func (s *Sim) Advance(until time.Duration) error {
	for more := true; more; {
		more = s.Step(until)
	}
	if s.Exhausted() {
		return ErrBudget
	}
	s.clock.Advance(min(until, MaxTime))
	return nil
}

// Finish plays every action, and goes on until the ensemble has come to rest.
func (s *Sim) Finish() error {
	for more := true; more; {
		more = s.Step(s.RestsAt())
	}
	return s.Advance(s.RestsAt())
}

// record takes every event, the watcher's too.
func (s *Sim) record(e *fle.Event) {
	if s.observe != nil {
		s.events++
		s.observe(e)
	}
	switch e.Kind {
	case fle.KindDisk, fle.KindCommitted:
		s.check(e)
	case fle.KindLooking, fle.KindSettled, fle.KindEstablished, fle.KindCrashed, fle.KindClientWrite, fle.KindService:
		s.outcome.note(e)
		s.rest.note(e)
		s.check(e)
	default:
	}
}

func (s *Sim) tell(e fle.Event) {
	s.event, s.event.At = e, s.clock.Now()
	s.watcher.Observe(&s.event)
}
