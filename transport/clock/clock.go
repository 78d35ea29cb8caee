// Package clock is virtual time: a queue of tasks that jumps from one to the next.
// A simulation runs it as fast as it can, and a live room advances it in step with a real clock.
package clock

import (
	"math"
	"math/bits"
	"time"
)

// Never is later than any task.
const Never time.Duration = math.MaxInt64

// Task is work that can be scheduled. Tasks cannot be cancelled: one that is no longer wanted returns at once.
type Task interface {
	Run()
}

// Func makes a Task of a function.
type Func func()

// Run calls f.
func (f Func) Run() { f() }

type entry struct {
	at   time.Duration
	task Task
}

// Clock runs tasks in order of time, and those of one time in the order they were scheduled.
// Its zero value stands at time 0.
//
// Its queue is a radix heap, which relies on time never going back. Unlike a binary heap's, its cost
// hardly grows with the number of tasks, and it keeps ties in order by itself.
type Clock struct {
	now time.Duration
	// base is the time of the last task that ran. Bucket i holds the tasks whose time differs from it in bit
	// i-1 and no higher one, so a lower bucket's are all earlier. Bucket 0 holds ties, from index done on.
	base    time.Duration
	buckets [64]bucket
	done    int
	// filled has a bit for each bucket that holds a task.
	filled uint64
}

type bucket struct {
	entries  []entry
	earliest time.Duration
}

// Now is the time of the running task, or the time last advanced to.
func (c *Clock) Now() time.Duration { return c.now }

// Next is the time of the next task, or Never.
func (c *Clock) Next() time.Duration {
	if c.filled == 0 {
		return Never
	}
	return c.buckets[bits.TrailingZeros64(c.filled)&63].earliest
}

// Schedule runs task at the given time, or as soon as possible if that has passed.
func (c *Clock) Schedule(at time.Duration, task Task) { c.file(entry{max(at, c.now), task}) }

func (c *Clock) file(e entry) {
	i := bits.Len64(uint64(e.at^c.base)) & 63
	b := &c.buckets[i]
	if len(b.entries) == 0 || e.at < b.earliest {
		b.earliest = e.at
	}
	b.entries = append(b.entries, e)
	c.filled |= 1 << i
}

// Step runs the next task if it is due by limit, and reports whether there was one.
func (c *Clock) Step(limit time.Duration) bool {
	i := bits.TrailingZeros64(c.filled) & 63
	b := &c.buckets[i]
	if c.filled == 0 || b.earliest > limit {
		return false
	}
	c.now, c.base = b.earliest, b.earliest
	if i > 0 && len(b.entries) > 1 {
		for _, e := range b.entries {
			c.file(e)
		}
		b.entries, c.filled = b.entries[:0], c.filled&^(1<<i)
		i, b = 0, &c.buckets[0]
	}
	task := b.entries[c.done].task
	if c.done++; c.done == len(b.entries) {
		b.entries, c.done, c.filled = b.entries[:0], 0, c.filled&^(1<<i)
	}
	task.Run()
	return true
}

// Advance runs every task that is due by the given time, and then stands there.
func (c *Clock) Advance(to time.Duration) {
	for due := true; due; {
		due = c.Step(to)
	}
	c.now = max(c.now, to)
}

// Reset forgets every task and returns to time 0.
func (c *Clock) Reset() {
	c.now, c.base, c.done, c.filled = 0, 0, 0, 0
	for i := range c.buckets {
		c.buckets[i].entries = c.buckets[i].entries[:0]
	}
}
