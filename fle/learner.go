package fle

import "time"

// This file is ZooKeeper's Learner, Follower and Observer: joining a leader, and keeping up with it.

const (
	leaderDials      = 5
	leaderRetryDelay = 100 * time.Millisecond
)

type learner struct {
	// link has no Conn until the leader answers.
	link     Link
	dials    int
	giveUpAt time.Duration
	epoch    int64

	// opening is how the leader began the sync: DIFF, TRUNC or SNAP.
	opening MessageType
	// stored is set once NEWLEADER is acknowledged.
	stored bool
	// received and committed hold what the leader has sent during the sync, until it is stored.
	received  History
	committed Zxid

	// ownWrites are the proposals that this server's clients wait for.
	ownWrites queue[Zxid]
	// leftFor is why an observer in its delay stopped observing.
	leftFor Reason
}

func (p *Peer) followsOver(link Link) bool {
	state := p.election.State()
	return (state == Following || state == Observing) && p.learner.link == link
}

func (p *Peer) follow(out *Output) {
	p.chooseLeader(out)
	p.enterPhase(PhaseConnecting, out)
	p.dialLeader(out)
}

func (p *Peer) chooseLeader(out *Output) {
	p.learner.ownWrites.clear()
	p.learner = learner{
		link:      Link{Peer: p.ensemble.Seat(p.election.Vote().Leader), Port: QuorumPort},
		giveUpAt:  out.Now + p.settings.InitTimeout(),
		ownWrites: p.learner.ownWrites,
	}
}

func (p *Peer) dialLeader(out *Output) {
	l := &p.learner
	// An observer can settle on its own empty vote only if voters echo it, but then there is nobody to dial.
	if l.giveUpAt <= out.Now || l.link.Peer == NoSeat {
		p.leaveLeader(ReasonLeaderUnreachable, out)
		return
	}
	l.dials++
	p.dial(l.link.Peer, QuorumPort, l.giveUpAt-out.Now, out)
}

func (p *Peer) retryLeader(out *Output) {
	if l := &p.learner; l.dials < leaderDials && l.giveUpAt-out.Now > leaderRetryDelay {
		p.setTimer(ReasonRetry, leaderRetryDelay, out)
	} else {
		p.leaveLeader(ReasonLeaderUnreachable, out)
	}
}

func (p *Peer) registerWithLeader(link Link, out *Output) {
	p.learner.link = link
	p.tellLink(KindConnected, link, ReasonCalled, out)
	p.enterPhase(PhaseDiscovery, out)
	info := Message{Type: MessageFollowerInfo, Vote: Vote{Leader: p.ensemble.ID(p.me), Zxid: MakeZxid(p.store.disk.AcceptedEpoch, 0)}}
	if p.election.State() == Observing {
		info.Type = MessageObserverInfo
	}
	p.send(link, &info, out)
	p.awaitLeader(out)
}

func (p *Peer) awaitLeader(out *Output) {
	if p.learner.stored {
		p.setTimer(ReasonSyncLimit, p.settings.SyncTimeout(), out)
	} else {
		p.setTimer(ReasonInitLimit, p.settings.InitTimeout(), out)
	}
}

func (p *Peer) leaveLeader(why Reason, out *Output) {
	if l := &p.learner; l.link.Conn != 0 {
		p.close(l.link, ReasonLeftRole, out)
		l.link.Conn = 0
	}
	p.endRole(why, out)
}

func (p *Peer) fromLeader(m *Message, out *Output) {
	switch opens := m.Type == MessageDiff || m.Type == MessageTrunc || m.Type == MessageSnap; {
	case p.phase == PhaseServing:
		p.keepUp(m, out)
	case p.phase == PhaseSync:
		p.continueSync(m, out)
	case p.phase == PhaseDiscovery && m.Type == MessageLeaderInfo:
		p.promise(m.Zxid.Epoch(), out)
	case p.phase == PhaseEpochAck && opens:
		p.beginSync(m, out)
	default:
		p.leaveLeader(ReasonGarbled, out)
	}
	if p.phase > PhaseConnecting {
		p.awaitLeader(out)
	}
}

// promise accepts the leader's epoch. An epoch is promised once only, so no two leaders get a quorum for it.
func (p *Peer) promise(epoch int64, out *Output) {
	disk := &p.store.disk
	answer := Message{Type: MessageAckEpoch, Vote: Vote{Zxid: p.store.applied, PeerEpoch: disk.CurrentEpoch}}
	switch {
	case epoch < disk.AcceptedEpoch:
		p.leaveLeader(ReasonLeaderEpochOld, out)
		return
	case epoch == disk.AcceptedEpoch:
		answer.PeerEpoch = -1
	default:
		disk.AcceptedEpoch = epoch
		p.tellDisk(ReasonEpochAccepted, out)
	}
	p.learner.epoch = epoch
	p.enterPhase(PhaseEpochAck, out)
	p.send(p.learner.link, &answer, out)
}

func (p *Peer) beginSync(m *Message, out *Output) {
	p.learner.opening = m.Type
	p.enterPhase(PhaseSync, out)
	switch {
	case m.Type == MessageSnap:
		p.store.install(m.Zxid, *m.Snapshot)
		p.tellData(ReasonSnapshot, out)
	case m.Type == MessageDiff:
	case p.store.truncate(m.Zxid):
		p.tellData(ReasonTruncated, out)
	default:
		p.exit(ReasonCannotTruncate, out)
	}
}

func (p *Peer) continueSync(m *Message, out *Output) {
	l := &p.learner
	switch m.Type {
	case MessageProposal:
		l.received = l.received.Add(Run{m.Zxid, m.Zxid})
	case MessageCommit:
		l.committed = m.Zxid
	case MessageInform:
		l.received, l.committed = l.received.Add(Run{m.Zxid, m.Zxid}), m.Zxid
	case MessageNewLeader:
		// The writes go to disk before the epoch does: a crash in between must not leave a server
		// that wins elections on an epoch whose writes it lacks.
		if l.opening != MessageDiff {
			p.snapshotReceived()
		}
		p.storeReceived(out)
		p.store.disk.CurrentEpoch, l.stored = l.epoch, true
		p.tellDisk(ReasonEpochEntered, out)
		p.sendPacket(l.link, MessageAck, m.Zxid, out)
	case MessageUpToDate:
		p.storeReceived(out)
		p.sendPacket(l.link, MessageAck, MakeZxid(l.epoch, 0), out)
		if last := p.store.disk.Log.Last(); last.Epoch() == l.epoch && p.election.State() == Following {
			p.sendPacket(l.link, MessageAck, last, out)
		}
		p.establish(l.epoch, out)
	default:
	}
}

// snapshotReceived saves the committed part of a TRUNC or SNAP as a snapshot, and not in the log.
func (p *Peer) snapshotReceived() {
	l, s := &p.learner, &p.store
	for _, run := range l.received.Between(0, l.committed) {
		s.writes = s.writes.Add(run)
	}
	l.received = l.received.Between(l.committed, l.received.Last())
	s.applied = max(s.applied, l.committed)
	s.floor = max(s.floor, l.committed)
	s.takeSnapshot()
}

func (p *Peer) storeReceived(out *Output) {
	l := &p.learner
	for _, run := range l.received {
		p.store.log(run)
	}
	p.store.applied = max(p.store.applied, l.committed)
	if len(l.received) > 0 || l.committed != 0 {
		p.tellData(ReasonLogged, out)
	}
	l.received, l.committed = nil, 0
}

func (p *Peer) keepUp(m *Message, out *Output) {
	l := &p.learner
	if m.Type == MessageProposal || m.Type == MessageInform {
		p.store.log(Run{m.Zxid, m.Zxid})
		p.tellLogged(out)
		if m.Origin == p.me {
			l.ownWrites.push(m.Zxid)
		}
	}
	switch m.Type {
	case MessagePing:
		p.sendPacket(l.link, MessagePing, m.Zxid, out)
	case MessageProposal:
		p.sendPacket(l.link, MessageAck, m.Zxid, out)
	case MessageCommit, MessageInform:
		p.store.applied = max(p.store.applied, m.Zxid)
		p.tellCommitted(out)
		for l.ownWrites.len() > 0 && l.ownWrites.all()[0] <= m.Zxid {
			p.answerClient(l.ownWrites.pop(), out)
		}
	default:
	}
}
