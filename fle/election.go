package fle

import "time"

// Election is one server's FastLeaderElection. This file follows lookForLeader, turned inside out:
// where ZooKeeper's thread blocks on its queue, a method here asks for a wait and returns.
type Election struct {
	ensemble *Ensemble
	rules    Rules
	me       Seat

	state State
	// polling is false from the end of one election to the start of the next, even if state is Looking.
	polling bool
	// own is the vote this server would cast for itself.
	own Vote
	// proposal is the best candidate so far. Its Round is logicalclock.
	proposal Vote
	// settled is ZooKeeper's currentVote: the result of the last election.
	settled Vote
	// recvset holds this round's votes, and outOfElection those of settled servers from any round.
	recvset, outOfElection ballotBox
	backoff                time.Duration
	finalizing             bool
	// early holds what arrived while LOOKING but not yet polling.
	early   []Notification
	started bool
}

// NewElection returns the election of the member in seat me. It does nothing until [Election.Look].
func NewElection(ensemble *Ensemble, me Seat, rules Rules) *Election {
	return &Election{
		ensemble: ensemble, rules: rules, me: me,
		recvset:       newBallotBox(ReasonRecvset, ensemble.Size(), rules.Quorum),
		outOfElection: newBallotBox(ReasonOutOfElection, ensemble.Size(), rules.Quorum),
	}
}

// State is what the server says it is.
func (e *Election) State() State { return e.state }

// Round is logicalclock.
func (e *Election) Round() int64 { return e.proposal.Round }

// Vote is the proposal while LOOKING, and otherwise the settled vote.
func (e *Election) Vote() Vote {
	if e.state == Looking {
		return e.proposal
	}
	return e.settled
}

// Look starts an election, for the given reason, with this last zxid and currentEpoch on disk.
func (e *Election) Look(zxid Zxid, epoch int64, why Reason, out *Output) {
	e.own = Vote{Leader: e.ensemble.ID(e.me), Zxid: zxid, PeerEpoch: epoch}
	if !e.started {
		e.started, e.settled = true, e.own
		e.settled.Round = -1
	}
	if !e.ensemble.Votes(e.me) {
		e.own = Vote{Leader: Nobody, Zxid: Zxid(Nobody), PeerEpoch: int64(Nobody)}
	}
	e.state, e.polling, e.finalizing, e.backoff = Looking, true, false, MinBackoff
	e.recvset.empty()
	e.outOfElection.empty()
	e.propose(e.own, e.Round()+e.rules.RoundStep)
	out.event(KindLooking, e.me, why).Vote = e.proposal
	e.sendNotifications(out)
	e.wait(out)

	for i := 0; i < len(e.early) && e.polling; i++ {
		e.poll(&e.early[i], e.ensemble.Seat(e.early[i].Peer), out)
	}
	e.early = e.early[:0]
}

// Timeout reports that the wait ran out. haveDelivered says whether any send queue is empty.
func (e *Election) Timeout(haveDelivered bool, out *Output) {
	if e.finalizing {
		e.settle(e.proposal, ReasonFinalizeWait, &e.recvset, out)
		return
	}
	e.backoff = min(2*e.backoff, MaxBackoff)
	e.tellSilence(haveDelivered, out)
	if haveDelivered {
		e.sendNotifications(out)
	} else {
		out.ConnectAll = true
	}
	e.wait(out)
}

// poll is one turn of lookForLeader's loop, with a notification from a voter.
func (e *Election) poll(n *Notification, sender Seat, out *Output) {
	if e.finalizing {
		better, field := e.outranks(n.Vote, e.proposal)
		if !better {
			e.tellComparison(n, ReasonRestartsWait, field, e.proposal, out)
			e.wait(out)
			return
		}
		e.tellComparison(n, ReasonCancelsWait, field, e.proposal, out)
		e.finalizing = false
	}
	switch {
	case !e.ensemble.Votes(e.ensemble.Seat(n.Leader)):
		e.tellVerdict(n, ReasonNotCandidate, out)
	case n.State == Looking:
		e.weighVote(n, sender, out)
	case n.State == Observing:
		e.tellVerdict(n, ReasonSenderObserving, out)
	default:
		e.weighReport(n, sender, out)
	}
	if e.polling {
		e.wait(out)
	}
}

// weighVote handles the vote of a server that is LOOKING too.
func (e *Election) weighVote(n *Notification, sender Seat, out *Output) {
	switch {
	case e.own.Zxid == -1 || n.Zxid == -1:
		e.tellVerdict(n, ReasonNoData, out)
		return
	case n.Round < e.Round():
		e.tellComparison(n, ReasonOldRound, FieldRound, e.proposal, out)
		return
	case n.Round > e.Round():
		e.recvset.empty()
		better, field := e.outranks(n.Vote, e.own)
		e.tellNewRound(n, better, field, out)
		if better {
			e.propose(n.Vote, n.Round)
		} else {
			e.propose(e.own, n.Round)
		}
		e.sendNotifications(out)
	default:
		better, field := e.outranks(n.Vote, e.proposal)
		e.tellSameRound(n, better, field, out)
		if better {
			e.propose(n.Vote, n.Round)
			e.sendNotifications(out)
		}
	}
	e.finalizing = e.recvset.put(sender, &ballot{Vote: n.Vote}, &ballot{Vote: e.proposal})
	e.tellBallot(&e.recvset, sender, out)
}

// weighReport handles the word of a server that is already FOLLOWING or LEADING.
func (e *Election) weighReport(n *Notification, sender Seat, out *Output) {
	report := ballot{n.Vote, n.State, !n.Legacy}
	box, why := &e.recvset, ReasonJoinedRound
	sameRound := n.Round == e.Round()
	joins := sameRound && box.put(sender, &ballot{n.Vote, n.State, false}, &report) && e.checkLeader(box, n)
	if !joins {
		box, why = &e.outOfElection, ReasonJoinedEnsemble
		joins = box.put(sender, &report, &report) && e.checkLeader(box, n)
	}
	e.tellReport(n, sender, box, joins, why, out)
	if joins {
		e.proposal.Round = n.Round
		e.settle(n.Vote, why, box, out)
	}
}

// checkLeader keeps a server from following a leader that others only remember.
func (e *Election) checkLeader(box *ballotBox, n *Notification) bool {
	leader := e.ensemble.Seat(n.Leader)
	if leader == e.me {
		return n.Round == e.Round()
	}
	return box.saysLeading(leader)
}

// outranks is totalOrderPredicate.
func (e *Election) outranks(a, b Vote) (bool, Field) {
	better, field := e.rules.Rank(a, b)
	if better && e.ensemble.Grouped() {
		if seat := e.ensemble.Seat(a.Leader); seat == NoSeat || e.ensemble.members[seat].Weight == 0 {
			return false, FieldWeight
		}
	}
	return better, field
}

func (e *Election) propose(candidate Vote, round int64) {
	e.proposal = candidate
	e.proposal.Round = round
}

func (e *Election) sendNotifications(out *Output) {
	for _, voter := range e.ensemble.voters {
		out.Notifications = append(out.Notifications, Notification{Peer: e.ensemble.ID(voter), Vote: e.proposal})
	}
}

func (e *Election) wait(out *Output) {
	out.Waits, out.Wait = true, e.backoff
	if e.finalizing {
		out.Wait = e.rules.FinalizeWait
	}
}

func (e *Election) settle(vote Vote, why Reason, box *ballotBox, out *Output) {
	e.state, e.settled = e.role(vote.Leader), vote
	e.polling, e.finalizing, out.Waits = false, false, false
	event := out.event(KindSettled, e.me, why)
	event.State, event.Vote, event.Seats = e.state, vote, box.tally.Seats()
}

func (e *Election) role(leader ID) State {
	switch {
	case leader == e.ensemble.ID(e.me):
		return Leading
	case e.ensemble.Votes(e.me):
		return Following
	}
	return Observing
}

// Establish gives the settled vote the new epoch, once the server has joined it (updateElectionVote).
func (e *Election) Establish(epoch int64) { e.settled.PeerEpoch = epoch }

// forget does what a restart does.
func (e *Election) forget() {
	e.state, e.polling, e.started, e.proposal, e.early = Looking, false, false, Vote{}, e.early[:0]
}
