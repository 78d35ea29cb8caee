// Package clock is virtual time: a queue of tasks that jumps from one to the next.
// A simulation runs it as fast as it can, and a live room advances it in step with a real clock.
package clock

import (
	"math"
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
	at    time.Duration
	order uint64
	task  Task
}

func (e *entry) before(other *entry) bool {
	return e.at < other.at || e.at == other.at && e.order < other.order
}

// Clock runs tasks in order of time, and those of one time in the order they were scheduled.
// Its zero value stands at time 0.
type Clock struct {
	now       time.Duration
	scheduled uint64
	// heap is written out here because container/heap boxes each entry, in the hottest loop there is.
	heap []entry
}

// Now is the time of the running task, or the time last advanced to.
func (c *Clock) Now() time.Duration { return c.now }

// Next is the time of the next task, or Never.
func (c *Clock) Next() time.Duration {
	if len(c.heap) == 0 {
		return Never
	}
	return c.heap[0].at
}

// Schedule runs task at the given time, or as soon as possible if that has passed.
func (c *Clock) Schedule(at time.Duration, task Task) {
	c.scheduled++
	added := entry{max(at, c.now), c.scheduled, task}
	c.heap = append(c.heap, added)
	c.siftUp(len(c.heap)-1, added)
}

func (c *Clock) siftUp(i int, e entry) {
	heap := c.heap
	for i > 0 && e.before(&heap[(i-1)/2]) {
		heap[i] = heap[(i-1)/2]
		i = (i - 1) / 2
	}
	heap[i] = e
}

// Step runs the next task if it is due by limit, and reports whether there was one.
func (c *Clock) Step(limit time.Duration) bool {
	if len(c.heap) == 0 || c.heap[0].at > limit {
		return false
	}
	task := c.heap[0].task
	c.now = c.heap[0].at
	last := c.heap[len(c.heap)-1]
	c.heap = c.heap[:len(c.heap)-1]
	if heap := c.heap; len(heap) > 0 {
		// The last entry nearly always belongs near the bottom, so the hole goes all the way down first.
		hole := 0
		for child := 1; child < len(heap); child = 2*hole + 1 {
			if child+1 < len(heap) && heap[child+1].before(&heap[child]) {
				child++
			}
			heap[hole], hole = heap[child], child
		}
		c.siftUp(hole, last)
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
func (c *Clock) Reset() { *c = Clock{heap: c.heap[:0]} }
