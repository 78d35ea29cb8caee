package zklog

import (
	"strings"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// layout is what a line says around its message. No pattern is assumed: the parts are looked for.
type layout struct {
	stamp
	timed bool
	// source is the name that a collector put in front: a container, a pod, a host or a file.
	source string
}

// readLayout reads a line whose message begins at message.
func readLayout(line string, message int) layout {
	first, ok := findStamp(line, 0)
	if !ok {
		return layout{source: sourceName(line[:message])}
	}
	l := layout{stamp: first, timed: true, source: sourceName(line[:min(first.start, message)])}
	if first.end > message {
		return l
	}
	// A collector's time comes first, and ZooKeeper's own is the more exact.
	if own, ok := findStamp(line[:message], first.end); ok && own.start >= first.end && (own.dated || !first.dated) {
		l.stamp = own
		if l.source == "" {
			l.source = sourceName(line[first.end:own.start])
		}
	}
	return l
}

// messageStart finds the end of the layout's own part in the text before a phrase.
func messageStart(before string) int {
	start := 0
	for _, end := range []string{"] - ", "INFO ", "WARN ", "ERROR "} {
		if i := strings.LastIndex(before, end); i >= 0 {
			start = max(start, i+len(end))
		}
	}
	return start
}

func hasLevel(text string) bool { return containsAny(text, "INFO", "WARN", "ERROR", "DEBUG") }

func sourceName(before string) string {
	if hasLevel(before) {
		return ""
	}
	name := strings.TrimLeft(before, " \t[")
	return name[:strings.IndexAny(name+" ", " \t|:]")]
}

// serverNamed finds the id in "[myid:1]", or in a thread's name, "WorkerReceiver[myid=1]".
func serverNamed(line string) fle.ID {
	for {
		_, after, found := strings.Cut(line, "myid")
		if !found {
			return NoID
		}
		var id fle.ID
		if fits(after, ":9") || fits(after, "=9") {
			if _, ok := number(after[1:], &id); ok && id <= scenario.MaxID {
				return id
			}
		}
		line = after
	}
}

// socketServed finds the learner's address in the thread name "LearnerHandler-/10.0.0.1:48240".
func socketServed(line string) string {
	_, after, _ := strings.Cut(line, "LearnerHandler-")
	end := strings.IndexAny(after+" ", " \t")
	for end > 0 && !isDigit(after[end-1]) {
		end--
	}
	socket, _, _ := strings.Cut(after[:end], ":LearnerHandler")
	socket, _, _ = strings.Cut(socket, ":o.")
	return socket
}

// withoutColours removes the escape sequences with which docker compose colours its prefixes.
func withoutColours(line string) string {
	for {
		before, after, found := strings.Cut(line, "\x1b[")
		if !found {
			return line
		}
		_, after, _ = strings.Cut(after, "m")
		line = before + after
	}
}
