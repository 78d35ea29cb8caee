package fle

// Quorum decides which sets of voters may act for an ensemble: those with enough
// weight in enough groups. A plain majority is one group in which everyone weighs 1.
type Quorum struct {
	group        []int
	weight       []int64
	weightNeeded []int64
	groupsNeeded int64
	grouped      bool
}

// MoreThanHalf is ZooKeeper's threshold, for weight within a group and for groups.
func MoreThanHalf(total int64) int64 { return total/2 + 1 }

// NewQuorum builds the rule that asks for needed(total) of each total.
func NewQuorum(e *Ensemble, needed func(total int64) int64) *Quorum {
	q := &Quorum{group: make([]int, e.Size()), weight: make([]int64, e.Size()), grouped: e.Grouped()}
	var totals []int64
	for _, seat := range e.voters {
		member := e.members[seat]
		group := max(member.Group-1, 0)
		for len(totals) <= group {
			totals = append(totals, 0)
		}
		q.group[seat], q.weight[seat] = group, member.Weight
		totals[group] += member.Weight
	}
	var groups int64
	for _, total := range totals {
		q.weightNeeded = append(q.weightNeeded, max(needed(total), 1))
		if total > 0 {
			groups++
		}
	}
	q.groupsNeeded = max(needed(groups), 1)
	return q
}

// Contains reports whether seats are a quorum. Observers among them add nothing.
func (q *Quorum) Contains(seats SeatSet) bool {
	tally := q.Count(seats)
	return tally.Reached()
}

// Count returns the tally of seats.
func (q *Quorum) Count(seats SeatSet) Tally {
	tally := Tally{quorum: q, weights: make([]int64, len(q.weightNeeded))}
	for seat := range seats.All() {
		tally.Add(seat)
	}
	return tally
}

// Tally counts supporters towards a quorum, at a constant cost for each.
type Tally struct {
	quorum    *Quorum
	seats     SeatSet
	weights   []int64
	groupsWon int64
}

// Add counts seat, once however often it is added.
func (t *Tally) Add(seat Seat) {
	if !t.seats.Has(seat) {
		t.seats.Add(seat)
		t.shift(seat, t.quorum.weight[seat])
	}
}

// Remove stops counting seat.
func (t *Tally) Remove(seat Seat) {
	if t.seats.Has(seat) {
		t.seats.Remove(seat)
		t.shift(seat, -t.quorum.weight[seat])
	}
}

func (t *Tally) shift(seat Seat, weight int64) {
	group := t.quorum.group[seat]
	needed := t.quorum.weightNeeded[group]
	before := t.weights[group]
	t.weights[group] += weight
	if won := t.weights[group] >= needed; won && before < needed {
		t.groupsWon++
	} else if !won && before >= needed {
		t.groupsWon--
	}
}

// Clear forgets every supporter.
func (t *Tally) Clear() {
	t.seats, t.groupsWon = SeatSet{}, 0
	clear(t.weights)
}

// Reached reports whether the supporters are a quorum.
func (t *Tally) Reached() bool { return t.groupsWon >= t.quorum.groupsNeeded }

// Seats lists the supporters.
func (t *Tally) Seats() SeatSet { return t.seats }

// Progress says how far the count is: in votes under a majority, in groups otherwise.
func (t *Tally) Progress() (have, need int64) {
	if t.quorum.grouped {
		return t.groupsWon, t.quorum.groupsNeeded
	}
	return t.Group(0)
}

// Groups counts the groups. A majority has one.
func (t *Tally) Groups() int { return len(t.weights) }

// Group says how far the count is within one group, numbered from 0, in weight.
func (t *Tally) Group(index int) (have, need int64) {
	return t.weights[index], t.quorum.weightNeeded[index]
}
