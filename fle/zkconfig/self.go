package zkconfig

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// checkSelf applies the rules that depend on which of the listed servers reads the configuration.
func (c *config) checkSelf() {
	if !c.distributed() {
		if c.hasID && c.servers[c.id] != nil {
			c.checkClientPorts([]fle.ID{c.id})
		}
		return
	}
	c.inferID()
	c.checkAddresses()
	switch own := c.servers[c.id]; {
	case !c.hasID:
		c.checkClientPorts(sortedIDs(c.servers))
	case own == nil:
		c.findings.Add(finding.Error, finding.IDNotListed, c.idAt, "name", c.name, "id", c.id)
	default:
		c.checkClientPorts([]fle.ID{c.id})
	}
	role := c.settings[peerType]
	disagrees := func(id fle.ID) bool { return c.servers[id].observer != strings.EqualFold(role.value, observer) }
	if role.value != "" && !slices.ContainsFunc(sortedIDs(c.servers), func(id fle.ID) bool { return c.mayBe(id) && !disagrees(id) }) {
		c.findings.Add(finding.Warning, finding.PeerTypeIgnored, role.at, "role", role.value)
	}
}

func (c *config) mayBe(id fle.ID) bool { return !c.hasID || c.id == id }

// inferID takes the one server that is listed as 0.0.0.0 to be the owner of the file.
func (c *config) inferID() {
	wildcards := slices.DeleteFunc(sortedIDs(c.servers), func(id fle.ID) bool { return !c.servers[id].main().isWildcard() })
	if !c.hasID && len(wildcards) == 1 {
		c.id, c.hasID, c.idAt = wildcards[0], true, c.servers[wildcards[0]].at
	}
}

// checkAddresses looks for lines that parse, but over which servers cannot talk.
func (c *config) checkAddresses() {
	isolated := c.container != nil && !c.container.sharesNetwork
	spread := isolated || slices.ContainsFunc(sortedIDs(c.servers), func(id fle.ID) bool {
		return len(c.servers[id].addresses) > 0 && !c.servers[id].main().isLocal()
	})
	listeners := map[string]fle.ID{}
	for _, id := range sortedIDs(c.servers) {
		s := c.servers[id]
		main := s.main()
		switch {
		case !spread || !main.isLocal():
		case !c.mayBe(id):
			// Outside a container, the other server may really be on the same machine.
			c.findings.Add(certain(isolated), finding.LocalAddress, s.at, "name", c.name, "id", id, "host", main.host)
			continue
		case main.isLoopback() && !c.enabled(listenOnAllIPs) && len(c.servers) > 1:
			c.findings.Add(certain(isolated), finding.LoopbackOnly, s.at, "id", id, "host", main.host)
		}
		reported := false
		for _, a := range s.addresses {
			for _, socket := range []string{a.on(a.election), a.on(a.quorum)} {
				if other, taken := listeners[socket]; taken && other != id && !reported {
					c.findings.Add(finding.Error, finding.SharedAddress, s.at, "id", id, "other", other, "address", socket).Down = []fle.ID{id}
					reported = true
				}
				listeners[socket] = id
			}
		}
	}
}

// certain is the severity of a fault that may, or may not, be sure to bite.
func certain(sure bool) finding.Severity {
	if sure {
		return finding.Error
	}
	return finding.Warning
}

// checkClientPorts checks the client port of each server that may own the configuration. A fault is an
// error only if no owner is free of faults.
func (c *config) checkClientPorts(owners []fle.ID) {
	static := int(c.number(clientPort, 0))
	var faults finding.List
	reachable := c.listOnly || c.has(clientPort) || c.has(secureClientPort)
	for _, id := range owners {
		s := c.servers[id]
		port := cmp.Or(s.clientPort, static)
		reachable = reachable || port != 0 || len(s.addresses) == 0
		switch main := s.main(); {
		case static != 0 && port != static:
			faults.Add(finding.Warning, finding.ClientPortDiffers, s.at, "id", id, "port", port, "other", static)
		case port != 0 && (port == main.quorum || port == main.election):
			faults.Add(certain(s.clientPort != 0), finding.ClientPortTaken, s.at, "id", id, "port", port)
		}
	}
	for _, fault := range faults {
		if len(faults) == len(owners) {
			fault.Severity = finding.Error
		}
		// Servers on one machine each have a file with a clientPort of their own.
		if fault.Severity == finding.Error || fault.Code != finding.ClientPortDiffers || !c.sharesMachine() {
			c.report(fault)
		}
	}
	if !reachable && !c.version.before(5) {
		c.findings.Add(finding.Warning, finding.NoClientPort, c.servers[owners[0]].at)
	}
}

// sharesMachine reports whether two servers have the same host.
func (c *config) sharesMachine() bool {
	hosts := map[string]bool{}
	for _, s := range c.servers {
		hosts[s.main().host] = true
	}
	return len(hosts) < len(c.servers)
}
