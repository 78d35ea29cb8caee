package fle

// ballot is one voter's latest word.
type ballot struct {
	Vote
	state State
	// versioned is ZooKeeper's "version > 0". It is lost on the way into recvset.
	versioned bool
}

// agrees is ZooKeeper's Vote.equals. Settled servers may have got to one leader in different
// rounds and with different data, so less is compared for them.
func (b *ballot) agrees(other *ballot) bool {
	switch {
	case b.state == Looking || other.state == Looking:
		return b.Vote == other.Vote
	case b.versioned != other.versioned:
		return b.Leader == other.Leader
	}
	return b.Leader == other.Leader && b.PeerEpoch == other.PeerEpoch
}

// ballotBox holds a ballot per voter, and a running count of those that agree with one vote.
type ballotBox struct {
	name    Reason
	ballots []ballot
	cast    SeatSet
	counted ballot
	tally   Tally
}

func newBallotBox(name Reason, size int, quorum *Quorum) ballotBox {
	return ballotBox{name: name, ballots: make([]ballot, size), tally: quorum.Count(SeatSet{})}
}

func (b *ballotBox) empty() {
	b.cast = SeatSet{}
	b.tally.Clear()
}

// put files a voter's ballot, and reports whether a quorum now agrees with question.
// It counts afresh only when the question changes.
func (b *ballotBox) put(voter Seat, entry, question *ballot) bool {
	b.ballots[voter] = *entry
	b.cast.Add(voter)
	switch {
	case *question != b.counted:
		b.counted = *question
		b.tally.Clear()
		for seat := range b.cast.All() {
			if b.ballots[seat].agrees(question) {
				b.tally.Add(seat)
			}
		}
	case entry.agrees(question):
		b.tally.Add(voter)
	default:
		b.tally.Remove(voter)
	}
	return b.tally.Reached()
}

func (b *ballotBox) saysLeading(voter Seat) bool {
	return b.cast.Has(voter) && b.ballots[voter].state == Leading
}
