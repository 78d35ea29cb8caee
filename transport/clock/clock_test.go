package clock_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/transport/clock"
)

func TestTasksRunByTimeAndThenInOrderOfScheduling(t *testing.T) {
	type run struct {
		at     time.Duration
		number int
	}
	rapid.Check(t, func(t *rapid.T) {
		var c clock.Clock
		var scheduled, ran []run
		anyTime := rapid.OneOf(rapid.Int64Range(0, 3), rapid.Int64Range(0, 1e7), rapid.Int64Range(0, 1e14))
		var schedule func()
		schedule = func() {
			task := run{c.Now() + time.Duration(anyTime.Draw(t, "in")), len(scheduled)}
			scheduled = append(scheduled, task)
			c.Schedule(task.at, clock.Func(func() {
				if ran = append(ran, run{c.Now(), task.number}); rapid.IntRange(0, 2).Draw(t, "more") == 2 {
					schedule()
				}
			}))
		}
		for range rapid.IntRange(1, 300).Draw(t, "steps") {
			if schedule(); rapid.IntRange(0, 9).Draw(t, "advance") == 9 {
				c.Advance(c.Now() + time.Duration(anyTime.Draw(t, "by")))
			}
		}
		for c.Next() != clock.Never {
			c.Advance(c.Next())
		}
		slices.SortStableFunc(scheduled, func(a, b run) int { return cmp.Compare(a.at, b.at) })
		if !slices.Equal(ran, scheduled) {
			t.Fatalf("ran %v\nwant %v", ran, scheduled)
		}
	})
}
