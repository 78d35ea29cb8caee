package zkconfig

import (
	"errors"
	"regexp"
	"strings"

	"github.com/compose-spec/compose-go/v2/dotenv"
	"github.com/compose-spec/compose-go/v2/template"

	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// lookUp finds a variable where Compose would: in the shell, and then in .env.
func (f *composeFile) lookUp(name string) (string, bool) {
	if f.reader.Variable != nil {
		if value, found := f.reader.Variable(name); found {
			return value, true
		}
	}
	e, found := f.variables[name]
	return e.value, found
}

var withoutDefault = regexp.MustCompile(`\$\$|\$(\w+)|\$\{(\w+)\}`)

// expand replaces ${NAME} and its kin as Compose does. The fault is for the caller to raise if the value
// matters: a password that is kept elsewhere must not stop the check.
func (f *composeFile) expand(text string, at finding.Place) (expanded string, fault error) {
	if !strings.Contains(text, "$") {
		return text, nil
	}
	// The library reads the rest of the text again after each variable with a default.
	if f.reader.spend(strings.Count(text, "${")*len(text)/8, at); f.reader.refusal != nil {
		return "", nil
	}
	required := map[string]bool{}
	for _, match := range withoutDefault.FindAllStringSubmatch(text, -1) {
		required[match[1]+match[2]] = true
	}
	expanded, err := template.Substitute(text, func(name string) (string, bool) {
		value, found := f.lookUp(name)
		if !found && required[name] {
			fault = finding.Refusal(finding.NeedsVariable, at, "name", name)
			return "", true
		}
		return f.reader.charged(value, at), found
	})
	if missing, ok := errors.AsType[*template.MissingRequiredError](err); ok {
		fault = finding.Refusal(finding.NeedsVariable, at, "name", missing.Variable)
	} else if err != nil {
		fault = finding.Refusal(finding.BadVariable, at)
	}
	return expanded, fault
}

// charged returns a variable's value, or nothing once the input has grown past its limit.
func (r *reader) charged(value string, at finding.Place) string {
	if r.spend(len(value), at); r.refusal != nil {
		return ""
	}
	return value
}

// readVariables reads a .env file a statement at a time, so that each variable knows its line.
func (f *composeFile) readVariables(s *source) map[string]entry {
	variables := map[string]entry{}
	statement, at := "", s.use().line(1)
	for i, line := range strings.Split(s.text, "\n") {
		if statement == "" {
			at = s.line(i + 1)
		}
		statement += line + "\n"
		if f.reader.spend(len(statement)*(1+strings.Count(statement, "${")), at); f.reader.refusal != nil {
			break
		}
		values, err := dotenv.UnmarshalWithLookup(statement, func(name string) (string, bool) {
			value, found := f.lookUp(name)
			if e, earlier := variables[name]; earlier && !found {
				value, found = e.value, true
			}
			return f.reader.charged(value, at), found
		})
		if err != nil && strings.Contains(err.Error(), "unterminated") {
			continue // a quoted value goes on
		}
		for name, value := range values {
			variables[name] = entry{key: name, value: value, at: at}
		}
		statement = ""
	}
	return variables
}
