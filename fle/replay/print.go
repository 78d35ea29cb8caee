package replay

import (
	"fmt"
	"strings"
	"time"
)

// String tells the story as text: a line for each thing that happened, with its time and its place in the logs.
func (s *Story) String() string {
	var text strings.Builder
	date := ""
	for _, line := range s.Lines {
		at := s.Origin.Add(line.At.Duration())
		if today := at.Format(time.DateOnly); today != date {
			date = today
			fmt.Fprintln(&text, date)
		}
		line.write(&text, at.Format("  15:04:05.000  "), "                  ")
	}
	leaders := make([]string, len(s.Leaders))
	for i, leader := range s.Leaders {
		leaders[i] = fmt.Sprintf("%d (epoch %d)", leader.ID, leader.Epoch)
	}
	if len(leaders) == 0 {
		leaders = []string{"none"}
	}
	fmt.Fprintf(&text, "\nEstablished leaders: %s\n\n%s", strings.Join(leaders, ", "), List(s.Notes, ""))
	return text.String()
}

// List writes lines that have no time, each after prefix.
func List(lines []Line, prefix string) string {
	var text strings.Builder
	for _, line := range lines {
		line.write(&text, prefix, prefix+"  ")
	}
	return text.String()
}

func (l *Line) write(text *strings.Builder, prefix, indent string) {
	text.WriteString(prefix + l.Text)
	if l.Inferred {
		text.WriteString(" (inferred)")
	}
	if l.Line != 0 {
		fmt.Fprintf(text, "  [%s:%d]", spell(l.File), l.Line)
	}
	text.WriteByte('\n')
	for _, detail := range l.Details {
		detail.write(text, indent, indent+"  ")
	}
}
