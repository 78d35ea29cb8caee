package replay

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// This file plays the lines of FastLeaderElection.

func (p *player) beginStint(s *server) {
	st := s.stints[s.nextStint]
	if !s.up {
		p.start(s, true)
	}
	why := s.left
	if st.restarted {
		why = fle.ReasonStarted
	}
	p.tellLooking(s, st, why)
	p.leave(s)
	s.stint, s.election, s.backoff, s.left, s.leftAt = st, nil, fle.MinBackoff, fle.ReasonNone, nil
	s.nextStint, s.heard = s.nextStint+1, fle.SeatSet{}
	if st.midRole() {
		return
	}
	if st.own.Leader == s.id && p.cast.Votes(s.seat) {
		p.setDisk(s, st.own.Zxid, st.own.PeerEpoch, why)
	}
	p.out.Clear()
	s.election = s.newElection(p.cast, st, why, &p.out)
	looking := p.out.Events[0]
	if st.own.Leader == fle.Nobody {
		looking.Vote.Leader = fle.Nobody
	}
	looking.Inferred, s.vote = !st.looked, looking.Vote
	p.emit(s, looking)
	p.noteLooking()
	if st.counting == onlyListens {
		s.election = nil
	}
}

func (p *player) setDisk(s *server, zxid fle.Zxid, epoch int64, why fle.Reason) {
	if why != fle.ReasonStarted && why != fle.ReasonEpochEntered {
		why = fle.ReasonNone
	}
	s.zxid = zxid
	p.infer(s, fle.Event{Kind: fle.KindDisk, Reason: why, Zxid: zxid, Epoch: epoch, Have: epoch})
}

func (p *player) depart(send *send) {
	if send.done {
		return
	}
	send.done, p.now, p.line = true, max(p.now, send.at), send.arrival
	if !send.from.logging() && (send.after == none || !send.from.up) {
		p.hearOf(send.from, send.arrival)
	}
	p.infer(send.from, frameEvent(fle.KindSent, send.to.seat, send.frame, send.arrival))
}

func frameEvent(kind fle.Kind, peer fle.Seat, frame fle.FrameID, e *zklog.Entry) fle.Event {
	return fle.Event{Kind: kind, Peer: peer, Frame: frame, Message: fle.MessageNotification, State: e.State, Vote: e.Vote}
}

func (p *player) arrive(s *server, e *zklog.Entry) {
	sender, n := p.cast.Seat(e.Peer), notificationOf(e)
	if send := s.sends[s.next]; send != nil {
		n.Frame = send.frame
		s.heard.Add(sender)
		if !s.connected.Has(sender) {
			s.connected.Add(sender)
			p.infer(s, fle.Event{Kind: fle.KindConnected, Peer: sender})
		}
	}
	p.emit(s, frameEvent(fle.KindArrived, sender, n.Frame, e))
	if e.State == fle.Looking && p.cast.Votes(s.seat) {
		p.noteCandidate(e.Vote)
	}
	switch {
	case s.state != fle.Looking || e.Own != fle.Looking:
		verdict := frameEvent(fle.KindVerdict, sender, n.Frame, e)
		if verdict.Reason = fle.ReasonBothSettled; e.State == fle.Looking {
			verdict.Reason = fle.ReasonAnsweredSettled
		}
		p.infer(s, verdict)
	case s.election != nil:
		p.weigh(s, n)
	case s.isOwnVote(e) && e.Vote != s.vote:
		s.vote = e.Vote
		p.emit(s, fle.Event{Kind: fle.KindProposed, Peer: fle.NoSeat, Vote: e.Vote})
	}
}

// weigh tells what the core makes of a notification. When the server settles is for its log to say.
func (p *player) weigh(s *server, n *fle.Notification) {
	p.out.Clear()
	s.election.Receive(n, &p.out)
	s.vote = s.election.Vote()
	counts := s.stint.counting == countsVotes
	for _, event := range p.out.Events {
		if !counts && event.Reason == fle.ReasonTooFewReports && s.stint.joinedByReports() && s.next+1 == s.stint.settle {
			event.Reason = s.stint.why
		}
		if tally := event.Kind == fle.KindBallot || event.Kind == fle.KindGroupSum; event.Kind != fle.KindSettled && (counts || !tally) {
			p.infer(s, event)
		}
	}
	switch {
	case !counts || !p.out.Waits:
	case awaitsBetterVote(p.out.Events):
		p.infer(s, fle.Event{Kind: fle.KindTimer, Reason: fle.ReasonFinalizeWait, Duration: fle.FinalizeWait})
	default:
		p.infer(s, fle.Event{Kind: fle.KindTimer, Reason: fle.ReasonBackoff, Duration: s.backoff})
	}
}

func (p *player) timeOut(s *server, e *zklog.Entry) {
	s.backoff = time.Duration(min(max(e.Number, 0), int64(time.Hour/time.Millisecond))) * time.Millisecond
	// A server that sends again hears itself at once. An observer does not, and either way its log reads the same.
	why := fle.ReasonDialedAll
	near := s.entries[max(s.next-2*p.cast.Size(), 0):min(s.next+2*p.cast.Size(), len(s.entries))]
	if slices.ContainsFunc(near, func(n zklog.Entry) bool {
		return n.Kind == zklog.Notified && (n.At-e.At).Abs() < fle.MinBackoff/2
	}) {
		why = fle.ReasonResent
	}
	p.emit(s, fle.Event{Kind: fle.KindSilence, Reason: why, Duration: s.backoff})
	p.emit(s, fle.Event{Kind: fle.KindTimer, Reason: fle.ReasonBackoff, Duration: s.backoff})
	p.noteSilentVoters(s)
}

// noteSilentVoters tells the diagnoser of the running voters that a server has twice waited for in vain. A link that
// is cut under an open connection fails no call, and a call that times out is what the diagnoser takes for a cut.
func (p *player) noteSilentVoters(s *server) {
	for _, seat := range p.cast.Voters() {
		if s.backoff > 2*fle.MinBackoff && seat != s.seat && p.cast.servers[seat].up && !s.heard.Has(seat) {
			p.infer(s, fle.Event{Kind: fle.KindDialFailed, Reason: fle.ReasonTimedOut, Peer: seat})
		}
	}
}

func (p *player) settle(s *server, st *stint) {
	s.state, s.vote = st.state, st.vote
	if t := p.term(); s.vote.Leader == fle.Nobody && t != nil && !t.over && t.leader != fle.NoSeat && t.leader != s.seat {
		s.vote.Leader = p.cast.ID(t.leader)
	}
	s.leader = p.cast.Seat(s.vote.Leader)
	inferred := p.line.Kind != zklog.Settled
	p.emit(s, fle.Event{Kind: fle.KindSettled, Reason: st.why, State: s.state, Vote: s.vote, Seats: st.seats, Inferred: inferred})
	phase := fle.PhaseConnecting
	if s.state == fle.Leading {
		phase = fle.PhaseDiscovery
	}
	p.infer(s, fle.Event{Kind: fle.KindPhase, Phase: phase})
	switch {
	case s.state == fle.Observing:
		// A LOOKING voter tells an observer its last settled vote, so an observer can settle on a leader that is past.
		if st.why == fle.ReasonFinalizeWait && p.term() != nil && s.leader != fle.NoSeat {
			p.tell(say("misled", "server", s.id, "leader", s.vote.Leader).inferred())
		}
	case st.why == fle.ReasonFinalizeWait || s.state == fle.Leading && !st.midRole():
		p.noteWinner(s)
	}
	p.noteRivalLeaders(s)
}
