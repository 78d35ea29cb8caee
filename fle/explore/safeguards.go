package explore

import (
	"cmp"
	"context"
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// Safeguard is a check that comes after the election, and stops a bad result from doing harm.
type Safeguard string

// The safeguards.
const (
	// FollowerAhead: a leader that is not yet confirmed turns away a follower with newer data.
	FollowerAhead Safeguard = "follower-ahead"
	// NoQuorumJoined: a leader gives up when no quorum joins it within initLimit.
	NoQuorumJoined Safeguard = "no-quorum-joined"
	// NotLeading: a follower gives up on a chosen leader that does not answer as one.
	NotLeading Safeguard = "not-leading"
	// EpochRefused: a server refuses a leader whose epoch is below one that it has accepted.
	EpochRefused Safeguard = "epoch-refused"
)

var safeguards = []Safeguard{FollowerAhead, NoQuorumJoined, NotLeading, EpochRefused}

// Catch says in how many of the Sampled runs a safeguard acted, with the rule Broken and with the Real one.
type Catch struct {
	Safeguard Safeguard `json:"safeguard"`
	Sampled   int       `json:"sampled"`
	Broken    int       `json:"broken"`
	Real      int       `json:"real"`
}

// The sample is small, because telling which safeguard acted takes a narrated run.
const (
	sampleRuns     = 300
	sampleMessages = 1_500_000
)

// Safeguards lists those that clearly act more often under the plan's broken rule, the busiest first.
func (p Plan) Safeguards(ctx context.Context) []Catch {
	catches := []Catch{}
	if p.Break == "" {
		return catches
	}
	runner, broken, control := NewRunner(p), map[Safeguard]int{}, map[Safeguard]int{}
	var sampled int
	for spent := int64(0); sampled < min(p.Runs, sampleRuns) && spent < sampleMessages && ctx.Err() == nil; {
		sampled++
		if run := runner.Run(int64(sampled)); run.Findings&Panicked == 0 {
			spent += run.Messages
			countSafeguards(runner.trial.Scenario, broken)
			countSafeguards(runner.control.Scenario, control)
		}
	}
	for _, safeguard := range safeguards {
		if usual := control[safeguard]; broken[safeguard] > usual+usual/4+5 {
			catches = append(catches, Catch{safeguard, sampled, broken[safeguard], usual})
		}
	}
	slices.SortStableFunc(catches, func(a, b Catch) int { return cmp.Compare(b.Broken-b.Real, a.Broken-a.Real) })
	return catches
}

// countSafeguards adds one for each safeguard that acts in sc.
func countSafeguards(sc *scenario.Scenario, counts map[Safeguard]int) {
	acted, states := map[Safeguard]bool{}, make([]fle.State, sc.Ensemble.Size())
	// A run that is cut short by its budget still counts for what it has shown.
	_ = sim.New(sc, func(e *fle.Event) {
		switch looks := e.Kind == fle.KindLooking; {
		case e.Kind == fle.KindSettled:
			states[e.Server] = e.State
		case e.Reason == fle.ReasonFollowerAhead:
			acted[FollowerAhead] = true
		case looks && e.Reason == fle.ReasonInitLimit && states[e.Server] == fle.Leading:
			acted[NoQuorumJoined] = true
		case looks && e.Reason == fle.ReasonLeaderUnreachable:
			acted[NotLeading] = true
		case looks && e.Reason == fle.ReasonLeaderEpochOld:
			acted[EpochRefused] = true
		}
	}).Finish()
	for safeguard := range acted {
		counts[safeguard]++
	}
}
