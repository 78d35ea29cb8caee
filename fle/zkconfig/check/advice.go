package check

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// illustrate gives each finding that keeps servers out a scenario in which the others start without them.
func (c *checker) illustrate() {
	var missing []fle.ID
	for _, f := range c.findings {
		if f.Code == finding.MissingID {
			missing = append(missing, f.Down...)
		}
	}
	for _, f := range c.findings {
		if f.Code == finding.MissingID || f.Code == finding.DuplicateID {
			f.Down = missing
		}
		left := c.running(func(seat fle.Seat) bool { return !slices.Contains(f.Down, c.Ensemble.ID(seat)) })
		if left.Len() > 0 && (left != c.up || f.Code == finding.WeightNeverVotes) {
			s := c.Scenario()
			s.Actions[0].Servers = slices.Collect(left.All())
			f.Scenario = s.String()
		}
	}
}

func (c *checker) adviseOnMajority() {
	voters := c.Ensemble.Voters()
	if len(voters)%2 != 0 {
		return
	}
	half := c.running(func(seat fle.Seat) bool { return slices.Contains(voters[:len(voters)/2], seat) })
	last := c.Servers[voters[len(voters)-1]].Place
	c.findings.Add(finding.Warning, finding.EvenVoters, last, "voters", len(voters), "fewer", len(voters)-1).Scenario = c.isolate(half).String()
}

func (c *checker) adviseOnGroups(t *Tolerance) {
	walls := c.defences.walls
	for i, group := range c.Groups {
		members := c.inGroups(i)
		switch standing := slices.ContainsFunc(walls, func(w wall) bool { return w.group == i }); {
		case !standing && !slices.ContainsFunc(c.Ensemble.Members(), func(m fle.Member) bool { return m.Group == i+1 && m.Weight > 0 }):
			c.findings.Add(finding.Note, finding.WeightlessGroup, group.Place, "group", group.Number)
		case !standing || len(c.Groups) == 1 || c.defences.toBreak > 1:
		case len(walls) == 1:
			c.findings.Add(finding.Warning, finding.GroupDecides, group.Place, "group", group.Number).Scenario = c.isolate(members).String()
		default:
			c.findings.Add(finding.Warning, finding.GroupIsCritical, group.Place, "group", group.Number).Scenario = c.crash(members).String()
		}
	}
	if len(walls) > 2 && len(walls)%2 == 0 && c.Absent.Len() == 0 {
		even := c.findings.Add(finding.Warning, finding.EvenGroups, c.Groups[len(c.Groups)-1].Place, "groups", len(walls), "fewer", len(walls)-1)
		even.Scenario = t.FatalGroups.Scenario
	}
	if len(c.Groups) == 1 && len(walls[0].seats) == len(c.Ensemble.Voters()) && slices.Max(walls[0].weights) == slices.Min(walls[0].weights) {
		c.adviseOnMajority()
	} else if t.Survives == 0 {
		for _, set := range t.FatalSets {
			at := c.Servers[c.Ensemble.Seat(set.Servers[0])].Place
			c.findings.Add(finding.Warning, finding.ServerIsCritical, at, "id", set.Servers[0]).Scenario = set.Scenario
		}
	}
}
