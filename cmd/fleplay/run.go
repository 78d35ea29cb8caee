package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/fle/story"
)

func init() { commands = append(commands, newRunCommand) }

func newRunCommand() *cobra.Command {
	var seed uint64
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "run FILE",
		Short: "Play a scenario, tell its story and check its expectations",
		Long: "Play a .fle scenario (- for standard input), tell its story and check its expectations.\n" +
			"The exit code is 0 if they hold, 1 if they do not, and 2 for bad input.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			sc, err := loadScenario(cmd, args[0])
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("seed") {
				sc.Seed = seed
			}
			report, err := playScenario(sc)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if asJSON {
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				encoder.SetEscapeHTML(false)
				err = encoder.Encode(report)
			} else {
				err = report.print(cmd.OutOrStdout())
			}
			if err == nil && !report.OK {
				return errNotSo
			}
			return err
		},
	}
	cmd.Flags().Uint64Var(&seed, "seed", scenario.DefaultSeed, "seed for the network's jitter, in place of the scenario's")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	return cmd
}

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
	Diagnosis    string       `json:"diagnosis"`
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

func playScenario(sc *scenario.Scenario) (*runReport, error) {
	teller := story.New(sc)
	run := sim.New(sc, teller.Observe)
	if err := run.Finish(); err != nil {
		return nil, err
	}
	outcome, id := run.Outcome(), sc.Ensemble.ID
	report := &runReport{
		OK: len(outcome.Failures) == 0, Title: sc.Title, Seed: sc.Seed, Expectations: outcome.Expectations,
		DowntimeMs: inMilliseconds(outcome.Downtime), Messages: outcome.Messages,
		Leaders: []runLeader{}, Failures: []runFailure{}, Violations: []runLine{}, Story: []runLine{},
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
	return report, nil
}

func (r *runReport) print(to io.Writer) error {
	out := bufio.NewWriter(to)
	if r.Title != "" {
		fmt.Fprintf(out, "%s\n\n", story.Printable(r.Title))
	}
	for _, line := range r.Story {
		fmt.Fprintf(out, "%9.3fs  %s\n", line.AtMs/1000, line.Text)
	}
	if r.Leader != nil {
		fmt.Fprintf(out, "\nServer %d is the leader at the end.\n", *r.Leader)
	} else {
		fmt.Fprintf(out, "\nThere is no leader at the end. %s\n", r.Diagnosis)
	}
	for _, f := range r.Failures {
		fmt.Fprintf(out, "Line %d, at %gs, server %d: expected %s, found %s.\n", f.Line, f.AtMs/1000, f.Server, f.Expected, f.Found)
	}
	if r.Expectations > 0 {
		fmt.Fprintf(out, "%d of %d expectations hold.\n", r.Expectations-len(r.Failures), r.Expectations)
	}
	return out.Flush()
}
