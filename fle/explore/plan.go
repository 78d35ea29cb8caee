// Package explore plays a scenario over many seeds, and sums up what usually happens and the worst that does.
//
// A [Plan] says what to play. Its runs are numbered from 1, and each depends on its number alone, so results
// do not depend on how the work is shared out. [Plan.Explore] does everything on all cores. A host without
// threads gives each of its workers a [Runner], and adds what they return to one [Surveyor].
package explore

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle/scenario"
)

// Limits on a plan.
const (
	MaxRuns   = 100_000_000
	MaxSpread = time.Hour
)

// Plan says what to play.
type Plan struct {
	// Scenario is read, never changed. If it is nil, each run makes up an ensemble and has chaos.
	Scenario *scenario.Scenario
	Runs     int
	// Seed is that of run 1. Each later run has the next.
	Seed uint64
	// Spread delays each server's start by a random time of up to this.
	Spread time.Duration
	// Chaos follows the scenario with random faults, heals them, and requires the ensemble to settle.
	Chaos bool
	// Break switches a rule off. Each run then has chaos, is played again with the rule on, and
	// has only the findings that the second playing lacks.
	Break scenario.BrokenRule
}

// Check reports what is wrong with p, if anything.
func (p Plan) Check() error {
	switch {
	case p.Runs < 1 || p.Runs > MaxRuns:
		return fmt.Errorf("the number of runs must be from 1 to %d", MaxRuns)
	case p.Spread < 0 || p.Spread > MaxSpread:
		return errors.New("the start spread must be from 0 to 1h")
	case p.Break != "" && !slices.Contains(scenario.BrokenRules(), p.Break):
		return fmt.Errorf("no rule is named %q; the rules are %v", p.Break, scenario.BrokenRules())
	}
	return nil
}

// HasChaos reports whether the runs have random faults.
func (p Plan) HasChaos() bool { return p.Chaos || p.Break != "" || p.Scenario == nil }

// clone copies what a run or a shrinking step may change. The actions' own slices and links stay shared.
func clone(sc *scenario.Scenario) *scenario.Scenario {
	c := *sc
	c.Actions, c.Disks = slices.Clone(sc.Actions), slices.Clone(sc.Disks)
	return &c
}

// withoutScript is sc less its expectations and remarks, which are about the scenario as it was written.
func withoutScript(sc *scenario.Scenario) *scenario.Scenario {
	bare := clone(sc)
	bare.Actions = slices.DeleteFunc(bare.Actions, func(a scenario.Action) bool {
		return slices.Contains([]scenario.Verb{scenario.Expect, scenario.Note, scenario.Step, scenario.Ask, scenario.Goal}, a.Verb)
	})
	return bare
}
