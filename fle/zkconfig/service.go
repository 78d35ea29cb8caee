package zkconfig

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// service is one of a Compose file's services.
type service struct {
	name string
	// suffix tells it from a service of the same name in another file.
	suffix string
	node   node
	// layers are its definitions: those that it extends, its own, and those that override it.
	layers []map[string]node
	// lendsNetwork means that another service has network_mode: service:name.
	lendsNetwork bool
}

// readContainers makes a config of each service that runs ZooKeeper.
func (r *reader) readContainers() []*config {
	files := r.filter(func(s *source) bool { return s.kind == Compose })
	services := r.readServices(files)
	neighbours, networkModes := map[string]bool{}, map[string]bool{}
	for _, s := range services {
		maps.Copy(neighbours, s.hosts())
		networkModes[s.last("network_mode").text()] = true
	}
	var configs []*config
	for _, s := range services {
		if r.refusal != nil {
			break
		}
		s.lendsNetwork = networkModes["service:"+s.name]
		if c := r.readContainer(s); c != nil {
			c.container.neighbours = neighbours
			configs = append(configs, c)
		}
		if len(configs) > fle.MaxMembers {
			r.refuse(finding.TooManyServers, s.node.at(), "limit", fle.MaxMembers)
		}
	}
	if len(files) > 0 && len(configs) == 0 {
		r.refuseOddSpace(files[0])
		r.refuse(finding.NoService, files[0].line(0))
	}
	return configs
}

// readServices lists the services in the order written. A later file's service of the same name overrides
// the earlier one, unless it names its own image: then it is the file of another machine.
func (r *reader) readServices(files []*source) []*service {
	isOverride := func(s *source) int { return strings.Count(s.baseName(), ".override.") }
	slices.SortStableFunc(files, func(a, b *source) int { return isOverride(a) - isOverride(b) })
	var services []*service
	byName := map[string]*service{}
	templates := map[*source]bool{}
	for _, file := range files {
		definitions := r.parseCompose(file).services()
		names := slices.SortedFunc(maps.Keys(definitions), func(a, b string) int {
			return cmp.Or(definitions[a].line-definitions[b].line, cmp.Compare(a, b))
		})
		for _, name := range names {
			s := &service{name: name, node: definitions[name]}
			s.extend(s.node, definitions, templates)
			earlier := byName[name]
			if earlier != nil && (isOverride(file) > 0 || s.last("image").raw == nil && s.last("build").raw == nil) {
				earlier.layers = append(earlier.layers, s.layers...)
				continue
			}
			if earlier != nil {
				s.suffix = " (" + file.Name + ")"
			}
			byName[name], services = s, append(services, s)
		}
	}
	return slices.DeleteFunc(services, func(s *service) bool { return templates[s.node.file.source] })
}

// services returns the file's services. The first format of Compose has them at the top.
func (f *composeFile) services() map[string]node {
	top := f.root.fields()
	if services, found := top["services"]; found {
		top = services.fields()
	}
	maps.DeleteFunc(top, func(name string, n node) bool { return strings.HasPrefix(name, "x-") || !n.is(yaml.MappingNode) })
	return top
}

// extend adds a definition and those that it extends. A file that is extended from is only a template.
func (s *service) extend(definition node, siblings map[string]node, templates map[*source]bool) {
	const deepest = 20
	r := definition.file.reader
	for range deepest {
		layer := definition.fields()
		s.layers = slices.Insert(s.layers, 0, layer)
		extends := layer["extends"]
		if r.spend(32*len(layer), definition.at()); extends.raw == nil || r.refusal != nil {
			return
		}
		name := cmp.Or(extends.text(), extends.fields()["service"].text())
		if file := extends.fields()["file"].text(); file != "" && path.Base(file) != extends.file.baseName() {
			template := r.require(extends.file.source, file, extends.at())
			templates[template], siblings = true, r.parseCompose(template).services()
		}
		if definition = siblings[name]; definition.raw == nil {
			r.refuse(finding.BadYAML, extends.at(), "detail", "extends: "+name)
			return
		}
	}
	r.refuse(finding.BadYAML, definition.at(), "detail", "extends")
}

// last returns a key's value from the layer that counts.
func (s *service) last(key string) node {
	for _, layer := range slices.Backward(s.layers) {
		if value, found := layer[key]; found {
			return value
		}
	}
	return node{}
}

// all returns the items that every layer has for a key.
func (s *service) all(key string) []node {
	var items []node
	for _, layer := range s.layers {
		items = append(items, layer[key].items()...)
	}
	return items
}

// hosts are the names and addresses under which other containers reach the service.
func (s *service) hosts() map[string]bool {
	names := []string{s.name, s.last("hostname").text(), s.last("container_name").text()}
	for _, networks := range s.all("networks") {
		for _, network := range networks.fields() {
			settings := network.fields()
			for _, name := range append(settings["aliases"].items(), settings["ipv4_address"], settings["ipv6_address"]) {
				names = append(names, name.text())
			}
		}
	}
	hosts := map[string]bool{}
	for _, name := range names {
		if !(address{host: name}).isLocal() {
			hosts[strings.ToLower(name)] = true
		}
	}
	return hosts
}

// reachesOut reports whether a bare host name may mean a machine outside the Compose file.
func (s *service) reachesOut() bool {
	for _, key := range []string{"network_mode", "net", "extra_hosts", "links", "external_links", "dns_search"} {
		if s.last(key).raw != nil {
			return true
		}
	}
	for _, network := range s.node.file.root.fields()["networks"].fields() {
		if settings := network.fields(); settings["external"].raw != nil || settings["name"].raw != nil {
			return true
		}
	}
	return false
}

// mounted returns the file that the service has at target, or nil. If a folder from the host is mounted
// above target, but the file is not to be had, hidden says that it may be there all the same.
func (s *service) mounted(target string) (file *source, hidden bool) {
	r := s.node.file.reader
	for _, volume := range s.all("volumes") {
		from, to := volume.fields()["source"].text(), volume.fields()["target"].text()
		if parts := strings.Split(volume.text(), ":"); len(parts) > 1 {
			from, to = parts[0], parts[1]
		}
		below, inside := strings.CutPrefix(target, path.Clean(to)+"/")
		switch {
		case path.Clean(to) == target:
			return r.require(volume.file.source, from, volume.at()), false
		case inside && strings.ContainsAny(from, "./~"):
			file = r.find(volume.file.source, path.Join(from, below))
			hidden = file == nil
		}
	}
	for _, use := range s.all("configs") {
		if path.Clean(use.fields()["target"].text()) != target {
			continue
		}
		name := use.fields()["source"].text()
		config := use.file.root.fields()["configs"].fields()[name].fields()
		if content := config["content"]; content.raw != nil {
			// Blank lines in front keep the line numbers those of the Compose file.
			return newSource(File{Name: use.file.Name, Data: []byte(strings.Repeat("\n", content.line) + content.text())}), false
		}
		return r.require(use.file.source, cmp.Or(config["file"].text(), name), use.at()), false
	}
	return file, hidden
}
