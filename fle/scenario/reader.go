package scenario

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/fleplay/fleplay/fle"
)

// reader takes values off one statement. It keeps the first error, after which it is at its end and reads zeros.
type reader struct {
	text   string
	tokens statement
	next   int
	// example shows how the statement should look.
	example string
	err     *Error
}

func (r *reader) more() bool { return r.err == nil && r.next < len(r.tokens) }

func (r *reader) peek() string {
	if !r.more() || r.tokens[r.next].quoted {
		return ""
	}
	return r.tokens[r.next].word
}

func (r *reader) accept(word string) bool {
	found := r.peek() == word
	if found {
		r.next++
	}
	return found
}

func (r *reader) take() token {
	if r.more() {
		r.next++
		return r.tokens[r.next-1]
	}
	last := r.tokens[len(r.tokens)-1]
	last.column += utf8.RuneCountInString(r.text[last.start:last.end])
	r.fail(last, "missing", r.example)
	return token{}
}

func (r *reader) fail(at token, code string, values ...string) {
	if r.err == nil {
		r.err = &Error{Line: at.line, Column: at.column, Code: code, Values: values}
	}
}

// written is a token as the user typed it, cut short for a message.
func (r *reader) written(t token) string {
	const longest = 40
	if runes := []rune(r.text[t.start:min(t.end, t.start+4*longest+4)]); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return r.text[t.start:t.end]
}

func (r *reader) end() {
	if r.more() {
		extra := r.take()
		r.fail(extra, "unexpected", r.written(extra), r.example)
	}
}

// oneOf reads one of the valid words, in any letter case, and returns it as it is spelled there.
func (r *reader) oneOf(code string, valid ...string) string {
	t := r.take()
	if i := slices.IndexFunc(valid, func(word string) bool { return strings.EqualFold(word, t.word) }); i >= 0 {
		return valid[i]
	}
	if r.err == nil {
		r.fail(t, code, r.written(t), strings.Join(valid, ", "))
		r.err.Suggestion = nearest(t.word, valid)
	}
	return ""
}

// key reads the "name=" of a setting. The sign may be left out.
func (r *reader) key(valid ...string) string {
	key := r.oneOf("unknown-word", valid...)
	r.accept("=")
	return key
}

func (r *reader) number(least, most int64) int64 {
	t := r.take()
	value, err := parseInt(t.word)
	if errors.Is(err, strconv.ErrSyntax) {
		r.fail(t, "bad-number", r.written(t))
	} else if err != nil || value < least || value > most {
		r.fail(t, "out-of-range", r.written(t), strconv.FormatInt(least, 10), strconv.FormatInt(most, 10))
	}
	return min(max(value, least), most)
}

// parseInt reads decimal or 0x. A leading zero does not mean octal.
func parseInt(word string) (int64, error) {
	if digits, hex := strings.CutPrefix(word, "0x"); hex {
		return strconv.ParseInt(digits, 16, 64)
	}
	return strconv.ParseInt(word, 10, 64)
}

func (r *reader) zxid() fle.Zxid {
	t := r.take()
	high, low, split := strings.Cut(t.word, ":")
	value, err := parseInt(high)
	valid := err == nil && value >= 0
	if split {
		counter, err := parseInt(low)
		valid = valid && err == nil && value <= maxEpoch && counter >= 0 && counter <= math.MaxUint32
		value = int64(fle.MakeZxid(value, counter))
	}
	if !valid || fle.Zxid(value).Epoch() > maxEpoch {
		r.fail(t, "bad-zxid", r.written(t))
	}
	return fle.Zxid(value)
}

var units = []string{"us", "µs", "ms", "s", "m", "h"}

// duration reads a time, to the microsecond.
func (r *reader) duration(least, most time.Duration) time.Duration {
	t := r.take()
	if slices.Contains(units, r.peek()) {
		unit := r.take()
		t.word, t.end = t.word+unit.word, unit.end
	}
	value, err := time.ParseDuration(t.word)
	value = value.Round(time.Microsecond)
	number := strings.TrimRight(t.word, "uµmsh")
	_, numberErr := strconv.ParseUint(number, 10, 64)
	overflows := !errors.Is(numberErr, strconv.ErrSyntax) && slices.Contains(units, t.word[len(number):])
	if err != nil && !overflows {
		r.fail(t, "bad-time", r.written(t))
	} else if err != nil || value < least || value > most {
		r.fail(t, "out-of-range", r.written(t), FormatTime(least), FormatTime(most))
	}
	return value
}

// prose reads up to the token stop, or the end, as it was typed. One quoted text stands for what is inside it.
func (r *reader) prose(stop string) string {
	first := r.take()
	last := first
	for r.more() && (stop == "" || r.peek() != stop) {
		last = r.take()
	}
	if first == last && first.quoted {
		return first.word
	}
	return r.text[first.start:last.end]
}

// span is a range of ids as written. A single id is a range of one.
type span struct {
	low, high fle.ID
	token     token
}

func (r *reader) atID() bool {
	word := r.peek()
	return word != "" && word[0] >= '0' && word[0] <= '9'
}

// spans reads one or more ids and ranges.
func (r *reader) spans() []span {
	spans := []span{r.span()}
	for r.atID() {
		spans = append(spans, r.span())
	}
	return spans
}

func (r *reader) span() span {
	t := r.take()
	for pieces := 1; pieces < 3 && r.more() && (strings.HasSuffix(t.word, "-") || r.peek() == "-"); pieces++ {
		piece := r.take()
		t.word, t.end = t.word+piece.word, piece.end
	}
	first, last, isRange := strings.Cut(t.word, "-")
	if !isRange {
		last = first
	}
	low, lowErr := strconv.ParseUint(first, 10, 64)
	high, highErr := strconv.ParseUint(last, 10, 64)
	switch {
	case errors.Is(lowErr, strconv.ErrSyntax) || errors.Is(highErr, strconv.ErrSyntax):
		r.fail(t, "bad-id", r.written(t))
	case max(low, high) > MaxID:
		r.fail(t, "out-of-range", r.written(t), "0", strconv.Itoa(MaxID))
	case low > high:
		r.fail(t, "backward-range", r.written(t))
	default:
		return span{fle.ID(low), fle.ID(high), t}
	}
	return span{}
}

func idText(id fle.ID) string { return strconv.FormatInt(int64(id), 10) }
