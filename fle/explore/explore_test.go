package explore_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/explore"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

const five = "servers 1-5; at 0s start 1-5"

func parse(t testing.TB, text string) *scenario.Scenario {
	t.Helper()
	sc, err := scenario.Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return sc
}

func survey(t testing.TB, plan explore.Plan) *explore.Survey {
	t.Helper()
	result, err := plan.Explore(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// play is what the playground makes of a text, without the explorer.
func play(t *testing.T, text string) sim.Outcome {
	t.Helper()
	s := sim.New(parse(t, text), func(*fle.Event) {})
	if err := s.Finish(); err != nil {
		t.Fatal(err)
	}
	return s.Outcome()
}

func TestChaosOverVariedEnsemblesStaysSafeAndSettles(t *testing.T) {
	plan := explore.Plan{Runs: 3000, Seed: 1}
	result := survey(t, plan)
	if result.Runs != 3000 || result.Failures != 0 {
		t.Fatalf("%d of %d runs failed: %+v\n%+v", result.Failures, result.Runs, result.Findings, result.Worst)
	}
}

func TestResultsDoNotDependOnTheNumberOfCores(t *testing.T) {
	plan := explore.Plan{Scenario: parse(t, five), Runs: 333, Seed: 9, Spread: time.Second, Chaos: true}
	want, _ := plan.Explore(t.Context(), 1)
	got, err := plan.Explore(t.Context(), 7)
	if diff := cmp.Diff(want, got); diff != "" || err != nil || got.Runs != 333 {
		t.Error(err, got.Runs, diff)
	}
}

func TestEveryBarOpensARunThatBelongsToIt(t *testing.T) {
	for _, chaos := range []bool{false, true} {
		plan := explore.Plan{Scenario: parse(t, five), Runs: 300, Seed: 1, Spread: 500 * time.Millisecond, Chaos: chaos}
		result, runner := survey(t, plan), explore.NewRunner(plan)
		open := func(share explore.Share) sim.Outcome { return play(t, runner.Scenario(share.Example).String()) }
		if len(result.Winners) < 2 {
			t.Errorf("late starts change no winner: %v", result.Winners)
		}
		for _, winner := range result.Winners {
			if got := plan.Scenario.Ensemble.ID(open(winner.Share).Leader); got != winner.ID {
				t.Errorf("the example for server %d elects %d", winner.ID, got)
			}
		}
		check := func(d explore.Distribution, measure func(sim.Outcome) float64) {
			for _, bar := range d.Bars {
				if bar.Runs == 0 {
					continue
				}
				if got := measure(open(bar.Share)); got < bar.From || got >= bar.To {
					t.Errorf("the example of %+v has %v", bar, got)
				}
			}
		}
		check(result.Downtime, func(o sim.Outcome) float64 { return float64(o.Downtime.Microseconds()) / 1000 })
		check(result.Rounds, func(o sim.Outcome) float64 { return float64(o.Rounds) })
		check(result.Messages, func(o sim.Outcome) float64 { return float64(o.Messages) })
	}
}

func TestFindings(t *testing.T) {
	file := func(name string) string {
		text, err := os.ReadFile("testdata/" + name + ".fle")
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for _, c := range []struct {
		text  string
		chaos bool
		want  []explore.Finding
	}{
		{file("commit-before-proposal"), false, nil},
		{file("stranded"), false, []explore.Finding{explore.Stranded}},
		{file("dirty-snapshot"), false, []explore.Finding{explore.Diverged}},
		{file("no-log-to-cut"), false, []explore.Finding{explore.Exited}},
		{five + "; at 1s expect 1 leading", false, []explore.Finding{explore.ExpectationFailed}},
		{"servers 1-3; set tickTime=10; latency 1s", true, []explore.Finding{explore.Unsettled}},
		{"servers 1-9; set tickTime=20; at 0s start 1-9; at 24h write", false, []explore.Finding{explore.Exhausted}},
	} {
		sc := parse(t, c.text)
		var got []explore.Finding
		for _, found := range survey(t, explore.Plan{Scenario: sc, Runs: 1, Seed: sc.Seed, Chaos: c.chaos}).Findings {
			got = append(got, found.Finding)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %v, want %v, for\n%s", got, c.want, c.text)
		}
	}
}

func TestEachBrokenRuleMattersInAShortScenario(t *testing.T) {
	for rule, want := range map[scenario.BrokenRule]explore.Finding{
		scenario.IDsOnly: explore.Unsettled, scenario.HalfQuorum: explore.WriteLost, scenario.NoWait: explore.Slower,
		scenario.NoRounds: explore.Slower, scenario.ForgetEpoch: explore.WriteLost,
	} {
		result := survey(t, explore.Plan{Runs: 500, Seed: 1, Break: rule})
		if result.Worst == nil || result.Worst.Finding != want {
			t.Errorf("%s: got %+v, want %v", rule, result.Worst, want)
			continue
		}
		text := result.Worst.Scenario
		broken, control := play(t, text), play(t, result.Worst.Real)
		lost := slices.ContainsFunc(broken.Violations, func(e fle.Event) bool { return e.Reason == fle.ReasonWriteLost })
		if lost != (want == explore.WriteLost) || !lost && broken.Downtime < control.Downtime+time.Second || len(control.Violations) > 0 {
			t.Errorf("this does not show %v:\n%s", want, text)
		}
		if sc := parse(t, text); len(sc.Actions) > 12 || sc.Broken != rule {
			t.Errorf("this is not short, or not marked:\n%s", text)
		}
		if rule == scenario.IDsOnly && (len(result.Safeguards) == 0 || result.Safeguards[0].Safeguard != explore.FollowerAhead) {
			t.Errorf("ids-only is caught by %v", result.Safeguards)
		}
	}
}

func TestARuleThatChangesNothingHasNoExample(t *testing.T) {
	result := survey(t, explore.Plan{Scenario: parse(t, five), Runs: 50, Break: scenario.HalfQuorum})
	if result.Worst != nil || !result.SameQuorum || len(result.Findings)+len(result.Safeguards) > 0 {
		t.Errorf("got %+v", result)
	}
}

func TestTheSlowestRunIsShrunkAndStillSlow(t *testing.T) {
	plan := explore.Plan{Scenario: parse(t, five), Runs: 300, Seed: 1, Chaos: true}
	result := survey(t, plan)
	short, long := parse(t, result.Worst.Scenario), explore.NewRunner(plan).Scenario(result.Worst.Run)
	if result.Worst.Run != result.Recovery.MaxRun || len(short.Actions) >= len(long.Actions) || short.Ensemble.Size() != 5 {
		t.Fatalf("from\n%s\nto\n%s", long, short)
	}
	var settled time.Duration
	if err := sim.New(short, func(e *fle.Event) {
		if e.Kind == fle.KindEstablished {
			settled = e.At
		}
	}).Finish(); err != nil || float64((settled-short.End()).Milliseconds()) < 0.9*result.Recovery.Max {
		t.Errorf("%v; it settles at %v, and the original took %v ms:\n%s", err, settled, result.Recovery.Max, short)
	}
}

func TestCancellingKeepsTheRunsSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	points := []explore.Point{{Plan: explore.Plan{Scenario: parse(t, five), Runs: explore.MaxRuns}}}
	result, err := explore.Conduct(ctx, "", points, 2, func(int) { cancel() })
	if !errors.Is(err, context.Canceled) || result.Runs == 0 || result.Runs > 100 {
		t.Errorf("got %v after %d runs", err, result.Runs)
	}
}

func TestSweepChangesOneSetting(t *testing.T) {
	const crash = "servers 1-3; observers 9; at 0s start all; at 1s cut 1 9; at 2s crash 3; at 3s expect 2 leading"
	for _, c := range []struct{ text, sweep, want string }{
		{crash, "size=5", "servers 1-5\nobservers 6\n\nat 0s start 1-6\nat 1s cut 1 6\nat 1s cut 2 6\nat 2s crash 5\n"},
		{"servers 1-3; running leader=1; at 1s crash 1", "size=7", "servers 1-7\nrunning leader=1\n\nat 1s crash 1\n"},
		{"servers 1-5; running leader=4; at 1s crash 4", "size=3", "servers 1-3\nrunning leader=3\n\nat 1s crash 3\n"},
		{"servers 1", "Latency = 50 MS", "servers 1\nlatency 50ms jitter=25ms\n"},
		{"servers 1", "ticktime=500，", "servers 1\nset tickTime=500 initLimit=10 syncLimit=5\n"},
		{"servers 1", "syncLimit=2", "servers 1\nset tickTime=2000 initLimit=10 syncLimit=2\n"},
	} {
		sc := parse(t, c.text)
		before := sc.String()
		_, points, err := explore.Plan{Scenario: sc, Runs: 1}.Sweep(c.sweep)
		if err != nil || len(points) != 1 || points[0].Plan.Scenario.String() != c.want || sc.String() != before {
			t.Errorf("%s: got %v, %v", c.sweep, points, err)
		}
	}
}

func TestSweepRefusesWhatItCannotDo(t *testing.T) {
	plan := explore.Plan{Scenario: parse(t, "servers 1-3; group 1-3"), Runs: 1}
	for sweep, want := range map[string]string{
		"colour": "cannot be swept", "size=3": "groups", "size=0": "from 1 to 128", "latency=0": "from 0.001ms", "spread=soon": "such as",
		"syncLimit=2 3": "commas", "syncLimit=" + strings.Repeat("2,", 33): "to 32 values",
	} {
		if _, _, err := plan.Sweep(sweep); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", sweep, err)
		}
	}
}

func TestASilentLeaderIsNoticedAfterSyncLimit(t *testing.T) {
	plan := explore.Plan{Scenario: parse(t, "servers 1-3; running leader=3; at 1500ms partition 3 | 1 2"), Runs: 20}
	setting, points, _ := plan.Sweep("syncLimit=2,10")
	result, err := explore.Conduct(t.Context(), setting, points, 2, func(int) {})
	if err != nil || result.Runs != 40 || result.Worst.Value != "10" {
		t.Fatal(err, result)
	}
	for i, timeout := range []float64{4000, 20_000} {
		if got := result.Points[i].Downtime.Median; got < timeout-1000 || got > timeout+1000 {
			t.Errorf("%v ms without a leader, with a timeout of %v", got, timeout)
		}
	}
}
