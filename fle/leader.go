package fle

import "time"

// This file is ZooKeeper's Leader.lead: three stages that each need a quorum, and then a steady pulse.

type leader struct {
	// handlers has one entry per seat, from the first time this server leads.
	handlers []handler
	// nextTimeout is no later than the first handler's read deadline.
	nextTimeout time.Duration
	// epoch is the new epoch. During discovery it is the lowest that would do so far.
	epoch int64
	// tally counts towards the present stage, and when serving towards the oldest outstanding proposal.
	tally Tally

	tick       int64
	checksNext bool

	outstanding  queue[proposal]
	lastProposed Zxid
}

func (p *Peer) lead(out *Output) {
	p.openQuorumPort(out)
	p.store.takeSnapshot()
	p.leader.epoch = p.store.disk.AcceptedEpoch + 1
	p.beginStage(PhaseDiscovery, out)
}

func (p *Peer) openQuorumPort(out *Output) {
	l := &p.leader
	l.handlers = append(l.handlers[:0], make([]handler, p.ensemble.Size())...)
	l.tick, l.checksNext = 0, false
	l.outstanding.clear()
	out.action(OpListen, Link{Port: QuorumPort})
}

func (p *Peer) beginStage(phase Phase, out *Output) {
	p.enterPhase(phase, out)
	p.setTimer(ReasonInitLimit, p.settings.InitTimeout(), out)
	p.leader.tally.Clear()
	p.advanceLearners(out)
	p.countForStage(phase, p.me, out)
}

// countForStage notes that seat has got through a stage, and ends the stage at a quorum.
func (p *Peer) countForStage(phase Phase, seat Seat, out *Output) {
	l := &p.leader
	if p.phase != phase || !p.ensemble.Votes(seat) {
		return
	}
	l.tally.Add(seat)
	if out.Narrate {
		event := out.event(KindStage, p.me, ReasonNone)
		event.Phase, event.Peer, event.Seats = phase, seat, l.tally.Seats()
		event.Have, event.Need = l.tally.Progress()
	}
	switch {
	case !l.tally.Reached():
	case phase == PhaseDiscovery:
		p.store.disk.AcceptedEpoch = l.epoch
		p.tellDisk(ReasonEpochAccepted, out)
		p.beginStage(PhaseEpochAck, out)
	case phase == PhaseEpochAck:
		p.store.disk.CurrentEpoch = l.epoch
		p.tellDisk(ReasonEpochEntered, out)
		p.beginStage(PhaseSync, out)
	default:
		p.store.applied = MakeZxid(l.epoch, 0)
		p.tellDisk(ReasonEpochBegun, out)
		p.serve(out)
		p.advanceLearners(out)
	}
}

func (p *Peer) serve(out *Output) {
	l := &p.leader
	l.lastProposed = max(MakeZxid(l.epoch, 0), p.store.last())
	p.establish(l.epoch, out)
	p.setTimer(ReasonTick, p.settings.TickTime/2, out)
}

// halfTick pings every learner, and every second time first checks that a quorum is in step.
func (p *Peer) halfTick(out *Output) {
	l := &p.leader
	if l.checksNext {
		l.tick++
		if !p.quorumInStep() {
			p.stepDown(ReasonQuorumLost, out)
			return
		}
	}
	l.checksNext = !l.checksNext
	for seat := range l.handlers {
		switch h := &l.handlers[seat]; {
		case !h.forwarded():
		case h.awaited.zxid != 0 && out.Now-h.awaited.at >= p.settings.SyncTimeout():
			p.dropLearner(h, ReasonSyncLimit, out)
		default:
			p.sendPacket(h.link, MessagePing, l.lastProposed, out)
		}
	}
	p.setTimer(ReasonTick, p.settings.TickTime/2, out)
}

func (p *Peer) quorumInStep() bool {
	l := &p.leader
	l.tally.Clear()
	l.tally.Add(p.me)
	for seat := range l.handlers {
		if h := &l.handlers[seat]; h.step > awaitingInfo && l.tick <= h.ackDeadline {
			l.tally.Add(Seat(seat))
		}
	}
	reached := l.tally.Reached()
	p.recountAcks()
	return reached
}

func (p *Peer) stepDown(why Reason, out *Output) {
	out.action(OpUnlisten, Link{Port: QuorumPort})
	for seat := range p.leader.handlers {
		if h := &p.leader.handlers[seat]; h.step != absent {
			p.dropLearner(h, ReasonLeftRole, out)
		}
	}
	p.leader.nextTimeout = Never
	p.endRole(why, out)
}
