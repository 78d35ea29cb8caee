// Package generate writes the files that run a scenario's ensemble on real ZooKeeper.
package generate

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// The usual names of the files.
const (
	ZooCfgName  = "zoo.cfg"
	ComposeName = "compose.yaml"
)

const clientPort = 2181

// ZooCfg returns a zoo.cfg that serves every member, each on a machine of its own.
func ZooCfg(s *scenario.Scenario) string {
	lines := []string{
		"# Every server gets this file, and its own id in dataDir/myid.",
		fmt.Sprintf("tickTime=%d", s.Settings.TickTime.Milliseconds()),
		fmt.Sprintf("initLimit=%d", s.Settings.InitLimit),
		fmt.Sprintf("syncLimit=%d", s.Settings.SyncLimit),
		"dataDir=/var/lib/zookeeper",
		fmt.Sprintf("clientPort=%d", clientPort),
	}
	if len(s.Ensemble.Voters()) == 1 {
		lines = append(lines, "standaloneEnabled=false")
	}
	lines = append(append(lines, ""), serverLines(s.Ensemble, hosts(s, true), "")...)
	if groups := groupLines(s.Ensemble); len(groups) > 0 {
		lines = append(append(lines, ""), groups...)
	}
	return strings.Join(lines, "\n") + "\n"
}

// Compose returns a Compose file that runs every member in the official image. Client ports are published
// on the host's loopback address only, since ZooKeeper asks for no password.
func Compose(s *scenario.Scenario) string {
	var out strings.Builder
	list := func(name string, words []string) {
		fmt.Fprintf(&out, "  %s: >-\n    %s\n", name, strings.Join(words, "\n    "))
	}
	names := hosts(s, false)
	fmt.Fprintf(&out, "x-ensemble: &ensemble\n  ZOO_TICK_TIME: %d\n  ZOO_INIT_LIMIT: %d\n  ZOO_SYNC_LIMIT: %d\n",
		s.Settings.TickTime.Milliseconds(), s.Settings.InitLimit, s.Settings.SyncLimit)
	if len(s.Ensemble.Voters()) == 1 {
		out.WriteString("  ZOO_STANDALONE_ENABLED: \"false\"\n")
	}
	list("ZOO_SERVERS", serverLines(s.Ensemble, names, ";"+strconv.Itoa(clientPort)))
	if groups := groupLines(s.Ensemble); len(groups) > 0 {
		list("ZOO_CFG_EXTRA", groups)
	}
	out.WriteString("\n# dns keeps the name of a stopped container from leading to a real server of that name.\nservices:\n")
	for i, member := range s.Ensemble.Members() {
		fmt.Fprintf(&out, `  %q:
    image: zookeeper:3.8
    dns: 127.0.0.1
    ports: ["127.0.0.1:%d:%d"]
    environment:
      <<: *ensemble
      ZOO_MY_ID: %d
`, names[i], clientPort+i, clientPort, member.ID)
	}
	return out.String()
}

func serverLines(e *fle.Ensemble, hosts []string, suffix string) []string {
	lines := make([]string, e.Size())
	for i, member := range e.Members() {
		role := ""
		if member.Observer {
			role = ":observer"
		}
		lines[i] = fmt.Sprintf("server.%d=%s:2888:3888%s%s", member.ID, hosts[i], role, suffix)
	}
	return lines
}

func groupLines(e *fle.Ensemble) []string {
	var groups [fle.MaxMembers + 1][]string
	var lines, weights []string
	for _, member := range e.Members() {
		groups[member.Group] = append(groups[member.Group], fmt.Sprintf("%d", member.ID))
		if member.Group > 0 && member.Weight != 1 {
			weights = append(weights, fmt.Sprintf("weight.%d=%d", member.ID, member.Weight))
		}
	}
	for group, ids := range groups {
		if group > 0 && len(ids) > 0 {
			lines = append(lines, fmt.Sprintf("group.%d=%s", group, strings.Join(ids, ":")))
		}
	}
	return append(lines, weights...)
}

var hostName = regexp.MustCompile(`^[A-Za-z][\w-]*(\.[\w-]+)*$`)

// hosts gives each member its label as its host, where that is a host name that no other has, and otherwise
// zk and its id. With addresses, an IP address will do too.
func hosts(s *scenario.Scenario, addresses bool) []string {
	fallbacks, hosts := make([]string, len(s.Names)), make([]string, len(s.Names))
	for i, member := range s.Ensemble.Members() {
		fallbacks[i] = fmt.Sprintf("zk%d", member.ID)
	}
	for i, name := range s.Names {
		ip, err := netip.ParseAddr(name)
		usable := hostName.MatchString(name) && !strings.EqualFold(name, "localhost") && !strings.HasPrefix(name, "x-") ||
			addresses && err == nil && ip.IsGlobalUnicast() && ip.Zone() == ""
		hosts[i] = name
		if !usable {
			hosts[i] = fallbacks[i]
		} else if ip.Is6() {
			hosts[i] = "[" + name + "]"
		}
	}
	// Giving up one label may clash with another, such as a server 1 that is labelled zk2.
	for clashed := true; clashed; {
		clashed = false
		for i, host := range slices.Clone(hosts) {
			same := func(other string) bool { return strings.EqualFold(other, host) }
			if host != fallbacks[i] && (slices.ContainsFunc(hosts[:i], same) || slices.ContainsFunc(hosts[i+1:], same)) {
				hosts[i], clashed = fallbacks[i], true
			}
		}
	}
	return hosts
}
