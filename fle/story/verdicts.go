package story

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// Violation words a KindViolation event, with what in the scenario made it possible.
func Violation(sc *scenario.Scenario, e *fle.Event) string {
	id := sc.Ensemble.ID(e.Server)
	var text string
	switch e.Reason {
	case fle.ReasonTwoLeaders:
		text = fmt.Sprintf("servers %d and %d both established epoch %d", sc.Ensemble.ID(e.Peer), id, e.Epoch)
	case fle.ReasonWriteLost:
		text = fmt.Sprintf("server %d leads epoch %d without the committed write %v", id, e.Epoch, e.Zxid)
	default:
		text = fmt.Sprintf("server %d went back from epoch %d to %d", id, e.Have, e.Epoch)
	}
	madeUp := sc.Running == fle.NoSeat && slices.ContainsFunc(sc.Disks, func(d scenario.Disk) bool { return d != scenario.Disk{} }) ||
		slices.ContainsFunc(sc.Actions, func(a scenario.Action) bool { return a.Verb == scenario.EditDisk && a.At <= e.At })
	switch {
	case sc.Broken != "":
		text += ". This run breaks a rule on purpose: " + string(sc.Broken)
	case madeUp:
		text += ". A made-up disk can do this to real ZooKeeper too"
	}
	return "Safety is broken: " + text + "."
}

// Found says how a server stood, in the terms of the expectation that it failed.
func Found(sc *scenario.Scenario, failure sim.Failure) string {
	found := sim.Role(failure.Found)
	if fact := failure.Action.Want.Fact; fact == scenario.HasEpoch || fact == scenario.HasZxid {
		found = scenario.Want{Fact: fact, Epoch: failure.Found.Epoch, Zxid: failure.Found.Zxid}
	} else if fact == scenario.IsServing && failure.Found.Leader != fle.NoSeat {
		return sc.Wanted(found) + ", but not serving yet"
	}
	return sc.Wanted(found)
}

// Printable keeps a writer's text from steering the terminal that shows it.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
