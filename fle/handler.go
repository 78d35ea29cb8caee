package fle

import "time"

// This file is ZooKeeper's LearnerHandler: a leader's dealings with one follower or observer.

// step is where a handler's thread would be blocked: on its learner, or on the leader's stage.
type step uint8

const (
	absent step = iota
	awaitingInfo
	awaitingEpoch
	awaitingAckEpoch
	awaitingPromises
	awaitingAck
	awaitingEstablishment
	inService
)

type handler struct {
	link Link
	step step
	// sent is the learner's last zxid until it is synced, and then the newest write it has been sent.
	sent Zxid
	// acked is the newest proposal it has acknowledged. That counts even after its connection ends.
	acked Zxid
	// ackDeadline is the last tick at which it counts as in step.
	ackDeadline  int64
	readDeadline time.Duration
	// awaited is a proposal that it has not acknowledged, and latest the newest after that one (SyncLimitCheck).
	awaited, latest timedProposal
}

type timedProposal struct {
	zxid Zxid
	at   time.Duration
}

// forwarded reports whether the learner gets proposals, commits and pings.
func (h *handler) forwarded() bool { return h.step >= awaitingAck }

func (h *handler) end() { *h = handler{acked: h.acked} }

func (p *Peer) leadsOver(link Link) bool {
	return p.election.State() == Leading && p.leader.handlers[link.Peer].link == link
}

func (p *Peer) acceptLearner(link Link, out *Output) {
	h := &p.leader.handlers[link.Peer]
	if h.step != absent {
		p.dropLearner(h, ReasonReplaced, out)
	}
	h.link, h.ackDeadline = link, p.leader.tick+p.settings.InitLimit+p.settings.SyncLimit
	p.tellLink(KindConnected, link, ReasonAnswered, out)
	p.awaitLearner(h, awaitingInfo, out)
}

func (p *Peer) awaitLearner(h *handler, next step, out *Output) {
	h.step, h.readDeadline = next, out.Now+p.settings.InitTimeout()
	if next == inService {
		h.readDeadline = out.Now + p.settings.SyncTimeout()
	}
	p.leader.nextTimeout = min(p.leader.nextTimeout, h.readDeadline)
}

func (p *Peer) dropLearner(h *handler, why Reason, out *Output) {
	p.close(h.link, why, out)
	h.end()
}

func (p *Peer) dropSilentLearners(out *Output) {
	l := &p.leader
	l.nextTimeout = Never
	for seat := range l.handlers {
		switch h := &l.handlers[seat]; {
		case h.step == absent:
		case h.readDeadline > out.Now:
			l.nextTimeout = min(l.nextTimeout, h.readDeadline)
		case h.step == inService:
			p.dropLearner(h, ReasonSyncLimit, out)
		default:
			p.dropLearner(h, ReasonInitLimit, out)
		}
	}
}

func (p *Peer) fromLearner(seat Seat, m *Message, out *Output) {
	l := &p.leader
	switch h := &l.handlers[seat]; {
	case h.step == inService:
		h.ackDeadline = l.tick + p.settings.SyncLimit
		p.awaitLearner(h, inService, out)
		switch m.Type {
		case MessageAck:
			p.acknowledged(h, m.Zxid, out)
		case MessageRequest:
			p.propose(seat, out)
		default:
		}
	case h.step == awaitingInfo && (m.Type == MessageFollowerInfo || m.Type == MessageObserverInfo):
		if p.phase == PhaseDiscovery {
			l.epoch = max(l.epoch, m.Zxid.Epoch()+1)
		}
		p.reachStage(h, awaitingEpoch, PhaseDiscovery, true, out)
	case h.step == awaitingAckEpoch && m.Type == MessageAckEpoch:
		promises := m.PeerEpoch != -1
		if p.phase == PhaseEpochAck && promises && p.isBehind(m.PeerEpoch, m.Zxid) {
			p.dropLearner(h, ReasonFollowerAhead, out)
			return
		}
		h.sent = m.Zxid
		p.reachStage(h, awaitingPromises, PhaseEpochAck, promises && m.Zxid != -1, out)
	case h.step == awaitingAck && m.Type == MessageAck:
		p.reachStage(h, awaitingEstablishment, PhaseSync, m.Zxid == MakeZxid(l.epoch, 0), out)
	default:
		p.dropLearner(h, ReasonGarbled, out)
	}
}

func (p *Peer) isBehind(epoch int64, zxid Zxid) bool {
	mine := p.store.disk.CurrentEpoch
	return epoch > mine || epoch == mine && zxid > p.store.applied
}

// reachStage holds a learner until the leader is past stage. One that comes later goes straight on.
func (p *Peer) reachStage(h *handler, at step, stage Phase, counts bool, out *Output) {
	h.step, h.readDeadline = at, Never
	if counts {
		p.countForStage(stage, h.link.Peer, out)
	}
	p.advanceLearner(h, out)
}

func (p *Peer) advanceLearners(out *Output) {
	for seat := range p.leader.handlers {
		p.advanceLearner(&p.leader.handlers[seat], out)
	}
}

func (p *Peer) advanceLearner(h *handler, out *Output) {
	switch {
	case h.step == awaitingEpoch && p.phase > PhaseDiscovery:
		p.sendPacket(h.link, MessageLeaderInfo, MakeZxid(p.leader.epoch, 0), out)
		p.awaitLearner(h, awaitingAckEpoch, out)
	case h.step == awaitingPromises && p.phase > PhaseEpochAck:
		p.syncLearner(h, out)
		p.awaitLearner(h, awaitingAck, out)
	case h.step == awaitingEstablishment && p.phase > PhaseSync:
		p.sendPacket(h.link, MessageUpToDate, -1, out)
		p.awaitLearner(h, inService, out)
	}
}

func (p *Peer) syncLearner(h *handler, out *Output) {
	opening, zxid, missing := p.store.planSync(h.sent)
	if out.Narrate {
		event := out.event(KindSync, p.me, ReasonNone)
		event.Peer, event.Message, event.Zxid, event.Mine.Zxid = h.link.Peer, opening, zxid, h.sent
	}
	first := Message{Type: opening, Origin: NoSeat, Vote: Vote{Zxid: zxid}}
	if opening == MessageSnap {
		first.Snapshot = new(p.store.appliedWrites())
	}
	p.send(h.link, &first, out)
	for write := range missing.All() {
		p.sendPacket(h.link, MessageProposal, write, out)
		p.sendPacket(h.link, MessageCommit, write, out)
	}
	h.sent = p.store.applied
	p.catchUp(h, out)
	p.sendPacket(h.link, MessageNewLeader, MakeZxid(p.leader.epoch, 0), out)
}
