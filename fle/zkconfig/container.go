package zkconfig

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// container is what Compose adds to a server's configuration.
type container struct {
	// hosts lead to this container, and neighbours to any in the file.
	hosts, neighbours map[string]bool
	// sharesNetwork means that localhost is not the container's alone.
	sharesNetwork bool
	// reachesOut means that a bare host name may be a machine outside the file.
	reachesOut bool
	// publishes means that other machines can reach its election port.
	publishes bool
	// multiAddress means that Java is started with the option for several addresses.
	multiAddress bool
}

// readContainer returns what ZooKeeper reads in a service's container, or nil if it does not run there.
func (r *reader) readContainer(s *service) *config {
	env := s.environment()
	repository, tag := splitImage(s.last("image").text())
	img := recognize(repository, env)
	scripted := s.last("command").raw != nil || s.last("entrypoint").raw != nil
	if img == nil {
		return nil
	}
	var mounted *source
	mountHidden := false
	if img.configPath != "" {
		mounted, mountHidden = s.mounted(img.configPath)
	}
	listed := mounted != nil || env.has(img.serversVariable)
	if scripted && !listed && !env.has(img.idVariable) {
		return nil // a client, such as zkCli.sh
	}
	if !listed || !env.has(img.idVariable) {
		r.refusal = cmp.Or(r.refusal, env.missingFile)
	}
	if !listed && mountHidden {
		mounted = r.require(s.node.file.source, "zoo.cfg", s.all("volumes")[0].at())
	}
	network := cmp.Or(s.last("network_mode").text(), s.last("net").text(), "bridge")
	c := &config{name: s.name + s.suffix, at: s.node.at(), version: img.version(repository, tag), container: &container{
		hosts:         s.hosts(),
		sharesNetwork: network != "bridge" || s.lendsNetwork,
		reachesOut:    s.reachesOut(),
		publishes:     s.publishesPeerPort(),
		multiAddress:  env.hasJavaOption("-Dzookeeper.multiAddress.enabled=true"),
	}}
	c.readOwnID(img, env, scripted)
	c.checkVariables(img, env, mounted != nil)
	if mounted != nil {
		r.loadFile(c, mounted)
		c.at = s.node.at()
	} else {
		entries := img.write(c, env)
		c.load(entries, r.readDynamicFile(c, s.node.file.source, entries))
	}
	return c
}

func (c *config) readOwnID(img *image, env *environment, scripted bool) {
	file, hidden := env.service.mounted(img.idPath)
	id := env.get(img.idVariable)
	switch {
	case file != nil && (img.defaultID != "" || id.value == ""):
		c.setIDFromFile(file) // these images keep a myid that is already there
	case strings.Contains(id.value, "{{") || id.value == "" && (hidden || scripted):
		// Swarm, a script or a folder that was not given decides the id.
	case id.value != "" || img.defaultID != "":
		c.setID(cmp.Or(id.value, img.defaultID), id.at)
	case env.get(img.serversVariable).value != "":
		c.findings.Add(finding.Error, finding.MissingVariable, c.at, "image", img.name, "name", img.idVariable)
	}
}

// checkVariables reports variables that the entry script will not read.
func (c *config) checkVariables(img *image, env *environment, mounted bool) {
	for _, other := range images {
		for _, pair := range [][2]string{{other.idVariable, img.idVariable}, {other.serversVariable, img.serversVariable}} {
			if name, meant := pair[0], pair[1]; env.has(name) && !env.has(meant) {
				c.findings.Add(finding.Warning, finding.OtherImageVariable, env.variables[name].at, "image", img.name, "name", name, "meant", meant)
			}
		}
	}
	if mounted && env.has(img.serversVariable) {
		c.findings.Add(finding.Warning, finding.MountedConfig, env.variables[img.serversVariable].at, "name", img.serversVariable)
	}
	if img.validate != nil {
		img.validate(c, env)
	}
}

func (env *environment) hasJavaOption(option string) bool {
	return slices.ContainsFunc([]string{"JVMFLAGS", "SERVER_JVMFLAGS", "JAVA_TOOL_OPTIONS", "KAFKA_OPTS"}, func(name string) bool {
		return strings.Contains(env.variables[name].value, option)
	})
}

// publishesPeerPort reports whether the service opens an election port to other machines.
func (s *service) publishesPeerPort() bool {
	return slices.ContainsFunc(s.all("ports"), func(port node) bool {
		return strings.Contains(port.text()+port.fields()["target"].text(), "3888")
	})
}

func splitImage(reference string) (repository, tag string) {
	reference, _, _ = strings.Cut(strings.ToLower(reference), "@")
	if colon := strings.LastIndex(reference, ":"); colon > strings.LastIndex(reference, "/") {
		return reference[:colon], reference[colon+1:]
	}
	return reference, ""
}

// recognize goes by an image's own name. A mirror or a build of one's own is known by its variables.
func recognize(repository string, env *environment) *image {
	tests := []func(*image) bool{
		func(img *image) bool { return img.repository.MatchString(repository) },
		func(img *image) bool { return env.has(img.idVariable) },
		func(img *image) bool {
			return img == &official && (strings.HasSuffix(repository, "/zookeeper") || strings.Contains(env.variables[img.serversVariable].value, serverPrefix))
		},
	}
	for _, test := range tests {
		if i := slices.IndexFunc(images, test); i >= 0 {
			return images[i]
		}
	}
	return nil
}

var release = regexp.MustCompile(`^(\d+)\.(\d+)`)

// version tells which ZooKeeper an image's tag stands for.
func (img *image) version(repository, tag string) version {
	match := release.FindStringSubmatch(tag)
	if match == nil || !img.repository.MatchString(repository) && !strings.HasSuffix(repository, "/zookeeper") {
		return 0
	}
	major, _ := strconv.Atoi(match[1])
	minor, _ := strconv.Atoi(match[2])
	switch {
	case img != &confluent && major == 3:
		return version(minor)
	case img != &confluent || major >= 7:
		return 0
	case major < 5 || major == 5 && minor < 4:
		return 4
	default:
		return 5
	}
}
