package sim

import (
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// Outcome sums up a run so far.
type Outcome struct {
	// Leader is the one through which clients can write now, or fle.NoSeat.
	Leader fle.Seat
	// Leaders are all that were established, in order.
	Leaders []Leadership
	// Expectations counts the checks made, one per server named.
	Expectations int
	Failures     []Failure
	// Violations are the KindViolation events.
	Violations []fle.Event
	// Downtime is how long in all clients could not write, from time 0.
	Downtime time.Duration
	// Rounds is the highest round that any server has reached.
	Rounds int64
	// Messages counts the frames sent, pings too.
	Messages uint64
	// WritesDone and WritesFailed count client writes. A failed one was refused, or its outcome is unknown.
	WritesDone, WritesFailed int

	downSince time.Duration
}

// Leadership is one leader's establishing of an epoch.
type Leadership struct {
	Server fle.Seat
	Epoch  int64
	At     time.Duration
}

// Failure is an expectation that did not hold for one server.
type Failure struct {
	Action *scenario.Action
	Server fle.Seat
	Found  fle.Status
}

// Outcome sums up the run so far. Its slices are valid until [Sim.Reset].
func (s *Sim) Outcome() Outcome {
	outcome := s.outcome
	if outcome.Messages = s.mesh.Sent(); outcome.Leader == fle.NoSeat {
		outcome.Downtime += s.clock.Now() - outcome.downSince
	}
	return outcome
}

func (o *Outcome) reset() {
	*o = Outcome{Leader: fle.NoSeat, Leaders: o.Leaders[:0], Failures: o.Failures[:0], Violations: o.Violations[:0]}
}

func (o *Outcome) note(e *fle.Event) {
	switch {
	case e.Kind == fle.KindLooking || e.Kind == fle.KindSettled:
		o.Rounds = max(o.Rounds, e.Vote.Round)
	case e.Kind == fle.KindEstablished && e.Peer == e.Server:
		o.Leaders = append(o.Leaders, Leadership{e.Server, e.Epoch, e.At})
	case e.Kind == fle.KindService:
		if o.Leader == fle.NoSeat {
			o.Downtime += e.At - o.downSince
		}
		o.Leader, o.downSince = e.Server, e.At
	case e.Reason == fle.ReasonDone:
		o.WritesDone++
	case e.Kind == fle.KindClientWrite && e.Reason != fle.ReasonAsked:
		o.WritesFailed++
	}
}
