package check

import (
	"cmp"
	"iter"
	"slices"

	"github.com/fleplay/fleplay/fle"
)

// wall is a group as something to break: it falls once it loses more weight than it can spare.
// A plain majority is one wall.
type wall struct {
	// group counts from 0.
	group int
	// seats are the voters that have weight, heaviest first, and weights go with them.
	seats   []fle.Seat
	weights []int64
	spare   int64
	// cost is the fewest servers whose loss breaks it.
	cost int
}

// defences is a quorum rule turned inside out: the ensemble stops once toBreak of its walls have fallen.
type defences struct {
	// walls are those still standing, cheapest first.
	walls   []wall
	toBreak int
}

// defencesOf reads the thresholds from the ensemble's own quorum, with the servers in up running.
func defencesOf(e *fle.Ensemble, up fle.SeatSet) defences {
	tally := e.Quorum().Count(up)
	var d defences
	for group := range tally.Groups() {
		have, need := tally.Group(group)
		if have < need {
			continue
		}
		w := wall{group: group, spare: have - need}
		for seat := range up.All() {
			if member := e.Members()[seat]; member.Weight > 0 && max(member.Group-1, 0) == group {
				w.seats = append(w.seats, seat)
			}
		}
		slices.SortStableFunc(w.seats, func(a, b fle.Seat) int { return cmp.Compare(e.Members()[b].Weight, e.Members()[a].Weight) })
		var lost int64
		for _, seat := range w.seats {
			w.weights = append(w.weights, e.Members()[seat].Weight)
			if lost <= w.spare {
				lost, w.cost = lost+e.Members()[seat].Weight, w.cost+1
			}
		}
		d.walls = append(d.walls, w)
	}
	slices.SortStableFunc(d.walls, func(a, b wall) int { return a.cost - b.cost })
	if tally.Reached() {
		d.toBreak = 1
		if have, need := tally.Progress(); e.Grouped() {
			d.toBreak = int(have-need) + 1
		}
	}
	return d
}

// cheapest is the fewest servers whose loss breaks count walls, of those from the given one on.
func (d defences) cheapest(from, count int) int {
	total := 0
	for _, w := range d.walls[from : from+count] {
		total += w.cost
	}
	return total
}

// fatalSets yields every smallest set of servers whose loss stops the ensemble. Each step of the search
// leads to a set, so taking the first few is quick however many there are.
func (d defences) fatalSets() iter.Seq[fle.SeatSet] {
	return func(yield func(fle.SeatSet) bool) {
		var search func(lost fle.SeatSet, from, count int) bool
		search = func(lost fle.SeatSet, from, count int) bool {
			if count == 0 {
				return yield(lost)
			}
			for i := from; i+count <= len(d.walls) && d.cheapest(i, count) == d.cheapest(from, count); i++ {
				w := d.walls[i]
				if !w.breaches(lost, 0, w.cost, w.spare, func(lost fle.SeatSet) bool { return search(lost, i+1, count-1) }) {
					return false
				}
			}
			return true
		}
		search(fle.SeatSet{}, 0, d.toBreak)
	}
}

// breaches yields lost together with each choice of count more servers that weigh more than spare.
func (w wall) breaches(lost fle.SeatSet, from, count int, spare int64, yield func(fle.SeatSet) bool) bool {
	if count == 0 {
		return yield(lost)
	}
	for i := from; i+count <= len(w.seats); i++ {
		var heaviest int64
		for _, weight := range w.weights[i : i+count] {
			heaviest += weight
		}
		if heaviest <= spare {
			break
		}
		next := lost
		next.Add(w.seats[i])
		if !w.breaches(next, i+1, count-1, spare-w.weights[i], yield) {
			return false
		}
	}
	return true
}
