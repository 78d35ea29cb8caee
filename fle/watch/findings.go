package watch

import (
	"math"

	"github.com/fleplay/fleplay/fle"
)

// This file holds the rules of diagnosis. In each list, the first that applies is the finding.

func finding(why fle.Reason, peer fle.Seat) fle.Event {
	return fle.Event{Kind: fle.KindDiagnosis, Reason: why, Peer: peer}
}

func (d *Diagnoser) diagnose() {
	for seat := range d.members {
		d.members[seat].backers = fle.SeatSet{}
	}
	for seat := range d.reach.awake.All() {
		if leader := d.members[seat].leader; leader != fle.NoSeat && d.reach.linked(seat).Has(leader) {
			d.members[leader].backers.Add(seat)
		}
	}
	d.hopeful, d.timed = fle.SeatSet{}, fle.SeatSet{}
	for i := range d.members {
		if found := d.ofServer(fle.Seat(i)); found.Reason == fle.ReasonVoting {
			d.hopeful.Add(fle.Seat(i))
		} else {
			d.tell(fle.Seat(i), &d.members[i].told, &found)
		}
	}
	d.voting = d.underWay()
	for seat := range d.hopeful.All() {
		found := d.votingOrWaiting(seat)
		d.tell(seat, &d.members[seat].told, &found)
	}
	found := d.ofEnsemble()
	d.tell(fle.NoSeat, &d.told, &found)
}

func (d *Diagnoser) ofServer(seat fle.Seat) fle.Event {
	switch m := &d.members[seat]; {
	case !d.reach.awake.Has(seat):
		return finding(fle.ReasonNone, fle.NoSeat)
	case m.refused && d.serving != fle.NoSeat && m.accepted > d.members[d.serving].epoch:
		found := finding(fle.ReasonStranded, d.serving)
		found.Epoch, found.Have = m.accepted, d.members[d.serving].epoch
		return found
	case m.leader == fle.NoSeat:
		return d.ofLooking(seat)
	default:
		return d.ofSettled(seat)
	}
}

// ofLooking gives ReasonVoting for a server with nothing in its way.
func (d *Diagnoser) ofLooking(seat fle.Seat) fle.Event {
	heard := d.reach.heard(seat)
	switch leader := d.serving; {
	case leader != fle.NoSeat && !d.reach.linked(seat).Has(leader):
		return finding(fle.ReasonLeaderOutOfReach, leader)
	case leader != fle.NoSeat && !d.counting.Has(seat):
		if reports := both(heard, d.members[leader].backers); !d.counter.isQuorum(reports) {
			return d.shortfall(reports, leader, fle.Looking)
		}
	case !d.counter.isQuorum(heard):
		return d.shortfall(heard, fle.NoSeat, fle.Looking)
	}
	return finding(fle.ReasonVoting, fle.NoSeat)
}

func (d *Diagnoser) ofSettled(seat fle.Seat) fle.Event {
	m := &d.members[seat]
	switch leader := &d.members[m.leader]; {
	case !leader.backers.Has(seat):
		found := finding(fle.ReasonLeaderOutOfReach, m.leader)
		// While the leader's pings still arrive, each of them moves the deadline.
		if found.State = m.state; m.phase == fle.PhaseConnecting || !d.reach.awake.Has(m.leader) || d.reach.ends[seat].deaf.Has(m.leader) {
			found.Duration = m.deadline
			d.timed.Add(seat)
		}
		return found
	case m.leader == d.serving && m.phase == fle.PhaseServing:
		return finding(fle.ReasonNone, fle.NoSeat)
	case m.leader != d.serving && leader.phase == fle.PhaseServing && leader.state == fle.Leading && !d.counter.isQuorum(leader.backers):
		return d.shortfall(leader.backers, m.leader, fle.Leading)
	case m.leader == seat && !d.counter.isQuorum(d.reach.linked(seat)):
		return d.shortfall(d.reach.linked(seat), fle.NoSeat, fle.Looking)
	default:
		return notEstablished(m.leader, m.phase)
	}
}

// notEstablished counts a leader that has begun to serve as still in sync, until a quorum knows of it.
func notEstablished(leader fle.Seat, phase fle.Phase) fle.Event {
	found := finding(fle.ReasonNotEstablished, leader)
	found.Phase = min(phase, fle.PhaseSync)
	return found
}

func (d *Diagnoser) votingOrWaiting(seat fle.Seat) fle.Event {
	if !d.voting {
		d.timed.Add(seat)
	}
	if d.voting || d.members[seat].deadline == 0 {
		return finding(fle.ReasonVoting, fle.NoSeat)
	}
	found := finding(fle.ReasonBackingOff, seat)
	found.Duration = d.members[seat].deadline
	return found
}

// shortfall says what seats, which are no quorum, lack.
func (d *Diagnoser) shortfall(seats fle.SeatSet, leader fle.Seat, state fle.State) fle.Event {
	if leader == fle.NoSeat && seats != (fle.SeatSet{}) && both(seats, d.candidates) == (fle.SeatSet{}) {
		found := finding(fle.ReasonNoCandidate, fle.NoSeat)
		found.Seats = seats
		return found
	}
	found, tally := finding(fle.ReasonTooFewVoters, leader), d.counter.count(seats)
	found.State, found.Seats = state, both(seats, d.voters)
	found.Have, found.Need = tally.Progress()
	if d.ensemble.Grouped() {
		found.Reason = fle.ReasonTooFewGroups
		least := int64(math.MaxInt64)
		for seat := range without(d.candidates, seats).All() {
			group := d.ensemble.Members()[seat].Group - 1
			if have, need := tally.Group(group); have < need && need-have < least {
				found.Index, least = int32(group), need-have
			}
		}
	}
	return found
}

// ofEnsemble sums up the servers' own diagnoses, which must be up to date.
func (d *Diagnoser) ofEnsemble() fle.Event {
	if d.serving != fle.NoSeat {
		return finding(fle.ReasonNone, fle.NoSeat)
	}
	elected := fle.NoSeat
	for seat := range d.reach.awake.All() {
		if m := &d.members[seat]; m.state == fle.Leading && d.counter.isQuorum(m.backers) {
			return notEstablished(seat, m.phase)
		} else if m.state == fle.Leading && m.told.Reason == fle.ReasonNotEstablished {
			elected = seat
		}
	}
	if largest, enough := d.largestSide(); !enough {
		return d.shortfall(largest, fle.NoSeat, fle.Looking)
	}
	if found, holdsUp := d.awaitedLeader(); holdsUp {
		return found
	}
	if elected != fle.NoSeat {
		return notEstablished(elected, d.members[elected].phase)
	}
	return d.nextTry()
}

// largestSide reports whether a leader could be established. That takes a quorum linked with it, each of
// whom hears a quorum, since each counts the votes for itself. If not, it gives the best reach that falls short.
func (d *Diagnoser) largestSide() (largest fle.SeatSet, enough bool) {
	var able fle.SeatSet
	most := int64(-1)
	for seat := range d.reach.awake.All() {
		heard := d.reach.heard(seat)
		tally := d.counter.count(heard)
		have, _ := tally.Progress()
		if score := have*fle.MaxMembers + int64(both(heard, d.candidates).Len()); tally.Reached() {
			able.Add(seat)
		} else if score > most {
			largest, most = heard, score
		}
	}
	for seat := range both(able, d.candidates).All() {
		if d.counter.isQuorum(both(able, d.reach.linked(seat))) {
			return largest, true
		}
	}
	if most < 0 && able != (fle.SeatSet{}) {
		// Everyone hears a quorum, but over links that work in one direction only.
		for seat := range able.All() {
			if linked := d.reach.linked(seat); !d.counter.isQuorum(linked) && linked.Len() > largest.Len() {
				largest = linked
			}
		}
	}
	return largest, false
}

// awaitedLeader looks for servers that hold on to a leader in vain, and without whom the others are no quorum.
func (d *Diagnoser) awaitedLeader() (found fle.Event, holdsUp bool) {
	for seat := range both(d.reach.awake, d.voters).All() {
		m := &d.members[seat]
		lost, stale := m.told.Reason == fle.ReasonLeaderOutOfReach, m.told.State == fle.Leading
		if !lost && !stale {
			continue
		}
		switch {
		case found.Kind == fle.KindNone || lost && found.Reason != fle.ReasonLeaderOutOfReach:
			found = m.told
		case lost && m.told.Peer == found.Peer:
			found.Duration = min(found.Duration, m.told.Duration)
		}
		if lost && m.told.Peer == found.Peer {
			found.Seats.Add(seat)
		}
	}
	return found, found.Kind != fle.KindNone && !d.counter.isQuorum(d.takingPart())
}

// takingPart are the servers that are voting, or have just settled.
func (d *Diagnoser) takingPart() fle.SeatSet {
	seats := d.hopeful
	for seat := range d.reach.awake.All() {
		if d.members[seat].told.Reason == fle.ReasonNotEstablished {
			seats.Add(seat)
		}
	}
	return seats
}

// nextTry gives the earliest backoff, if that is all that is left to wait for.
func (d *Diagnoser) nextTry() fle.Event {
	next := finding(fle.ReasonVoting, fle.NoSeat)
	if d.takingPart() != d.hopeful {
		return next
	}
	for seat := range both(d.hopeful, d.voters).All() {
		if told := &d.members[seat].told; told.Reason == fle.ReasonBackingOff && (next.Duration == 0 || told.Duration < next.Duration) {
			next = *told
		}
	}
	return next
}
