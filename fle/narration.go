package fle

// These methods turn an election's decisions into events. They decide nothing.

func (e *Election) tellVerdict(n *Notification, why Reason, out *Output) {
	if out.Narrate {
		e.verdict(n, why, out)
	}
}

func (e *Election) verdict(n *Notification, why Reason, out *Output) *Event {
	event := out.event(KindVerdict, e.me, why)
	event.Peer, event.Frame, event.Vote = e.ensemble.Seat(n.Peer), n.Frame, n.Vote
	if n.State <= Observing {
		event.State = n.State
	}
	return event
}

func (e *Election) tellComparison(n *Notification, why Reason, field Field, mine Vote, out *Output) {
	if out.Narrate {
		event := e.verdict(n, why, out)
		event.Field, event.Mine = field, mine
	}
}

func (e *Election) tellSameRound(n *Notification, better bool, field Field, out *Output) {
	switch {
	case !out.Narrate:
	case better:
		e.tellComparison(n, ReasonAdopted, field, e.proposal, out)
		e.tellProposed(n, ReasonAdopted, n.Vote, out)
	case field == FieldNone:
		e.tellComparison(n, ReasonAgrees, field, e.proposal, out)
	default:
		e.tellComparison(n, ReasonOutranked, field, e.proposal, out)
	}
}

func (e *Election) tellNewRound(n *Notification, better bool, field Field, out *Output) {
	if !out.Narrate {
		return
	}
	why, candidate, mine := ReasonNewRoundOwn, e.own, e.own
	if better {
		why, candidate = ReasonNewRoundAdopted, n.Vote
	}
	mine.Round, candidate.Round = e.Round(), n.Round
	e.tellComparison(n, why, field, mine, out)
	out.event(KindBoxEmptied, e.me, ReasonRecvset)
	e.tellProposed(n, why, candidate, out)
}

func (e *Election) tellProposed(cause *Notification, why Reason, vote Vote, out *Output) {
	event := out.event(KindProposed, e.me, why)
	event.Peer, event.Frame, event.Vote = e.ensemble.Seat(cause.Peer), cause.Frame, vote
}

func (e *Election) tellReport(n *Notification, sender Seat, last *ballotBox, joins bool, why Reason, out *Output) {
	if !out.Narrate {
		return
	}
	switch {
	case joins:
	case last.tally.Reached():
		why = ReasonLeaderUnheard
	default:
		why = ReasonTooFewReports
	}
	e.verdict(n, why, out)
	if last != &e.recvset && n.Round == e.Round() {
		e.tellBallot(&e.recvset, sender, out)
	}
	e.tellBallot(last, sender, out)
}

func (e *Election) tellBallot(box *ballotBox, voter Seat, out *Output) {
	if !out.Narrate {
		return
	}
	event := out.event(KindBallot, e.me, box.name)
	event.Peer, event.State, event.Vote = voter, box.ballots[voter].state, box.ballots[voter].Vote
	event.Mine, event.Seats = box.counted.Vote, box.tally.Seats()
	event.Have, event.Need = box.tally.Progress()
	for group := 0; e.ensemble.Grouped() && group < box.tally.Groups(); group++ {
		sum := out.event(KindGroupSum, e.me, box.name)
		sum.Index = int32(group)
		sum.Have, sum.Need = box.tally.Group(group)
	}
}

func (e *Election) tellSilence(resends bool, out *Output) {
	if !out.Narrate {
		return
	}
	why := ReasonDialedAll
	if resends {
		why = ReasonResent
	}
	out.event(KindSilence, e.me, why).Duration = e.backoff
}
