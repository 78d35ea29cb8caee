package zkconfig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// Deployment is the ensemble that some files describe. Apart from its findings, it holds only what plays
// a part in an election.
type Deployment struct {
	// Ensemble is what was meant, as most servers see it. It is nil if mistakes leave that open.
	Ensemble *fle.Ensemble
	Settings fle.Settings
	// Servers are by seat.
	Servers []Server
	// Groups are in the order of the ensemble's.
	Groups []Group
	// Absent holds the voters that are only a weight in a group, and never run.
	Absent   fle.SeatSet
	Findings finding.List
}

// Server is where a member is listed, and under which host name.
type Server struct {
	Name string
	finding.Place
}

// Group is where a group is listed, and under which number.
type Group struct {
	Number int64
	finding.Place
}

// Scenario returns a scenario in which the ensemble starts, or nil if there is no ensemble.
func (d *Deployment) Scenario() *scenario.Scenario {
	if d.Ensemble == nil {
		return nil
	}
	s := scenario.New(d.Ensemble)
	s.Settings = d.Settings
	start := scenario.Action{Verb: scenario.Start}
	for i, server := range d.Servers {
		s.Names[i] = server.Name
		if !d.Absent.Has(fle.Seat(i)) {
			start.Servers = append(start.Servers, fle.Seat(i))
		}
	}
	s.Actions = []scenario.Action{start}
	return s
}

// deploy compares what the servers read, and builds the ensemble that most of them see.
func deploy(configs []*config, findings finding.List) (*Deployment, error) {
	configs = firstEnsemble(configs, &findings)
	members := prefer(configs, (*config).distributed)
	common := commonest(prefer(members, func(c *config) bool { return !c.unclear }), (*config).quorumRule)
	for _, c := range configs {
		c.blameOwner(configs)
		findings = append(findings, c.findings...)
	}
	timed := prefer(members, func(c *config) bool { return !c.listOnly })
	ticks := commonest(timed, func(c *config) string { return fmt.Sprint(c.ticks()) })
	if ticks.listOnly {
		findings.Add(finding.Note, finding.DefaultTicks, ticks.at)
	}
	compareIDs(configs, common, &findings)
	compareLists(configs, common, &findings)
	compareSettings(timed, ticks, &findings)
	d := &Deployment{Settings: ticks.ticks(), Findings: findings.Tidy().Abridged()}
	if common.unclear || len(common.voters()) == 0 {
		return d, nil
	}
	if err := d.seat(common, configs); err != nil {
		return nil, err
	}
	if err := ticks.checkSimulable(d.Scenario()); err != nil {
		if !d.Findings.HasError() {
			return nil, err
		}
		return &Deployment{Settings: d.Settings, Findings: d.Findings}, nil
	}
	return d, nil
}

// checkSimulable leaves it to the scenario's parser to say which tick settings are too large.
func (c *config) checkSimulable(s *scenario.Scenario) error {
	_, err := scenario.Parse(s.String())
	if mistake, ok := errors.AsType[*scenario.Error](err); ok && mistake.Code == "out-of-range" {
		for _, key := range []string{tickTime, initLimit, syncLimit} {
			if written := strconv.FormatInt(c.number(key, 0), 10); strings.TrimPrefix(mistake.Values[0], key+"=") == written {
				return finding.Refusal(finding.OutOfRange, c.settings[key].at, "key", key, "range", mistake.Values[1]+"–"+mistake.Values[2])
			}
		}
	}
	return err
}

// blameOwner notes, on each error that keeps the server from starting, which server that is.
func (c *config) blameOwner(configs []*config) {
	if !c.hasID || c.sharesID(configs) {
		return
	}
	startsAnyway := []finding.Code{
		finding.BadHost, finding.IgnoredKey, finding.DuplicateServer, finding.SharedAddress,
		finding.LocalAddress, finding.LoopbackOnly, finding.ClientPortTaken, finding.FirstLineOnly,
	}
	for _, f := range c.findings {
		if f.Severity == finding.Error && !slices.Contains(startsAnyway, f.Code) {
			f.Down = []fle.ID{c.id}
		}
	}
}

func (c *config) sharesID(configs []*config) bool {
	return slices.ContainsFunc(configs, func(other *config) bool { return other != c && other.hasID && other.id == c.id })
}

// prefer returns the configs that pass the test, or all of them if none does.
func prefer(configs []*config, test func(*config) bool) []*config {
	if passed := slices.DeleteFunc(slices.Clone(configs), func(c *config) bool { return !test(c) }); len(passed) > 0 {
		return passed
	}
	return configs
}

// seat fills in the ensemble.
func (d *Deployment) seat(c *config, configs []*config) error {
	for _, group := range c.groups {
		d.Groups = append(d.Groups, Group{group.number, group.at})
	}
	slices.SortFunc(d.Groups, func(a, b Group) int { return cmp.Compare(a.Number, b.Number) })
	d.Groups = slices.CompactFunc(d.Groups, func(a, b Group) bool { return a.Number == b.Number })
	ids := append(sortedIDs(c.servers), sortedIDs(c.groups)...)
	slices.Sort(ids)
	ids = slices.Compact(ids)
	if len(ids) > fle.MaxMembers {
		return finding.Refusal(finding.TooManyServers, c.listAt(), "limit", fle.MaxMembers)
	}
	members := make([]fle.Member, len(ids))
	for i, id := range ids {
		group, grouped := c.groups[id]
		at := group.at
		if c.servers[id] != nil {
			at = c.servers[id].at
		}
		members[i] = fle.Member{ID: id, Observer: !grouped && !c.votes(id), Weight: c.weight(id)}
		if grouped {
			members[i].Group = 1 + slices.IndexFunc(d.Groups, func(g Group) bool { return g.Number == group.number })
		} else {
			members[i].Weight = 1
		}
		if grouped && !c.votes(id) {
			d.Absent.Add(fle.Seat(i))
		}
		if id < 0 || id > scenario.MaxID {
			return outOfRange(at, "server", id, scenario.MaxID)
		}
		if members[i].Weight < 0 || members[i].Weight > math.MaxInt32 {
			return outOfRange(c.weights[id].at, "weight", id, math.MaxInt32)
		}
		d.Servers = append(d.Servers, Server{label(id, append([]*config{c}, configs...)), at})
	}
	var err error
	d.Ensemble, err = fle.NewEnsemble(members)
	return err
}

func outOfRange(at finding.Place, key string, id fle.ID, most int64) error {
	return finding.Refusal(finding.OutOfRange, at, "key", fmt.Sprintf("%s.%d", key, id), "range", fmt.Sprintf("0–%d", most))
}

// label is the first real host name that anyone has for a server, or else the name of its service.
func label(id fle.ID, configs []*config) string {
	for _, c := range configs {
		if s := c.servers[id]; s != nil && !s.main().isLocal() && hostName.MatchString(s.main().host) {
			return s.main().host
		}
	}
	for _, c := range configs {
		if c.container != nil && c.hasID && c.id == id && hostName.MatchString(c.name) {
			return c.name
		}
	}
	if s := configs[0].servers[id]; s != nil && s.main().isLoopback() {
		return s.main().host
	}
	return ""
}
