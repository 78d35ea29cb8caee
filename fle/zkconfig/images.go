package zkconfig

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// image is what a container image's entry script does before it starts ZooKeeper.
type image struct {
	name                        string
	repository                  *regexp.Regexp
	idVariable, serversVariable string
	// defaultID is empty if the script demands an id.
	defaultID string
	// A file at configPath is used in place of the one that the script would write.
	configPath, idPath string
	// validate reports what makes the script exit.
	validate func(c *config, env *environment)
	// write returns the zoo.cfg that the script writes.
	write func(c *config, env *environment) []entry
}

var (
	official = image{
		name: "zookeeper", repository: regexp.MustCompile(`^(docker\.io/|(.*/)?library/)?zookeeper$`),
		idVariable: "ZOO_MY_ID", serversVariable: "ZOO_SERVERS", defaultID: "1",
		configPath: "/conf/zoo.cfg", idPath: "/data/myid",
		write: writeOfficial,
	}
	bitnami = image{
		name: "Bitnami", repository: regexp.MustCompile(`(^|/)bitnami\w*[/-]zookeeper$`),
		idVariable: "ZOO_SERVER_ID", serversVariable: "ZOO_SERVERS", defaultID: "1",
		configPath: "/opt/bitnami/zookeeper/conf/zoo.cfg", idPath: "/bitnami/zookeeper/data/myid",
		validate: validateBitnami, write: writeBitnami,
	}
	confluent = image{
		name: "Confluent", repository: regexp.MustCompile(`(^|/)cp-zookeeper$`),
		idVariable: "ZOOKEEPER_SERVER_ID", serversVariable: "ZOOKEEPER_SERVERS",
		idPath:   "/var/lib/zookeeper/data/myid",
		validate: validateConfluent, write: writeConfluent,
	}
	images = []*image{&official, &bitnami, &confluent}
)

// imageSetting is a line of zoo.cfg that a variable decides, with its value if the variable is not set.
type imageSetting struct{ key, variable, preset string }

// settings writes one line for each. With emptyIsUnset, an empty variable gets its preset too, as ${NAME:-preset} does.
func (env *environment) settings(emptyIsUnset bool, settings ...imageSetting) []entry {
	var entries []entry
	for _, s := range settings {
		e := env.setting(s.key, s.variable, s.preset)
		if emptyIsUnset {
			e.value = cmp.Or(e.value, s.preset)
		}
		if e.value != "" || !emptyIsUnset && env.has(s.variable) && env.variables[s.variable].fault == nil {
			entries = append(entries, e)
		}
	}
	return entries
}

// writeOfficial copies each word of ZOO_SERVERS and ZOO_CFG_EXTRA to a line of its own.
func writeOfficial(c *config, env *environment) []entry {
	entries := env.settings(false,
		imageSetting{dataDir, "ZOO_DATA_DIR", "/data"},
		imageSetting{tickTime, "ZOO_TICK_TIME", "2000"},
		imageSetting{initLimit, "ZOO_INIT_LIMIT", "5"},
		imageSetting{syncLimit, "ZOO_SYNC_LIMIT", "2"},
		imageSetting{"autopurge.snapRetainCount", "ZOO_AUTOPURGE_SNAPRETAINCOUNT", "3"},
		imageSetting{"autopurge.purgeInterval", "ZOO_AUTOPURGE_PURGEINTERVAL", "0"},
		imageSetting{"maxClientCnxns", "ZOO_MAX_CLIENT_CNXNS", "60"},
		imageSetting{standaloneEnabled, "ZOO_STANDALONE_ENABLED", "true"},
	)
	servers := env.get("ZOO_SERVERS")
	if c.version.before(5) {
		entries = append(entries, entry{key: clientPort, value: "2181", at: c.at, preset: true})
	} else if servers.value == "" {
		entries = append(entries, entry{key: "server.1", value: "localhost:2888:3888;2181", at: c.at, preset: true})
	}
	for _, v := range []variable{servers, env.variables["ZOO_CFG_EXTRA"]} {
		for _, word := range v.split(strings.Fields(v.value)) {
			for _, e := range readProperty(word.value, word.at, &c.findings) {
				if v.key == servers.key && !strings.Contains(word.value, "=") && !isMembership(e.key) {
					c.findings.Add(finding.Error, finding.BareServerEntry, e.at, "value", word.value)
				}
				entries = append(entries, e)
			}
		}
	}
	return entries
}

var (
	bitnamiEntry       = regexp.MustCompile(`^\S+:\d+:\d+(:observer|:participant)?$`)
	bitnamiEntryWithID = regexp.MustCompile(`^\S+:\d+:\d+(:observer|:participant)?::\d+$`)
)

// bitnamiServers splits ZOO_SERVERS. The script reads only its first line.
func bitnamiServers(env *environment) (servers []entry, withIDs bool) {
	v := env.get("ZOO_SERVERS")
	first, _, _ := strings.Cut(v.value, "\n")
	return v.split(strings.FieldsFunc(first, func(r rune) bool { return strings.ContainsRune(";, \t", r) })), strings.Contains(v.value, "::")
}

func validateBitnami(c *config, env *environment) {
	if !env.yes("ALLOW_ANONYMOUS_LOGIN") && !env.yes("ZOO_ENABLE_AUTH") {
		c.findings.Add(certain(c.version.before(9)), finding.AnonymousLogin, c.at)
	}
	servers, withIDs := bitnamiServers(env)
	pattern, form := bitnamiEntry, "host:port:port"
	if withIDs {
		pattern, form = bitnamiEntryWithID, "host:port:port::id"
	}
	for _, s := range servers {
		if !pattern.MatchString(s.value) {
			c.findings.Add(finding.Error, finding.BadServerEntry, s.at, "image", "Bitnami", "form", form, "value", s.value)
			c.unclear = true
			break
		}
	}
	list := env.get("ZOO_SERVERS")
	if _, rest, _ := strings.Cut(list.value, "\n"); strings.TrimSpace(rest) != "" {
		c.findings.Add(finding.Error, finding.FirstLineOnly, list.at)
	}
}

func writeBitnami(c *config, env *environment) []entry {
	entries := env.settings(true,
		imageSetting{dataDir, "", "/bitnami/zookeeper/data"},
		imageSetting{tickTime, "ZOO_TICK_TIME", "2000"},
		imageSetting{initLimit, "ZOO_INIT_LIMIT", "10"},
		imageSetting{syncLimit, "ZOO_SYNC_LIMIT", "5"},
		imageSetting{clientPort, "ZOO_PORT_NUMBER", "2181"},
		imageSetting{maxSessionTimeout, "ZOO_MAX_SESSION_TIMEOUT", "40000"},
		imageSetting{"maxClientCnxns", "ZOO_MAX_CLIENT_CNXNS", "60"},
		imageSetting{"autopurge.purgeInterval", "ZOO_AUTOPURGE_INTERVAL", "0"},
		imageSetting{"autopurge.snapRetainCount", "ZOO_AUTOPURGE_RETAIN_COUNT", "3"},
		imageSetting{peerType, "ZOO_PEER_TYPE", ""},
	)
	for _, s := range []struct{ key, variable string }{
		{listenOnAllIPs, "ZOO_LISTEN_ALLIPS_ENABLED"}, {sslQuorum, "ZOO_TLS_QUORUM_ENABLE"},
		{enableSasl, "ZOO_ENABLE_QUORUM_AUTH"}, {learnerRequiresSasl, "ZOO_ENABLE_QUORUM_AUTH"}, {serverRequiresSasl, "ZOO_ENABLE_QUORUM_AUTH"},
	} {
		if env.yes(s.variable) {
			entries = append(entries, entry{key: s.key, value: "true", at: env.variables[s.variable].at, preset: true})
		}
	}
	if servers, withIDs := bitnamiServers(env); len(servers) > 1 && !c.unclear {
		for i, s := range servers {
			id := strconv.Itoa(i + 1)
			if withIDs {
				s.value, id, _ = strings.Cut(s.value, "::")
			}
			// The script adds ";clientPort", which says no more than the clientPort line does.
			entries = append(entries, entry{key: serverPrefix + id, value: s.value, at: s.at})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(env.variables)) {
		if key, found := strings.CutPrefix(name, "ZOO_CFG_"); found {
			entries = append(entries, env.settings(true, imageSetting{strings.ReplaceAll(key, "_", "."), name, ""})...)
		}
	}
	return entries
}

func validateConfluent(c *config, env *environment) {
	given := func(name string) bool { return env.variables[name].value != "" || env.variables[name].fault != nil }
	if !given("ZOOKEEPER_CLIENT_PORT") && !given("ZOOKEEPER_SECURE_CLIENT_PORT") {
		c.findings.Add(finding.Error, finding.MissingVariable, c.at, "image", "Confluent", "name", "ZOOKEEPER_CLIENT_PORT")
	}
}

// writeConfluent numbers the servers, groups and weights by their position in a list.
func writeConfluent(c *config, env *environment) []entry {
	entries := env.settings(true,
		imageSetting{dataDir, "", "/var/lib/zookeeper/data"},
		imageSetting{initLimit, "ZOOKEEPER_INIT_LIMIT", "10"},
		imageSetting{syncLimit, "ZOOKEEPER_SYNC_LIMIT", "5"},
		imageSetting{clientPort, "ZOOKEEPER_CLIENT_PORT", "2181"}, // validateConfluent has reported its absence
	)
	entries = append(entries, env.settings(false,
		imageSetting{tickTime, "ZOOKEEPER_TICK_TIME", ""},
		imageSetting{secureClientPort, "ZOOKEEPER_SECURE_CLIENT_PORT", ""},
		imageSetting{minSessionTimeout, "ZOOKEEPER_MIN_SESSION_TIMEOUT", ""},
		imageSetting{maxSessionTimeout, "ZOOKEEPER_MAX_SESSION_TIMEOUT", ""},
		imageSetting{"maxClientCnxns", "ZOOKEEPER_MAX_CLIENT_CNXNS", ""},
		imageSetting{"autopurge.snapRetainCount", "ZOOKEEPER_AUTOPURGE_SNAP_RETAIN_COUNT", ""},
		imageSetting{"autopurge.purgeInterval", "ZOOKEEPER_AUTOPURGE_PURGE_INTERVAL", ""},
		imageSetting{"syncEnabled", "ZOOKEEPER_SYNC_ENABLED", ""},
		imageSetting{electionAlg, "ZOOKEEPER_ELECTION_ALG", ""},
		imageSetting{listenOnAllIPs, "ZOOKEEPER_QUORUM_LISTEN_ON_ALL_IPS", ""},
		imageSetting{sslQuorum, "ZOOKEEPER_SSL_QUORUM", ""},
	)...)
	for _, list := range [][2]string{{"server", "ZOOKEEPER_SERVERS"}, {groupPrefix, "ZOOKEEPER_GROUPS"}, {weightPrefix, "ZOOKEEPER_WEIGHTS"}} {
		v := env.get(list[1])
		if v.value == "" {
			continue
		}
		for i, part := range v.split(strings.Split(v.value, ";")) {
			// The part becomes the rest of a line of a properties file.
			line, _, _ := strings.Cut(part.value, "\n")
			e := entry{key: list[0] + "." + strconv.Itoa(i+1), value: strings.TrimLeft(line, " \t\f"), at: part.at}
			if e.value == "" {
				c.report(e.fault(finding.EmptyEntry, "name", v.key))
			} else {
				entries = append(entries, e)
			}
		}
	}
	return entries
}
