package scenario

import (
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error is a mistake in a scenario's text.
type Error struct {
	// Line and Column count from 1, in characters.
	Line, Column int
	// Code picks the wording from [Wordings], and Values fill its {0}, {1} and so on.
	Code   string
	Values []string
	// Suggestion is the nearest valid word, if one is near.
	Suggestion string
}

// Wordings holds the English for each code. Other languages word the same codes.
var Wordings = map[string]string{
	"too-long":         "the scenario is longer than {0} bytes",
	"no-servers":       `the scenario has no voters; begin with a line such as "servers 1-3"`,
	"unknown-line":     `a line cannot begin with "{0}"; it can begin with {1}, or with # for a comment`,
	"needs-at":         `"{0}" needs a time, as in "at 1s {0} …"`,
	"unknown-word":     `"{0}" is not known here; expected one of: {1}`,
	"missing":          `the line ends too early; write it like "{0}"`,
	"unexpected":       `"{0}" does not belong here; write it like "{1}"`,
	"bad-id":           `"{0}" is not a server id, or a range such as 1-3`,
	"backward-range":   `the range "{0}" runs backwards`,
	"too-many-servers": "an ensemble has at most {0} servers",
	"duplicate-server": "server {0} is listed twice",
	"unknown-server":   "there is no server {0}",
	"not-a-voter":      "server {0} is an observer, and only a voter will do here",
	"no-group":         "server {0} is in no group; with groups or weights, ZooKeeper needs every voter in one",
	"bad-time":         `"{0}" is not a time such as 250ms or 4s`,
	"out-of-range":     `"{0}" is out of range; it must be from {1} to {2}`,
	"bad-number":       `"{0}" is not a whole number`,
	"bad-zxid":         `"{0}" is not a zxid such as 0x100000005 or 1:5`,
	"same-ends":        "a link needs two different servers",
	"no-right-answer":  "a question needs at least two choices, and a * before the right one",
	"weightless":       "server {0} has weight 0, so it cannot be the leader",
	"ahead-of-leader":  "server {0} cannot be ahead of its leader, server {1}",
	"too-far-behind":   "server {0} is more than {1} writes behind its leader",
}

// Cause says what is wrong, without where.
func (e *Error) Cause() string {
	var pairs []string
	for i, value := range e.Values {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", value)
	}
	cause := strings.NewReplacer(pairs...).Replace(Wordings[e.Code])
	if e.Suggestion != "" {
		cause += `. Did you mean "` + e.Suggestion + `"?`
	}
	return cause
}

func (e *Error) Error() string {
	return "line " + strconv.Itoa(e.Line) + ", column " + strconv.Itoa(e.Column) + ": " + e.Cause()
}

// Details gives the error's fields to the page.
func (e *Error) Details() map[string]any {
	values := make([]any, len(e.Values))
	for i, value := range e.Values {
		values[i] = value
	}
	return map[string]any{
		"message": e.Cause(), "line": e.Line, "column": e.Column, "code": e.Code, "values": values, "suggestion": e.Suggestion,
	}
}

// synonyms are words that people reach for, and that no spelling distance would lead from.
var synonyms = map[string]string{
	"kill": "crash", "stop": "crash", "restart": "start", "freeze": "pause", "unpause": "resume", "split": "partition",
	"nodes": "servers", "voters": "servers", "leader": "leading", "follower": "following", "observer": "observing",
}

func nearest(word string, valid []string) string {
	best, bestDistance := "", min(len(word)/2, 3)+1
	for _, candidate := range valid {
		if candidate == synonyms[word] {
			return candidate
		}
		if distance := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}
