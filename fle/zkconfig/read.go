// Package zkconfig reads what operators have: zoo.cfg, dynamic configuration and myid files, and Compose
// files for the official, Bitnami and Confluent images. It works out the ensemble that they describe,
// and finds what would stop it from starting. docs/configuration.md lists the rules.
package zkconfig

import (
	"path"
	"slices"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// Surroundings is what lies outside the files that were given. The zero value has nothing.
type Surroundings struct {
	// Open reads a file that another refers to by a relative path, such as .env.
	Open func(name string) (data []byte, found bool)
	// Variable looks up a variable of the shell, for Compose's ${NAME}.
	Variable func(name string) (value string, found bool)
}

// reader holds the state of one call to Read.
type reader struct {
	Surroundings
	sources  []*source
	findings finding.List
	// refusal is the first reason why the input cannot be read. Reading goes on, but its result is dropped.
	refusal error
	// spent counts the work of expanding aliases and variables, in bytes.
	spent int
}

// Read works out the ensemble that files describe. Mistakes in it are findings. An error, which is a
// [finding.RefusalError], means that the files cannot be read at all.
func Read(files []File, around Surroundings) (*Deployment, error) {
	if len(files) > MaxFiles {
		return nil, finding.Refusal(finding.TooManyFiles, finding.Place{}, "limit", MaxFiles)
	}
	r := &reader{Surroundings: around}
	for _, f := range files {
		if r.add(f); r.refusal != nil {
			return nil, r.refusal
		}
	}
	configs := r.readContainers()
	configs = append(configs, r.readPlainFiles()...)
	for _, s := range r.filter(func(s *source) bool { return !s.used }) {
		if s.kind == Unknown || len(configs) == 0 {
			r.refuse(finding.NotConfiguration, s.line(0))
		}
		r.findings.Add(finding.Note, finding.UnusedFile, s.line(1))
	}
	if len(configs) == 0 {
		r.refuse(finding.NotConfiguration, finding.Place{})
	}
	for _, c := range configs {
		if max(len(c.servers), len(c.groups), len(c.weights)) > fle.MaxMembers {
			r.refuse(finding.TooManyServers, c.listAt(), "limit", fle.MaxMembers)
		}
	}
	if r.refusal != nil {
		return nil, r.refusal
	}
	return deploy(configs, r.findings)
}

func (r *reader) refuse(code finding.Code, at finding.Place, pairs ...any) {
	if r.refusal == nil {
		r.refusal = finding.Refusal(code, at, pairs...)
	}
}

// readPlainFiles makes a config of each zoo.cfg that no container uses, once for each myid that goes with it.
func (r *reader) readPlainFiles() []*config {
	statics := r.filter(func(s *source) bool { return !s.used && s.kind == Properties && !s.isListOnly() })
	owners := statics
	if len(statics) == 0 {
		owners = r.filter(func(s *source) bool { return !s.used && s.kind == Properties })
	}
	ids := map[*source][]*source{}
	for _, myid := range r.filter(func(s *source) bool { return !s.used && s.kind == MyID }) {
		if owner := nearest(myid, owners); owner != nil {
			owner.use()
			ids[owner] = append(ids[owner], myid)
		}
	}
	var configs []*config
	read := func(s *source) {
		for i := range max(len(ids[s]), 1) {
			c := &config{name: s.Name}
			if len(ids[s]) > 1 {
				c.name = ids[s][i].Name
			}
			if len(ids[s]) > 0 {
				c.setIDFromFile(ids[s][i])
			}
			r.loadFile(c, s)
			configs = append(configs, c)
		}
	}
	for _, s := range owners {
		read(s)
	}
	// Beside the dynamic file in use, ZooKeeper leaves earlier ones. Any other list is some server's.
	for _, s := range r.filter(func(s *source) bool { return !s.used && s.kind == Properties }) {
		if !s.isDynamic() || !slices.ContainsFunc(configs, func(c *config) bool { return c.has(dynamicConfigFile) }) {
			read(s)
		}
	}
	return configs
}

// isListOnly reports whether a file has a server list and none of zoo.cfg's settings.
func (s *source) isListOnly() bool {
	return !slices.ContainsFunc(propertyLine.FindAllStringSubmatch(s.text, -1), func(match []string) bool {
		return !strings.Contains(match[1], ".")
	})
}

func (s *source) isDynamic() bool { return strings.Contains(s.baseName(), ".dynamic") }

// loadFile loads a zoo.cfg with the dynamic file that it names, or a server list on its own.
func (r *reader) loadFile(c *config, s *source) {
	c.at = s.use().line(1)
	r.spend(len(s.text), c.at)
	if r.refusal != nil {
		return
	}
	entries := readProperties(s, &c.findings)
	c.listOnly = c.container == nil && s.isListOnly()
	// A .next file is a change under way, and has a version line.
	dynamic := c.listOnly && s.isDynamic() && path.Ext(s.Name) != ".next"
	checkEncoding(s, entries, dynamic, &c.findings)
	if dynamic {
		c.load(nil, entries)
	} else {
		c.load(entries, r.readDynamicFile(c, s, entries))
	}
}

// readDynamicFile returns the entries of the file that dynamicConfigFile names, if it does.
func (r *reader) readDynamicFile(c *config, from *source, static []entry) []entry {
	var pointer entry
	for _, e := range static {
		if e.key == dynamicConfigFile {
			pointer = e
		}
	}
	if pointer.key == "" {
		return nil
	}
	// The path is the server's. Here the file is beside its zoo.cfg, perhaps renamed.
	name := path.Base(strings.ReplaceAll(javaTrim(pointer.value), `\`, "/"))
	lists := r.filter(func(s *source) bool { return s != from && s.baseName() == name })
	if len(lists) == 0 {
		if beside := r.find(from, name); beside != nil && beside != from {
			lists = append(lists, beside)
		} else {
			lists = r.filter(func(s *source) bool { return s != from && s.kind == Properties && s.isListOnly() })
		}
	}
	s := nearest(from, lists)
	if s == nil {
		if !slices.ContainsFunc(static, func(e entry) bool { return isMembership(e.key) }) {
			r.refuse(finding.NeedsFile, pointer.at, "name", name)
		}
		return nil
	}
	r.spend(len(s.text), pointer.at)
	entries := readProperties(s.use(), &c.findings)
	checkEncoding(s, entries, true, &c.findings)
	return entries
}

// spend bounds the work that a few lines can cause by referring to the same text again and again.
func (r *reader) spend(bytes int, at finding.Place) {
	if r.spent += bytes; r.spent > MaxExpandedBytes {
		r.refuse(finding.ExpandsTooFar, at, "limit", MaxExpandedBytes>>20)
	}
}
