package watch

import "github.com/fleplay/fleplay/fle"

func both(a, b fle.SeatSet) fle.SeatSet { return fle.SeatSet{a[0] & b[0], a[1] & b[1]} }

func either(a, b fle.SeatSet) fle.SeatSet { return fle.SeatSet{a[0] | b[0], a[1] | b[1]} }

func without(a, b fle.SeatSet) fle.SeatSet { return fle.SeatSet{a[0] &^ b[0], a[1] &^ b[1]} }

// put makes seat a member of set or not, and reports whether that changed it.
func put(set *fle.SeatSet, seat fle.Seat, member bool) bool {
	before := *set
	if member {
		set.Add(seat)
	} else {
		set.Remove(seat)
	}
	return *set != before
}

// reach knows who can hear whom.
type reach struct {
	// awake are the servers that are up and not paused.
	awake fle.SeatSet
	ends  []linkEnds
}

// linkEnds are one server's ends of its links.
type linkEnds struct {
	// mute are those it cannot send to, and deaf those that cannot send to it.
	mute, deaf fle.SeatSet
	// open are those with which it has an election connection.
	open fle.SeatSet
}

// note takes an event, and reports whether it changed anyone's reach.
func (r *reach) note(e *fle.Event) bool {
	me := &r.ends[e.Server]
	switch e.Kind {
	case fle.KindStarted, fle.KindCrashed:
		me.open = fle.SeatSet{}
		put(&r.awake, e.Server, e.Kind == fle.KindStarted)
		return true
	case fle.KindPaused, fle.KindResumed:
		return put(&r.awake, e.Server, e.Kind == fle.KindResumed)
	case fle.KindCuts:
		for peer := range either(me.mute, e.Seats).All() {
			r.cut(e.Server, peer, e.Seats.Has(peer))
		}
		return true
	case fle.KindConnected, fle.KindDisconnected:
		return e.Port == fle.ElectionPort && e.Peer != fle.NoSeat &&
			put(&me.open, e.Peer, e.Kind == fle.KindConnected) && me.mute.Has(e.Peer)
	case fle.KindDialFailed, fle.KindArrived:
		// A log does not record cuts. A call that goes unanswered stands for one, until a message gets through.
		silent := e.Kind == fle.KindDialFailed
		if e.Line == 0 || e.Peer == fle.NoSeat || silent && e.Reason != fle.ReasonTimedOut {
			return false
		}
		r.cut(e.Peer, e.Server, silent)
		return r.cut(e.Server, e.Peer, silent)
	default:
		return false
	}
}

func (r *reach) cut(from, to fle.Seat, cut bool) bool {
	put(&r.ends[to].deaf, from, cut)
	return put(&r.ends[from].mute, to, cut)
}

// linked are the servers that seat can talk with in both directions, itself included.
func (r *reach) linked(seat fle.Seat) fle.SeatSet {
	return without(r.awake, either(r.ends[seat].mute, r.ends[seat].deaf))
}

// heard are the servers whose votes can get to seat. A call needs both directions, an open connection only one.
func (r *reach) heard(seat fle.Seat) fle.SeatSet {
	me := &r.ends[seat]
	return without(r.awake, either(me.deaf, without(me.mute, me.open)))
}
