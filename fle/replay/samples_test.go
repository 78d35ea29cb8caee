package replay_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replay"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/fle/zklog"
)

// files are logs by name.
type files map[string]string

// fataler is what both testing and rapid offer.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// sample reads what a real ensemble logged; testdata/README.md says what happened to each.
func sample(t testing.TB, name string) files {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", name, "*.gz"))
	logs := files{}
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
		text, err := io.ReadAll(unzipped)
		if err != nil {
			t.Fatal(err)
		}
		logs[strings.TrimSuffix(filepath.Base(path), ".gz")] = string(text)
	}
	if len(logs) == 0 {
		t.Fatalf("there is no sample %q", name)
	}
	return logs
}

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) read(t fataler) *zklog.Log {
	t.Helper()
	reader := zklog.Reader{KeepText: true}
	for _, name := range f.names() {
		if err := reader.Read(name, strings.NewReader(f[name])); err != nil {
			t.Fatalf("%v", err)
		}
	}
	return reader.Log()
}

// play replays the files, and checks what must hold for every replay.
func (f files) play(t fataler, known *scenario.Scenario) *replay.Replay {
	t.Helper()
	log := f.read(t)
	played, err := replay.Build(log, known)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if len(log.Unreadable) > 0 {
		t.Fatalf("unreadable: %+v", log.Unreadable)
	}
	checkStream(t, played)
	return played
}

func events(t fataler, played *replay.Replay) (all []fle.Event) {
	t.Helper()
	for batch := played.Events; len(batch) > 0; {
		var e fle.Event
		var err error
		if batch, err = stream.Next(batch, &e); err != nil {
			t.Fatalf("%v", err)
		}
		all = append(all, e)
	}
	return all
}

func checkStream(t fataler, played *replay.Replay) {
	t.Helper()
	var last time.Duration
	sent := map[fle.FrameID]fle.Event{}
	for _, e := range events(t, played) {
		if stream.Check(&e, played.Scenario.Ensemble.Size()) != nil || e.At < last || e.Line < 1 {
			t.Fatalf("after %v, an event is out of order, out of range or without a line: %+v", last, e)
		}
		last = e.At
		if (e.Kind == fle.KindSent || e.Kind == fle.KindVerdict || e.Kind == fle.KindBallot) && !e.Inferred {
			t.Fatalf("no log records this, yet it is not marked: %+v", e)
		}
		if e.Kind == fle.KindSent {
			sent[e.Frame] = e
		}
		if send, ok := sent[e.Frame]; e.Kind == fle.KindArrived && e.Peer != e.Server && (!ok || send.Server != e.Peer || send.Vote != e.Vote) {
			t.Fatalf("an arrival does not follow its send: %+v", e)
		}
	}
	if _, err := scenario.Parse(played.Scenario.String()); err != nil {
		t.Fatalf("%v in\n%s", err, played.Scenario)
	}
}

func leaders(played *replay.Replay) string {
	var names []string
	for _, leader := range played.Leaders {
		names = append(names, fmt.Sprintf("%d@%d", leader.ID, leader.Epoch))
	}
	return strings.Join(names, " ")
}

var place = regexp.MustCompile(` +\[\S+:\d+\]`)

// plot is the story without its notes and its places, which differ between layouts.
func plot(played *replay.Replay) string {
	story, _, _ := strings.Cut(played.String(), "\n\n")
	return place.ReplaceAllString(story, "")
}

// expectInOrder fails unless text holds each of the phrases, in that order.
func expectInOrder(t *testing.T, text string, phrases ...string) {
	t.Helper()
	rest := text
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			t.Fatalf("missing or out of order: %q in\n%s", phrase, text)
		}
	}
}

func parse(t fataler, text string) *scenario.Scenario {
	t.Helper()
	sc, err := scenario.Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return sc
}

const stampLayout = "2006-01-02 15:04:05,000"

// mapLines rewrites each line of a log, given without its newline.
func mapLines(log string, change func(line string) string) string {
	var changed strings.Builder
	for line := range strings.Lines(log) {
		changed.WriteString(change(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return changed.String()
}

// skewed is a log as a clock that is ahead by offset would have written it.
func skewed(log string, offset time.Duration) string {
	return mapLines(log, func(line string) string {
		at, err := time.Parse(stampLayout, line[:min(len(line), len(stampLayout))])
		if err != nil {
			return line
		}
		return at.Add(offset).Format(stampLayout) + line[len(stampLayout):]
	})
}

var samples = map[string]string{
	"leader-crash":             "2@1 3@2",
	"leader-cut-off":           "2@1 3@2",
	"agreement-without-quorum": "4@1",
	"quorum-lost":              "2@1",
	"release-3.4.14":           "2@1 3@2 2@3",
	"release-3.5.10":           "2@1 3@2 2@3",
	"release-3.9.2":            "2@1 3@2 2@3",
}
