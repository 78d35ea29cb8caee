package zkconfig

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// environment is a container's variables.
type environment struct {
	service   *service
	variables map[string]variable
	// missingFile is about an env_file that was not given.
	missingFile error
}

type variable struct {
	entry
	// fault is why the value is not known in full.
	fault error
	// lines are those of the Compose file from the value on.
	lines []string
}

func (s *service) environment() *environment {
	env := &environment{service: s, variables: map[string]variable{}}
	for _, item := range s.all("env_file") {
		env.addFile(item)
	}
	for _, item := range s.all("environment") {
		if item.is(yaml.ScalarNode) {
			name, value, set := strings.Cut(item.raw.Value, "=")
			env.add(name, value, set, item)
		}
		for name, value := range item.fields() {
			if value.raw == nil {
				env.add(name, "", false, value)
			} else {
				env.add(name, value.raw.Value, true, value)
			}
		}
	}
	return env
}

// add sets a variable. One that is named without a value is passed on from the shell.
func (env *environment) add(name, text string, set bool, n node) {
	if !set {
		text = "${" + name + "}"
	}
	value, fault := n.file.expand(text, n.at())
	if set || fault == nil {
		lines := n.file.lines[min(n.line-1, len(n.file.lines)):]
		env.variables[name] = variable{entry{key: name, value: value, at: n.at()}, fault, lines}
	}
}

func (env *environment) addFile(item node) {
	name := cmp.Or(item.text(), item.fields()["path"].text())
	if file := item.file.reader.locate(item.file.source, name); file != nil {
		for name, e := range item.file.readVariables(file) {
			env.variables[name] = variable{entry: e}
		}
	} else if name != "" && item.fields()["required"].text() != "false" {
		env.missingFile = finding.Refusal(finding.NeedsFile, item.at(), "name", name)
	}
}

func (env *environment) has(name string) bool {
	_, set := env.variables[name]
	return set
}

// get returns a variable that the election depends on, so it must be known in full.
func (env *environment) get(name string) variable {
	v, set := env.variables[name]
	if !set {
		v.at = env.service.node.at()
	}
	r := env.service.node.file.reader
	r.refusal = cmp.Or(r.refusal, v.fault)
	return v
}

// setting turns a variable into a line of zoo.cfg. If the variable is not set, the line has the image's preset.
func (env *environment) setting(key, name, preset string) entry {
	if v, set := env.variables[name]; set && v.fault != nil && key != tickTime && key != initLimit && key != syncLimit {
		return entry{key: key, value: preset, at: v.at, preset: true}
	}
	v := env.get(name)
	if !env.has(name) {
		v.value = preset
	}
	return entry{key: key, value: v.value, at: v.at, preset: true}
}

// split cuts the variable's value into parts, each with the line that it is written on.
func (v variable) split(parts []string) []entry {
	entries := make([]entry, len(parts))
	line := 0
	// A value reaches no further down than one line for each word.
	lines := v.lines[:min(len(v.lines), 1+len(strings.Fields(v.value)))]
	for i, part := range parts {
		for next := line; next < min(len(lines), line+2); next++ {
			if strings.Contains(lines[next], strings.TrimSpace(part)) {
				line = next
				break
			}
		}
		entries[i] = entry{value: part, at: finding.Place{File: v.at.File, Line: v.at.Line + line}}
	}
	return entries
}

func (env *environment) yes(name string) bool {
	value := strings.ToLower(env.variables[name].value)
	return value == "yes" || value == "true" || value == "1" || env.variables[name].fault != nil
}
