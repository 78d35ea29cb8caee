// Package watch derives what no single server knows from a stream of events, whatever its source:
// whether clients can write, and why there is no leader.
package watch

import "github.com/fleplay/fleplay/fle"

// Watcher passes a stream on, and adds KindService events to it, and those of a [Diagnoser].
type Watcher struct {
	emit      func(*fle.Event)
	diagnoser *Diagnoser
	servers   []server
	// leaders are the established leaders that are still in their role.
	leaders fle.SeatSet
	serving fle.Seat
	tally   fle.Tally
	derived fle.Event
}

type server struct {
	// leader is whom it serves under, in epoch, or NoSeat.
	leader fle.Seat
	epoch  int64
	paused bool
	cuts   fle.SeatSet
}

// New returns a watcher for an ensemble in which every server is down. Events are valid during the call to emit.
func New(ensemble *fle.Ensemble, quorum *fle.Quorum, emit func(*fle.Event)) *Watcher {
	w := NewQuiet(ensemble, quorum, emit)
	w.diagnoser = NewDiagnoser(ensemble, quorum, emit)
	w.emit = w.diagnoser.Observe
	return w
}

// NewQuiet returns a watcher that makes no diagnosis, for a stream of milestones only.
func NewQuiet(ensemble *fle.Ensemble, quorum *fle.Quorum, emit func(*fle.Event)) *Watcher {
	w := &Watcher{emit: emit, servers: make([]server, ensemble.Size()), tally: quorum.Count(fle.SeatSet{})}
	w.Reset()
	return w
}

// Reset makes w as new.
func (w *Watcher) Reset() {
	w.leaders, w.serving = fle.SeatSet{}, fle.NoSeat
	for seat := range w.servers {
		w.servers[seat] = server{leader: fle.NoSeat}
	}
	if w.diagnoser != nil {
		w.diagnoser.Reset()
	}
}

// Flush says that the instant of the last event is over; see [Diagnoser.Flush].
func (w *Watcher) Flush() {
	if w.diagnoser != nil {
		w.diagnoser.Flush()
	}
}

// Serving is the leader through which clients can write just now, or NoSeat.
func (w *Watcher) Serving() fle.Seat { return w.serving }

// Observe takes the next event.
func (w *Watcher) Observe(e *fle.Event) {
	w.emit(e)
	switch e.Kind {
	case fle.KindEstablished:
		w.servers[e.Server].leader, w.servers[e.Server].epoch = e.Peer, e.Epoch
		if e.Peer == e.Server {
			w.leaders.Add(e.Server)
		}
	case fle.KindLooking, fle.KindCrashed:
		w.servers[e.Server].leader, w.servers[e.Server].paused = fle.NoSeat, false
		w.leaders.Remove(e.Server)
	case fle.KindPaused, fle.KindResumed:
		w.servers[e.Server].paused = e.Kind == fle.KindPaused
	case fle.KindCuts:
		w.servers[e.Server].cuts = e.Seats
	default:
		return
	}
	if serving := w.findServing(); serving != w.serving {
		w.serving, w.derived = serving, fle.Event{At: e.At, Kind: fle.KindService, Server: serving, Inferred: e.Inferred}
		w.emit(&w.derived)
	}
}

// findServing looks for a leader that could get a write acknowledged by a quorum.
func (w *Watcher) findServing() fle.Seat {
	for seat := range w.leaders.All() {
		leader := &w.servers[seat]
		w.tally.Clear()
		for i := range w.servers {
			s, other := &w.servers[i], fle.Seat(i)
			if s.leader == seat && s.epoch == leader.epoch && !s.paused && !s.cuts.Has(seat) && !leader.cuts.Has(other) {
				w.tally.Add(other)
			}
		}
		if !leader.paused && w.tally.Reached() {
			return seat
		}
	}
	return fle.NoSeat
}
