package logtext_test

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/logtext"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

func realLogs(t *testing.T) string {
	var all strings.Builder
	paths, _ := filepath.Glob("../replay/testdata/*/*.gz")
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		unzipped, err := gzip.NewReader(file)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.Copy(&all, unzipped); err != nil {
			t.Fatal(err)
		}
	}
	return all.String()
}

// Every message is one that a real server logged, but for its values and for details that a simulation lacks.
func TestTheWordingIsZooKeepers(t *testing.T) {
	sc, err := scenario.Parse(`servers 1-3; observers 4; at 0s start 1 2; at 2s start 3 4; at 6s crash 2; at 9s start 2
		at 12s partition 1 2 4 | 3; at 30s heal`)
	if err != nil {
		t.Fatal(err)
	}
	var text []byte
	writer := logtext.NewWriter(sc)
	if err := sim.New(sc, func(e *fle.Event) { text = writer.Append(text, e) }).Finish(); err != nil {
		t.Fatal(err)
	}
	layout := regexp.MustCompile(`^2000-01-01 \S+ \[myid:\d\] - (\w+) +\[.*?\] - (.*)`)
	values := regexp.MustCompile(`(zoo\d(:\d+)*|0x[0-9a-f]+|\d+(, \d+)*)|\\\.$|$`)
	forms, logged := map[string]string{}, realLogs(t)
	for line := range strings.Lines(string(text)) {
		if parts := layout.FindStringSubmatch(line); parts != nil {
			forms[parts[1]+` .*\] - `+values.ReplaceAllString(regexp.QuoteMeta(parts[2]), ".*")] = line
		} else if !strings.HasPrefix(line, "java.") {
			t.Errorf("not in the default layout: %q", line)
		}
	}
	for form, line := range forms {
		if !regexp.MustCompile(form).MatchString(logged) {
			t.Errorf("no real line is like %q", line)
		}
	}
	if len(forms) < 30 {
		t.Errorf("only %d kinds of line were written", len(forms))
	}
}
