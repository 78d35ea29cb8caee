package main

import (
	"fmt"
	"io"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/fle/story"
)

// runReport is what run prints. docs/command.md describes its JSON.
type runReport struct {
	OK           bool         `json:"ok"`
	Title        string       `json:"title"`
	Seed         uint64       `json:"seed"`
	Leader       *fle.ID      `json:"leader"`
	Leaders      []runLeader  `json:"leaders"`
	Expectations int          `json:"expectations"`
	Failures     []runFailure `json:"failures"`
	Violations   []runLine    `json:"violations"`
	Diagnosis    []string     `json:"diagnosis"`
	DowntimeMs   float64      `json:"downtimeMs"`
	Messages     uint64       `json:"messages"`
	Servers      []runServer  `json:"servers"`
	Story        []runLine    `json:"story"`
}

type runLeader struct {
	ID    fle.ID  `json:"id"`
	Epoch int64   `json:"epoch"`
	AtMs  float64 `json:"atMs"`
}

type runFailure struct {
	Line     int     `json:"line"`
	AtMs     float64 `json:"atMs"`
	Server   fle.ID  `json:"server"`
	Expected string  `json:"expected"`
	Found    string  `json:"found"`
}

type runServer struct {
	ID    fle.ID `json:"id"`
	State string `json:"state"`
	Epoch int64  `json:"epoch"`
	Zxid  string `json:"zxid"`
}

type runLine struct {
	AtMs float64 `json:"atMs"`
	Text string  `json:"text"`
}

func inMilliseconds(t time.Duration) float64 { return float64(t.Microseconds()) / 1000 }

func newRunReport(sc *scenario.Scenario, run *sim.Sim, teller *story.Teller) *runReport {
	outcome, id := run.Outcome(), sc.Ensemble.ID
	report := &runReport{
		OK: len(outcome.Failures) == 0, Title: sc.Title, Seed: sc.Seed, Expectations: outcome.Expectations,
		DowntimeMs: inMilliseconds(outcome.Downtime), Messages: outcome.Messages,
		Leaders: []runLeader{}, Failures: []runFailure{}, Violations: []runLine{}, Story: []runLine{},
		Diagnosis: append([]string{}, teller.Diagnosis()...),
	}
	if outcome.Leader != fle.NoSeat {
		report.Leader = new(id(outcome.Leader))
	}
	for _, leader := range outcome.Leaders {
		report.Leaders = append(report.Leaders, runLeader{id(leader.Server), leader.Epoch, inMilliseconds(leader.At)})
	}
	for _, f := range outcome.Failures {
		report.Failures = append(report.Failures,
			runFailure{f.Action.Line, inMilliseconds(f.Action.At), id(f.Server), sc.Wanted(f.Action.Want), story.Found(sc, f)})
	}
	for _, violation := range outcome.Violations {
		report.Violations = append(report.Violations, runLine{inMilliseconds(violation.At), story.Violation(sc, &violation)})
	}
	for seat, member := range sc.Ensemble.Members() {
		status := run.Peer(fle.Seat(seat)).Status()
		report.Servers = append(report.Servers,
			runServer{member.ID, sc.Wanted(sim.Role(status)), status.Epoch, fmt.Sprintf("%#x", int64(status.Zxid))})
	}
	for _, line := range teller.Lines {
		report.Story = append(report.Story, runLine{inMilliseconds(line.At), line.Text})
	}
	return report
}

func (r *runReport) print(out io.Writer) {
	if r.Title != "" {
		fmt.Fprintf(out, "%s\n\n", story.Printable(r.Title))
	}
	for _, line := range r.Story {
		fmt.Fprintf(out, "%9.3fs  %s\n", line.AtMs/1000, line.Text)
	}
	if r.Leader != nil {
		fmt.Fprintf(out, "\nServer %d is the leader at the end.\n", *r.Leader)
	} else {
		fmt.Fprintln(out, "\nThere is no leader at the end.")
	}
	for _, sentence := range r.Diagnosis {
		fmt.Fprintln(out, sentence)
	}
	r.printFailures(out)
	if r.Expectations > 0 {
		fmt.Fprintf(out, "%d of %d expectations hold.\n", r.Expectations-len(r.Failures), r.Expectations)
	}
}

func (r *runReport) printFailures(out io.Writer) {
	for _, f := range r.Failures {
		fmt.Fprintf(out, "Line %d, at %gs, server %d: expected %s, found %s.\n", f.Line, f.AtMs/1000, f.Server, f.Expected, f.Found)
	}
}
