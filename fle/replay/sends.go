package replay

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// said is what a notification says, less the epoch of a settled vote, which changes while the vote stands.
type said struct {
	state fle.State
	fle.Vote
}

func saying(state fle.State, vote fle.Vote) said {
	if state != fle.Looking {
		vote.PeerEpoch = 0
	}
	return said{state, vote}
}

// hold is a stretch of a server's log in which it would have sent one thing.
type hold struct {
	// from is the line before which it cannot have, if caused is set. until is where it stopped, or none.
	from, until int
	caused      bool
	// asked has, for a settled server, each other server's first vote that it had to answer.
	asked map[fle.ID]int
}

func (s *server) findHolds() {
	s.holds = map[said][]*hold{}
	for _, st := range s.stints {
		last := s.findProposals(st)
		if st.settle != none && st.vote.Leader != fle.Nobody {
			last.until = st.settle
			last = s.findAnswers(st)
		}
		if st.end < len(s.entries) {
			last.until = st.end - 1
		}
	}
}

// findProposals finds the cause of each vote that the server sent itself, and so sent everyone.
func (s *server) findProposals(st *stint) (last *hold) {
	last = &hold{}
	var proposal fle.Vote
	heard, rounds := map[fle.Vote]int{}, map[int64]int{st.own.Round: st.first}
	for i := st.first; i < st.end; i++ {
		e := &s.entries[i]
		if e.Kind != zklog.Notified || e.State != fle.Looking {
			continue
		}
		if _, ok := heard[e.Vote]; !ok {
			heard[e.Vote] = i
		}
		if _, ok := rounds[e.Round]; !ok {
			rounds[e.Round] = i
		}
		if e.Peer != s.id || e.Vote == proposal {
			continue
		}
		cause := heard[e.Vote]
		if e.Leader == s.id {
			cause = rounds[e.Round]
		}
		last.until = max(cause, last.from)
		proposal, last = e.Vote, &hold{from: cause, until: none, caused: st.looked && cause != i}
		s.holds[saying(e.State, e.Vote)] = append(s.holds[saying(e.State, e.Vote)], last)
	}
	return last
}

func (s *server) findAnswers(st *stint) *hold {
	// The state changes a little before the line that says so.
	const lineLag = 100 * time.Millisecond
	h := &hold{from: st.settle, until: none, caused: st.looked, asked: map[fle.ID]int{}}
	for h.from > st.first && s.entries[st.settle].At-s.entries[h.from].At < lineLag {
		h.from--
	}
	for i := st.end - 1; i > h.from; i-- {
		if e := &s.entries[i]; e.Kind == zklog.Notified && e.State == fle.Looking {
			h.asked[e.Peer] = i
		}
	}
	s.holds[saying(st.state, st.vote)] = append(s.holds[saying(st.state, st.vote)], h)
	return h
}

// cause is the line before which the hold's message cannot have been sent to this server.
func (h *hold) cause(to fle.ID) int {
	if asked, ok := h.asked[to]; ok {
		return asked
	}
	return h.from
}

// send is the departure that an arrival implies.
type send struct {
	at       time.Duration
	from, to *server
	arrival  *zklog.Entry
	frame    fle.FrameID
	// after is the sender's line that must come first, or none if its log does not account for the message.
	after int
	done  bool
}

// A send is put at its cause if that is at most longestFlight before the arrival, and otherwise shortestFlight before.
const (
	shortestFlight = time.Millisecond
	longestFlight  = 50 * time.Millisecond
)

// inferSends returns a send for each arrival from another server, in order of time.
func inferSends(c *cast) []*send {
	var sends []*send
	for _, to := range c.logged {
		to.sends = make([]*send, len(to.entries))
		lastOnLink := make([]time.Duration, c.Size())
		for i := range to.entries {
			e := &to.entries[i]
			if e.Kind != zklog.Notified || e.Peer == to.id || c.Seat(e.Peer) == fle.NoSeat {
				continue
			}
			from := c.servers[c.Seat(e.Peer)]
			at, after := from.departure(e)
			lastOnLink[from.seat] = max(at, lastOnLink[from.seat])
			to.sends[i] = &send{at: lastOnLink[from.seat], from: from, to: to, arrival: e, after: after}
			sends = append(sends, to.sends[i])
		}
	}
	slices.SortStableFunc(sends, func(a, b *send) int { return cmp.Compare(a.at, b.at) })
	for i, send := range sends {
		send.frame = fle.FrameID(i + 1)
	}
	return sends
}

func (s *server) departure(arrival *zklog.Entry) (at time.Duration, after int) {
	at = arrival.At - shortestFlight
	holds := s.holds[saying(arrival.State, arrival.Vote)]
	begun := sort.Search(len(holds), func(i int) bool { return s.entries[holds[i].from].At > arrival.At })
	if begun == 0 {
		return at, none
	}
	h := holds[begun-1]
	after = h.cause(arrival.Server)
	switch caused := s.entries[after].At; {
	case caused > arrival.At:
		return at, h.from
	case arrival.At-caused <= longestFlight:
		return caused, after
	case h.until != none:
		return max(caused, min(at, s.entries[h.until].At-shortestFlight)), after
	}
	return at, after
}
