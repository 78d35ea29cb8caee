package zkconfig

import (
	"slices"
	"strings"

	"github.com/magiconair/properties"

	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// entry is one key and value of a Java properties file, or one variable of a container.
type entry struct {
	key, value string
	at         finding.Place
	// preset marks what an image writes by itself, which an operator may mean to replace.
	preset bool
}

// readProperties splits a file into logical lines, so that each entry knows its line.
func readProperties(s *source, findings *finding.List) []entry {
	var entries []entry
	var logical strings.Builder
	start := 0
	lines := strings.Split(s.text, "\n")
	for i, line := range lines {
		line = strings.TrimLeft(line, " \t\f")
		if logical.Len() == 0 {
			if start = i + 1; line == "" || line[0] == '#' || line[0] == '!' {
				continue
			}
		}
		continued := (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1
		if continued {
			line = line[:len(line)-1]
		}
		logical.WriteString(line)
		if !continued || i == len(lines)-1 {
			entries = append(entries, readProperty(logical.String(), s.line(start), findings)...)
			logical.Reset()
		}
	}
	return entries
}

// readProperty reads one logical line, which may hold no entry.
func readProperty(line string, at finding.Place, findings *finding.List) []entry {
	if line == "" || line[0] == '=' || line[0] == ':' {
		return nil // Java allows an empty key, which the library does not.
	}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	parsed, err := loader.LoadBytes([]byte(line))
	if err != nil {
		findings.Add(finding.Error, finding.BadEscape, at)
		if literal := strings.ReplaceAll(line, `\`, "/"); literal != line {
			return readProperty(literal, at, findings)
		}
		return nil
	}
	var entries []entry
	for key, value := range parsed.Map() {
		entries = append(entries, entry{key: key, value: value, at: at})
	}
	return entries
}

// checkEncoding reports what Java, which reads properties as Latin-1, makes of a marked file.
func checkEncoding(s *source, entries []entry, dynamic bool, findings *finding.List) {
	if s.isUTF16() {
		findings.Add(finding.Error, finding.UTF16, s.line(1))
	}
	if !s.hasUTF8Mark() {
		return
	}
	first := ""
	if len(entries) > 0 && entries[0].at.Line == 1 {
		first = entries[0].key
	}
	if dynamic || isMembership(first) || slices.Contains([]string{dataDir, initLimit, syncLimit, dynamicConfigFile}, first) {
		findings.Add(finding.Error, finding.ByteOrderMark, s.line(1))
	} else if first != "" {
		findings.Add(finding.Warning, finding.ByteOrderMark, s.line(1))
	}
}

// javaTrim is String.trim.
func javaTrim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })
}

// javaSplit is String.split, which drops empty parts from the end.
func javaSplit(text, separator string) []string {
	parts := strings.Split(text, separator)
	for text != "" && len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return parts
}
