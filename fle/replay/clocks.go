package replay

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// No message arrives before its cause. So an arrival at b, logged d after its cause at a, shows that b's clock is at
// most d ahead of a's. With messages both ways the offset is pinned down, and shortest paths carry that to every pair.

// leads holds, for each two seats, the most that the second's clock can be ahead of the first's.
type leads [][]time.Duration

// unbounded is far enough from the end of a Duration for sums.
const unbounded = never / 4

// clocks is how the logs were aligned.
type clocks struct {
	reference *server
	// offsets are by seat.
	offsets []offset
	// slack is by how much effects still come before their causes, because no fixed offsets fit.
	slack time.Duration
}

// offset is how far a clock is ahead of the reference: taken to be chosen, and known to be from least to most.
type offset struct{ chosen, least, most time.Duration }

// alignClocks moves each log onto the clock of the server that agrees with the most others.
func alignClocks(c *cast) clocks {
	seen := make(leads, c.Size())
	for a := range seen {
		seen[a] = slices.Repeat([]time.Duration{unbounded}, c.Size())
	}
	for _, s := range c.logged {
		seen.addArrivals(c, s)
		seen.addSyncs(c, s)
	}
	result := clocks{offsets: make([]offset, c.Size())}
	bounds, fits := seen.closed(resolution(c))
	for result.slack = 0; !fits; _, fits = seen.closed(result.slack) {
		result.slack = max(2*result.slack, time.Millisecond)
	}
	if result.slack > 0 {
		// Bounds that only just fit would move clocks on the strength of the contradiction itself.
		bounds, _ = seen.closed(2 * result.slack)
	}
	result.reference = bounds.mostAgreeable(c.logged)
	placed := []*server{result.reference}
	for _, s := range c.logged {
		if s == result.reference {
			continue
		}
		o := offset{least: -unbounded, most: unbounded}
		for _, other := range placed {
			o.least = max(o.least, result.offsets[other.seat].chosen-bounds[s.seat][other.seat])
			o.most = min(o.most, result.offsets[other.seat].chosen+bounds[other.seat][s.seat])
		}
		o.choose()
		result.offsets[s.seat], placed = o, append(placed, s)
		s.shift(-o.chosen)
	}
	return result
}

// resolution is the unit in which the coarsest log counts time.
func resolution(c *cast) time.Duration {
	for _, s := range c.logged {
		if !slices.ContainsFunc(s.entries, func(e zklog.Entry) bool { return e.At%time.Second != 0 }) {
			return time.Second
		}
	}
	return time.Millisecond
}

// choose leaves a clock alone if it can, and otherwise prefers a difference of time zones.
func (o *offset) choose() {
	const zoneStep = 15 * time.Minute
	nearest := max(o.least, min(o.most, 0))
	switch zone := nearest.Round(zoneStep); {
	case o.least <= zone && zone <= o.most:
		o.chosen = zone
	case o.tight():
		o.chosen = ((o.least + o.most) / 2).Round(time.Millisecond)
	default:
		o.chosen = nearest
	}
}

func (o *offset) tight() bool { return o.most-o.least <= 5*time.Second }

func (l leads) add(a, b *server, cause, effect *zklog.Entry) {
	l[a.seat][b.seat] = min(l[a.seat][b.seat], effect.At-cause.At)
}

// addArrivals bounds the receiver's clock by each thing it heard. A restarted server can say the same thing again,
// and its log may hold only some of those times, so the last time it was heard is set against its first cause.
func (l leads) addArrivals(c *cast, to *server) {
	type message struct {
		from fle.Seat
		said
	}
	lastHeard, repeating := map[message]*zklog.Entry{}, map[fle.ID]said{}
	for i := range to.entries {
		switch e := &to.entries[i]; {
		case e.Kind == zklog.Started:
			clear(repeating)
		case e.Kind == zklog.Broken:
			delete(repeating, e.Peer)
		case e.Kind == zklog.Notified && e.Peer != to.id && c.Seat(e.Peer) != fle.NoSeat:
			if last, ok := repeating[e.Peer]; !ok || last != saying(e.State, e.Vote) {
				repeating[e.Peer] = saying(e.State, e.Vote)
				lastHeard[message{c.Seat(e.Peer), repeating[e.Peer]}] = e
			}
		}
	}
	for m, arrival := range lastHeard {
		from := c.servers[m.from]
		// A LOOKING server tells an observer its last settled vote, not its proposal.
		if holds := from.holds[m.said]; len(holds) > 0 && holds[0].caused && (c.Votes(to.seat) || m.state != fle.Looking) {
			l.add(from, to, &from.entries[holds[0].cause(to.id)], arrival)
		}
	}
}

// addSyncs bounds a learner's clock both ways: it settles, its leader begins to sync it, and it logs that.
// Only a sync that can be told from every other is used.
func (l leads) addSyncs(c *cast, learner *server) {
	stints := map[said][]*stint{}
	for _, st := range learner.stints {
		if key := saying(fle.Leading, st.vote); st.sync != none && st.looked && st.state != fle.Leading {
			stints[key] = append(stints[key], st)
		}
	}
	for key, joined := range stints {
		if c.Seat(key.Leader) == fle.NoSeat || len(joined) != 1 {
			continue
		}
		leader := c.servers[c.Seat(key.Leader)]
		if sync := leader.onlySync(key, learner.id); sync != nil {
			l.add(learner, leader, &learner.entries[joined[0].settle], sync)
			l.add(leader, learner, sync, &learner.entries[joined[0].sync])
		}
	}
}

func (s *server) onlySync(leading said, learner fle.ID) (sync *zklog.Entry) {
	holds := s.holds[leading]
	if len(holds) != 1 || !holds[0].caused {
		return nil
	}
	for i := holds[0].from; i < len(s.entries) && i != holds[0].until; i++ {
		if e := &s.entries[i]; e.Kind == zklog.LearnerSyncing && e.Peer == learner {
			if sync != nil {
				return nil
			}
			sync = e
		}
	}
	return sync
}

// closed returns the tightest bounds that follow from l with this much slack in each, and whether any clocks fit them.
func (l leads) closed(slack time.Duration) (leads, bool) {
	bounds := make(leads, len(l))
	for a := range l {
		for _, lead := range l[a] {
			bounds[a] = append(bounds[a], min(lead+slack, unbounded))
		}
		bounds[a][a] = 0
	}
	for via := range bounds {
		for a := range bounds {
			for b := range bounds {
				if max(bounds[a][via], bounds[via][b]) < unbounded {
					bounds[a][b] = min(bounds[a][b], bounds[a][via]+bounds[via][b])
				}
			}
			if bounds[a][a] < 0 {
				return nil, false
			}
		}
	}
	return bounds, true
}

func (l leads) mostAgreeable(servers []*server) *server {
	best, most := servers[0], 0
	for _, a := range servers {
		agreeing := 0
		for _, b := range servers {
			if min(l[a.seat][b.seat], l[b.seat][a.seat]) >= 0 {
				agreeing++
			}
		}
		if agreeing > most {
			best, most = a, agreeing
		}
	}
	return best
}
