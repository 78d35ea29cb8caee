// Package finding is what fleplay has to say about a configuration. A finding is a code and values, so
// that it can be worded in any language.
package finding

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fleplay/fleplay/fle"
)

// Severity says how much a finding matters.
type Severity string

// The severities. Any error means that the ensemble cannot start and elect as configured.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Place is a line in a file, counted from 1.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Values fill the {names} in a code's wording.
type Values map[string]string

// Finding is one thing to say.
type Finding struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Place
	Values Values `json:"values"`
	// Message is the wording in English.
	Message string `json:"message"`
	// Scenario is .fle text that shows the finding, if any can.
	Scenario string `json:"scenario,omitempty"`
	// Down lists the servers that take no part in the ensemble because of it, as far as is known.
	Down []fle.ID `json:"-"`
}

var hole = regexp.MustCompile(`\{\w+\}`)

// New words a finding. Its values are given as name, value, name, value.
func New(severity Severity, code Code, at Place, pairs ...any) *Finding {
	f := &Finding{Severity: severity, Code: code, Place: at, Values: Values{}}
	for pair := range slices.Chunk(pairs, 2) {
		f.Values[fmt.Sprint(pair[0])] = printable(fmt.Sprint(pair[1]))
	}
	f.Message = hole.ReplaceAllStringFunc(english[code], func(name string) string {
		if value, given := f.Values[name[1:len(name)-1]]; given {
			return value
		}
		return name
	})
	return f
}

// printable shortens text from a user's file, and spells out what a terminal would hide or obey.
func printable(text string) string {
	const longest = 200
	var out strings.Builder
	for i, r := range text {
		switch {
		case i >= longest:
			return out.String() + "…"
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// RefusalError says why the input cannot be read at all.
type RefusalError struct{ Finding *Finding }

// Refusal makes a [RefusalError], as [New] makes a finding.
func Refusal(code Code, at Place, pairs ...any) error {
	return RefusalError{New(Error, code, at, pairs...)}
}

func (e RefusalError) Error() string {
	if e.Finding.File == "" {
		return e.Finding.Message
	}
	return e.Finding.Place.String() + ": " + e.Finding.Message
}

// String is the finding as a compiler would print it.
func (f *Finding) String() string {
	return fmt.Sprintf("%s: %s: %s", f.Place, f.Severity, f.Message)
}

// List holds findings in the order they were made.
type List []*Finding

// Add appends a finding, made as by [New], and returns it.
func (l *List) Add(severity Severity, code Code, at Place, pairs ...any) *Finding {
	f := New(severity, code, at, pairs...)
	*l = append(*l, f)
	return f
}

// HasError reports whether any finding is an error.
func (l List) HasError() bool {
	return slices.ContainsFunc(l, func(f *Finding) bool { return f.Severity == Error })
}

// Tidy returns the findings worst first and then in order of place. Servers that share a line share its findings.
func (l List) Tidy() List {
	tidy, seen := List{}, map[string]*Finding{}
	for _, f := range l {
		text := f.String()
		if first := seen[text]; first != nil {
			first.Down = append(first.Down, f.Down...)
		} else {
			seen[text] = f
			tidy = append(tidy, f)
		}
	}
	order := []Severity{Error, Warning, Note}
	slices.SortStableFunc(tidy, func(a, b *Finding) int {
		return cmp.Or(slices.Index(order, a.Severity)-slices.Index(order, b.Severity), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return tidy
}

// Abridged returns the first few hundred findings of a tidy list, and a count of any others.
func (l List) Abridged() List {
	const most = 300
	if len(l) <= most {
		return l
	}
	return append(l[:most:most], New(Note, MoreFindings, l[most].Place, "count", len(l)-most))
}

// IDs writes ascending ids for a reader, with runs of three or more as ranges: "1–3, 7".
func IDs[T ~int64](ids []T) string {
	var parts []string
	for len(ids) > 0 {
		run := 1
		for run < len(ids) && ids[run] == ids[0]+T(run) {
			run++
		}
		if run < 3 {
			parts, ids = append(parts, fmt.Sprintf("%d", ids[0])), ids[1:]
		} else {
			parts, ids = append(parts, fmt.Sprintf("%d–%d", ids[0], ids[run-1])), ids[run:]
		}
	}
	return strings.Join(parts, ", ")
}
