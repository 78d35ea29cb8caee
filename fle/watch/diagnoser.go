package watch

import (
	"time"

	"github.com/fleplay/fleplay/fle"
)

// Diagnoser passes a stream on, and adds a KindDiagnosis event whenever the reason changes why the
// ensemble, or a server that is awake, has no leader. A server's KindCrashed withdraws its own.
// The stream must be narrated and have its KindService events. A [Watcher] has a Diagnoser inside.
//
// A diagnosis has these fields, and Peer is NoSeat where it is not named:
//
//	TooFewVoters      Seats are the voters in reach, Have of the Need. If Peer is set, it leads and Seats are
//	TooFewGroups      only those of its own: that tell a server in State LOOKING of it, or else that are left
//	                  to it. With groups, Index is the one, from 0, that is nearest to counting.
//	NoCandidate       Seats are the servers in reach.
//	LeaderOutOfReach  Peer is the leader. Those who still wait for it (Seats, for the ensemble) are in State,
//	                  and the first of them gives up at time Duration, unless that is 0.
//	BackingOff        Peer is the next to try, at time Duration.
//	NotEstablished    Peer is elected. Phase is the server's own, or for the ensemble Peer's.
//	Stranded          The server has accepted Epoch, and its leader Peer is in epoch Have.
type Diagnoser struct {
	ensemble *fle.Ensemble
	emit     func(*fle.Event)
	members  []member
	reach    reach
	traffic  traffic
	counter  counter
	// voters leaves out observers, and candidates also those of weight 0.
	voters, candidates fle.SeatSet

	serving fle.Seat
	// told is the ensemble's last diagnosis.
	told, derived fle.Event
	now           time.Duration
	fromLog       bool

	// stale is set when any diagnosis may have changed, and stirred when only the traffic has.
	stale, stirred bool
	// hopeful are the LOOKING servers that have nothing in their way, and voting is whether they are at it.
	hopeful fle.SeatSet
	voting  bool
	// timed are the servers whose deadline is part of a diagnosis, and counting those in a short wait that ends an election.
	timed, counting fle.SeatSet
}

type member struct {
	state fle.State
	phase fle.Phase
	// leader is whom it has settled on, or NoSeat. backers have settled on it, and are linked with it.
	leader  fle.Seat
	backers fle.SeatSet
	// epoch is the one it serves in.
	epoch, accepted int64
	// refused is set from its refusal of a leader's epoch until it serves.
	refused  bool
	deadline time.Duration
	told     fle.Event
}

// NewDiagnoser returns a diagnoser for an ensemble in which every server is down. Events are valid during the call to emit.
func NewDiagnoser(ensemble *fle.Ensemble, quorum *fle.Quorum, emit func(*fle.Event)) *Diagnoser {
	size := ensemble.Size()
	d := &Diagnoser{
		ensemble: ensemble, emit: emit, members: make([]member, size), counter: newCounter(quorum),
		reach: reach{ends: make([]linkEnds, size)}, traffic: traffic{senders: make([]sender, size)},
	}
	for _, seat := range ensemble.Voters() {
		d.voters.Add(seat)
		put(&d.candidates, seat, ensemble.Members()[seat].Weight > 0)
	}
	d.Reset()
	return d
}

// Reset makes d as new.
func (d *Diagnoser) Reset() {
	for seat := range d.members {
		d.members[seat] = member{leader: fle.NoSeat, told: finding(fle.ReasonNone, fle.NoSeat)}
	}
	clear(d.reach.ends)
	clear(d.traffic.senders)
	d.reach.awake, d.hopeful, d.timed, d.counting = fle.SeatSet{}, fle.SeatSet{}, fle.SeatSet{}, fle.SeatSet{}
	d.serving, d.told = fle.NoSeat, finding(fle.ReasonNone, fle.NoSeat)
	d.now, d.stale, d.stirred, d.voting, d.fromLog = 0, false, false, false, false
}

// Observe takes the next event.
func (d *Diagnoser) Observe(e *fle.Event) {
	if e.At != d.now {
		d.Flush()
		d.now = e.At
	}
	d.emit(e)
	d.fromLog = d.fromLog || e.Line > 0
	if e.Kind == fle.KindService {
		d.serving, d.stale = e.Server, true
	}
	if e.Server == fle.NoSeat {
		return
	}
	d.traffic.note(e)
	reachChanged, roleChanged := d.reach.note(e), d.noteRole(e)
	d.stale = d.stale || reachChanged || roleChanged
	d.stirred = d.stirred || e.Message != fle.MessagePing
}

// noteRole reports whether e changed anything about its server that a diagnosis rests on.
func (d *Diagnoser) noteRole(e *fle.Event) bool {
	m := &d.members[e.Server]
	switch e.Kind {
	case fle.KindStarted, fle.KindCrashed:
		*m = member{leader: fle.NoSeat, accepted: m.accepted, told: finding(fle.ReasonNone, fle.NoSeat)}
	case fle.KindLooking:
		m.state, m.phase, m.leader = fle.Looking, fle.PhaseElecting, fle.NoSeat
		m.refused = m.refused || e.Reason == fle.ReasonLeaderEpochOld
	case fle.KindSettled:
		m.state, m.leader = e.State, d.ensemble.Seat(e.Vote.Leader)
	case fle.KindPhase:
		m.phase = e.Phase
	case fle.KindEstablished:
		m.state, m.phase, m.leader, m.epoch, m.refused = e.State, fle.PhaseServing, e.Peer, e.Epoch, false
	case fle.KindDisk:
		m.accepted = e.Have
		return false
	case fle.KindTimer, fle.KindDialed:
		if e.Kind == fle.KindDialed && e.Port == fle.ElectionPort {
			return false
		}
		m.deadline = e.At + e.Duration
		put(&d.counting, e.Server, e.Reason == fle.ReasonFinalizeWait || e.Reason == fle.ReasonObserverDelay)
		return d.timed.Has(e.Server)
	default:
		return false
	}
	m.deadline = 0
	d.counting.Remove(e.Server)
	return true
}

// Flush diagnoses the instant of the last event. The first event of a later instant does that too, so
// call it only to have the diagnosis before time moves on. What holds for part of an instant is never told.
func (d *Diagnoser) Flush() {
	if d.stale || d.stirred && d.voting != d.underWay() {
		d.diagnose()
	}
	d.stale, d.stirred = false, false
}

// underWay reports whether the hopeful servers will get any further before one of them times out.
func (d *Diagnoser) underWay() bool {
	return d.hopeful != fle.SeatSet{} && (both(d.counting, d.reach.awake) != fle.SeatSet{} || d.traffic.concerns(d.hopeful, &d.reach))
}

// tell emits found, unless it is what was told last.
func (d *Diagnoser) tell(seat fle.Seat, told, found *fle.Event) {
	if *found != *told {
		*told, d.derived = *found, *found
		d.derived.At, d.derived.Server, d.derived.Inferred = d.now, seat, d.fromLog
		d.emit(&d.derived)
	}
}
