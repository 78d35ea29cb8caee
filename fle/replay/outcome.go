package replay

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// counting says how much of an election the core can retrace without contradicting the log.
type counting uint8

const (
	// countsVotes: verdicts and tallies.
	countsVotes counting = iota
	// weighsVotes: verdicts only, since the quorum is not the one that the logs suggest.
	weighsVotes
	// onlyListens: neither.
	onlyListens
)

// newElection returns the core's election as it stood at the start of st, and tells out about that.
func (s *server) newElection(c *cast, st *stint, why fle.Reason, out *fle.Output) *fle.Election {
	rules := fle.ZooKeeperRules(c.Ensemble)
	rules.RoundStep = st.own.Round
	if st.counting != countsVotes {
		rules.Quorum = fle.NewQuorum(c.Ensemble, func(total int64) int64 { return total + 1 })
	}
	election := fle.NewElection(c.Ensemble, s.seat, rules)
	if st.own.Leader == s.id || st.own.Leader == fle.Nobody {
		election.Look(st.own.Zxid, st.own.PeerEpoch, why, out)
		return election
	}
	// The log begins after it took up another's vote.
	election.Look(0, 0, why, out)
	out.Events[len(out.Events)-1].Vote = st.own
	election.Receive(&fle.Notification{Peer: s.id, Vote: st.own}, &fle.Output{})
	return election
}

func notificationOf(e *zklog.Entry) *fle.Notification {
	return &fle.Notification{Peer: e.Peer, State: e.State, Vote: e.Vote}
}

// awaitsBetterVote reports whether these events of one notification leave the server in finalizeWait.
func awaitsBetterVote(events []fle.Event) bool {
	return slices.ContainsFunc(events, func(e fle.Event) bool {
		return e.Reason == fle.ReasonRestartsWait || e.Kind == fle.KindBallot && e.State == fle.Looking && e.Have >= e.Need
	})
}

// findOutcome finds whom the server settled on, which no line of a follower's states.
func (s *server) findOutcome(c *cast, st *stint) {
	st.vote = fle.Vote{Leader: fle.Nobody}
	if c.hiddenGroups {
		st.counting = weighsVotes
	}
	if st.midRole() || !st.looked && !st.ownLogged {
		st.counting = onlyListens
	}
	for st.counting != onlyListens && !s.retrace(c, st) {
		st.counting++
	}
	if st.settle == none {
		return
	}
	leader := s.leaderNamed(c, st)
	if st.why != fle.ReasonNone && (leader == st.vote.Leader || leader == zklog.NoID && st.vote.Leader != s.id) {
		return
	}
	st.why, st.seats, st.vote = fle.ReasonNone, fle.SeatSet{}, fle.Vote{Leader: fle.Nobody}
	if leader != zklog.NoID {
		st.vote.Leader = leader
	}
	for _, e := range slices.Backward(s.entries[st.first:st.settle]) {
		fits := e.Leader == leader || leader == zklog.NoID && e.Leader != s.id
		if e.Kind == zklog.Notified && fits && (e.Peer == s.id || e.State != fle.Looking) {
			st.vote, st.why = e.Vote, fle.ReasonJoinedEnsemble
			if e.State == fle.Looking {
				st.why = fle.ReasonFinalizeWait
			}
			return
		}
	}
}

// retrace hands the stint's arrivals to the core, and reports whether it does as the server did.
func (s *server) retrace(c *cast, st *stint) bool {
	sent := map[fle.Vote]bool{}
	for i := st.first; i < st.end; i++ {
		if s.isOwnVote(&s.entries[i]) {
			sent[s.entries[i].Vote] = true
		}
	}
	out := fle.Output{Narrate: true}
	election := s.newElection(c, st, fle.ReasonNone, &out)
	st.why = fle.ReasonNone
	decidedAt := never
	for i := st.first; i < st.electionEnd(); i++ {
		e := &s.entries[i]
		if e.Kind == zklog.TimedOut && e.At-decidedAt > fle.FinalizeWait/2 {
			st.why = fle.ReasonNone
			return false
		}
		if e.Kind != zklog.Notified || election.State() != fle.Looking {
			continue
		}
		out.Clear()
		election.Receive(notificationOf(e), &out)
		st.why, decidedAt = st.noteDecision(out.Events), never
		if st.why != fle.ReasonNone {
			st.vote, decidedAt = election.Vote(), e.At
		}
		const sendTime = 100 * time.Millisecond
		proposed := slices.ContainsFunc(out.Events, func(e fle.Event) bool { return e.Kind == fle.KindProposed })
		if proposed && st.ownLogged && !sent[election.Vote()] && s.entries[st.end-1].At-e.At > sendTime {
			st.why = fle.ReasonNone
			return false
		}
	}
	return true
}

// noteDecision keeps the supporters that events show, and says on what ground the server would now settle, if any.
func (st *stint) noteDecision(events []fle.Event) fle.Reason {
	for i := range events {
		switch e := &events[i]; e.Kind {
		case fle.KindBallot:
			st.seats = e.Seats
		case fle.KindSettled:
			st.seats = e.Seats
			return e.Reason
		default:
		}
	}
	if awaitsBetterVote(events) {
		return fle.ReasonFinalizeWait
	}
	return fle.ReasonNone
}

// leaderNamed finds the leader in what a settled server went on to log, or returns zklog.NoID.
func (s *server) leaderNamed(c *cast, st *stint) fle.ID {
	if st.state == fle.Leading {
		return s.id
	}
	for i := st.settle; i < st.end; i++ {
		switch e := &s.entries[i]; e.Kind {
		case zklog.Settled, zklog.LeaderReached, zklog.LeaderDialFailed, zklog.LeaderNamed:
			// An observer may be served by a follower.
			if id := c.at(e.Word); id != zklog.NoID && id != s.id && (st.state == fle.Following || st.why == fle.ReasonNone) {
				return id
			}
		default:
		}
	}
	return zklog.NoID
}
