package fle_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
)

func TestAHistoryActsLikeASortedListOfWrites(t *testing.T) {
	write := rapid.Custom(func(t *rapid.T) fle.Zxid {
		return fle.MakeZxid(rapid.Int64Range(0, 2).Draw(t, "epoch"), rapid.Int64Range(1, 8).Draw(t, "counter"))
	})
	rapid.Check(t, func(t *rapid.T) {
		list := slices.Compact(slices.Sorted(slices.Values(rapid.SliceOf(write).Draw(t, "writes"))))
		var history fle.History
		for _, zxid := range list {
			history = history.Add(fle.Run{First: zxid, Last: zxid})
		}
		after, through, count := write.Draw(t, "after"), write.Draw(t, "through"), rapid.IntRange(1, 9).Draw(t, "count")
		between := slices.DeleteFunc(slices.Clone(list), func(z fle.Zxid) bool { return z <= after || z > through })
		if got := slices.Collect(history.Between(after, through).All()); !slices.Equal(got, between) {
			t.Fatalf("between: %v", got)
		}
		if got := slices.Collect(history.Newest(int64(count)).All()); !slices.Equal(got, list[max(len(list)-count, 0):]) {
			t.Fatalf("newest: %v", got)
		}
		gap := after
		for slices.Contains(list, gap) {
			gap++
		}
		if got, missing := history.Missing(fle.Run{First: after, Last: after + 2}); missing != (gap <= after+2) || missing && got != gap {
			t.Fatalf("missing: %v, %v", got, missing)
		}
	})
}
