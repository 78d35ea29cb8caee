package replay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/logtext"
	"github.com/fleplay/fleplay/fle/replay"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

func troubledEnsemble(t *rapid.T) *scenario.Scenario {
	voters := rapid.IntRange(2, 5).Draw(t, "voters")
	size := voters + rapid.IntRange(0, 1).Draw(t, "observers")
	text := fmt.Sprintf("servers 1-%d\nset tickTime=500 initLimit=6 syncLimit=4\n", voters)
	if size > voters {
		text += fmt.Sprintf("observers %d\n", size)
	}
	text += fmt.Sprintf("at 0s start 1-%d\n", size)
	at := 0
	for range rapid.IntRange(0, 10).Draw(t, "actions") {
		at += rapid.SampledFrom([]int{3, 100, 205, 700, 4000}).Draw(t, "gap")
		a, b := rapid.IntRange(1, size).Draw(t, "a"), rapid.IntRange(1, size-1).Draw(t, "b")
		action := rapid.SampledFrom([]string{"crash A", "crash A", "start A", "start A", "cut A B", "heal", "pause A", "resume A", "write"}).Draw(t, "action")
		text += fmt.Sprintf("at %dms %s\n", at, strings.NewReplacer("A", fmt.Sprint(a), "B", fmt.Sprint((a+b-1)%size+1)).Replace(action))
	}
	t.Log(text)
	return parse(t, text)
}

// simulate returns a run's events, each server's log of them, and its leaders.
func simulate(t fataler, sc *scenario.Scenario) (all []fle.Event, logs files, established string) {
	writer, texts := logtext.NewWriter(sc), make([][]byte, sc.Ensemble.Size())
	run := sim.New(sc, func(e *fle.Event) {
		if all = append(all, *e); e.Server != fle.NoSeat {
			texts[e.Server] = writer.Append(texts[e.Server], e)
		}
	})
	if err := run.Advance(sc.End() + 8*time.Second); err != nil {
		t.Fatalf("%v", err)
	}
	logs = files{}
	for seat, text := range texts {
		logs[fmt.Sprintf("zoo%d.log", sc.Ensemble.ID(fle.Seat(seat)))] = string(text)
	}
	var names []string
	for _, leader := range run.Outcome().Leaders {
		names = append(names, fmt.Sprintf("%d@%d", sc.Ensemble.ID(leader.Server), leader.Epoch))
	}
	return all, logs, strings.Join(names, " ")
}

// decisions lists what each voter made of each vote, and whom it settled on.
func decisions(sc *scenario.Scenario, all []fle.Event) map[fle.Seat][]string {
	made := map[fle.Seat][]string{}
	for _, e := range all {
		unlogged := e.Reason == fle.ReasonAnsweredNonVoter || e.Reason == fle.ReasonInboxFull
		if (e.Kind == fle.KindVerdict && !unlogged || e.Kind == fle.KindSettled || e.Kind == fle.KindBallot) && sc.Ensemble.Votes(e.Server) {
			made[e.Server] = append(made[e.Server], fmt.Sprint(e.Kind, e.Reason, e.Field, e.State, e.Vote, e.Have, e.Need))
		}
	}
	return made
}

func TestAWrittenLogReadsBackAsItsRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sc := troubledEnsemble(t)
		all, logs, want := simulate(t, sc)
		played := logs.play(t, sc)
		if got := leaders(played); got != want {
			t.Fatalf("leaders %q, want %q\n%s", got, want, played)
		}
		if slices.ContainsFunc(played.Servers, func(s replay.Server) bool { return s.ClockOffset != 0 }) {
			t.Fatalf("one clock wrote these\n%s", played)
		}
		if diff := cmp.Diff(decisions(sc, all), decisions(sc, events(t, played))); diff != "" {
			t.Fatalf("%s\n%s", diff, played)
		}
		whatIf, _ := played.WhatIf(time.Duration(rapid.Int64Range(0, int64(played.End)).Draw(t, "at")))
		parse(t, whatIf.String())
	})
}

func TestAnEnsembleThatRunsFromTheStart(t *testing.T) {
	_, logs, _ := simulate(t, parse(t, "servers 1-3; running leader=3; at 1s crash 3"))
	if played := logs.play(t, nil); leaders(played) != "3@1 2@2" || *played.Elections[0].Leaderless > 300 {
		t.Error(played)
	}
}

func TestSkewChangesNoLeader(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, logs, want := simulate(t, troubledEnsemble(t))
		for _, name := range logs.names() {
			logs[name] = skewed(logs[name], time.Duration(rapid.IntRange(-100_000, 100_000).Draw(t, "skew"))*time.Millisecond)
		}
		if played := logs.play(t, nil); leaders(played) != want {
			t.Fatalf("leaders %q, want %q\n%s", leaders(played), want, played)
		}
	})
}

func TestSomeOfTheLogsInventNoLeader(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sc := troubledEnsemble(t)
		_, logs, want := simulate(t, sc)
		some := files{}
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(logs.names()), 1, 2).Draw(t, "logs") {
			some[name] = logs[name]
		}
		played, rest := some.play(t, sc), strings.Fields(want)
		guessed := strings.Contains(played.String(), replay.Wording["epochGuessed"])
		for leader := range strings.FieldsSeq(leaders(played)) {
			id, _, _ := strings.Cut(leader, "@")
			i := slices.IndexFunc(rest, func(was string) bool { return was == leader || guessed && strings.HasPrefix(was, id+"@") })
			if i < 0 {
				t.Fatalf("leaders %q, of %q\n%s", leaders(played), want, played)
			}
			rest = rest[i+1:]
		}
	})
}

func TestAnObserversLogAloneTakesNoCandidateForALeader(t *testing.T) {
	// Server 4 is elected with the epoch that it had under 5, and loses its quorum before it is established.
	sc := parse(t, "servers 1-5; observers 6; set tickTime=500 initLimit=6 syncLimit=4; at 0s start 1-6; "+
		"at 100ms crash 1; at 303ms crash 5; at 403ms crash 2")
	_, logs, want := simulate(t, sc)
	if played := (files{"zoo6.log": logs["zoo6.log"]}).play(t, sc); want != "5@1" || strings.Contains(leaders(played), "4@") {
		t.Fatalf("leaders %q, of %q\n%s", leaders(played), want, played)
	}
}

// replayAnything checks that whatever is read gives a sound replay or an error.
func replayAnything(t fataler, logs files) {
	log := logs.read(t)
	for _, file := range log.Files {
		if file.Used < 0 || file.Used+file.Unreadable > file.Lines {
			t.Fatalf("the counts do not add up: %+v", file)
		}
	}
	played, err := replay.Build(log, nil)
	if err != nil {
		return
	}
	checkStream(t, played)
	whatIf, _ := played.WhatIf(played.End / 2)
	parse(t, whatIf.String())
}

func TestMangledLogs(t *testing.T) {
	var lines []string
	for _, name := range []string{"leader-cut-off", "release-3.4.14"} {
		for _, server := range sample(t, name).read(t).Servers {
			for _, entry := range server.Entries[:min(len(server.Entries), 80)] {
				lines = append(lines, entry.Text)
			}
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		var log strings.Builder
		for range rapid.IntRange(1, 12).Draw(t, "pieces") {
			first := rapid.IntRange(0, len(lines)-1).Draw(t, "first")
			piece := strings.Join(lines[first:min(len(lines), first+rapid.IntRange(1, 30).Draw(t, "lines"))], "\n")
			piece = strings.ReplaceAll(piece, rapid.SampledFrom([]string{"#", "0x1", ":2", "LOOKING", "=3"}).Draw(t, "old"),
				rapid.SampledFrom([]string{"", "0xffffffffffffffff", ":-7", ":9", "LEADING", "=1", "OBSERVING"}).Draw(t, "new"))
			log.WriteString(piece[:rapid.IntRange(0, len(piece)).Draw(t, "cut")] + "\n")
		}
		replayAnything(t, files{"log": log.String()})
	})
}

func FuzzReplay(f *testing.F) {
	for _, name := range []string{"leader-crash", "release-3.4.14"} {
		for _, server := range sample(f, name).read(f).Servers {
			var log string
			for _, entry := range server.Entries[:min(len(server.Entries), 25)] {
				log += entry.Text + "\n"
			}
			f.Add(log)
		}
	}
	f.Fuzz(func(t *testing.T, log string) { replayAnything(t, files{"log": log}) })
}
