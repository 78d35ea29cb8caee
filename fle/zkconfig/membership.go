package zkconfig

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// ZooKeeper claims every key that begins with one of these.
const (
	serverPrefix = "server."
	groupPrefix  = "group"
	weightPrefix = "weight"
)

func isMembership(key string) bool {
	return strings.HasPrefix(key, serverPrefix) || strings.HasPrefix(key, groupPrefix) || strings.HasPrefix(key, weightPrefix)
}

// membership is who is in the ensemble, as one server sees it.
type membership struct {
	servers       map[fle.ID]*server
	firstServerAt finding.Place
	// groups and weights are by server.
	groups, weights map[fle.ID]numberLine
	// unclear is set if a mistake leaves the quorum rule open to guesswork.
	unclear bool
}

type numberLine struct {
	number int64
	at     finding.Place
}

func sortedIDs[T any](byID map[fle.ID]T) []fle.ID { return slices.Sorted(maps.Keys(byID)) }

func (m *membership) votes(id fle.ID) bool { return m.servers[id] != nil && !m.servers[id].observer }

func (m *membership) voters() []fle.ID {
	return slices.DeleteFunc(sortedIDs(m.servers), func(id fle.ID) bool { return !m.votes(id) })
}

func (m *membership) weight(id fle.ID) int64 {
	if weight, set := m.weights[id]; set {
		return weight.number
	}
	return 1
}

// readMembership reads server, group and weight lines as QuorumMaj and QuorumHierarchical do.
func (c *config) readMembership(entries []entry) {
	c.servers, c.groups, c.weights = map[fle.ID]*server{}, map[fle.ID]numberLine{}, map[fle.ID]numberLine{}
	for _, e := range entries {
		number, err := strconv.ParseInt(e.key[strings.Index(e.key, ".")+1:], 10, 64)
		switch {
		case err != nil:
			c.report(e.fault(finding.BadKey, "example", "server.1, group.1, weight.1"))
			c.unclear = true
		case strings.HasPrefix(e.key, serverPrefix):
			c.readServer(fle.ID(number), e)
		case strings.HasPrefix(e.key, groupPrefix):
			c.readGroup(number, e)
		default:
			weight, ok := attempt(c, e, parseNumber(64))
			c.weights[fle.ID(number)], c.unclear = numberLine{weight, e.at}, c.unclear || !ok
		}
	}
	if !c.unclear && (len(c.groups) > 0 || len(c.weights) > 0 && !c.version.before(5)) {
		c.checkGroups()
	}
	switch voters := len(c.voters()); {
	case c.distributed() || c.unclear:
	case len(c.servers) > voters:
		c.findings.Add(finding.Error, finding.ObserversNeedVoters, c.listAt())
	case !c.standaloneEnabled():
		c.report(c.settings[standaloneEnabled].fault(finding.NoVoters))
	default:
		c.findings.Add(finding.Error, finding.Standalone, c.listAt(), "name", c.name)
	}
}

func (c *config) readServer(id fle.ID, e entry) {
	s, ok := attempt(c, e, func(e entry) (*server, *finding.Finding) { return parseServer(e, c.version) })
	if !ok {
		s = &server{at: e.at, observer: strings.Contains(strings.ToLower(e.value), ":"+observer)}
	}
	if earlier := c.servers[id]; earlier != nil {
		c.report(e.fault(finding.DuplicateServer, "line", earlier.at.Line))
	}
	c.servers[id], c.firstServerAt = s, cmp.Or(c.firstServerAt, e.at)
	for _, a := range s.addresses {
		if !hostName.MatchString(a.host) {
			c.report(e.fault(finding.BadHost, "host", a.host))
		}
	}
	if len(s.addresses) < 2 || c.container != nil && c.container.multiAddress {
		return
	}
	fault := e.fault(finding.MultiAddress)
	if c.container == nil && (c.listOnly || c.enabled(multiAddressEnabled)) {
		// A zoo.cfg does not show Java's options, and this one's author means to use the feature.
		fault.Severity = finding.Warning
	}
	c.report(fault)
}

func (c *config) readGroup(group int64, e entry) {
	ids, ok := attempt(c, e, func(e entry) ([]fle.ID, *finding.Finding) {
		var ids []fle.ID
		for _, part := range javaSplit(e.value, ":") {
			id, err := strconv.ParseInt(part, 10, 64)
			if err != nil {
				return nil, e.fault(finding.BadGroup, "value", e.value)
			}
			ids = append(ids, fle.ID(id))
		}
		if len(ids) == 0 {
			return nil, e.fault(finding.BadGroup, "value", e.value)
		}
		return ids, nil
	})
	c.unclear = c.unclear || !ok
	for _, id := range ids {
		if earlier, taken := c.groups[id]; taken {
			c.findings.Add(finding.Error, finding.TwoGroups, e.at, "id", id, "group", earlier.number)
			c.unclear = true
			return
		}
		c.groups[id] = numberLine{group, e.at}
	}
}

func (c *config) checkGroups() {
	for _, id := range c.voters() {
		if _, grouped := c.groups[id]; !grouped {
			c.findings.Add(finding.Error, finding.NoGroup, c.servers[id].at, "id", id)
			c.unclear = true
		}
	}
	for _, id := range sortedIDs(c.groups) {
		group := c.groups[id]
		switch weight, weighed := c.weights[id]; {
		case c.votes(id):
		case !weighed || c.version.before(5):
			c.findings.Add(finding.Error, finding.GroupHasNonVoter, group.at, "id", id, "group", group.number)
			delete(c.groups, id)
		case weight.number != 0:
			c.findings.Add(finding.Warning, finding.WeightNeverVotes, weight.at, "id", id, "group", group.number)
		default:
			delete(c.groups, id)
		}
	}
	for _, id := range sortedIDs(c.weights) {
		if _, grouped := c.groups[id]; !grouped && !c.votes(id) {
			c.findings.Add(finding.Note, finding.UnusedWeight, c.weights[id].at, "key", "weight."+strconv.FormatInt(int64(id), 10), "id", id)
		}
	}
}
