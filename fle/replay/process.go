package replay

import (
	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// This file plays starts, stops and connections, and follows the servers that have no log just now.

func (p *player) start(s *server, inferred bool) {
	s.up = true
	p.emit(s, fle.Event{Kind: fle.KindStarted, Inferred: inferred})
}

func (p *player) stop(s *server, inferred bool) {
	p.emit(s, fle.Event{Kind: fle.KindCrashed, Inferred: inferred})
	p.leave(s)
	delete(p.candidates, s.id)
	s.up, s.stint, s.election, s.connected, s.left, s.leftAt = false, nil, nil, fle.SeatSet{}, fle.ReasonNone, nil
}

// crash ends a process that did not log its end.
func (p *player) crash(s *server) {
	if s.up {
		p.tell(say("down", "server", s.id).inferred())
		p.stop(s, true)
	}
}

func (p *player) exit(s *server, e *zklog.Entry) {
	p.tell(say("exits", "server", s.id, "message", e.Word))
	p.stop(s, false)
}

// complain passes on the first complaint of each sort from each server.
func (p *player) complain(s *server, e *zklog.Entry) {
	const sortSize = 18
	if sort := e.Word[:min(len(e.Word), sortSize)]; !s.complaints[sort] {
		if s.complaints == nil {
			s.complaints = map[string]bool{}
		}
		s.complaints[sort] = true
		p.tell(say("complains", "server", s.id, "message", e.Word))
	}
}

func dialReason(cause zklog.Cause) fle.Reason {
	switch cause {
	case zklog.Refused:
		return fle.ReasonRefused
	case zklog.Silent:
		return fle.ReasonTimedOut
	default:
		return fle.ReasonNone
	}
}

func (p *player) playConnection(s *server, e *zklog.Entry) {
	if p.cast.Seat(e.Peer) == fle.NoSeat {
		return
	}
	peer := p.cast.servers[p.cast.Seat(e.Peer)]
	event := fle.Event{Kind: fle.KindDisconnected, Peer: peer.seat}
	switch {
	case e.Kind == zklog.DialFailed:
		event.Kind, event.Reason = fle.KindDialFailed, dialReason(e.Cause)
	case e.Kind == zklog.HungUp:
		event.Reason = fle.ReasonHungUp
	case e.Cause == zklog.Closed:
		event.Reason = fle.ReasonClosed
	}
	s.connected.Remove(peer.seat)
	p.emit(s, event)
	if e.Kind == zklog.Broken || event.Reason == fle.ReasonRefused && peer.restartsNext() {
		p.suspect(s, peer)
	}
}

// suspect takes a connection that ended as the death of peer, if peer's next line is a start or, with no more
// lines of its own, the witness's next call to it is refused.
func (p *player) suspect(witness, peer *server) {
	if !peer.up || peer == witness {
		return
	}
	if peer.restartsNext() && !peer.sawEnd(witness, p.line) || !peer.logging() && witness.refusedNextBy(peer.id) {
		p.crash(peer)
	}
}

func (s *server) restartsNext() bool {
	next := s.next
	if next < len(s.entries) && s.entries[next].Kind == zklog.Alive {
		next++
	}
	return next < len(s.entries) && s.entries[next].Kind == zklog.Started
}

// sawEnd reports whether the server lived to log the end of that connection itself.
func (s *server) sawEnd(witness *server, end *zklog.Entry) bool {
	if s.next == 0 {
		return false
	}
	last := &s.entries[s.next-1]
	return last.Kind == zklog.Broken && last.Peer == witness.id && end.At-last.At < threadLag
}

func (s *server) refusedNextBy(peer fle.ID) bool {
	const mostLines = 1000
	for i := s.next + 1; i < min(len(s.entries), s.next+mostLines); i++ {
		if e := &s.entries[i]; e.Peer == peer && e.Kind != zklog.Broken && e.Kind != zklog.LearnerLeft {
			return e.Kind == zklog.DialFailed && e.Cause == zklog.Refused
		}
	}
	return false
}

// hearOf takes a server to be as its notification says.
func (p *player) hearOf(s *server, said *zklog.Entry) {
	fresh := !s.up
	if fresh {
		p.start(s, true)
	}
	same := !fresh && said.Leader == s.vote.Leader && said.Round == s.vote.Round
	switch {
	case said.State != fle.Looking:
		if !same || s.state != said.State {
			p.settleUnlogged(s, said.State, said.Vote)
		}
		p.noteReport(s, said.Vote)
		return
	case same && (s.state != fle.Looking || said.Vote == s.vote) && said.PeerEpoch <= s.vote.PeerEpoch && said.Leader != s.id:
		// A vote can outlast its election in a send queue.
		return
	case same && said.Zxid == s.vote.Zxid && (s.serving && said.PeerEpoch < s.vote.PeerEpoch || s.state == fle.Looking):
		return
	}
	event := fle.Event{Kind: fle.KindProposed, Peer: fle.NoSeat, Vote: said.Vote}
	if fresh || s.state != fle.Looking || said.Round < s.vote.Round {
		p.leave(s)
		event.Kind = fle.KindLooking
	}
	if s.vote = said.Vote; said.Leader == s.id && p.cast.Votes(p.cast.Seat(said.Server)) {
		p.setDisk(s, said.Zxid, said.PeerEpoch, fle.ReasonNone)
	}
	p.infer(s, event)
}

func (p *player) settleUnlogged(s *server, state fle.State, vote fle.Vote) {
	if !s.up {
		p.start(s, true)
	}
	p.leave(s)
	s.state, s.vote, s.leader = state, vote, p.cast.Seat(vote.Leader)
	p.infer(s, fle.Event{Kind: fle.KindSettled, State: state, Vote: vote})
}

// hearOfLearner takes a server to follow the leader that syncs it.
func (p *player) hearOfLearner(s, leader *server, zxid fle.Zxid) {
	state := fle.Following
	if !p.cast.Votes(s.seat) {
		state = fle.Observing
	}
	p.settleUnlogged(s, state, leader.vote)
	s.zxid, s.awaitsLeader = zxid, true
	if leader.serving {
		p.establish(s, leader.vote.PeerEpoch, false, true)
	}
}
