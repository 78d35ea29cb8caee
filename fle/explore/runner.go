package explore

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle/chaos"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// spreadStream keeps the start times apart from the other uses of a seed.
const spreadStream = 0x59ead

// noticeable is the least difference in time without a leader that makes a run slower or faster.
// It is well above what another order of the same votes can cost.
const noticeable = time.Second

// Runner plays a plan's runs one at a time, and reuses its memory.
type Runner struct {
	plan Plan
	// script holds the actions that every run begins with.
	script []scenario.Action
	// trial is the run, and control the same with the real rules.
	trial, control playing
}

// playing is a scenario, which changes from run to run, and its simulation.
type playing struct {
	*scenario.Scenario
	sim *sim.Sim
}

func newPlaying(sc *scenario.Scenario, broken scenario.BrokenRule) playing {
	sc = clone(sc)
	sc.Broken = broken
	return playing{sc, sim.New(sc, nil)}
}

func (p playing) rewind(seed uint64, actions []scenario.Action) {
	p.Seed, p.Actions = seed, append(p.Actions[:0], actions...)
	p.sim.Reset(seed)
}

// NewRunner readies a plan that has passed [Plan.Check].
func NewRunner(plan Plan) *Runner {
	r := &Runner{plan: plan}
	if plan.Scenario != nil {
		r.use(plan.Scenario)
	}
	return r
}

func (r *Runner) use(sc *scenario.Scenario) {
	if r.plan.HasChaos() || r.plan.Spread > 0 {
		sc = withoutScript(sc)
	}
	r.script, r.trial = sc.Actions, newPlaying(sc, cmp.Or(r.plan.Break, sc.Broken))
	if r.plan.Break != "" {
		r.control = newPlaying(sc, "")
	}
}

// Run plays the run with this number, from 1.
func (r *Runner) Run(number int64) (run Run) {
	run.Number = number
	defer run.survivePanic()
	seed := r.plan.Seed + uint64(number-1)
	if r.plan.Scenario == nil {
		r.use(chaos.Ensemble(seed))
	}
	r.trial.rewind(seed, spreadStarts(r.script, r.plan.Spread, seed))
	if r.plan.HasChaos() {
		chaos.Stir(r.trial.sim, r.trial.Scenario, seed)
	}
	run = judge(r.trial.sim, r.trial.Scenario, r.plan.HasChaos())
	if run.Number = number; r.plan.Break != "" {
		r.control.rewind(seed, r.trial.Actions)
		run.Findings = contrast(run, judge(r.control.sim, r.control.Scenario, true))
	}
	return run
}

// Scenario returns the run with this number as a scenario of its own.
func (r *Runner) Scenario(number int64) *scenario.Scenario {
	r.Run(number)
	return clone(r.trial.Scenario)
}

// contrast is what a broken rule changed, less what real ZooKeeper does too in other runs.
func contrast(broken, control Run) Finding {
	findings := broken.Findings & Failure &^ control.Findings
	switch {
	case (broken.Findings|control.Findings)&Exhausted != 0:
		return broken.Findings & (Violation | Exhausted) &^ control.Findings
	case broken.Downtime >= control.Downtime+noticeable:
		findings |= Slower
	case control.Downtime >= broken.Downtime+noticeable:
		findings |= Faster
	}
	return findings
}

// spreadStarts gives each server that starts a delay of its own. Later actions wait for the longest that there could be.
func spreadStarts(script []scenario.Action, spread time.Duration, seed uint64) []scenario.Action {
	if spread == 0 {
		return script
	}
	random := rand.New(rand.NewPCG(seed, spreadStream))
	var actions []scenario.Action
	var shift, pending time.Duration
	for i, a := range script {
		if i > 0 && a.At > script[i-1].At {
			shift, pending = shift+pending, 0
		}
		if a.At = min(a.At+shift, scenario.MaxTime); a.Verb != scenario.Start {
			actions = append(actions, a)
			continue
		}
		pending = spread.Truncate(time.Microsecond)
		for j := range a.Servers {
			delay := time.Duration(random.Int64N(spread.Microseconds()+1)) * time.Microsecond
			actions = append(actions, scenario.Action{At: min(a.At+delay, scenario.MaxTime), Verb: a.Verb, Servers: a.Servers[j : j+1]})
		}
	}
	slices.SortStableFunc(actions, func(a, b scenario.Action) int { return cmp.Compare(a.At, b.At) })
	return actions
}
