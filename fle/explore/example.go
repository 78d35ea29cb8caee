package explore

import (
	"context"

	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// shrinkBudget is how many messages the trials of one shrinking may send in all. Unlike a time
// limit, it gives the same result on every machine.
const shrinkBudget = 10_000_000

// Shrink returns a short scenario that has the same finding as the run with this number. With no finding,
// it is one that takes about as long to recover. If ctx ends, it is the shortest so far.
// Only a run with chaos has anything to take away; any other is returned as it is.
func (p Plan) Shrink(ctx context.Context, number int64, finding Finding) *scenario.Scenario {
	runner := NewRunner(p)
	original := runner.Run(number)
	sc := clone(runner.trial.Scenario)
	if !p.HasChaos() {
		return sc
	}
	// A broken safety rule needs no healing. For all else, the healing that a step deletes is put back.
	heals := finding&Violation == 0
	var spent int64
	shows := func(candidate *scenario.Scenario) bool {
		run := replay(candidate, heals)
		spent += cost(candidate, run)
		if finding == 0 {
			return run.Findings&(Failure|Exhausted) == 0 && run.Recovery >= original.Recovery-original.Recovery/20
		}
		if p.Break != "" && (run.Findings|Slower|Faster)&finding != 0 {
			control := replay(withRealRules(candidate), heals)
			spent += cost(candidate, control)
			run.Findings = contrast(run, control)
		}
		return run.Findings&finding != 0
	}
	sc.Title = ""
	s := shrinker{best: sc, anySetup: p.Scenario == nil, spent: func() bool { return spent > shrinkBudget || ctx.Err() != nil }}
	if heals {
		// At first a heal line stays at the end. Without it, the last fault would be kept just to mark that time.
		sc.Actions = append(sc.Actions, scenario.Action{At: sc.End(), Verb: scenario.Heal})
		s.shows = func(candidate *scenario.Scenario) bool {
			last := len(candidate.Actions) - 1
			return last >= 0 && candidate.Actions[last].Verb == scenario.Heal && shows(candidate)
		}
		s.shrink()
	}
	s.shows = shows
	s.shrink()
	replay(s.best, heals)
	return s.best
}

// cost is the work of one trial, counted in messages.
func cost(sc *scenario.Scenario, run Run) int64 {
	size := sc.Ensemble.Size()
	return run.Messages + int64(200+size*size+4*len(sc.Actions))
}

// replay judges sc on a simulation of its own.
func replay(sc *scenario.Scenario, heals bool) (run Run) {
	defer run.survivePanic()
	return judge(sim.New(sc, nil), sc, heals)
}

func withRealRules(sc *scenario.Scenario) *scenario.Scenario {
	control := clone(sc)
	control.Broken = ""
	return control
}
