package explore_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle/explore"
)

func BenchmarkRatioTwoCoresToOne(b *testing.B) {
	for name, plan := range map[string]explore.Plan{
		"elections": {Scenario: parse(b, five), Runs: 40_000},
		"chaos":     {Scenario: parse(b, five), Runs: 8000, Chaos: true},
	} {
		b.Run(name, func(b *testing.B) {
			// One core means one for the garbage collector too.
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
			var took [3]time.Duration
			for b.Loop() {
				for _, cores := range []int{1, 2} {
					runtime.GOMAXPROCS(cores)
					began := time.Now()
					if _, err := plan.Explore(b.Context(), cores); err != nil {
						b.Fatal(err)
					}
					took[cores] += time.Since(began)
				}
			}
			b.ReportMetric(float64(b.N*plan.Runs)/took[1].Seconds(), "runs/s/core")
			b.ReportMetric(took[1].Seconds()/took[2].Seconds(), "×one-core")
		})
	}
}
