package explore

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fleplay/fleplay/fle"
)

// Tally adds runs up, in any order, with the same result. Its zero value is empty.
type Tally struct {
	runs, violations, failures           int64
	winners                              map[fle.ID]Share
	findings                             [len(findingNames)]Share
	downtime, recovery, rounds, messages histogram
}

// Report is what a tally comes to. docs/explore.md describes its JSON.
type Report struct {
	Runs int64 `json:"runs"`
	// Violations counts the runs that broke a safety rule, and Failures those with any [Failure].
	Violations int64 `json:"violations"`
	Failures   int64 `json:"failures"`
	// Leaders counts the runs that each server leads at the end.
	Leaders map[fle.ID]int64 `json:"leaders"`
	// Winners has the same with examples, and with [NoLeader], the most frequent first.
	Winners []Winner `json:"winners"`
	// Findings has the gravest first.
	Findings []Found      `json:"findings"`
	Downtime Distribution `json:"downtimeMs"`
	Recovery Distribution `json:"recoveryMs"`
	Rounds   Distribution `json:"rounds"`
	Messages Distribution `json:"messages"`
}

// Winner is the runs that one server leads at the end.
type Winner struct {
	ID fle.ID `json:"id"`
	Share
}

// Found is the runs with one finding.
type Found struct {
	Finding Finding `json:"finding"`
	Failure bool    `json:"failure"`
	Share
}

// Add counts one run.
func (t *Tally) Add(run Run) {
	if t.winners == nil {
		t.winners = map[fle.ID]Share{}
	}
	one := Share{1, run.Number}
	t.runs++
	t.winners[run.Leader] = t.winners[run.Leader].plus(one)
	for bit := range t.findings {
		if run.Findings>>bit&1 == 1 {
			t.findings[bit] = t.findings[bit].plus(one)
		}
	}
	if run.Findings&Violation != 0 {
		t.violations++
	}
	if run.Findings&Failure != 0 {
		t.failures++
	}
	t.downtime.add(run.Downtime.Microseconds(), run.Number)
	t.recovery.add(run.Recovery.Microseconds(), run.Number)
	t.rounds.add(run.Rounds, run.Number)
	t.messages.add(run.Messages, run.Number)
}

// Report sums up the runs so far.
func (t *Tally) Report() *Report {
	const microseconds = 1000
	report := &Report{
		Runs: t.runs, Violations: t.violations, Failures: t.failures,
		Leaders: map[fle.ID]int64{}, Winners: []Winner{}, Findings: []Found{},
		Downtime: t.downtime.distribution(microseconds), Recovery: t.recovery.distribution(microseconds),
		Rounds: t.rounds.distribution(1), Messages: t.messages.distribution(1),
	}
	for _, id := range slices.Sorted(maps.Keys(t.winners)) {
		if report.Winners = append(report.Winners, Winner{id, t.winners[id]}); id != NoLeader {
			report.Leaders[id] = t.winners[id].Runs
		}
	}
	slices.SortStableFunc(report.Winners, func(a, b Winner) int { return cmp.Compare(b.Runs, a.Runs) })
	for bit, share := range t.findings {
		if share.Runs > 0 {
			report.Findings = append(report.Findings, Found{1 << bit, Failure>>bit&1 == 1, share})
		}
	}
	return report
}
