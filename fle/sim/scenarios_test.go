package sim_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

func parse(t testing.TB, text string) *scenario.Scenario {
	t.Helper()
	sc, err := scenario.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return sc
}

func scenarioFiles(t testing.TB) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("testdata/*/*.fle")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scenarios: %v", err)
	}
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

// Those in testdata/zookeeper hold on real ZooKeeper. Those in testdata/playground use what only the playground can do.
func TestScenariosHoldForEverySeed(t *testing.T) {
	for path, text := range scenarioFiles(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			sc := parse(t, text)
			run := sim.New(sc, nil)
			for seed := uint64(1); seed <= 100; seed++ {
				run.Reset(seed)
				if err := run.Finish(); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				outcome := run.Outcome()
				if outcome.Expectations == 0 || len(outcome.Violations) > 0 {
					t.Fatalf("seed %d: %d expectations, violations %+v", seed, outcome.Expectations, outcome.Violations)
				}
				for _, failure := range outcome.Failures {
					t.Fatalf("seed %d, line %d, server %d: found %+v", seed, failure.Action.Line, sc.Ensemble.ID(failure.Server), failure.Found)
				}
			}
		})
	}
}
