package fle

import (
	"slices"
	"sort"
)

// Running describes an ensemble that is established from the start, without the election that led there.
// Followers stay behind, as far as they are, until the next write.
type Running struct {
	Leader Seat
	Epoch  int64
	// Zxids holds each member's last write, by seat. None is beyond the leader's.
	Zxids []Zxid
}

func (r Running) newestFirst() []Seat {
	seats := make([]Seat, len(r.Zxids))
	for i := range seats {
		seats[i] = Seat(i)
	}
	sort.SliceStable(seats, func(i, j int) bool { return r.Zxids[seats[i]] > r.Zxids[seats[j]] })
	return seats
}

// History is the shortest history of the leader that every member's last write is part of.
func (r Running) History() History {
	var history History
	for _, seat := range slices.Backward(r.newestFirst()) {
		for _, run := range HistoryUpTo(r.Zxids[seat]) {
			history = history.Add(run)
		}
	}
	return history
}

// Committed is the newest zxid that a quorum has reached.
func (r Running) Committed(quorum *Quorum) Zxid {
	tally := quorum.Count(SeatSet{})
	for _, seat := range r.newestFirst() {
		if tally.Add(seat); tally.Reached() {
			return r.Zxids[seat]
		}
	}
	return 0
}

// StartRunning boots the server straight into its role in r, over connections that are already open.
// It replaces the disk.
func (p *Peer) StartRunning(r Running, links []Link, out *Output) {
	own := r.Zxids[p.me]
	p.store.disk = Disk{AcceptedEpoch: r.Epoch, CurrentEpoch: r.Epoch, Log: r.History().Between(0, own)}
	if own.Counter() == 0 {
		p.store.disk.SnapshotZxid, p.store.disk.Snapshot = own, slices.Clone(p.store.disk.Log)
	}
	p.boot(out)
	p.store.applied = min(own, r.Committed(p.election.rules.Quorum))

	e := p.election
	vote := Vote{Leader: p.ensemble.ID(r.Leader), Zxid: r.Zxids[r.Leader], Round: e.rules.RoundStep, PeerEpoch: r.Epoch}
	e.started, e.proposal = true, vote
	e.recvset.empty()
	e.settle(vote, ReasonStarted, &e.recvset, out)
	if p.me == r.Leader {
		p.openQuorumPort(out)
	} else {
		p.chooseLeader(out)
	}
	for _, link := range links {
		switch {
		case link.Port == ElectionPort:
			p.useConnection(link, ReasonNone, out)
		case p.me == r.Leader:
			p.acceptLearner(link, out)
			h := &p.leader.handlers[link.Peer]
			h.sent, h.acked, h.ackDeadline = r.Zxids[link.Peer], r.Zxids[link.Peer], p.settings.SyncLimit
			p.awaitLearner(h, inService, out)
		default:
			p.learner.link, p.learner.stored = link, true
			p.tellLink(KindConnected, link, ReasonCalled, out)
		}
	}
	if p.me != r.Leader {
		p.establish(r.Epoch, out)
		p.awaitLeader(out)
		return
	}
	for zxid := range p.store.writes.Between(p.store.applied, own).All() {
		p.leader.outstanding.push(proposal{zxid, NoSeat})
	}
	p.leader.epoch = r.Epoch
	p.recountAcks()
	p.serve(out)
}
