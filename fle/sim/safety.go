package sim

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
)

// safety is what the three safety rules need to remember. Each event updates it, and none rereads the past.
type safety struct {
	// leaders holds who established each epoch.
	leaders map[int64]fle.Seat
	// committed holds the writes that a leader has told clients are safe, in no order.
	committed []fle.Run
	// newest is the leader with the highest epoch so far, and inherited the writes it began with.
	newest    Leadership
	inherited fle.History
	// epochs holds each server's acceptedEpoch and currentEpoch.
	epochs [][2]int64
}

func (s *safety) reset(size int) {
	if s.leaders == nil {
		s.leaders, s.epochs = map[int64]fle.Seat{}, make([][2]int64, size)
	}
	clear(s.leaders)
	clear(s.epochs)
	s.committed, s.newest, s.inherited = s.committed[:0], Leadership{}, s.inherited[:0]
}

func (s *Sim) check(e *fle.Event) {
	switch {
	case e.Kind == fle.KindDisk:
		s.checkEpochs(e)
	case e.Kind == fle.KindEstablished && e.Peer == e.Server:
		s.checkLeader(Leadership{Server: e.Server, Epoch: e.Epoch, At: e.At})
	case e.Kind == fle.KindCommitted && e.Seats != fle.SeatSet{}:
		s.checkCommit(e.Zxid, s.Peer(e.Server).Status().Epoch)
	}
}

func (s *Sim) checkEpochs(e *fle.Event) {
	before, now := s.safety.epochs[e.Server], [2]int64{e.Have, e.Epoch}
	s.safety.epochs[e.Server] = now
	if e.At == 0 && e.Reason == fle.ReasonMadeUp {
		// A disk that is given at the very start has no past.
		return
	}
	for i := range now {
		if now[i] < before[i] {
			s.violate(fle.Event{Reason: fle.ReasonEpochWentBack, Server: e.Server, Have: before[i], Epoch: now[i]})
			return
		}
	}
}

func (s *Sim) checkLeader(leader Leadership) {
	if earlier, taken := s.safety.leaders[leader.Epoch]; taken && earlier != leader.Server {
		s.violate(fle.Event{Reason: fle.ReasonTwoLeaders, Server: leader.Server, Peer: earlier, Epoch: leader.Epoch})
	}
	s.safety.leaders[leader.Epoch] = leader.Server
	// A leader that is established late may already have a successor, whose writes it owes nothing.
	if leader.Epoch < s.safety.newest.Epoch && !s.rest.diskEdited {
		return
	}
	writes := s.Peer(leader.Server).Writes()
	for i, run := range s.safety.committed {
		if lost, missing := writes.Missing(run); missing {
			s.violate(fle.Event{Reason: fle.ReasonWriteLost, Server: leader.Server, Epoch: leader.Epoch, Zxid: lost})
			// One loss is told once, not at every later election.
			s.safety.committed = s.safety.committed[:i]
			break
		}
	}
	s.safety.newest, s.safety.inherited = leader, append(s.safety.inherited[:0], writes...)
}

// checkCommit also catches an old leader that commits what its successor began without.
func (s *Sim) checkCommit(zxid fle.Zxid, epoch int64) {
	write, newest := fle.Run{First: zxid, Last: zxid}, s.safety.newest
	if _, missing := s.safety.inherited.Missing(write); missing && epoch < newest.Epoch {
		s.violate(fle.Event{Reason: fle.ReasonWriteLost, Server: newest.Server, Epoch: newest.Epoch, Zxid: zxid})
		return
	}
	for i, run := range slices.Backward(s.safety.committed) {
		if run.Last == zxid-1 {
			s.safety.committed[i].Last = zxid
			return
		}
	}
	s.safety.committed = append(s.safety.committed, write)
}

func (s *Sim) violate(e fle.Event) {
	e.At, e.Kind = s.clock.Now(), fle.KindViolation
	s.outcome.Violations = append(s.outcome.Violations, e)
	s.record(&s.outcome.Violations[len(s.outcome.Violations)-1])
}
