package replay

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/stream"
)

// moment is what the events up to some time say about each seat.
type moment struct {
	up, hasDisk fle.SeatSet
	disks       []scenario.Disk
	follows     []fle.Seat
	// cut holds, for each seat, the higher ones that it has lost touch with.
	cut    []fle.SeatSet
	leader fle.Seat
}

// Find gives the time in the replay for one written as in the story, with or without its date.
func (r *Replay) Find(text string) (time.Duration, error) {
	at, err := time.Parse(time.DateTime, strings.Replace(text, "T", " ", 1))
	if err != nil {
		if at, err = time.Parse(time.DateTime, r.Origin.Format(time.DateOnly+" ")+text); at.Before(r.Origin) {
			at = at.AddDate(0, 0, 1)
		}
	}
	if since := at.Sub(r.Origin); err == nil && since >= 0 && since <= r.End {
		return since, nil
	}
	const layout = time.DateTime + ".000"
	return 0, fmt.Errorf("%q is not a time in the logs, which run from %q to %q",
		text, r.Origin.Format(layout), r.Origin.Add(r.End).Format(layout))
}

// WhatIf returns a scenario that begins where the replay stands at a time, and what it had to assume.
// Of the replay, it needs only Scenario, Events and Assumed.
func (r *Replay) WhatIf(at time.Duration) (*scenario.Scenario, []Line) {
	m, ensemble := r.momentAt(at), r.Scenario.Ensemble
	sc := scenario.New(ensemble)
	sc.Settings, sc.Names, sc.Disks = r.Scenario.Settings, slices.Clone(r.Scenario.Names), m.disks
	assumed := slices.Concat(r.Assumed, []Line{say("assumed.disks")}, m.fillDisks(ensemble))

	up := m.seats(m.up.Has)
	starting := up
	if m.leader != fle.NoSeat && m.disks[m.leader].Epoch > 0 && m.hasDisk.Has(m.leader) {
		assumed = append(assumed, m.runUnderLeader(sc)...)
		starting = m.seats(func(seat fle.Seat) bool { return m.up.Has(seat) && !m.withLeader(seat) })
	} else {
		assumed = append(assumed, say("assumed.restart"))
	}
	if down := m.seats(func(seat fle.Seat) bool { return !m.up.Has(seat) }); len(down) > 0 {
		assumed = append(assumed, say("assumed.down", "servers", idsOf(ensemble, slices.Values(down))))
	}
	for _, a := range up {
		for b := range m.cut[a].All() {
			if m.up.Has(b) {
				sc.Actions = append(sc.Actions, scenario.Action{Verb: scenario.Cut, Link: &scenario.Link{From: a, To: b}})
				assumed = append(assumed, say("assumed.cut", "a", ensemble.ID(a), "b", ensemble.ID(b)))
			}
		}
	}
	act(sc, scenario.Start, starting)
	return sc, append(assumed, say("assumed.network", "duration", sc.Latency))
}

func (m *moment) seats(wanted func(fle.Seat) bool) (seats []fle.Seat) {
	for seat := range fle.Seat(len(m.disks)) {
		if wanted(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (m *moment) withLeader(seat fle.Seat) bool {
	return seat == m.leader || m.up.Has(seat) && m.follows[seat] == m.leader
}

func act(sc *scenario.Scenario, verb scenario.Verb, servers []fle.Seat) {
	if len(servers) > 0 {
		sc.Actions = append(sc.Actions, scenario.Action{Verb: verb, Servers: servers})
	}
}

func (r *Replay) momentAt(at time.Duration) *moment {
	size := r.Scenario.Ensemble.Size()
	m := &moment{
		disks: make([]scenario.Disk, size), cut: make([]fle.SeatSet, size),
		follows: slices.Repeat([]fle.Seat{fle.NoSeat}, size), leader: fle.NoSeat,
	}
	var e fle.Event
	for batch, err := stream.Next(r.Events, &e); err == nil && e.At <= at; batch, err = stream.Next(batch, &e) {
		m.fold(&e)
	}
	return m
}

func (m *moment) fold(e *fle.Event) {
	switch e.Kind {
	case fle.KindStarted:
		m.up.Add(e.Server)
	case fle.KindCrashed:
		m.up.Remove(e.Server)
		m.follows[e.Server] = fle.NoSeat
	case fle.KindDisk:
		m.hasDisk.Add(e.Server)
		zxid := max(e.Zxid, 0)
		m.disks[e.Server] = scenario.Disk{Epoch: max(e.Epoch, zxid.Epoch()), Zxid: zxid}
	case fle.KindService:
		m.leader = e.Server
	case fle.KindEstablished:
		m.follows[e.Server] = e.Peer
		m.setCut(e.Server, e.Peer, false)
	case fle.KindLooking:
		if e.Reason == fle.ReasonSyncLimit {
			m.setCut(e.Server, m.follows[e.Server], true)
		}
		m.follows[e.Server] = fle.NoSeat
	case fle.KindDialFailed:
		m.setCut(e.Server, e.Peer, e.Reason == fle.ReasonTimedOut)
	case fle.KindArrived:
		m.setCut(e.Server, e.Peer, false)
	default:
	}
}

func (m *moment) setCut(a, b fle.Seat, cut bool) {
	switch low, high := min(a, b), max(a, b); {
	case low == fle.NoSeat || a == b:
	case cut:
		m.cut[low].Add(high)
	default:
		m.cut[low].Remove(high)
	}
}

// fillDisks gives the voters whose data is unknown the least that is known, so that none wins by a guess.
func (m *moment) fillDisks(ensemble *fle.Ensemble) []Line {
	var least *scenario.Disk
	for seat := range m.hasDisk.All() {
		disk := m.disks[seat]
		if least == nil || outranks(fle.Vote{PeerEpoch: least.Epoch, Zxid: least.Zxid}, &fle.Vote{PeerEpoch: disk.Epoch, Zxid: disk.Zxid}) {
			least = &disk
		}
	}
	if least == nil {
		least = &scenario.Disk{}
	}
	var unknown []fle.ID
	for _, seat := range ensemble.Voters() {
		if !m.hasDisk.Has(seat) {
			m.disks[seat], unknown = *least, append(unknown, ensemble.ID(seat))
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	return []Line{say("assumed.noDisk", "servers", unknown, "epoch", least.Epoch, "zxid", least.Zxid)}
}

// runUnderLeader has sc begin as an established ensemble. That takes in every member, so the servers that were not
// with the leader are stopped at once, and given their own disks.
func (m *moment) runUnderLeader(sc *scenario.Scenario) []Line {
	leader := m.disks[m.leader]
	for _, seat := range m.seats(m.withLeader) {
		// A leader has every write of its learners'.
		leader.Zxid = max(leader.Zxid, m.disks[seat].Zxid)
	}
	leader.Epoch = max(leader.Epoch, leader.Zxid.Epoch())
	inStep := slices.Repeat([]scenario.Disk{leader}, len(m.disks))
	sc.Running, sc.Disks = m.leader, slices.Clone(inStep)
	for _, seat := range m.seats(m.withLeader) {
		if seat != m.leader {
			sc.Disks[seat].Zxid = m.disks[seat].Zxid
		}
	}
	assumed := []Line{say("assumed.running", "leader", sc.Ensemble.ID(m.leader))}
	if _, err := scenario.Parse(sc.String()); err != nil {
		sc.Disks, assumed = inStep, append(assumed, say("assumed.inStep", "zxid", leader.Zxid))
	}
	apart := m.seats(func(seat fle.Seat) bool { return !m.withLeader(seat) })
	act(sc, scenario.Crash, apart)
	for _, seat := range apart {
		sc.Actions = append(sc.Actions, scenario.Action{Verb: scenario.EditDisk, Servers: []fle.Seat{seat}, Disk: m.disks[seat]})
	}
	return assumed
}
