package replay

import (
	"cmp"
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// stint is one turn of a server's life cycle: it looks, settles, and serves until it looks again or stops.
// A log may begin or end anywhere in one. Places are indices of the server's entries, or none.
type stint struct {
	first, end int
	// lastSign is the last line that shows its state.
	lastSign int
	// looked is set if it begins with "New election", and restarted if the process began just before.
	looked, restarted bool
	// own is the first vote it sent, and ownLogged says whether that is in the log.
	own       fle.Vote
	ownLogged bool
	counting  counting
	// terse is set if 3.4 wrote it.
	terse bool

	settle int
	state  fle.State
	// vote names fle.Nobody if the log does not tell who leads.
	vote  fle.Vote
	why   fle.Reason
	seats fle.SeatSet

	sync int
	// serve is where it is established, and serveLogged says whether a line states that.
	serve       int
	serveLogged bool
	// epoch is its leader's, or 0 if unknown. Unless epochSure is set, it is the lowest that fits the log.
	epoch     int64
	epochSure bool
}

const none = -1

// threadLag is how much later than a change of state a line may be written that still shows the old state.
const threadLag = time.Second

// midRole reports whether the log begins with the server already settled.
func (st *stint) midRole() bool { return st.settle == st.first }

func (st *stint) electionEnd() int {
	if st.settle == none {
		return st.end
	}
	return st.settle
}

func (st *stint) joinedByReports() bool {
	return st.why == fle.ReasonJoinedEnsemble || st.why == fle.ReasonJoinedRound
}

func (s *server) findStints(c *cast) {
	s.handleEarlyVotesLater()
	s.split(c)
	round := int64(0)
	for _, st := range s.stints {
		if st.restarted {
			round = 0
		}
		s.findOwnVote(st, round)
		s.findOutcome(c, st)
		// Joining a leader sets the round to that leader's, which may be lower, or not in the log.
		if round = st.vote.Round; !st.ownLogged {
			round = cmp.Or(round, st.own.Round)
		}
	}
	for i, st := range s.stints {
		next := &stint{}
		if i+1 < len(s.stints) {
			next = s.stints[i+1]
		}
		if st.settle != none {
			s.findEpoch(st, next)
		}
	}
	s.findHolds()
}

// handleEarlyVotesLater moves "New election" ahead of the votes that were waiting for it.
func (s *server) handleEarlyVotesLater() {
	for i := range s.entries {
		if s.entries[i].Kind != zklog.Looking {
			continue
		}
		look, first := s.entries[i], i
		for j := i - 1; j >= 0 && look.At-s.entries[j].At < threadLag; j-- {
			if e := &s.entries[j]; e.Kind == zklog.Notified && e.Own == fle.Looking {
				first = j
			} else if e.Kind != zklog.Broken && e.Kind != zklog.DialFailed && e.Kind != zklog.LearnerLeft {
				break
			}
		}
		for j := i; j > first; j-- {
			s.entries[j] = s.entries[j-1]
			s.entries[j].At = look.At
		}
		s.entries[first] = look
	}
}

// stateShown is the state that a line shows its server to be in, if it shows one.
func stateShown(e *zklog.Entry, learner fle.State) (fle.State, bool) {
	switch e.Kind {
	case zklog.Looking, zklog.TimedOut:
		return fle.Looking, true
	case zklog.Notified, zklog.Settled:
		return e.Own, true
	case zklog.LeaderDialFailed, zklog.LeaderReached, zklog.Syncing, zklog.UpToDate, zklog.LeaderLost:
		return learner, true
	case zklog.Confirmed:
		return fle.Leading, true
	case zklog.GaveUp:
		return fle.Leading, e.Cause == zklog.TooFewFollowers
	default:
		return fle.Looking, false
	}
}

func (s *server) split(c *cast) {
	learner := fle.Following
	if !c.Votes(s.seat) {
		learner = fle.Observing
	}
	var st *stint
	restarted := false
	for i := range s.entries {
		e := &s.entries[i]
		state, shown := stateShown(e, learner)
		if st == nil && !restarted && e.Kind == zklog.LearnerJoined {
			state, shown = fle.Leading, true
		}
		switch {
		case e.Kind == zklog.Started || e.Kind == zklog.Exited:
			st, restarted = nil, true
			continue
		case !shown:
		case st == nil || e.Kind == zklog.Looking || s.contradicts(st, i, state):
			st = &stint{first: i, looked: e.Kind == zklog.Looking, restarted: restarted, settle: none, sync: none, serve: none}
			s.stints, restarted = append(s.stints, st), false
			fallthrough
		default:
			st.lastSign = i
			if st.settle == none && state != fle.Looking && (e.Kind != zklog.Notified || !s.soon(i, zklog.Settled)) {
				st.settle, st.state = i, state
			}
		}
		if st != nil {
			st.end, st.terse = i+1, st.terse || e.Terse
		}
	}
}

// contradicts reports whether a line cannot be part of st, which means that lines are missing before it.
func (s *server) contradicts(st *stint, i int, state fle.State) bool {
	e := &s.entries[i]
	if st.settle == none {
		// A LOOKING server logs at least one timeout a minute.
		return e.At-s.entries[st.lastSign].At > 10*fle.MaxBackoff
	}
	if state == st.state {
		return false
	}
	lagging := e.At-s.entries[st.settle].At < threadLag || s.soon(i, zklog.Looking)
	return e.Kind != zklog.Notified || !lagging
}

// soon reports whether a line of this kind closely follows entry i.
func (s *server) soon(i int, kind zklog.Kind) bool {
	const mostLines = 256
	for j := i; j < min(len(s.entries), i+mostLines) && s.entries[j].At-s.entries[i].At < threadLag; j++ {
		if s.entries[j].Kind == kind {
			return true
		}
	}
	return false
}

func (s *server) isOwnVote(e *zklog.Entry) bool {
	return e.Kind == zklog.Notified && e.Peer == s.id && e.State == fle.Looking
}

// findOwnVote finds the round and the epoch, which "New election" leaves out, in the vote that a server sends itself.
func (s *server) findOwnVote(st *stint, lastRound int64) {
	look := &s.entries[st.first]
	st.own = fle.Vote{Leader: fle.Nobody, Round: lastRound + 1}
	if st.looked {
		st.own.Leader, st.own.Zxid, st.own.PeerEpoch = s.id, look.Zxid, look.Zxid.Epoch()
	}
	for i := st.first; i < st.end; i++ {
		e := &s.entries[i]
		if s.isOwnVote(e) && (!st.looked || e.Leader == s.id && e.Zxid == look.Zxid && e.Round > lastRound) {
			st.own, st.ownLogged = e.Vote, true
			return
		}
	}
}

// findEpoch works out when a settled server was established, and in which epoch. Only a leader always logs both.
func (s *server) findEpoch(st, next *stint) {
	st.epoch = st.vote.PeerEpoch + 1
	if st.vote.Leader == fle.Nobody || st.midRole() {
		st.epoch = 0
	} else if st.joinedByReports() && st.vote.PeerEpoch > st.vote.Zxid.Epoch() && !s.heardStanding(st) {
		st.epoch = st.vote.PeerEpoch
	}
	failsAt := never
	for i := st.settle; i < st.end; i++ {
		switch e := &s.entries[i]; e.Kind {
		case zklog.Syncing:
			st.sync = i
			if st.epoch > 0 {
				st.epoch = max(st.epoch, e.Zxid.Epoch())
			}
		case zklog.UpToDate:
			st.serve, st.serveLogged = i, true
		case zklog.Confirmed:
			st.serve, st.serveLogged, st.epoch, st.epochSure = i, true, e.Zxid.Epoch(), true
		case zklog.EpochSeen:
			if !st.epochSure {
				st.epoch, st.epochSure = max(e.PeerEpoch, e.Zxid.Epoch()), true
			}
		case zklog.LeaderLost, zklog.GaveUp:
			failsAt = min(failsAt, e.At)
		default:
		}
	}
	entered := next.ownLogged && next.own.Leader == s.id && next.own.PeerEpoch >= max(st.epoch, 1)
	if entered && !st.epochSure {
		st.epoch, st.epochSure = next.own.PeerEpoch, true
	}
	switch settle := &s.entries[st.settle]; {
	case st.serveLogged:
	case st.sync != none:
		// A follower of 3.4 says nothing more unless it fails.
		if st.terse && failsAt-s.entries[st.sync].At > threadLag && (entered || !next.ownLogged) {
			st.serve = st.sync
		}
	case settle.Kind == zklog.Settled || settle.Kind == zklog.LeaderDialFailed || settle.Kind == zklog.LeaderReached:
	case st.midRole() || entered || !next.ownLogged:
		st.serve = st.settle
	}
}

// heardStanding reports whether the settled vote was also heard, epoch and all, as a candidate's.
func (s *server) heardStanding(st *stint) bool {
	return slices.ContainsFunc(s.entries[st.first:st.settle], func(e zklog.Entry) bool {
		return e.Kind == zklog.Notified && e.State == fle.Looking && e.Vote == st.vote
	})
}
