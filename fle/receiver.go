package fle

// Receive takes a notification from the inbox, as ZooKeeper's WorkerReceiver does: it answers what
// needs no election, and passes the rest to lookForLeader.
func (e *Election) Receive(n *Notification, out *Output) {
	sender := e.ensemble.Seat(n.Peer)
	switch {
	case n.Garbled:
		e.tellVerdict(n, ReasonGarbled, out)
	case !e.ensemble.Votes(sender):
		e.tellVerdict(n, ReasonAnsweredNonVoter, out)
		vote := e.settled
		vote.Round = e.Round()
		e.answer(n, vote, out)
	case n.State > Observing:
		e.tellVerdict(n, ReasonGarbled, out)
	case e.state == Looking:
		if n.State == Looking && n.Round < e.Round() {
			e.answer(n, e.proposal, out)
		}
		if e.polling {
			e.poll(n, sender, out)
		} else {
			e.early = append(e.early, *n)
		}
	case n.State == Looking:
		e.tellVerdict(n, ReasonAnsweredSettled, out)
		e.answer(n, e.settled, out)
	default:
		e.tellVerdict(n, ReasonBothSettled, out)
	}
}

func (e *Election) answer(n *Notification, vote Vote, out *Output) {
	out.Notifications = append(out.Notifications, Notification{Peer: n.Peer, State: e.state, Vote: vote})
}
