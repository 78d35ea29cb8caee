package sim_test

import (
	"slices"
	"testing"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/sim"
)

func TestGoalEndsOnce(t *testing.T) {
	held, failed := []fle.Reason{fle.ReasonHeld}, []fle.Reason{fle.ReasonFailed}
	for name, c := range map[string]struct {
		lines string
		want  []fle.Reason
	}{
		"nothing done":             {"at 1s goal 2 leading Go", nil},
		"reached":                  {"at 1s goal 2 leading Go; at 2s start 1 2", held},
		"reached, lost and again":  {"at 1s goal 2 leading Go; at 2s start 1 2; at 3s crash 1; at 9s start 1", held},
		"true only before it":      {"at 0s start 1 2; at 1s crash 2; at 2s goal 2 leading Go", nil},
		"one server of two":        {"at 1s goal 1 2 following 3 Go; at 2s start 1 3", nil},
		"elected, not established": {"at 1s goal 2 leading Go; at 2s start 1 2; at 2.1s crash 1", nil},
		"down":                     {"at 0s start 1-3; at 1s goal 3 down Go; at 2s crash 3", held},
		"ruled out":                {"at 1s goal 1 leading Go | without crash disk; at 2s disk 1 epoch=5; at 3s start 1 2", failed},
		"ruled out only later":     {"at 0s disk 1 epoch=5; at 1s goal 1 leading Go | without disk; at 3s start 1 2; at 5s disk 3 epoch=1", held},
	} {
		t.Run(name, func(t *testing.T) {
			sc := parse(t, "servers 1-3; "+c.lines)
			var got []fle.Reason
			// Writing it out and reading it back must keep what the goal rules out.
			run := sim.New(parse(t, sc.String()), func(e *fle.Event) {
				if e.Kind == fle.KindExpectation {
					got = append(got, e.Reason)
				}
			})
			if err := run.Finish(); err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(got, c.want) || len(run.Outcome().Failures) > 0 {
				t.Errorf("results %v, want %v; failures %v", got, c.want, run.Outcome().Failures)
			}
		})
	}
}
