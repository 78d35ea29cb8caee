package explore_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle/explore"
)

func TestADistributionAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := rapid.Int64Range(0, 1e10).Draw(t, "low")
		values := rapid.SliceOfN(rapid.Int64Range(low, low+rapid.Int64Range(0, 1e10).Draw(t, "span")), 1, 200).Draw(t, "values")
		var forwards, backwards explore.Tally
		for i := range values {
			j := len(values) - 1 - i
			forwards.Add(explore.Run{Number: int64(i + 1), Messages: values[i]})
			backwards.Add(explore.Run{Number: int64(j + 1), Messages: values[j]})
		}
		if diff := cmp.Diff(forwards.Report(), backwards.Report()); diff != "" {
			t.Fatal(diff)
		}
		d, sorted := forwards.Report().Messages, slices.Sorted(slices.Values(values))
		median := float64(sorted[(len(sorted)-1)/2])
		if d.Min != float64(sorted[0]) || d.Max != float64(slices.Max(values)) || d.Median > median || d.Median < 0.999*median || len(d.Bars) > 40 {
			t.Fatalf("%+v for %v", d, sorted)
		}
		counted := 0
		for _, bar := range d.Bars {
			outside := func(value int64) bool { return float64(value) < bar.From || float64(value) >= bar.To }
			inside := len(slices.DeleteFunc(slices.Clone(values), outside))
			if counted += inside; int64(inside) != bar.Runs || inside > 0 && outside(values[bar.Example-1]) {
				t.Fatalf("%+v for %v", bar, values)
			}
		}
		if counted != len(values) {
			t.Fatalf("the bars hold %d of %d", counted, len(values))
		}
	})
}
