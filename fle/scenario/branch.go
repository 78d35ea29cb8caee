package scenario

import (
	"strings"
	"time"
)

// Branch returns text without its actions after at, and with actions at that time. They are written
// without a time, and separated by semicolons. The rest of the text stays as it was, comments too.
func Branch(text string, at time.Duration, actions string) (string, error) {
	if _, err := Parse(text); err != nil {
		return "", err
	}
	var kept strings.Builder
	copied := 0
	for _, s := range lex(text) {
		r := reader{text: text, tokens: s}
		if r.accept("at") && r.duration(0, MaxTime) > at {
			start, end := extent(text, s[0].start, s[len(s)-1].end)
			kept.WriteString(text[copied:max(start, copied)])
			copied = end
		}
	}
	lines := []string{strings.TrimRight(kept.String()+text[copied:], " \t\r\n;")}
	for _, s := range lex(actions) {
		lines = append(lines, "at "+FormatTime(at)+" "+actions[s[0].start:s[len(s)-1].end])
	}
	branched := strings.Join(lines, "\n") + "\n"
	_, err := Parse(branched)
	return branched, err
}

// extent widens a statement to what goes with it: its whole line if it stands alone, or else its semicolon.
func extent(text string, start, end int) (int, int) {
	before := strings.TrimRight(text[:start], " \t")
	after := strings.TrimLeft(text[end:], " \t")
	if rest, more := strings.CutPrefix(after, ";"); more {
		return start, len(text) - len(strings.TrimLeft(rest, " \t"))
	}
	if before != "" && !strings.HasSuffix(before, "\n") {
		return start, end
	}
	if lineEnd := strings.IndexAny(after, "\r\n"); lineEnd >= 0 && !strings.Contains(after[:lineEnd], "；") {
		after = strings.TrimPrefix(strings.TrimPrefix(after[lineEnd:], "\r"), "\n")
		return len(before), len(text) - len(after)
	}
	return start, end
}
