package main

import (
	"bufio"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/logtext"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/fle/story"
)

func init() { commands = append(commands, newRunCommand) }

func newRunCommand() *cobra.Command {
	var seed uint64
	var asJSON, asLog bool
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
			out := bufio.NewWriter(cmd.OutOrStdout())
			teller := story.New(sc)
			observe := teller.Observe
			if asLog {
				log := logtext.NewWriter(sc)
				// A bufio.Writer keeps its first error for Flush.
				observe = func(e *fle.Event) { _, _ = out.Write(log.Append(out.AvailableBuffer(), e)) }
			}
			run := sim.New(sc, observe)
			if err := run.Finish(); err != nil {
				return errors.Join(fmt.Errorf("%s: %w", args[0], err), out.Flush())
			}
			report := newRunReport(sc, run, teller)
			switch {
			case asLog:
				report.printFailures(cmd.ErrOrStderr())
			case asJSON:
				err = printJSON(out, report)
			default:
				report.print(out)
			}
			if err = errors.Join(err, out.Flush()); err == nil && !report.OK {
				return errNotSo
			}
			return err
		},
	}
	cmd.Flags().Uint64Var(&seed, "seed", scenario.DefaultSeed, "seed for the network's jitter, in place of the scenario's")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	cmd.Flags().BoolVar(&asLog, "log", false, "print the servers' logs, in ZooKeeper's wording")
	cmd.MarkFlagsMutuallyExclusive("json", "log")
	return cmd
}
