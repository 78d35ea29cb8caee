package replay

import (
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// This file plays the lines of Leader and Learner.

func (p *player) playLearner(s *server, e *zklog.Entry) {
	link := func(kind fle.Kind, why fle.Reason) {
		if s.leader != fle.NoSeat {
			p.emit(s, fle.Event{Kind: kind, Reason: why, Peer: s.leader, Port: fle.QuorumPort})
		}
	}
	switch e.Kind {
	case zklog.LeaderDialFailed:
		link(fle.KindDialFailed, dialReason(e.Cause))
		s.left, s.leftAt = fle.ReasonLeaderUnreachable, e
	case zklog.LeaderReached:
		s.left, s.leftAt = fle.ReasonNone, nil
		link(fle.KindConnected, fle.ReasonCalled)
		p.infer(s, fle.Event{Kind: fle.KindPhase, Phase: fle.PhaseDiscovery})
	case zklog.Syncing:
		s.left, s.leftAt, s.zxid = fle.ReasonNone, nil, max(e.Zxid, 0)
		p.emit(s, fle.Event{Kind: fle.KindPhase, Phase: fle.PhaseSync})
	case zklog.GaveUp:
		if e.Cause == zklog.OldEpoch {
			s.left = fle.ReasonLeaderEpochOld
		}
	case zklog.LeaderLost:
		if s.leftAt = e; s.left == fle.ReasonNone {
			s.left = reasonForLoss(e.Cause, s.serving)
		}
		if s.left == fle.ReasonLeaderClosed && s.leader != fle.NoSeat {
			link(fle.KindDisconnected, fle.ReasonClosed)
			p.suspect(s, p.cast.servers[s.leader])
		} else {
			link(fle.KindDisconnected, fle.ReasonLeftRole)
		}
		p.lose(s)
	default:
	}
}

func reasonForLoss(cause zklog.Cause, serving bool) fle.Reason {
	switch {
	case cause == zklog.Closed:
		return fle.ReasonLeaderClosed
	case cause == zklog.Silent && serving:
		return fle.ReasonSyncLimit
	case cause == zklog.Silent:
		return fle.ReasonInitLimit
	case cause == zklog.Unexplained:
		return fle.ReasonNone
	}
	return fle.ReasonLeaderUnreachable
}

func (p *player) playLeader(s *server, e *zklog.Entry) {
	if e.Kind == zklog.GaveUp && e.Cause == zklog.TooFewFollowers {
		s.left, s.leftAt = fle.ReasonQuorumLost, e
	} else if e.Kind == zklog.GaveUp && !s.serving {
		s.left = fle.ReasonInitLimit
	}
	if p.cast.Seat(e.Peer) == fle.NoSeat || e.Peer == s.id {
		return
	}
	learner := p.cast.servers[p.cast.Seat(e.Peer)]
	switch e.Kind {
	case zklog.LearnerJoined:
		p.emit(s, fle.Event{Kind: fle.KindConnected, Reason: fle.ReasonAnswered, Peer: learner.seat, Port: fle.QuorumPort})
	case zklog.LearnerSyncing:
		if !learner.logging() {
			p.hearOfLearner(learner, s, e.Zxid)
		}
	case zklog.LearnerLeft:
		p.emit(s, fle.Event{Kind: fle.KindDisconnected, Peer: learner.seat, Port: fle.QuorumPort})
		if !learner.logging() {
			p.lose(learner)
		}
	default:
	}
}

// serve establishes a server at the line that its stint names.
func (p *player) serve(s *server, st *stint) {
	if s.state != fle.Leading && s.leader != fle.NoSeat && !st.serveLogged && !st.midRole() {
		if leader := p.cast.servers[s.leader]; leader.logging() && !leader.serving {
			s.awaitsLeader = true
			return
		}
	}
	p.establish(s, st.epoch, st.epochSure, !st.serveLogged)
	if s.state != fle.Leading {
		return
	}
	for _, learner := range p.cast.servers {
		if learner.awaitsLeader && learner.leader == s.seat {
			p.establish(learner, st.epoch, st.epochSure, true)
		}
	}
}

// idsIn lists the numbers in text, such as "sids: [[1, 2]]".
func idsIn(text string) (ids []fle.ID) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if id, err := strconv.ParseInt(word, 10, 53); err == nil {
			ids = append(ids, fle.ID(id))
		}
	}
	return ids
}
