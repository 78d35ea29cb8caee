package replay

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// Line is one sentence. Code and Values let the page say it in another language.
type Line struct {
	At     Millis            `json:"atMs"`
	Code   string            `json:"code"`
	Values map[string]string `json:"values,omitempty"`
	Text   string            `json:"text"`
	// Inferred marks what the logs imply, and do not state.
	Inferred bool `json:"inferred,omitempty"`
	// File and Place give the log line behind it, if there is one.
	File string `json:"file,omitempty"`
	Place
	Details []Line `json:"details,omitempty"`
}

// Place is a line, from 1, of the file with this index. Line 0 is no place.
type Place struct {
	File int32 `json:"-"`
	Line int32 `json:"line,omitempty"`
}

// say words a code. Its values come in pairs, a name and then a value; those that the wording does not use are left out.
func say(code string, values ...any) Line {
	line := Line{Code: code, Text: Wording[code], Values: map[string]string{}}
	var replacements []string
	for ; len(values) > 0; values = values[2:] {
		if name := fmt.Sprint(values[0]); strings.Contains(line.Text, "{"+name+"}") {
			line.Values[name] = spell(values[1])
			replacements = append(replacements, "{"+name+"}", line.Values[name])
		}
	}
	line.Text = strings.NewReplacer(replacements...).Replace(line.Text)
	return line
}

func (l Line) at(at time.Duration, source *zklog.Entry) Line {
	l.At, l.Place = millis(at), Place(source.Place)
	return l
}

func (l Line) inferred() Line {
	l.Inferred = true
	return l
}

func idsOf(ensemble *fle.Ensemble, seats iter.Seq[fle.Seat]) (ids []fle.ID) {
	for seat := range seats {
		ids = append(ids, ensemble.ID(seat))
	}
	return ids
}

func spell(value any) string {
	switch value := value.(type) {
	case fle.Zxid:
		return "0x" + strconv.FormatUint(uint64(value), 16)
	case time.Duration:
		return spellDuration(value)
	case []fle.ID:
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(value), "[]"), " ", ", ")
	case string:
		// Text from a log must not steer a terminal.
		return strings.Map(func(r rune) rune {
			if unicode.IsPrint(r) {
				return r
			}
			return ' '
		}, value)
	}
	return fmt.Sprint(value)
}

func spellDuration(d time.Duration) string {
	switch d = d.Round(time.Millisecond); {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < 2*time.Minute:
		return strconv.FormatFloat(d.Round(10*time.Millisecond).Seconds(), 'g', 5, 64) + " s"
	}
	seconds := int64(d.Round(time.Second).Seconds())
	if seconds < 3600 {
		return fmt.Sprintf("%d min %d s", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%d h %d min", seconds/3600, seconds/60%60)
}
