package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fleplay/fleplay/fle/explore"
	"github.com/fleplay/fleplay/fle/scenario"
)

func init() { commands = append(commands, newExploreCommand) }

type exploreFlags struct {
	plan         explore.Plan
	rule         string
	sweep        string
	out          string
	workers      int
	show, shrink int64
	asJSON       bool
}

func newExploreCommand() *cobra.Command {
	var f exploreFlags
	cmd := &cobra.Command{
		Use:   "explore [FILE]",
		Short: "Play a scenario over many seeds, and show what usually happens and the worst that does",
		Long: "Play a .fle scenario (- for standard input) over many seeds, on all cores.\n" +
			"With --chaos or --break and no FILE, each run makes up an ensemble of its own.\n" +
			"The exit code is 0 if no run fails, 1 if one does, and 2 for bad input.",
		Example: "  fleplay explore crash.fle --runs 10000\n  fleplay explore crash.fle --sweep latency=1ms,50ms,200ms\n" +
			"  fleplay explore crash.fle --chaos --out worst.fle\n  fleplay explore --break half-quorum",
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.IntVar(&f.plan.Runs, "runs", 1000, "how many runs, for each value of a sweep")
	flags.Uint64Var(&f.plan.Seed, "seed", scenario.DefaultSeed, "seed of the first run, in place of the scenario's")
	flags.DurationVar(&f.plan.Spread, "spread", 0, "delay each server's start by a random time of up to this")
	flags.BoolVar(&f.plan.Chaos, "chaos", false, "add random faults, heal them, and require the ensemble to settle")
	flags.StringVar(&f.rule, "break", "", fmt.Sprint("switch off one `RULE` of ZooKeeper, and search for harm: ", scenario.BrokenRules()))
	flags.StringVar(&f.sweep, "sweep", "", "vary one `SETTING[=V,V,...]`: size, latency, spread, tickTime or syncLimit")
	flags.StringVarP(&f.out, "out", "o", "", "save the failing or slowest run as a new .fle `FILE`")
	flags.Int64Var(&f.show, "show", 0, "only print run `N` as a scenario")
	flags.Int64Var(&f.shrink, "shrink", 0, "only print run `N`, shrunk")
	flags.IntVar(&f.workers, "workers", 0, "how many cores to use (default all)")
	flags.BoolVar(&f.asJSON, "json", false, "print the result as JSON")
	cmd.MarkFlagsMutuallyExclusive("show", "shrink", "json")
	cmd.MarkFlagsMutuallyExclusive("show", "shrink", "out")
	return cmd
}

func (f *exploreFlags) run(cmd *cobra.Command, args []string) error {
	setting, points, err := f.points(cmd, args)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("show") || cmd.Flags().Changed("shrink") {
		return f.printOne(cmd, points)
	}
	if f.workers < 1 || f.workers > runtime.GOMAXPROCS(0) {
		f.workers = runtime.GOMAXPROCS(0)
	}
	bar := newExploreProgress(cmd.ErrOrStderr(), f.plan.Runs*len(points))
	// A progress bar that cannot be drawn is no reason to stop.
	survey, stopped := explore.Conduct(cmd.Context(), setting, points, f.workers, func(runs int) { _ = bar.Add(runs) })
	_ = bar.Finish()
	out := bufio.NewWriter(cmd.OutOrStdout())
	if f.asJSON {
		err = printJSON(out, survey)
	} else {
		printSurvey(out, f.plan, survey)
	}
	if errors.Is(stopped, context.Canceled) {
		stopped = fmt.Errorf("interrupted after %d runs", survey.Runs)
	}
	if err = errors.Join(err, out.Flush(), f.save(survey), stopped); err == nil && survey.Failures > 0 {
		return errNotSo
	}
	return err
}

// points reads the scenario, and returns the plan at each value of the sweep, or alone.
func (f *exploreFlags) points(cmd *cobra.Command, args []string) (string, []explore.Point, error) {
	f.plan.Break = scenario.BrokenRule(f.rule)
	if _, err := os.Lstat(f.out); err == nil {
		return "", nil, fmt.Errorf("%s is there already; give --out a new name", f.out)
	}
	if len(args) > 0 {
		var err error
		if f.plan.Scenario, err = loadScenario(cmd, args[0]); err != nil {
			return "", nil, err
		}
		if !cmd.Flags().Changed("seed") {
			f.plan.Seed = f.plan.Scenario.Seed
		}
	} else if !f.plan.Chaos && f.rule == "" {
		return "", nil, errors.New("name a .fle file, or use --chaos or --break to explore made-up ensembles")
	}
	return f.plan.Sweep(f.sweep)
}

func (f *exploreFlags) printOne(cmd *cobra.Command, points []explore.Point) error {
	plan, number := points[0].Plan, max(f.show, f.shrink)
	switch {
	case len(points) > 1:
		return errors.New("give the sweep one value, such as --sweep size=5, to say which run you mean")
	case number < 1:
		return errors.New("runs are numbered from 1")
	}
	runner := explore.NewRunner(plan)
	sc := runner.Scenario(number)
	if f.shrink > 0 {
		sc = plan.Shrink(cmd.Context(), number, runner.Run(number).Findings.Gravest())
	}
	_, err := io.WriteString(cmd.OutOrStdout(), sc.String())
	return err
}

func (f *exploreFlags) save(survey *explore.Survey) error {
	if f.out == "" || survey.Worst == nil {
		return nil
	}
	return os.WriteFile(f.out, []byte("# "+describeWorst(survey)+"\n"+survey.Worst.Scenario), 0o644) //nolint:gosec // A scenario is for sharing.
}

func newExploreProgress(to io.Writer, runs int) *progressbar.ProgressBar {
	file, isFile := to.(*os.File)
	return progressbar.NewOptions(runs,
		progressbar.OptionSetWriter(to), progressbar.OptionSetVisibility(isFile && term.IsTerminal(int(file.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
}
