package zkconfig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// firstEnsemble sets aside the services of any second ensemble in a Compose file. The first must be whole
// by itself: otherwise the rest are more likely its own servers, wrongly configured.
func firstEnsemble(configs []*config, findings *finding.List) []*config {
	start := slices.IndexFunc(configs, (*config).distributed)
	if start < 0 || slices.ContainsFunc(configs, func(c *config) bool { return c.container == nil }) {
		return configs
	}
	joined := map[*config]bool{configs[start]: true}
	owned := map[fle.ID]bool{}
	for queue := []*config{configs[start]}; len(queue) > 0; queue = queue[1:] {
		owned[queue[0].id] = true
		for _, c := range configs {
			if !joined[c] && (queue[0].lists(c) || c.lists(queue[0])) {
				joined[c], queue = true, append(queue, c)
			}
		}
	}
	others := slices.DeleteFunc(slices.Clone(configs), func(c *config) bool { return joined[c] })
	if len(others) == 0 || slices.ContainsFunc(sortedIDs(configs[start].servers), func(id fle.ID) bool { return !owned[id] }) {
		return configs
	}
	var names []string
	for _, c := range others {
		names = append(names, c.name)
	}
	findings.Add(finding.Warning, finding.OtherEnsemble, others[0].at, "names", strings.Join(names, ", "))
	return slices.DeleteFunc(configs, func(c *config) bool { return !joined[c] })
}

// lists reports whether c's list has other's container, or an address that other's list has too.
func (c *config) lists(other *config) bool {
	for id, s := range c.servers {
		theirs := other.servers[id]
		if other.answersTo(s.main().host) || theirs != nil && !s.main().isLocal() && theirs.main() == s.main() {
			return true
		}
	}
	return false
}

func (c *config) answersTo(host string) bool {
	return c.container != nil && c.container.hosts[strings.ToLower(host)]
}

// serviceAt finds the container that a host name leads to, or returns nil.
func serviceAt(configs []*config, host string) *config {
	if i := slices.IndexFunc(configs, func(c *config) bool { return c.answersTo(host) }); i >= 0 {
		return configs[i]
	}
	return nil
}

// compareIDs looks for ids that two servers have, or none.
func compareIDs(configs []*config, common *config, findings *finding.List) {
	owners := map[fle.ID]*config{}
	var containers []*config
	mixedUp := false
	for _, c := range configs {
		if c.container != nil {
			containers = append(containers, c)
		}
		if !c.hasID || !c.distributed() && c.container == nil {
			continue
		}
		other, own := owners[c.id], c.servers[c.id]
		switch {
		case other != nil && c.distributed() && (other.container == nil) == (c.container == nil):
			findings.Add(finding.Error, finding.DuplicateID, c.idAt, "name", c.name, "other", other.name, "id", c.id)
			mixedUp = true
		case other != nil:
		case own != nil && c.container != nil && !c.answersTo(own.main().host) && serviceAt(configs, own.main().host) != nil:
			if !c.sharesID(configs) {
				findings.Add(finding.Error, finding.WrongID, c.idAt, "name", c.name, "id", c.id, "host", own.main().host).Down = []fle.ID{c.id}
			}
			fallthrough
		default:
			owners[c.id] = c
		}
		mixedUp = mixedUp || c.distributed() && own == nil
	}
	allKnown := !slices.ContainsFunc(configs, func(c *config) bool { return !c.hasID })
	if !common.distributed() || !allKnown {
		return
	}
	// In a closed network, a bare host name can only be one of the file's services.
	closed := common.container != nil && !common.container.reachesOut && (len(containers) > 1 || !common.container.publishes)
	var elsewhere []fle.ID
	for _, id := range sortedIDs(common.servers) {
		s := common.servers[id]
		host := s.main().host
		named := serviceAt(configs, host) != nil
		inside := closed && !strings.ContainsAny(host, ".:?") && !s.main().isLocal()
		switch {
		case owners[id] != nil && inside && !named && !common.container.neighbours[strings.ToLower(host)]:
			findings.Add(finding.Warning, finding.UnknownHost, s.at, "id", id, "host", host)
		case owners[id] != nil:
		case named || inside || mixedUp && len(configs) >= len(common.servers):
			findings.Add(finding.Error, finding.MissingID, s.at, "id", id).Down = []fle.ID{id}
		default:
			elsewhere = append(elsewhere, id)
		}
	}
	if len(elsewhere) > 0 && len(containers) > 0 {
		findings.Add(finding.Note, finding.RunsElsewhere, common.servers[elsewhere[0]].at, "ids", finding.IDs(elsewhere))
	}
}

// part describes a server's part in the quorum rule, in words of zoo.cfg.
func (c *config) part(id fle.ID) string {
	if group, grouped := c.groups[id]; grouped {
		return fmt.Sprintf("group.%d, weight %d", group.number, c.weight(id))
	}
	if c.votes(id) {
		return participant
	}
	return observer
}

// quorumRule is the same text for servers that count votes in the same way.
func (c *config) quorumRule() string {
	var rule strings.Builder
	for _, id := range sortedIDs(c.servers) {
		fmt.Fprintln(&rule, id, c.part(id))
	}
	return rule.String()
}

// compareLists reports where each server's list departs from the common one.
func compareLists(configs []*config, common *config, findings *finding.List) {
	configs = slices.DeleteFunc(slices.Clone(configs), func(c *config) bool { return !c.distributed() || c.unclear })
	for _, c := range configs {
		lacking := slices.DeleteFunc(sortedIDs(common.servers), func(id fle.ID) bool { return c.servers[id] != nil })
		if len(lacking) > 0 {
			voter := slices.ContainsFunc(lacking, common.votes)
			findings.Add(certain(voter), finding.ListLacks, c.listAt(), "name", c.name, "other", common.name, "ids", finding.IDs(lacking))
		}
		for _, id := range sortedIDs(c.servers) {
			if at := c.servers[id].at; common.servers[id] == nil {
				findings.Add(certain(c.votes(id)), finding.ListAdds, at, "name", c.name, "other", common.name, "id", id)
			} else if c.part(id) != common.part(id) {
				at = cmp.Or(c.weights[id].at, c.groups[id].at, at)
				findings.Add(finding.Error, finding.ListsDiffer, at, "name", c.name, "other", common.name, "id", id, "value", c.part(id), "otherValue", common.part(id))
			}
		}
	}
	for _, id := range sortedIDs(common.servers) {
		compareAddresses(configs, id, findings)
	}
}

// compareAddresses reports the servers that look for id somewhere else than most do.
func compareAddresses(configs []*config, id fle.ID, findings *finding.List) {
	viewers := slices.DeleteFunc(slices.Clone(configs), func(c *config) bool { return c.servers[id] == nil || len(c.servers[id].addresses) == 0 })
	remote := slices.DeleteFunc(slices.Clone(viewers), func(c *config) bool { return c.servers[id].main().isWildcard() })
	if len(remote) == 0 {
		return
	}
	usual := commonest(remote, func(c *config) string { return c.servers[id].main().String() })
	want := usual.servers[id].main()
	wantService := serviceAt(configs, want.host)
	for _, c := range viewers {
		got := c.servers[id].main()
		samePorts := got.quorum == want.quorum && got.election == want.election
		sameHost := got.isLocal() || want.isLocal() || got.on(0) == want.on(0) || wantService != nil && wantService.answersTo(got.host)
		if samePorts && sameHost || slices.Contains(c.servers[id].addresses, want) {
			continue
		}
		// Two names may be one machine, and a port may be forwarded, unless the name is known to be another server's.
		swapped := !sameHost && slices.ContainsFunc(sortedIDs(usual.servers), func(other fle.ID) bool { return usual.servers[other].main() == got })
		forwarded := !sameHost || got.isLocal() && wantService == nil
		findings.Add(certain(swapped || !samePorts && !forwarded), finding.ListsDiffer, c.servers[id].at,
			"name", c.name, "other", usual.name, "id", id, "value", got, "otherValue", want)
	}
}

// compareSettings reports timing that differs, and security settings that keep servers from talking.
func compareSettings(configs []*config, common *config, findings *finding.List) {
	values := func(c *config) map[string]any {
		ticks := c.ticks()
		return map[string]any{
			tickTime: ticks.TickTime.Milliseconds(), initLimit: ticks.InitLimit, syncLimit: ticks.SyncLimit,
			sslQuorum: c.enabled(sslQuorum), enableSasl: c.enabled(enableSasl),
		}
	}
	usual := values(common)
	for _, c := range configs {
		own := values(c)
		for _, key := range []string{tickTime, initLimit, syncLimit, sslQuorum, enableSasl} {
			if own[key] == usual[key] || !c.distributed() || c.has(key) && c.settings[key].value == "" {
				continue
			}
			deaf := key == sslQuorum && !c.enabled(portUnification) && !common.enabled(portUnification) ||
				key == enableSasl && (c.enabled(serverRequiresSasl) || common.enabled(serverRequiresSasl))
			findings.Add(certain(deaf), finding.SettingsDiffer, cmp.Or(c.settings[key].at, c.at),
				"key", key, "name", c.name, "other", common.name, "value", own[key], "otherValue", usual[key])
		}
	}
}

// commonest returns the first of the configs that share the commonest key.
func commonest(configs []*config, key func(*config) string) *config {
	keys, counts := map[*config]string{}, map[string]int{}
	for _, c := range configs {
		keys[c] = key(c)
		counts[keys[c]]++
	}
	return slices.MaxFunc(configs, func(a, b *config) int { return counts[keys[a]] - counts[keys[b]] })
}
