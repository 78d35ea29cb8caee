package replay_test

import (
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replay"
	"github.com/fleplay/fleplay/fle/sim"
)

func TestLeadersOfRealLogs(t *testing.T) {
	for name, want := range samples {
		logs := sample(t, name)
		played := logs.play(t, nil)
		if got := leaders(played); got != want {
			t.Errorf("%s: leaders %q, want %q", name, got, want)
		}
		if slices.ContainsFunc(played.Servers, func(s replay.Server) bool { return s.ClockOffset != 0 }) {
			t.Errorf("%s: one clock wrote these, yet %+v", name, played.Servers)
		}
		for file, text := range logs {
			if got := leaders(files{file: text}.play(t, nil)); got != want {
				t.Errorf("%s/%s alone: leaders %q, want %q", name, file, got, want)
			}
		}
	}
}

func TestStories(t *testing.T) {
	tour := []string{
		"Server 2 is elected in round 1, on id", "Server 4 observes 2", "Server 2 is down. (inferred)",
		"Server 3 is elected in round 2, on zxid: it has 0x100000000, and server 1 has 0x0", "leader of epoch 2", "had no leader for",
		"Server 2 follows 3", "leader 3 has been silent", "Server 2 is elected in round 3", "Server 3 is stuck in LOOKING", "Server 3 follows 2",
	}
	for name, phrases := range map[string][]string{
		"leader-crash": {
			"Server 2 is elected in round 1, on id", "Server 2 is down. (inferred)", "Server 1 sees its connection to leader 2 close",
			"Server 3 is elected in round 2, on zxid", "no leader for 367 ms", "Server 2 starts, with epoch 1", "Server 2 follows 3",
		},
		"leader-cut-off": {
			"Server 1 times out", "Servers 2 and 3 both say LEADING for 785 ms", "unnoticed for about 10 s", "Leader 2 steps down",
			"Server 2 is stuck", "heard from no other server", "2 had 1 of the 2 votes needed",
		},
		"agreement-without-quorum": {"votes for 3 from 1, 2, 3", "Calls to 4, 5 were refused", "counts by groups", "Server 4 starts", "Server 4 is elected"},
		"quorum-lost":              {"Server 1 is down", "Leader 2 steps down", "Server 2 is still LOOKING", "An observer does not vote", "no leader for the last 2.99 s"},
		"release-3.4.14":           tour,
		"release-3.5.10":           tour,
		"release-3.9.2":            tour,
	} {
		t.Run(name, func(t *testing.T) { expectInOrder(t, sample(t, name).play(t, nil).String(), phrases...) })
	}
}

func TestAnObserversStaleLeaderIsNoElection(t *testing.T) {
	played := sample(t, "release-3.9.2").play(t, nil)
	expectInOrder(t, played.String(), "Observer 4 settles on 2", "Server 4 cannot reach the quorum port of leader 2")
	if len(played.Elections) != 3 {
		t.Errorf("elections: %+v", played.Elections)
	}
}

func TestVotesAreCountedOnlyUnderAKnownQuorum(t *testing.T) {
	isBallot := func(e fle.Event) bool { return e.Kind == fle.KindBallot }
	logs := sample(t, "agreement-without-quorum")
	if slices.ContainsFunc(events(t, logs.play(t, nil)), isBallot) {
		t.Error("it counted votes without knowing the groups")
	}
	played := logs.play(t, parse(t, "servers 1-5; group 1-3; group 4; group 5"))
	expectInOrder(t, played.String(), "votes for 3 from 1, 2, 3 carried 1 of the 2 groups needed")
	if !slices.ContainsFunc(events(t, played), isBallot) {
		t.Error("it counted no votes")
	}

	// Told of too few voters, the core would settle where the server timed out.
	played = files{"zoo1.log": sample(t, "quorum-lost")["zoo1.log"]}.play(t, parse(t, "servers 1"))
	expectInOrder(t, played.String(), "the quorum must be larger", "The logs name 2, 3")
}

func TestEachEventLeadsToItsLine(t *testing.T) {
	logs := sample(t, "leader-crash")
	want := map[fle.Kind]string{
		fle.KindArrived: "Notification: ", fle.KindSent: "Notification: ", fle.KindVerdict: "Notification: ", fle.KindLooking: "New election",
		fle.KindSilence: "time out", fle.KindStarted: "Starting quorum peer", fle.KindSettled: "ING",
	}
	for _, e := range events(t, logs.play(t, nil)) {
		if line := strings.Split(logs[logs.names()[e.File]], "\n")[e.Line-1]; !strings.Contains(line, want[e.Kind]) {
			t.Errorf("%v leads to %q", e.Kind, line)
		}
	}
}

func TestTheStreamHasDiagnoses(t *testing.T) {
	var last fle.Event
	for _, e := range events(t, sample(t, "quorum-lost").play(t, nil)) {
		if e.Kind == fle.KindDiagnosis && e.Server == fle.NoSeat {
			last = e
		}
	}
	if last.Reason != fle.ReasonTooFewVoters || last.Have != 1 || last.Need != 2 || !last.Inferred {
		t.Errorf("the last diagnosis is %+v", last)
	}
}

func TestASilentPartitionIsDiagnosed(t *testing.T) {
	all := events(t, sample(t, "leader-cut-off").play(t, nil))
	var reasons []fle.Reason
	for _, e := range all {
		if e.Kind == fle.KindDiagnosis && e.Server == 1 {
			reasons = append(reasons, e.Reason)
		}
		if e.Kind == fle.KindDialFailed && e.Reason == fle.ReasonTimedOut {
			t.Errorf("no call timed out, yet %+v", e)
		}
	}
	if !slices.Contains(reasons, fle.ReasonLeaderOutOfReach) || reasons[len(reasons)-1] != fle.ReasonNone {
		t.Errorf("server 2 is diagnosed with %v", reasons)
	}
}

func TestLogsThatBeginLate(t *testing.T) {
	for name, from := range map[string]string{"leader-crash": "18:34:43,98", "leader-cut-off": "18:35:05,79"} {
		logs := sample(t, name)
		for file, text := range logs {
			if i := strings.Index(text, "2027-01-04 "+from); i >= 0 {
				logs[file] = text[i:]
			} else {
				logs[file] = text[strings.LastIndex(text, "Reading configuration"):]
			}
		}
		played := logs.play(t, nil)
		if got := leaders(played); got != "2@1 3@2" {
			t.Errorf("%s: leaders %q in\n%s", name, got, played)
		}
	}
}

func TestOnlyTheNotifications(t *testing.T) {
	logs := sample(t, "leader-crash")
	for file, text := range logs {
		logs[file] = strings.Join(regexp.MustCompile(`.*Notification.*\n`).FindAllString(text, -1), "")
	}
	played := logs.play(t, nil)
	if got := leaders(played); got != "2@1 3@2" {
		t.Errorf("leaders %q in\n%s", got, played)
	}
}

func TestAPortScannerIsNoMember(t *testing.T) {
	logs := sample(t, "release-3.4.14")
	logs["zoo1.log"] += "2027-01-04 20:42:30,000 [myid:1] - WARN  [RecvWorker:188978561024] - Connection broken for id 188978561024, my id = 1, error = \n"
	if played := logs.play(t, nil); len(played.Servers) != 4 {
		t.Errorf("servers: %+v", played.Servers)
	}
}

func TestAGapInALogIsNotTimeSpentLooking(t *testing.T) {
	log := sample(t, "quorum-lost")["zoo2.log"]
	tail := regexp.MustCompile(`(?s)2027-01-04 18:36:28,416.*`).FindString(log)
	expectInOrder(t, files{"zoo2.log": log + skewed(tail, time.Hour)}.play(t, nil).String(), "still LOOKING when its log ends, after 1.37 s")
}

func TestNothingToReplay(t *testing.T) {
	for text, want := range map[string]error{
		"":                          replay.ErrNotALog,
		"tickTime=2000\n\x00\xff\n": replay.ErrNotALog,
		"2027-01-04 18:34:38,003 [myid:1] - INFO  [main:ZooKeeperServer@365] - Expiring session 0x1\n": replay.ErrNoElection,
	} {
		if _, err := replay.Build(files{"a": text}.read(t), nil); !errors.Is(err, want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestWhatIf(t *testing.T) {
	for _, c := range []struct{ sample, at, then, assumed string }{
		{"leader-crash", "18:34:42", "at 1s crash 2; at 3s expect 3 leading", "Leader 2 is established"},
		{"leader-crash", "18:34:44.1", "at 2s expect 3 leading; at 2s expect 2 down", "no sign that 2 ran"},
		{"leader-cut-off", "2027-01-04 18:35:08", "at 1s expect 3 leading; at 1s expect 2 looking; at 1s expect 2 epoch 1", "between 1 and 2 is cut"},
		{"quorum-lost", "18:36:29,5", "at 2s expect 2 4 looking; at 2s start 3; at 9s expect 2 leading", "no data for 3"},
	} {
		played := sample(t, c.sample).play(t, nil)
		at, err := played.Find(c.at)
		if err != nil {
			t.Fatal(err)
		}
		sc, assumed := played.WhatIf(at)
		expectInOrder(t, replay.List(assumed, ""), c.assumed)
		run := sim.New(parse(t, sc.String()+c.then), nil)
		if err := run.Finish(); err != nil || len(run.Outcome().Failures)+len(run.Outcome().Violations) > 0 {
			t.Errorf("%s%s: %v, %+v", sc, c.then, err, run.Outcome())
		}
	}
}

func TestWhatIfWithDataFarApart(t *testing.T) {
	logs := sample(t, "leader-crash")
	logs["zoo3.log"] = strings.Replace(logs["zoo3.log"], "from leader 0x100000000", "from leader 0x1000fffff", 1)
	sc, assumed := logs.play(t, nil).WhatIf(4 * time.Second)
	parse(t, sc.String())
	expectInOrder(t, replay.List(assumed, ""), "all have its zxid, 0x1000fffff")
}

func TestThePageWordsEveryCode(t *testing.T) {
	holes := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1))))
	}
	for _, language := range []string{"en", "zh-Hans"} {
		file, err := os.ReadFile("../../web/locales/" + language + "/replay.json")
		if err != nil {
			t.Fatal(err)
		}
		var catalogue struct{ Line map[string]string }
		if err := json.Unmarshal(file, &catalogue); err != nil {
			t.Fatal(err)
		}
		for code, english := range replay.Wording {
			if got := catalogue.Line[code]; got == "" || !slices.Equal(holes(got), holes(english)) {
				t.Errorf("%s has %q for %q", language, got, english)
			}
		}
	}
}
