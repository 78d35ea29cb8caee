package zklog

import (
	"strings"
	"time"
)

// stamp is a time written in a line.
type stamp struct {
	// at counts from the start of 1970, or without a date from midnight.
	at           time.Duration
	zone         time.Duration
	dated, zoned bool
	// start and end are where it is written.
	start, end int
}

const day = 24 * time.Hour

// findStamp finds the first time of day in line[from:], with the date before it and the zone after it.
func findStamp(line string, from int) (stamp, bool) {
	for {
		colon := strings.IndexByte(line[from:], ':')
		if colon < 0 {
			return stamp{}, false
		}
		start := from + colon - 2
		from += colon + 1
		if start < 0 || !fits(line[start:], "99:99:99") || start > 0 && (isHexDigit(line[start-1]) || line[start-1] == ':') {
			continue
		}
		s := stamp{start: start, end: start + 8}
		s.at = time.Duration(digits(line[start:], 2)*3600+digits(line[start+3:], 2)*60+digits(line[start+6:], 2)) * time.Second
		s.readFraction(line)
		s.readZone(line)
		s.readDate(line[:start])
		return s, true
	}
}

func (s *stamp) readFraction(line string) {
	if rest := line[s.end:]; fits(rest, ",9") || fits(rest, ".9") || fits(rest, ":999") {
		size, unit := leading(rest[1:], isDigit), time.Second
		for _, digit := range []byte(rest[1:][:min(size, 6)]) {
			unit /= 10
			s.at += time.Duration(digit-'0') * unit
		}
		s.end += 1 + size
	}
}

func (s *stamp) readZone(line string) {
	rest := line[s.end:]
	switch {
	case fits(rest, "Z"):
		s.zoned, s.end = true, s.end+1
	case (fits(rest, "+") || fits(rest, "-")) && (fits(rest[1:], "99:99") || fits(rest[1:], "9999")):
		minutes := strings.TrimPrefix(rest[3:], ":")
		s.zone = time.Duration(digits(rest[1:], 2)*60+digits(minutes, 2)) * time.Minute
		if rest[0] == '-' {
			s.zone = -s.zone
		}
		s.zoned, s.end = true, len(line)-len(minutes)+2
	}
}

// dateLayouts are those of log4j's ISO8601 and DATE, and of Hadoop's configuration.
var dateLayouts = []string{"2006-01-02", "2006/01/02", "02 Jan 2006", "06/01/02"}

func (s *stamp) readDate(before string) {
	before = strings.TrimRight(before, " T_\t")
	for _, layout := range dateLayouts {
		start := len(before) - len(layout)
		if start < 0 || !isDigit(before[start]) || start > 0 && isDigit(before[start-1]) {
			continue
		}
		// Later years would not fit a Duration.
		if date, err := time.Parse(layout, before[start:]); err == nil && date.Year() >= 1970 && date.Year() < 2100 {
			s.at, s.dated, s.start = s.at+time.Duration(date.UnixNano()), true, start
			return
		}
	}
	// Syslog's "Jan  4" has no year, so only where it begins is of use.
	if start := len(before) - len(time.Stamp[:6]); start >= 0 {
		if _, err := time.Parse(time.Stamp[:6], before[start:]); err == nil {
			s.start = start
		}
	}
}

// fits reports whether text begins with pattern, in which 9 stands for any digit.
func fits(text, pattern string) bool {
	if len(text) < len(pattern) {
		return false
	}
	for i := range len(pattern) {
		if text[i] != pattern[i] && (pattern[i] != '9' || !isDigit(text[i])) {
			return false
		}
	}
	return true
}

func digits(text string, count int) int {
	value := 0
	for _, digit := range []byte(text[:count]) {
		value = value*10 + int(digit-'0')
	}
	return value
}
