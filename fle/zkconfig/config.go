package zkconfig

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// version is the x of ZooKeeper 3.x. Where it is not known it is 0, and the rules are those of 3.8.
type version int

func (v version) before(minor version) bool { return v != 0 && v < minor }

func (v version) String() string { return fmt.Sprintf("3.%d", int(v)) }

// config is what one server reads when it starts.
type config struct {
	// name is its service or file, for findings.
	name string
	// at is where to point at something that is missing.
	at      finding.Place
	version version
	// container is nil unless the server comes from a Compose file.
	container *container

	// id is the server's own, if hasID.
	id    fle.ID
	hasID bool
	idAt  finding.Place

	// listOnly marks a dynamic file that came without its zoo.cfg.
	listOnly bool
	settings map[string]entry
	membership

	findings finding.List
}

// load applies the rules of QuorumPeerConfig. Where ZooKeeper would stop at the first mistake, it notes
// the mistake and goes on with what was plainly meant.
func (c *config) load(static, dynamic []entry) {
	c.settings = map[string]entry{}
	static, dynamic = c.keepLast(c.respell(static)), c.keepLast(c.respell(dynamic))
	split := slices.ContainsFunc(static, func(e entry) bool { return e.key == dynamicConfigFile })
	var members []entry
	for _, e := range static {
		switch {
		case !isMembership(e.key):
			c.readSetting(e)
		case split:
			c.report(e.fault(finding.BelongsInDynamic))
			fallthrough
		default:
			members = append(members, e)
		}
	}
	if len(dynamic) > 0 {
		members = nil
	}
	for _, e := range dynamic {
		if isMembership(e.key) {
			members = append(members, e)
		} else {
			c.report(e.fault(finding.NotDynamic))
		}
	}
	c.readMembership(members)
	if !c.listOnly {
		c.checkSettings()
	}
	c.checkSelf()
}

func (c *config) report(fault *finding.Finding) { c.findings = append(c.findings, fault) }

// distributed reports whether the server takes part in elections.
func (c *config) distributed() bool {
	voters := len(c.voters())
	return voters > 1 || voters == 1 && !c.standaloneEnabled()
}

func (c *config) standaloneEnabled() bool {
	return c.version.before(5) || !strings.EqualFold(c.settings[standaloneEnabled].value, "false")
}

var nearMembership = regexp.MustCompile(`(?i)^[^\w#!]*(server|group|weight)s?[._-]?(\d+)$`)

// respell finds keys that ZooKeeper ignores for a slip of spelling. The entries that would stop it from
// starting are corrected, so that one slip makes one finding.
func (c *config) respell(entries []entry) []entry {
	entries = slices.Clone(entries)
	written := map[string]bool{}
	for _, e := range entries {
		written[e.key] = true
	}
	for i, e := range entries {
		meant := spellings[strings.ToLower(e.key)]
		if match := nearMembership.FindStringSubmatch(e.key); match != nil && !isMembership(e.key) {
			meant = strings.ToLower(match[1]) + "." + match[2]
		}
		if meant == "" || meant == e.key {
			continue
		}
		slip := c.findings.Add(finding.Warning, finding.IgnoredKey, e.at, "key", e.key, "meant", meant)
		if !written[meant] && (isMembership(meant) || slices.Contains([]string{dataDir, initLimit, syncLimit}, meant)) {
			slip.Severity, entries[i].key = finding.Error, meant
		}
	}
	return entries
}

// keepLast drops entries that a later one replaces.
func (c *config) keepLast(entries []entry) []entry {
	var kept []entry
	index := map[string]int{}
	for _, e := range entries {
		i, repeated := index[e.key]
		if !repeated {
			index[e.key] = len(kept)
			kept = append(kept, e)
			continue
		}
		switch earlier := kept[i]; {
		case earlier.preset:
		case strings.HasPrefix(e.key, serverPrefix) && javaTrim(earlier.value) != javaTrim(e.value):
			c.report(e.fault(finding.DuplicateServer, "line", earlier.at.Line))
		case isMembership(e.key) || spellings[strings.ToLower(e.key)] == e.key && earlier.value != e.value:
			c.findings.Add(finding.Warning, finding.RepeatedKey, e.at, "key", e.key, "line", earlier.at.Line)
		}
		kept[i] = e
	}
	return kept
}

// attempt parses an entry's value. If that fails only for a trailing space or comment, it reports that
// cause and returns the value without it.
func attempt[T any](c *config, e entry, parse func(entry) (T, *finding.Finding)) (value T, ok bool) {
	trimmed, bare := e, e
	trimmed.value = javaTrim(e.value)
	bare.value, _, _ = strings.Cut(e.value, "#")
	bare.value = javaTrim(bare.value)
	if c.version.before(5) {
		e = trimmed
	}
	value, fault := parse(e)
	if fault == nil {
		return value, true
	}
	if value, again := parse(trimmed); again == nil {
		c.report(e.fault(finding.TrailingSpace))
		return value, true
	}
	if value, again := parse(bare); again == nil {
		c.report(e.fault(finding.InlineComment))
		return value, true
	}
	c.report(fault)
	return value, false
}

// parseNumber is Java's parseInt or parseLong.
func parseNumber(bits int) func(entry) (int64, *finding.Finding) {
	return func(e entry) (int64, *finding.Finding) {
		number, err := strconv.ParseInt(e.value, 10, bits)
		if err != nil {
			return 0, e.fault(finding.BadNumber, "value", e.value)
		}
		return number, nil
	}
}

// setID reads the first line of a myid file, which ZooKeeper does not trim.
func (c *config) setID(text string, at finding.Place) {
	line, _, _ := strings.Cut(text, "\n")
	id, err := strconv.ParseInt(javaTrim(line), 10, 64)
	if err != nil || line != javaTrim(line) {
		c.findings.Add(finding.Error, finding.BadID, at, "value", line)
	}
	c.id, c.hasID, c.idAt = fle.ID(id), err == nil, at
}

func (c *config) setIDFromFile(s *source) {
	c.setID(s.use().text, s.line(1))
	if s.hasUTF8Mark() || s.isUTF16() {
		c.findings.Add(finding.Error, finding.ByteOrderMark, s.line(1))
	}
}

// listAt is where the server list begins.
func (c *config) listAt() finding.Place { return cmp.Or(c.firstServerAt, c.at) }
