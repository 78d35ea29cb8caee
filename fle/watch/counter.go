package watch

import "github.com/fleplay/fleplay/fle"

// counter counts sets of servers towards a quorum. Most servers have the same reach, so it remembers the last set.
type counter struct {
	tally fle.Tally
}

func newCounter(quorum *fle.Quorum) counter { return counter{quorum.Count(fle.SeatSet{})} }

func (c *counter) count(seats fle.SeatSet) *fle.Tally {
	counted := c.tally.Seats()
	for seat := range without(counted, seats).All() {
		c.tally.Remove(seat)
	}
	for seat := range without(seats, counted).All() {
		c.tally.Add(seat)
	}
	return &c.tally
}

func (c *counter) isQuorum(seats fle.SeatSet) bool { return c.count(seats).Reached() }
