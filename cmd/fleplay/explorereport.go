package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/fleplay/fleplay/fle/explore"
)

var findingWords = map[explore.Finding]string{
	explore.Panicked:          "fleplay itself failed, which is a bug",
	explore.WriteLost:         "a committed write was lost",
	explore.TwoLeaders:        "two leaders established one epoch",
	explore.Unsettled:         "the healed ensemble did not settle in time",
	explore.EpochWentBack:     "a server's epoch went back",
	explore.ExpectationFailed: "an expectation failed",
	explore.Exhausted:         "the run used up its budget of events",
	explore.Slower:            "at least 1s longer without a leader than with the rule",
	explore.Faster:            "at least 1s shorter without a leader than with the rule",
	explore.Stranded:          "a server is stranded in a higher epoch, as in ZooKeeper",
	explore.Exited:            "a server ended itself over its disk, as in ZooKeeper",
	explore.Diverged:          "a server keeps a write that its leader dropped, as in ZooKeeper",
}

var safeguardWords = map[explore.Safeguard]string{
	explore.FollowerAhead:  "a new leader turned away a follower with newer data",
	explore.NoQuorumJoined: "a leader gave up when no quorum joined within initLimit",
	explore.NotLeading:     "a follower gave up on a server that did not answer as leader",
	explore.EpochRefused:   "a server refused a leader with a lower epoch",
}

func printSurvey(out io.Writer, plan explore.Plan, survey *explore.Survey) {
	if plan.Break != "" {
		fmt.Fprintf(out, "This is not ZooKeeper: the rule is broken (%s).\n", plan.Break)
	}
	fmt.Fprintf(out, "%d runs from seed %d, %d with a safety violation.\n", survey.Runs, plan.Seed, survey.Violations)
	if survey.Runs == 0 {
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if survey.Setting != "" {
		printSweep(table, survey)
	} else {
		printOutcomes(table, plan, survey.Report)
	}
	printFindings(table, survey)
	// Errors stay with out, whose Flush reports them.
	_ = table.Flush()
	if plan.Break != "" {
		printVerdict(out, survey)
	}
	if survey.Worst != nil && (plan.HasChaos() || survey.Failures > 0) {
		fmt.Fprintf(out, "\n# %s\n%s", describeWorst(survey), survey.Worst.Scenario)
	}
}

func printOutcomes(table io.Writer, plan explore.Plan, report *explore.Report) {
	if plan.Scenario != nil {
		fmt.Fprintln(table, "\nLeader at the end\tRuns\tShare\tFirst run")
		for _, winner := range report.Winners {
			fmt.Fprintf(table, "%s\t%d\t%s\t%d\n", winnerName(winner), winner.Runs, shareOf(winner.Runs, report.Runs), winner.Example)
		}
	}
	fmt.Fprintln(table, "\nPer run\tMin\tMedian\t90%\t99%\tMax\tIn run\tShape")
	row := func(name string, d explore.Distribution, write func(float64) string) {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%d\t%s\n",
			name, write(d.Min), write(d.Median), write(d.P90), write(d.P99), write(d.Max), d.MaxRun, sparkline(d.Bars))
	}
	row("Without a leader", report.Downtime, shortTime)
	if plan.HasChaos() {
		row("Settling once healed", report.Recovery, shortTime)
	}
	row("Rounds", report.Rounds, wholeNumber)
	row("Messages", report.Messages, wholeNumber)
}

func printSweep(table io.Writer, survey *explore.Survey) {
	var longest float64
	for _, point := range survey.Points {
		longest = max(longest, point.Downtime.Median)
	}
	fmt.Fprintf(table, "\n%s\tUsual leader\tFailures\tRounds\tMessages\tWithout a leader: 99%%\tMedian\n", survey.Setting)
	for _, point := range survey.Points {
		if point.Runs > 0 {
			const width = 20
			winner, time := point.Winners[0], point.Downtime
			fmt.Fprintf(table, "%s\t%s (%s)\t%d\t%s\t%s\t%s\t%s\t%s\n",
				point.Value, winnerName(winner), shareOf(winner.Runs, point.Runs), point.Failures, wholeNumber(point.Rounds.Median),
				wholeNumber(point.Messages.Median), shortTime(time.P99), shortTime(time.Median), strings.Repeat("█", int(width*time.Median/max(longest, 1))))
		}
	}
}

func printFindings(table io.Writer, survey *explore.Survey) {
	points := survey.Points
	if survey.Setting == "" {
		points = []explore.PointReport{{Report: survey.Report}}
	}
	if len(survey.Findings) > 0 {
		fmt.Fprintln(table, "\nFinding\tRuns\tFirst run")
	}
	for _, point := range points {
		for _, found := range point.Findings {
			fmt.Fprintf(table, "%s\t%d\t%d%s\n", findingWords[found.Finding], found.Runs, found.Example, atValue(survey, point.Value))
		}
	}
}

func printVerdict(out io.Writer, survey *explore.Survey) {
	switch {
	case survey.SameQuorum:
		fmt.Fprintln(out, "\nIn this ensemble half the votes, rounded up, is a majority anyway. Try an even number of voters.")
		return
	case survey.Worst == nil:
		fmt.Fprintln(out, "\nBreaking the rule did no harm in these runs. That does not prove that it never would.")
	case survey.Violations == 0:
		fmt.Fprintln(out, "\nNo run lost a committed write or had two leaders of one epoch.")
	default:
		return
	}
	for _, catch := range survey.Safeguards {
		fmt.Fprintf(out, "Later safeguard: %s, in %d of the first %d runs, against %d with the rule.\n",
			safeguardWords[catch.Safeguard], catch.Broken, catch.Sampled, catch.Real)
	}
	if len(survey.Safeguards) == 0 {
		fmt.Fprintln(out, "No later safeguard had clearly more to do than with the rule.")
	}
}

func describeWorst(survey *explore.Survey) string {
	what := "the slowest"
	if survey.Worst.Finding != 0 {
		what = findingWords[survey.Worst.Finding]
	}
	return fmt.Sprintf("From run %d%s: %s.", survey.Worst.Run, atValue(survey, survey.Worst.Value), what)
}

func atValue(survey *explore.Survey, value string) string {
	if survey.Setting == "" {
		return ""
	}
	return " at " + survey.Setting + "=" + value
}

func winnerName(winner explore.Winner) string {
	if winner.ID == explore.NoLeader {
		return "none"
	}
	return fmt.Sprint("server ", winner.ID)
}

// shareOf never rounds to all or nothing.
func shareOf(part, whole int64) string {
	percent := 100 * float64(part) / float64(whole)
	switch {
	case part == whole:
		return "100%"
	case percent < 0.1:
		return "<0.1%"
	}
	return fmt.Sprintf("%.1f%%", min(percent, 99.9))
}

func shortTime(milliseconds float64) string {
	if milliseconds < 1000 {
		return fmt.Sprintf("%.1fms", milliseconds)
	}
	return fmt.Sprintf("%.2fs", milliseconds/1000)
}

func wholeNumber(n float64) string { return strconv.FormatFloat(n, 'f', 0, 64) }

func sparkline(bars []explore.Bar) string {
	levels := []rune(" ▁▂▃▄▅▆▇█")
	var tallest int64
	for _, bar := range bars {
		tallest = max(tallest, bar.Runs)
	}
	line := make([]rune, len(bars))
	for i, bar := range bars {
		line[i] = levels[(bar.Runs*int64(len(levels)-1)+tallest-1)/tallest]
	}
	return string(line)
}
