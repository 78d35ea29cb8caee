package watch

import "github.com/fleplay/fleplay/fle"

// traffic knows what is under way between servers: frames in flight, calls, and votes that wait in an inbox.
type traffic struct {
	senders []sender
	// witness is where something was last found under way, and so where the next search begins.
	witness int
}

type sender struct {
	// frames counts those in flight to each seat, and flying lists the seats with any.
	frames          []int32
	flying, calling fle.SeatSet
	// unread is set until the newest vote in the inbox, which is newest, has its verdict.
	unread bool
	newest fle.FrameID
}

func (t *traffic) note(e *fle.Event) {
	if e.Kind == fle.KindCrashed {
		t.senders[e.Server].calling, t.senders[e.Server].unread = fle.SeatSet{}, false
	}
	if e.Peer == fle.NoSeat {
		return
	}
	switch me := &t.senders[e.Server]; e.Kind {
	case fle.KindSent:
		t.count(e.Server, e.Peer, e.Frame, 1)
	case fle.KindLost:
		t.count(e.Server, e.Peer, e.Frame, -1)
	case fle.KindArrived:
		t.count(e.Peer, e.Server, e.Frame, -1)
		if e.Message == fle.MessageNotification {
			me.unread, me.newest = true, e.Frame
		}
	case fle.KindVerdict:
		me.unread = me.unread && e.Frame != me.newest
	case fle.KindSilence:
		// A vote that came on a replaced connection, or one in a log, may never get a verdict.
		me.unread = false
	case fle.KindDialed, fle.KindDialFailed, fle.KindConnected, fle.KindDisconnected:
		ends := e.Kind == fle.KindDialFailed || e.Reason == fle.ReasonCalled || e.Reason == fle.ReasonHungUp
		if e.Port == fle.ElectionPort && (ends || e.Kind == fle.KindDialed) {
			put(&me.calling, e.Peer, !ends)
		}
	default:
	}
}

func (t *traffic) count(from, to fle.Seat, frame fle.FrameID, change int32) {
	if frame == 0 {
		return
	}
	s := &t.senders[from]
	if s.frames == nil {
		s.frames = make([]int32, len(t.senders))
	}
	s.frames[to] = max(s.frames[to]+change, 0)
	put(&s.flying, to, s.frames[to] > 0)
}

// concerns reports whether anything that can get through is under way to or from one of seats.
func (t *traffic) concerns(seats fle.SeatSet, r *reach) bool {
	for range t.senders {
		from, s := fle.Seat(t.witness), &t.senders[t.witness]
		moving := either(both(s.flying, without(r.awake, r.ends[from].mute)), both(s.calling, r.linked(from)))
		if seats.Has(from) && (s.unread || moving != fle.SeatSet{}) || both(moving, seats) != (fle.SeatSet{}) {
			return true
		}
		t.witness = (t.witness + 1) % len(t.senders)
	}
	return false
}
