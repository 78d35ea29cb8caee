package check

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// Scenarios lists the scenarios of a report. Its text refers to them by their place here, from 1.
func (r *Report) Scenarios() []string {
	var t text
	t.report(r)
	return t.scenarios
}

// String words the report in English, for a terminal.
func (r *Report) String() string {
	var t text
	t.report(r)
	return t.String()
}

type text struct {
	strings.Builder
	scenarios []string
}

// line writes a line, with the number of the scenario that shows it.
func (t *text) line(scenario, format string, args ...any) {
	fmt.Fprintf(t, format, args...)
	if scenario != "" {
		if !slices.Contains(t.scenarios, scenario) {
			t.scenarios = append(t.scenarios, scenario)
		}
		fmt.Fprintf(t, " [%d]", slices.Index(t.scenarios, scenario)+1)
	}
	t.WriteByte('\n')
}

func (t *text) report(r *Report) {
	if e := r.Ensemble; e != nil {
		t.members(e)
		if e.Tolerance != nil {
			t.WriteByte('\n')
			if !r.OK {
				t.line("", "Once the errors below are put right:")
			}
			t.tolerance(e.Tolerance, len(e.ids(func(s Server) bool { return !s.Observer })))
			t.failover("a crash", e.Crash)
			t.failover("a silent partition", e.Partition)
		}
		t.WriteByte('\n')
	}
	for _, f := range r.Findings {
		t.line(f.Scenario, "%s", f.String())
	}
	if len(r.Findings) == 0 {
		t.line("", "No findings.")
	}
	if r.OK {
		t.line("", "\nThe ensemble can start and elect as configured.")
	} else {
		t.line("", "\nThe ensemble cannot start and elect as configured.")
	}
}

func (e *Ensemble) ids(test func(Server) bool) []fle.ID {
	var ids []fle.ID
	for _, s := range e.Servers {
		if test(s) {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

func (t *text) members(e *Ensemble) {
	t.line("", "Voters: %s", finding.IDs(e.ids(func(s Server) bool { return !s.Observer })))
	if observers := e.ids(func(s Server) bool { return s.Observer }); len(observers) > 0 {
		t.line("", "Observers: %s", finding.IDs(observers))
	}
	groups := map[int64][]string{}
	for _, s := range e.Servers {
		if s.Group == nil {
			continue
		}
		member := strconv.FormatInt(int64(s.ID), 10)
		if s.Weight != 1 {
			member += fmt.Sprintf(" (weight %d)", s.Weight)
		}
		groups[*s.Group] = append(groups[*s.Group], member)
	}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		t.line("", "Group %d: %s", group, strings.Join(groups[group], ", "))
	}
	t.line("", "tickTime %d, initLimit %d, syncLimit %d", e.TickTime, e.InitLimit, e.SyncLimit)
}

func (t *text) tolerance(tolerance *Tolerance, voters int) {
	t.line("", "Survives %s.", count(tolerance.Survives, "failure"))
	if size := tolerance.Survives + 1; tolerance.AnyVoters {
		t.line(tolerance.FatalSets[0].Scenario, "Stops on the loss of any %d of its %s.", size, count(voters, "voter"))
	} else {
		t.line("", "The smallest sets of servers whose loss stops it:")
		for _, set := range tolerance.FatalSets {
			t.line(set.Scenario, "  %s", finding.IDs(set.Servers))
		}
		if tolerance.More {
			t.line("", "  and more sets of %d", size)
		}
	}
	if groups := tolerance.FatalGroups; groups != nil {
		if groups.Size > 1 {
			t.line("", "Survives the loss of any %d of its groups.", groups.Size-1)
		}
		t.line(groups.Scenario, "Stops on the loss of any %d of groups %s.", groups.Size, finding.IDs(groups.Among))
	}
}

func (t *text) failover(cause string, f *Failover) {
	switch {
	case f == nil:
	case f.Outcome == Recovers:
		t.line(f.Scenario, "Failover after %s: about %s.", cause, seconds(f.Seconds))
	case f.Outcome == NoQuorum:
		t.line(f.Scenario, "Failover after %s: never, because there is no quorum without leader %d.", cause, f.Leader)
	default:
		t.line(f.Scenario, "Failover after %s: none in the %s that were simulated.", cause, seconds(f.Seconds))
	}
}

func seconds(s float64) string {
	if s < 1 {
		return fmt.Sprintf("%.2f s", s)
	}
	return fmt.Sprintf("%.1f s", s)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
