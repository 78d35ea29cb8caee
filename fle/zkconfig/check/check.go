// Package check reports on a configured ensemble: which failures it survives, how long a failover
// takes, and what is wrong with it. Wherever it can, it gives a scenario that shows the claim.
package check

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zkconfig"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// MaxFatalSets is how many of the smallest fatal sets a report lists.
const MaxFatalSets = 12

// Report is the result of a check.
type Report struct {
	// OK means that the ensemble can start and elect as configured.
	OK bool `json:"ok"`
	// Ensemble is the one that was meant, with the mistakes in Findings put right. It is nil if they leave it open.
	Ensemble *Ensemble    `json:"ensemble"`
	Findings finding.List `json:"findings"`
}

// Ensemble is what holds of an ensemble that starts.
type Ensemble struct {
	Servers []Server `json:"servers"`
	// TickTime is in milliseconds.
	TickTime  int64 `json:"tickTime"`
	InitLimit int64 `json:"initLimit"`
	SyncLimit int64 `json:"syncLimit"`
	// Scenario starts it.
	Scenario string `json:"scenario"`
	// Tolerance is nil if there is never a quorum.
	Tolerance *Tolerance `json:"tolerance"`
	// Crash and Partition are nil if the simulated ensemble has no leader to lose.
	Crash     *Failover `json:"crash"`
	Partition *Failover `json:"partition"`
}

// Server is one member.
type Server struct {
	ID       fle.ID `json:"id"`
	Name     string `json:"name"`
	Observer bool   `json:"observer"`
	// Group is the number in the configuration, or nil.
	Group  *int64 `json:"group"`
	Weight int64  `json:"weight"`
}

// Tolerance says which losses an ensemble survives.
type Tolerance struct {
	// Survives is how many servers may fail, whichever they are. Losing one more can stop it.
	Survives int `json:"survives"`
	// AnyVoters means that every set of Survives+1 voters is fatal.
	AnyVoters bool `json:"anyVoters"`
	// FatalSets are the smallest sets of servers whose loss stops it. With More, there are others of that size.
	FatalSets []FatalSet `json:"fatalSets"`
	More      bool       `json:"more"`
	// FatalGroups is nil without groups.
	FatalGroups *FatalGroups `json:"fatalGroups"`
}

// FatalSet is some servers whose loss stops the ensemble.
type FatalSet struct {
	Servers  []fle.ID `json:"servers"`
	Scenario string   `json:"scenario"`
}

// FatalGroups says that the loss of any Size of the groups Among stops the ensemble, and that of fewer does not.
type FatalGroups struct {
	Size     int     `json:"size"`
	Among    []int64 `json:"among"`
	Scenario string  `json:"scenario"`
}

// checker holds the state of one check.
type checker struct {
	*zkconfig.Deployment
	// up holds the servers that run.
	up       fle.SeatSet
	defences defences
	findings finding.List
}

// Run checks a deployment.
func Run(d *zkconfig.Deployment) *Report {
	c := &checker{Deployment: d}
	for _, f := range d.Findings {
		c.findings = append(c.findings, new(*f))
	}
	report := &Report{}
	if d.Ensemble != nil {
		report.Ensemble = c.examine()
	}
	report.Findings = c.findings.Tidy()
	report.OK = report.Ensemble != nil && !report.Findings.HasError()
	return report
}

func (c *checker) examine() *Ensemble {
	e := &Ensemble{
		TickTime: c.Settings.TickTime.Milliseconds(), InitLimit: c.Settings.InitLimit, SyncLimit: c.Settings.SyncLimit,
		Scenario: c.Scenario().String(),
	}
	for i, member := range c.Ensemble.Members() {
		server := Server{ID: member.ID, Name: c.Servers[i].Name, Observer: member.Observer, Weight: member.Weight}
		if member.Group > 0 {
			server.Group = &c.Groups[member.Group-1].Number
		}
		e.Servers = append(e.Servers, server)
		if !c.Absent.Has(fle.Seat(i)) {
			c.up.Add(fle.Seat(i))
		}
	}
	c.illustrate()
	if c.defences = defencesOf(c.Ensemble, c.up); c.defences.toBreak == 0 {
		c.findings.Add(finding.Error, finding.NoQuorum, c.Groups[0].Place).Scenario = e.Scenario
		return e
	}
	e.Tolerance = c.tolerance()
	e.Crash, e.Partition = c.failovers()
	if c.Ensemble.Grouped() {
		c.adviseOnGroups(e.Tolerance)
	} else {
		c.adviseOnMajority()
	}
	return e
}

func (c *checker) tolerance() *Tolerance {
	d := c.defences
	t := &Tolerance{Survives: d.cheapest(0, d.toBreak) - 1, AnyVoters: !c.Ensemble.Grouped()}
	for lost := range d.fatalSets() {
		if t.More = len(t.FatalSets) == MaxFatalSets; t.More {
			break
		}
		t.FatalSets = append(t.FatalSets, FatalSet{c.ids(lost), c.crash(lost).String()})
	}
	if c.Ensemble.Grouped() {
		t.FatalGroups = &FatalGroups{Size: d.toBreak}
		var groups []int
		for _, w := range d.walls {
			groups = append(groups, w.group)
		}
		slices.Sort(groups)
		for _, group := range groups {
			t.FatalGroups.Among = append(t.FatalGroups.Among, c.Groups[group].Number)
		}
		t.FatalGroups.Scenario = c.crash(c.inGroups(groups[:d.toBreak]...)).String()
	}
	return t
}

func (c *checker) ids(seats fle.SeatSet) []fle.ID {
	var ids []fle.ID
	for seat := range seats.All() {
		ids = append(ids, c.Ensemble.ID(seat))
	}
	return ids
}

// running returns the servers that run and pass the test.
func (c *checker) running(test func(fle.Seat) bool) fle.SeatSet {
	var seats fle.SeatSet
	for seat := range c.up.All() {
		if test(seat) {
			seats.Add(seat)
		}
	}
	return seats
}

// inGroups returns the running servers of groups, which count from 0.
func (c *checker) inGroups(groups ...int) fle.SeatSet {
	return c.running(func(seat fle.Seat) bool { return slices.Contains(groups, c.Ensemble.Members()[seat].Group-1) })
}

// crash returns a scenario in which the ensemble starts, and then loses some servers.
func (c *checker) crash(lost fle.SeatSet) *scenario.Scenario {
	return c.after(scenario.Action{Verb: scenario.Crash, Servers: slices.Collect(lost.All())})
}

// isolate returns a scenario in which the ensemble starts, and then some servers are cut off from the rest.
func (c *checker) isolate(side fle.SeatSet) *scenario.Scenario {
	rest := c.running(func(seat fle.Seat) bool { return !side.Has(seat) })
	return c.after(scenario.Action{Verb: scenario.Partition, Sides: [][]fle.Seat{slices.Collect(side.All()), slices.Collect(rest.All())}})
}

func (c *checker) after(fault scenario.Action) *scenario.Scenario {
	s := c.Scenario()
	fault.At = faultTime
	s.Actions = append(s.Actions, fault)
	return s
}
