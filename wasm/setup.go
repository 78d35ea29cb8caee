//go:build js && wasm

package main

import (
	"slices"
	"strconv"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/wasm/bridge"
)

// setup describes a scenario to the page.
func setup(sc *scenario.Scenario) map[string]any {
	tally := sim.Rules(sc).Quorum.Count(fle.SeatSet{})
	_, quorum := tally.Progress()
	groups := 0
	members := bridge.List(sc.Ensemble.Members(), func(m fle.Member) any {
		groups = max(groups, m.Group)
		return map[string]any{
			"id": int64(m.ID), "name": sc.Names[sc.Ensemble.Seat(m.ID)], "observer": m.Observer, "group": m.Group, "weight": m.Weight,
		}
	})
	return map[string]any{
		"title": sc.Title, "members": members, "quorum": quorum, "groups": groups,
		"tickTime": sc.Settings.TickTime.Microseconds(), "initLimit": sc.Settings.InitLimit, "syncLimit": sc.Settings.SyncLimit,
		"latency": sc.Latency.Microseconds(), "jitter": sc.Jitter.Microseconds(),
		"seed": strconv.FormatUint(sc.Seed, 10), "broken": string(sc.Broken), "maxEvents": sim.MaxEvents,
		"actions": bridge.List(sc.Actions, func(a scenario.Action) any { return scriptedAction(sc, &a) }),
	}
}

func scriptedAction(sc *scenario.Scenario, a *scenario.Action) map[string]any {
	servers := slices.Concat(a.Servers, slices.Concat(a.Sides...))
	if a.Link != nil {
		servers = []fle.Seat{a.Link.From, a.Link.To}
	}
	return map[string]any{
		"at": a.At.Microseconds(), "verb": string(a.Verb), "line": a.Line, "source": sc.Source(a), "text": a.Text,
		"servers": bridge.List(servers, func(seat fle.Seat) any { return int(seat) }),
		"choices": bridge.List(a.Choices, func(c scenario.Choice) any { return map[string]any{"text": c.Text, "right": c.Right} }),
	}
}
