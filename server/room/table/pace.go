package table

import (
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/transport/clock"
)

// A room's network and pace, unless it is told otherwise. A vote then flies for about half a second
// of real time, and finalizeWait lasts six.
const (
	DefaultLatency = 15 * time.Millisecond
	DefaultJitter  = 5 * time.Millisecond
	DefaultPace    = 1.0 / 30
)

const (
	// Patience is how long, in real time, a tab has to answer a step before its stand-in does.
	Patience = 750 * time.Millisecond
	// slack is how far the ensemble's clock may run on without that answer, so that a slow
	// Wi-Fi adds a little latency and never a timeout.
	slack = 20 * time.Millisecond
	// linger keeps the slow pace after something worth seeing, until the message that it caused has landed.
	linger = DefaultLatency + DefaultJitter + slack
	// noticeWithin is the real time that a hurrying table takes over syncLimit.
	noticeWithin = 2500 * time.Millisecond
	// tasksPerAdvance keeps a table that cannot keep up with its pace from starving its room.
	tasksPerAdvance = 2000
)

type pacing struct {
	// Pace is seconds of the ensemble's time for each real second. Advance the table before changing any of these.
	Pace float64
	// Hurry skips quickly through stretches in which everyone waits for a timeout.
	Hurry  bool
	Frozen bool

	wall time.Duration
	// held is how long the servers' timers have stood still, waiting for people.
	held time.Duration
	// busyUntil ends the stretch that is worth seeing. An action came last at disturbed, and a change of role at changed.
	busyUntil, disturbed, changed time.Duration
}

func (p *pacing) note(e *fle.Event) {
	switch e.Kind {
	case fle.KindLooking, fle.KindSettled, fle.KindStarted, fle.KindCrashed:
		p.changed = e.At
		p.busyUntil = max(p.busyUntil, e.At+linger)
	case fle.KindSent, fle.KindArrived:
		if e.Message != fle.MessagePing {
			p.busyUntil = max(p.busyUntil, e.At+linger)
		}
	case fle.KindTimer:
		if e.Reason == fle.ReasonFinalizeWait {
			p.busyUntil = max(p.busyUntil, e.At+e.Duration)
		}
	default:
	}
}

// outlook is what the table will do next if it is left alone.
type outlook struct {
	rate float64
	// next is the next task, timer or change of rate, and hold is as far as the clock may go.
	next, hold time.Duration
	// overdue is the real time at which a stand-in takes over.
	overdue time.Duration
	// waiting means that a person is thinking.
	waiting bool
}

func (t *Table) look() outlook {
	o := outlook{rate: t.Pace, next: t.clock.Next(), hold: clock.Never, overdue: clock.Never}
	timer, settled := clock.Never, true
	for _, seat := range t.seats {
		timer = min(timer, seat.WakeAt())
		o.waiting = o.waiting || seat.Question() != nil
		if phase := seat.Peer().Phase(); phase != fle.PhaseDown && phase != fle.PhaseServing {
			settled = false
		}
		if len(seat.pending) > 0 {
			o.hold, o.overdue = min(o.hold, seat.pending[0].at+slack), min(o.overdue, seat.pending[0].wall+Patience)
		}
	}
	if o.waiting {
		return o
	}
	if timer != clock.Never {
		o.next = min(o.next, timer+t.held)
	}
	settings := t.setup.Settings
	hurryUntil := t.disturbed + settings.SyncTimeout() + 2*settings.TickTime
	if !settled {
		hurryUntil = max(t.disturbed, t.changed) + settings.InitTimeout() + 2*fle.MaxBackoff
	}
	switch now := t.clock.Now(); {
	case !t.Hurry || o.next == clock.Never:
	case now < t.busyUntil:
		o.next = min(o.next, t.busyUntil)
	case now < hurryUntil:
		o.rate = max(t.Pace, float64(max(settings.SyncTimeout(), fle.DefaultSettings().SyncTimeout()))/float64(noticeWithin))
		o.next = min(o.next, hurryUntil)
	}
	return o
}

func (t *Table) stopped() bool { return t.Frozen || t.Recording.Full() }

// Advance brings the table up to the real time wall, and returns the real time at which it next has work, or [clock.Never].
func (t *Table) Advance(wall time.Duration) time.Duration {
	budget := float64(wall - t.wall)
	t.wall = wall
	defer t.watcher.Flush()
	for range tasksPerAdvance {
		t.network.SpringTraps()
		o, now := t.look(), t.clock.Now()
		if o.overdue <= wall {
			t.coverOverdue()
			continue
		}
		if t.stopped() {
			return o.overdue
		}
		reach := min(now+time.Duration(budget*o.rate), o.hold)
		if o.next <= reach {
			budget = max(budget-float64(o.next-now)/o.rate, 0)
			t.runTo(o.next, o.waiting)
			continue
		}
		t.runTo(reach, o.waiting)
		if o.next > o.hold || o.next == clock.Never {
			return o.overdue
		}
		return min(o.overdue, wall+time.Duration(min(float64(o.next-reach)/o.rate, float64(time.Hour)))+1)
	}
	return wall
}

func (t *Table) runTo(at time.Duration, waiting bool) {
	if waiting {
		t.held += at - t.clock.Now()
	}
	t.clock.Advance(at)
	for _, seat := range t.seats {
		if !waiting && seat.WakeAt() <= t.timerTime() {
			seat.step(replica.Input{Op: replica.OpTick})
		}
	}
}

// timerTime is the time on the servers' own clocks.
func (t *Table) timerTime() time.Duration { return t.clock.Now() - t.held }

func (t *Table) coverOverdue() {
	for _, seat := range t.seats {
		if len(seat.pending) > 0 && seat.pending[0].wall+Patience <= t.wall {
			seat.Cover()
		}
	}
}
