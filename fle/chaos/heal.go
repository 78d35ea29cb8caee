package chaos

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// Heal plays s, a run of sc, to the scenario's last action or the present, whichever is later. There it appends
// the actions, if any are needed, that leave every server up and every link as the scenario's first lines made it.
func Heal(s *sim.Sim, sc *scenario.Scenario) {
	c := stirrer{sim: s, scenario: sc, damage: damageOf(sc)}
	c.wait(sc.End() - s.Now())
	for _, a := range slices.Concat(c.damage.repairs(s, sc)...) {
		c.do(a)
	}
}

// damage is what a scenario's actions have left broken, besides the servers that are down.
type damage struct {
	paused, slow fle.SeatSet
	cut          bool
	// network holds the lines that give every link its first latency, of which the last missing are needed now.
	network []scenario.Action
	missing int
}

func damageOf(sc *scenario.Scenario) damage {
	d := damage{network: []scenario.Action{{Verb: scenario.Latency, Duration: sc.Latency, Jitter: sc.Jitter}}}
	for i := range sc.Actions {
		if a := &sc.Actions[i]; a.Verb == scenario.Latency && i == len(d.network)-1 && a.At == 0 && a.Line > 0 {
			d.network = append(d.network, *a)
		} else {
			d.note(a)
		}
	}
	return d
}

func (d *damage) note(a *scenario.Action) {
	switch a.Verb {
	case scenario.Cut, scenario.Partition:
		d.cut = true
	case scenario.Heal:
		d.cut = d.cut && a.Link != nil
	case scenario.Latency:
		d.noteLatency(a)
	default:
	}
	for _, seat := range a.Servers {
		switch {
		case a.Verb == scenario.Pause:
			d.paused.Add(seat)
		case a.Verb == scenario.Resume || a.Verb == scenario.Crash:
			d.paused.Remove(seat)
		case a.Verb == scenario.Slow && a.Duration > 0:
			d.slow.Add(seat)
		case a.Verb == scenario.Slow:
			d.slow.Remove(seat)
		}
	}
}

// noteLatency counts how many of the lines that restore the network have just come in a row.
func (d *damage) noteLatency(a *scenario.Action) {
	matches := func(b *scenario.Action) bool {
		return a.Duration == b.Duration && a.Jitter == b.Jitter && (a.Link == b.Link || a.Link != nil && b.Link != nil && *a.Link == *b.Link)
	}
	switch {
	case matches(&d.network[0]):
		d.missing = len(d.network) - 1
	case d.missing > 0 && d.missing < len(d.network) && matches(&d.network[len(d.network)-d.missing]):
		d.missing--
	default:
		d.missing = len(d.network)
	}
}

// repairs lists the ways to undo the damage, each as one or more actions.
func (d *damage) repairs(s *sim.Sim, sc *scenario.Scenario) [][]scenario.Action {
	var repairs [][]scenario.Action
	if d.cut {
		repairs = append(repairs, []scenario.Action{{Verb: scenario.Heal}})
	}
	if d.missing > 0 {
		repairs = append(repairs, d.network)
	}
	offer := func(verb scenario.Verb, needs func(fle.Seat) bool) {
		if seats := seatsWhere(sc, needs); len(seats) > 0 {
			repairs = append(repairs, []scenario.Action{{Verb: verb, Servers: seats}})
		}
	}
	offer(scenario.Slow, d.slow.Has)
	offer(scenario.Resume, d.paused.Has)
	offer(scenario.Start, func(seat fle.Seat) bool { return s.Peer(seat).Phase() == fle.PhaseDown })
	return repairs
}
