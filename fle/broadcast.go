package fle

import "math"

// This file is how an established leader gets writes committed: propose, count acknowledgements, commit in order.

type proposal struct {
	zxid Zxid
	// origin is the server whose client is waiting.
	origin Seat
}

func (p *Peer) propose(origin Seat, out *Output) {
	l := &p.leader
	if l.lastProposed.Counter() >= math.MaxUint32-1 {
		p.stepDown(ReasonCounterFull, out)
		return
	}
	p.catchUpAll(p.store.writes.Last(), out)
	write := proposal{l.lastProposed + 1, origin}
	l.lastProposed = write.zxid
	l.outstanding.push(write)
	p.store.log(Run{write.zxid, write.zxid})
	p.tellLogged(out)
	for _, voter := range p.ensemble.voters {
		if h := &l.handlers[voter]; h.forwarded() {
			p.sendProposal(h, write, out)
		}
	}
	if l.outstanding.len() == 1 {
		p.recountAcks()
	}
	p.commitReady(out)
}

// catchUpAll catches up every learner that has not been sent zxid.
func (p *Peer) catchUpAll(zxid Zxid, out *Output) {
	for seat := range p.leader.handlers {
		if h := &p.leader.handlers[seat]; h.forwarded() && h.sent < zxid {
			p.catchUp(h, out)
		}
	}
}

// catchUp sends a learner the writes that it lacks. Only one that has just been synced, or that began behind, lacks any.
func (p *Peer) catchUp(h *handler, out *Output) {
	votes := p.ensemble.Votes(h.link.Peer)
	for write := range p.store.writes.Between(h.sent, p.store.applied).All() {
		if votes {
			p.sendProposal(h, proposal{write, NoSeat}, out)
		}
		p.sendCommit(h, proposal{write, NoSeat}, out)
	}
	if !votes {
		return
	}
	for _, write := range p.leader.outstanding.all() {
		if write.zxid > h.sent {
			p.sendProposal(h, proposal{write.zxid, NoSeat}, out)
		}
	}
}

func (p *Peer) sendProposal(h *handler, write proposal, out *Output) {
	p.send(h.link, &Message{Type: MessageProposal, Origin: write.origin, Vote: Vote{Zxid: write.zxid}}, out)
	h.sent = write.zxid
	if h.awaited.zxid == 0 {
		h.awaited = timedProposal{write.zxid, out.Now}
	} else {
		h.latest = timedProposal{write.zxid, out.Now}
	}
}

func (p *Peer) sendCommit(h *handler, write proposal, out *Output) {
	if p.ensemble.Votes(h.link.Peer) {
		p.sendPacket(h.link, MessageCommit, write.zxid, out)
	} else if write.zxid > h.sent {
		p.send(h.link, &Message{Type: MessageInform, Origin: write.origin, Vote: Vote{Zxid: write.zxid}}, out)
		h.sent = write.zxid
	}
}

// acknowledged counts a voter for every write up to zxid, since followers log in order.
func (p *Peer) acknowledged(h *handler, zxid Zxid, out *Output) {
	l := &p.leader
	if zxid.Counter() == 0 || !p.ensemble.Votes(h.link.Peer) {
		return
	}
	for h.awaited.zxid != 0 && h.awaited.zxid <= zxid {
		h.awaited, h.latest = h.latest, timedProposal{}
	}
	h.acked = max(h.acked, zxid)
	if l.outstanding.len() > 0 && l.outstanding.all()[0].zxid <= zxid {
		l.tally.Add(h.link.Peer)
		p.commitReady(out)
	}
}

func (p *Peer) recountAcks() {
	l := &p.leader
	l.tally.Clear()
	if l.outstanding.len() == 0 {
		return
	}
	l.tally.Add(p.me)
	for _, voter := range p.ensemble.voters {
		if l.handlers[voter].acked >= l.outstanding.all()[0].zxid {
			l.tally.Add(voter)
		}
	}
}

func (p *Peer) commitReady(out *Output) {
	l := &p.leader
	for ; l.outstanding.len() > 0 && l.tally.Reached(); p.recountAcks() {
		// A follower that began behind must not hear of a commit before it has the write.
		p.catchUpAll(l.outstanding.all()[0].zxid, out)
		write := l.outstanding.pop()
		p.store.applied = write.zxid
		event := out.event(KindCommitted, p.me, ReasonNone)
		event.Zxid, event.Seats = write.zxid, l.tally.Seats()
		for seat := range l.handlers {
			if h := &l.handlers[seat]; h.forwarded() {
				p.sendCommit(h, write, out)
			}
		}
		if write.origin == p.me {
			p.answerClient(write.zxid, out)
		}
	}
}
