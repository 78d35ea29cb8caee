package replay

import (
	"maps"
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// longElection is how long a server looks before it counts as stuck.
const longElection = 2 * time.Second

// earshot is what a LOOKING server has heard in one election.
type earshot struct {
	*cast
	me *server
	// said is each server's last notification, and failed the last failed call to it since.
	said, failed []*zklog.Entry
}

// stuck says what a server heard and lacked, if it looked for long or never stopped.
func (s *server) stuck(c *cast, st *stint) (Line, bool) {
	election := s.entries[st.first:st.electionEnd()]
	lastTimeout := len(election) - 1
	for lastTimeout >= 0 && election[lastTimeout].Kind != zklog.TimedOut {
		lastTimeout--
	}
	if lastTimeout < 0 {
		return Line{}, false
	}
	until := min(s.entries[min(st.electionEnd(), st.end-1)].At, s.entries[st.lastSign].At+fle.MaxBackoff)
	code, duration := "stuck", until-election[0].At
	if st.settle == none && st.end == len(s.entries) {
		code = "stuck.toEnd"
	} else if duration < longElection {
		return Line{}, false
	}
	line := say(code, "server", s.id, "duration", duration).at(election[lastTimeout].At, &election[lastTimeout])
	if st.settle != none {
		// What came after the last timeout is what ended the wait.
		election = election[:lastTimeout]
	}
	heard := s.listen(c, election)
	line.Details = slices.Concat(heard.votes(), heard.silences(), heard.lack())
	return line, true
}

func (s *server) listen(c *cast, election []zklog.Entry) *earshot {
	h := &earshot{cast: c, me: s, said: make([]*zklog.Entry, c.Size()), failed: make([]*zklog.Entry, c.Size())}
	for i := range election {
		switch e, seat := &election[i], c.Seat(election[i].Peer); {
		case seat == fle.NoSeat:
		case e.Kind == zklog.Notified:
			h.said[seat], h.failed[seat] = e, nil
		case e.Kind == zklog.DialFailed || e.Kind == zklog.HungUp:
			h.failed[seat] = e
		}
	}
	return h
}

// backers groups the servers that are LOOKING, or those that are not, by whom they name.
func (h *earshot) backers(looking bool) map[fle.ID]fle.SeatSet {
	backers := map[fle.ID]fle.SeatSet{}
	for seat, e := range h.said {
		if e != nil && (e.State == fle.Looking) == looking {
			seats := backers[e.Leader]
			seats.Add(fle.Seat(seat))
			backers[e.Leader] = seats
		}
	}
	return backers
}

func (h *earshot) votes() (lines []Line) {
	if !slices.ContainsFunc(h.said, func(e *zklog.Entry) bool { return e != nil && e.Peer != h.me.id }) {
		return []Line{say("heard.nobody")}
	}
	for _, code := range []string{"heard.votes", "heard.reports"} {
		backers := h.backers(code == "heard.votes")
		for _, leader := range slices.Sorted(maps.Keys(backers)) {
			lines = append(lines, say(code, "leader", leader, "servers", idsOf(h.Ensemble, backers[leader].All())))
		}
	}
	return lines
}

var failures = map[zklog.Cause]string{
	zklog.Refused:     "silence.refused",
	zklog.Silent:      "silence.timedOut",
	zklog.UnknownHost: "silence.unknownHost",
	zklog.NoRoute:     "silence.noRoute",
}

func (h *earshot) silences() (lines []Line) {
	silent := map[string][]fle.ID{}
	for _, seat := range h.Voters() {
		code := "silence"
		switch failed := h.failed[seat]; {
		case seat == h.me.seat || failed == nil && h.said[seat] != nil:
			continue
		case failed == nil:
		case failed.Kind == zklog.HungUp:
			code = "silence.noCallBack"
		case failures[failed.Cause] != "":
			code = failures[failed.Cause]
		default:
			code = "silence.failed"
		}
		silent[code] = append(silent[code], h.ID(seat))
	}
	for _, code := range slices.Sorted(maps.Keys(silent)) {
		lines = append(lines, say(code, "servers", silent[code]))
	}
	return lines
}

func (h *earshot) lack() []Line {
	leader, reports := zklog.NoID, h.backers(false)
	for _, id := range slices.Sorted(maps.Keys(reports)) {
		if reports[id].Len() > reports[leader].Len() {
			leader = id
		}
	}
	own := h.said[h.me.seat]
	switch seat := h.Seat(leader); {
	case seat != fle.NoSeat && !reports[leader].Has(seat):
		return []Line{say("lacked.leader", "leader", leader).inferred()}
	case seat != fle.NoSeat:
		return []Line{h.shortfall("lacked.reports", leader, reports[leader]).inferred()}
	case !h.Votes(h.me.seat):
		return []Line{say("lacked.observer")}
	case own == nil:
		return nil
	}
	var agreeing fle.SeatSet
	for seat, e := range h.said {
		if e != nil && e.Vote == own.Vote {
			agreeing.Add(fle.Seat(seat))
		}
	}
	return []Line{h.shortfall("lacked.votes", own.Leader, agreeing).inferred()}
}

func (h *earshot) shortfall(code string, leader fle.ID, seats fle.SeatSet) Line {
	tally := h.Quorum().Count(seats)
	have, need := tally.Progress()
	switch {
	case h.hiddenGroups:
		code = "lacked.hiddenGroups"
	case tally.Reached():
		code = "lacked.moreVoters"
	case h.Grouped():
		code = "lacked.groups"
	}
	return say(code, "leader", leader, "servers", idsOf(h.Ensemble, seats.All()), "have", have, "need", need)
}
