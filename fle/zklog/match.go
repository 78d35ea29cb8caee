package zklog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle"
)

// read returns what a message says, given the text after its phrase.
func (w *wording) read(after string) (Fact, bool) {
	blank := w.fact
	blank.Server, blank.Peer = NoID, NoID
	for _, form := range w.forms {
		if fact := blank; match(form, after, &fact) {
			return fact, true
		}
	}
	return blank, len(w.forms) == 0
}

// match reports whether text begins as form does, and fills fact from the form's {holes}.
// Letter case does not count, a space stands for any number of them, and {…} skips to what follows it.
func match(form, text string, fact *Fact) bool {
	for form != "" {
		switch {
		case form[0] == ' ':
			form, text = form[1:], strings.TrimLeft(text, " \t")
		case form[0] == '{':
			hole, rest, _ := strings.Cut(form[1:], "}")
			size, ok := fill(hole, rest, text, fact)
			if !ok {
				return false
			}
			form, text = rest, text[size:]
		case text != "" && text[0]|0x20 == form[0]|0x20:
			form, text = form[1:], text[1:]
		default:
			return false
		}
	}
	return true
}

// fill reads one hole from the start of text, and says how much that took. rest is the form after the hole.
func fill(hole, rest, text string, fact *Fact) (size int, ok bool) {
	switch hole {
	case "me":
		return number(text, &fact.Server)
	case "peer":
		return number(text, &fact.Peer)
	case "leader":
		return number(text, &fact.Leader)
	case "zxid":
		return number(text, &fact.Zxid)
	case "round":
		return number(text, &fact.Round)
	case "epoch":
		return number(text, &fact.PeerEpoch)
	case "number":
		return number(text, &fact.Number)
	case "state":
		return state(text, &fact.State)
	case "own":
		return state(text, &fact.Own)
	case "terse":
		fact.Terse = true
		return 0, true
	case "word":
		size = strings.IndexAny(text+" ", " \t\")\\")
		fact.Word = text[:size]
		return size, size > 0
	case "…", "ids":
		next, _, _ := strings.Cut(rest, "{")
		size = strings.Index(text, strings.TrimRight(next, " "))
		if hole == "ids" && size >= 0 {
			fact.Word = text[:size]
		}
		return size, size >= 0
	}
	return 0, false
}

// number reads a Java long, in decimal or as 0x and its 64 bits.
func number[N ~int64](text string, into *N) (size int, ok bool) {
	if hex, isHex := strings.CutPrefix(text, "0x"); isHex {
		size = leading(hex, isHexDigit)
		bits, err := strconv.ParseUint(hex[:size], 16, 64)
		*into = N(bits)
		return size + 2, err == nil
	}
	size = leading(text, func(c byte) bool { return isDigit(c) || c == '-' })
	value, err := strconv.ParseInt(text[:size], 10, 64)
	*into = N(value)
	return size, err == nil
}

func state(text string, into *fle.State) (size int, ok bool) {
	for state := range fle.Observing + 1 {
		if name := state.String(); strings.HasPrefix(text, name) {
			*into = state
			return len(name), true
		}
	}
	return 0, false
}

func leading(text string, accepts func(byte) bool) int {
	size := 0
	for size < len(text) && accepts(text[size]) {
		size++
	}
	return size
}

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isHexDigit(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

func isElectionNotification(before, after string) bool {
	signs := []string{"my state", "n.sid", "n.zxid", "n.round", "message format", "FastLeaderElection", "WorkerReceiver"}
	return containsAny(after, signs...) || containsAny(before, signs...)
}

// isWholeMessage tells the line that says only "LEADING" from the many that hold the word.
func isWholeMessage(before, after string) bool {
	after = strings.TrimSpace(after)
	ends := after == "" || after[0] == '"' || after[0] == '\\' || strings.HasPrefix(after, "(o")
	before = strings.TrimRight(before, " \t")
	begins := before != "" && (strings.ContainsRune(`-:]"|)`, rune(before[len(before)-1])) || strings.HasSuffix(before, "INFO") ||
		strings.HasSuffix(before, "QuorumPeer"))
	return begins && ends && (strings.Contains(before, "QuorumPeer") || strings.Contains(after, "QuorumPeer"))
}

func isFromObserver(before, after string) bool {
	return strings.HasPrefix(after, "new leader sid=") || containsAny(before+after, ":Observer", ".Observer")
}

func isStarred(before, _ string) bool { return strings.HasSuffix(before, "*** ") }
