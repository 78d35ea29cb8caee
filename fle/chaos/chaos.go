// Package chaos makes trouble for a simulated ensemble. It watches the run, so that it can strike a leader
// or a handshake, but all that it does is append ordinary actions to the scenario. The scenario's text
// therefore plays the same run again without this package.
package chaos

import (
	"math/rand/v2"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// The streams that a seed feeds here, apart from each other and from the simulation's own.
const (
	faultStream = 0xc4a05 + iota
	ensembleStream
)

// The number of faults and repairs in one stir.
const (
	fewestMoves = 4
	mostMoves   = 32
)

type stirrer struct {
	sim      *sim.Sim
	scenario *scenario.Scenario
	random   *rand.Rand
	damage   damage
	// victim is the server that the next fault aims at.
	victim fle.Seat
	// ambushes is how many moves in ten wait for one of stages.
	ambushes int
	stages   []fle.Phase
	// crowds is how many crashes and pauses in ten hit more than the victim.
	crowds int
}

// Stir plays s, a run of sc, to the scenario's last action or the present, whichever is later, and goes on with
// random crashes, restarts, pauses, cuts, delays and writes, which it appends to sc. The last is always a heal line.
func Stir(s *sim.Sim, sc *scenario.Scenario, seed uint64) {
	c := stirrer{sim: s, scenario: sc, random: rand.New(rand.NewPCG(seed, faultStream)), damage: damageOf(sc)}
	c.wait(sc.End() - s.Now())
	if down := seatsWhere(sc, c.isDown); len(down) == sc.Ensemble.Size() {
		c.do(scenario.Action{Verb: scenario.Start, Servers: down})
	}
	faults := c.chooseFaults()
	c.crowds = pick(c.random, []int{0, 2, 2, 7})
	c.ambushes, c.stages = pick(c.random, []int{1, 4, 8}), []fle.Phase{fle.PhaseConnecting, fle.PhaseEpochAck, fle.PhaseSync, fle.PhaseServing}
	if c.random.IntN(2) == 0 {
		c.stages = []fle.Phase{pick(c.random, c.stages)}
	}
	for moves := fewestMoves + c.random.IntN(mostMoves-fewestMoves+1); moves > 0 && !s.Exhausted(); moves-- {
		if c.random.IntN(5) < 2 && c.repair() {
			continue
		}
		c.victim = c.anySeat()
		if c.random.IntN(10) >= c.ambushes || !c.awaitHandshake() {
			c.bideTime()
		}
		pick(c.random, faults)(&c)
	}
	c.bideTime()
	c.do(scenario.Action{Verb: scenario.Heal})
}

// do carries out an action now.
func (c *stirrer) do(a scenario.Action) {
	a.At = c.sim.Now()
	c.scenario.Actions = append(c.scenario.Actions, a)
	c.damage.note(&a)
	c.wait(0)
}

func (c *stirrer) wait(d time.Duration) {
	// A run that has used up its budget stands still, and whoever judges it sees that.
	_ = c.sim.Advance(min(c.sim.Now()+max(d, 0), scenario.MaxTime))
}

// bideTime waits a while, on one of the scales at which things happen.
func (c *stirrer) bideTime() {
	settings := c.scenario.Settings
	switch c.random.IntN(7) {
	case 0:
	case 1, 2:
		c.wait(c.upTo(4 * c.hop()))
	case 3, 4:
		c.wait(c.upTo(3 * fle.FinalizeWait))
	case 5:
		c.wait(c.upTo(2 * settings.SyncTimeout()))
	default:
		c.wait(c.upTo(settings.TickTime))
	}
	if c.random.IntN(2) == 0 {
		c.aimAtLeader()
	}
}

// awaitHandshake waits until the victim, or its leader, is at some stage of joining: windows too short to hit by luck.
// It reports whether that came about.
func (c *stirrer) awaitHandshake() bool {
	settings := c.scenario.Settings
	patience := fle.FinalizeWait*3 + 20*c.hop()
	if c.random.IntN(3) == 0 {
		patience += settings.SyncTimeout() + settings.TickTime
	}
	limit := min(c.sim.Now()+patience, scenario.MaxTime)
	await := func(from, to fle.Phase) bool {
		for phase := c.sim.Peer(c.victim).Phase(); phase < from || phase > to; phase = c.sim.Peer(c.victim).Phase() {
			if !c.sim.Step(limit) {
				return false
			}
		}
		return true
	}
	if !await(fle.PhaseConnecting, fle.PhaseSync) {
		return false
	}
	if c.random.IntN(2) == 0 {
		c.aimAtLeader()
	}
	reached := await(pick(c.random, c.stages), fle.PhaseServing)
	if c.random.IntN(3) == 0 {
		c.aimAtLeader()
	}
	return reached
}

func (c *stirrer) aimAtLeader() {
	if status := c.sim.Peer(c.victim).Status(); status.Phase != fle.PhaseDown && status.Leader != fle.NoSeat {
		c.victim = status.Leader
	}
}

// hop is the longest that a frame takes on a healthy link.
func (c *stirrer) hop() time.Duration { return c.scenario.Latency + c.scenario.Jitter }

// upTo draws a time that a scenario can write exactly.
func (c *stirrer) upTo(longest time.Duration) time.Duration {
	return time.Duration(c.random.Int64N(longest.Microseconds()+1)) * time.Microsecond
}

func (c *stirrer) anySeat() fle.Seat { return fle.Seat(c.random.IntN(c.scenario.Ensemble.Size())) }

func (c *stirrer) isDown(seat fle.Seat) bool { return c.sim.Peer(seat).Phase() == fle.PhaseDown }

func seatsWhere(sc *scenario.Scenario, wanted func(fle.Seat) bool) []fle.Seat {
	var seats []fle.Seat
	for seat := range fle.Seat(sc.Ensemble.Size()) {
		if wanted(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }
