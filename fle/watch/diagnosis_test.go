package watch_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/fle/watch"
)

type fataler interface{ Fatal(...any) }

// simulate returns a run's events up to until, without those that a watcher derives.
func simulate(t fataler, text string, until time.Duration) (*scenario.Scenario, []fle.Event) {
	sc, err := scenario.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	var events []fle.Event
	run := sim.New(sc, func(e *fle.Event) {
		if e.Kind != fle.KindService && e.Kind != fle.KindDiagnosis {
			events = append(events, *e)
		}
	})
	if err := run.Advance(until); err != nil {
		t.Fatal(err)
	}
	return sc, events
}

func watched(sc *scenario.Scenario, events []fle.Event) (stream []fle.Event) {
	w := watch.New(sc.Ensemble, sc.Ensemble.Quorum(), func(e *fle.Event) { stream = append(stream, *e) })
	for i := range events {
		w.Observe(&events[i])
	}
	w.Flush()
	return stream
}

func lastDiagnosis(stream []fle.Event, seat fle.Seat) fle.Event {
	for _, e := range slices.Backward(stream) {
		if e.Kind == fle.KindDiagnosis && e.Server == seat {
			return e
		}
	}
	return fle.Event{}
}

func TestEachCauseIsNamedWithItsFix(t *testing.T) {
	const ensemble = -1
	tests := []struct {
		name, text string
		at         time.Duration
		id         fle.ID
		reason     fle.Reason
		says       string
	}{
		{"a healthy ensemble", "servers 1-3; at 0s start 1-3", time.Second, ensemble, fle.ReasonNone, ""},
		{"a healthy follower", "servers 1-3; at 0s start 1-3", time.Second, 1, fle.ReasonNone, ""},
		{"votes in flight", "servers 1-3; at 0s start 1-3", time.Microsecond, ensemble, fle.ReasonVoting, "under way"},
		{"the wait for a better vote", "servers 1-3; at 0s start 1-3", 150 * time.Millisecond, 1, fle.ReasonVoting, "under way"},
		{
			"a minority", "servers 1-5; at 0s start 1 2", time.Second, ensemble, fle.ReasonTooFewVoters,
			"2 of the 3 voters that a quorum needs (servers 1, 2). Start, resume or reconnect 1 of servers 3-5.",
		},
		{"an observer adds nothing", "servers 1-3; observers 4; at 0s start 1 4", time.Second, ensemble, fle.ReasonTooFewVoters, "(server 1)"},
		{"all down", "servers 1-3; at 0s start 1-3; at 1s crash 1-3", 2 * time.Second, ensemble, fle.ReasonTooFewVoters, "0 of the 2 voters"},
		{
			"a hub whose spokes cannot hear each other", "servers 1-5; at 0s partition 1 | 2 | 3 | 4; at 0s start 1-4; at 0s heal 1 4; at 0s heal 2 4",
			time.Minute, 1, fle.ReasonTooFewVoters, "(servers 1, 4)",
		},
		{
			"one group of three", "servers 1-7; group 1-3; group 4-6; group 7; at 0s start 1 2 4", time.Second, ensemble, fle.ReasonTooFewGroups,
			"1 of the 2 groups that a quorum needs (servers 1, 2, 4). Start, resume or reconnect more of group 2 (servers 5, 6).",
		},
		{
			"weightless and observing", "servers 1-3; observers 4; group 1-3; weight 3 0; at 0s start 3 4", time.Second,
			ensemble, fle.ReasonNoCandidate, "(servers 3, 4)",
		},
		{
			"a dead link to the leader", "servers 1-3; at 0s start 2 3; at 1s cut 1 3; at 1s start 1", 5 * time.Second,
			1, fle.ReasonLeaderOutOfReach, "server 3, is out of reach of server 1",
		},
		{
			"a dead link to the follower", "servers 1-3; at 0s start 2 3; at 1s cut 1 2; at 1s start 1", 5 * time.Second,
			1, fle.ReasonTooFewVoters, "Server 3 leads, but server 1 hears so from only 1 of the 2 voters that a quorum needs (server 3). Start, resume or reconnect server 2.",
		},
		{
			"a paused leader", "servers 1-3; at 0s start 1-3; at 5s pause 3", 6 * time.Second,
			ensemble, fle.ReasonLeaderOutOfReach, "out of reach of servers 1, 2. Start, resume or reconnect it, or wait until it is given up at 14.",
		},
		{
			"a leader that is left alone", "servers 1-3; at 0s start 1-3; at 5s partition 1 2 | 3", 6 * time.Second,
			3, fle.ReasonTooFewVoters, "Server 3 still says LEADING",
		},
		{
			"healed in a long backoff", "servers 1-3; at 0s partition 1 | 2 | 3; at 0s start 1-3; at 70s heal", 71 * time.Second,
			ensemble, fle.ReasonBackingOff, "tries again at 102.",
		},
		{
			"elected, with slow followers", "servers 1-3; at 0s start 1-3; at 150ms latency 1s", 1500 * time.Millisecond,
			ensemble, fle.ReasonNotEstablished, "Server 3 is elected, but its new epoch is not chosen yet",
		},
		{
			"an epoch from the future", "servers 1-3; disk 1 epoch=9; at 0s start 2 3; at 1s start 1", 2 * time.Second,
			1, fle.ReasonStranded, "Server 1 has accepted epoch 9, so it refuses leader 3, whose epoch is 1",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			sc, events := simulate(t, test.text, test.at)
			found := lastDiagnosis(watched(sc, events), sc.Ensemble.Seat(test.id))
			if text := watch.Explain(sc, &found); found.Reason != test.reason || !strings.Contains(text, test.says) {
				t.Errorf("got %v %q, want %v with %q", found.Reason, text, test.reason, test.says)
			}
		})
	}
}

func TestAStrandedServerIsToldOfOnce(t *testing.T) {
	told := 0
	for _, e := range watched(simulate(t, "servers 1-3; disk 1 epoch=9; at 0s start 2 3; at 1s start 1", 5*time.Second)) {
		if e.Kind == fle.KindDiagnosis && e.At > 2*time.Second {
			told++
		}
	}
	if told > 0 {
		t.Errorf("%d diagnoses while nothing changed", told)
	}
}

func TestInALogAnUnansweredCallStandsForACut(t *testing.T) {
	sc, events := simulate(t, "servers 1-3; at 0s partition 1 | 2 | 3; at 0s start 1-3", 6*time.Second)
	events = slices.DeleteFunc(events, func(e fle.Event) bool { return e.Kind == fle.KindCuts })
	for i := range events {
		events[i].Line = 1
	}
	if found := lastDiagnosis(watched(sc, events), fle.NoSeat); found.Reason != fle.ReasonTooFewVoters || !found.Inferred {
		t.Errorf("got %+v", found)
	}
}

// faults draws a scenario whose last action is at or before the time it returns.
func faults(t *rapid.T) (string, time.Duration) {
	size := rapid.IntRange(2, 6).Draw(t, "size")
	lines := []string{fmt.Sprintf("servers 1-%d; observers %d", size, size+1)}
	if size > 3 && rapid.Bool().Draw(t, "grouped") {
		lines = append(lines, fmt.Sprintf("group 1 2; group 3; group 4-%d; weight 2 %d", size, rapid.IntRange(0, 2).Draw(t, "weight")))
	}
	lines = append(lines, "at 0s start all")
	var at time.Duration
	for range rapid.IntRange(1, 8).Draw(t, "actions") {
		at += rapid.SampledFrom([]time.Duration{0, 2 * time.Millisecond, time.Second, 40 * time.Second}).Draw(t, "gap")
		ids := rapid.SliceOfNDistinct(rapid.IntRange(1, size+1), 2, 2, rapid.ID).Draw(t, "ids")
		form := rapid.SampledFrom([]string{
			"crash %[1]d", "start %[1]d", "pause %[1]d", "resume %[1]d", "cut %d %d", "cut %d > %d", "heal %d %d", "drop %d > %d",
		}).Draw(t, "action")
		lines = append(lines, "at "+scenario.FormatTime(at)+" "+fmt.Sprintf(form, ids[0], ids[1]))
	}
	return strings.Join(lines, "\n"), at
}

// The run itself is the judge: what a diagnosis rules out must not happen while it stands.
func TestDiagnosesComeTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, end := faults(t)
		sc, events := simulate(t, text, end+3*time.Minute)
		told := map[fle.Seat]fle.Event{}
		serving, disturbed := false, time.Duration(0)
		for _, e := range watched(sc, events) {
			whole := told[fle.NoSeat]
			hopeless := whole.Reason >= fle.ReasonTooFewVoters && whole.Reason <= fle.ReasonNoCandidate && whole.Peer == fle.NoSeat
			switch e.Kind {
			case fle.KindAction:
				disturbed = e.At
			case fle.KindCrashed:
				delete(told, e.Server)
			case fle.KindDiagnosis:
				before := told[e.Server]
				if before.At = e.At; before == e {
					t.Fatalf("%s\ntold twice: %+v", text, e)
				}
				if told[e.Server] = e; e.Reason != fle.ReasonNone && watch.Explain(sc, &e) == "" {
					t.Fatalf("%s\nno words for %+v", text, e)
				}
			case fle.KindService:
				if serving = e.Server != fle.NoSeat; serving && hopeless && e.At > disturbed {
					t.Fatalf("%s\nservice at %v, in spite of %+v", text, e.At, whole)
				}
			case fle.KindSettled, fle.KindProposed:
				own := told[e.Server]
				if whole.Reason == fle.ReasonBackingOff && own.Reason == fle.ReasonBackingOff && e.At > disturbed && e.At < whole.Duration {
					t.Fatalf("%s\n%+v happened in spite of %+v", text, e, whole)
				}
			default:
			}
		}
		if whole := told[fle.NoSeat]; serving != (whole.Reason == fle.ReasonNone) {
			t.Fatalf("%s\nserving is %v, with %+v", text, serving, whole)
		}
	})
}

// BenchmarkRatioDiagnosis compares the cost for each event at 101 servers with that at 5.
func BenchmarkRatioDiagnosis(b *testing.B) {
	type load struct {
		watcher *watch.Watcher
		events  []fle.Event
		spent   time.Duration
		seen    int
	}
	var loads []*load
	for _, size := range []int{5, 101} {
		text := fmt.Sprintf("servers 1-%d; at 0s start all; at 1s crash %[1]d; at 2s partition 1-%d | %d-%[1]d; at 20s heal", size, size/2, size/2+1)
		sc, events := simulate(b, text, 25*time.Second)
		loads = append(loads, &load{watcher: watch.New(sc.Ensemble, sc.Ensemble.Quorum(), func(*fle.Event) {}), events: events})
	}
	for b.Loop() {
		for _, l := range loads {
			begun := time.Now()
			for range len(loads[1].events) / len(l.events) {
				l.watcher.Reset()
				for i := range l.events {
					l.watcher.Observe(&l.events[i])
				}
				l.seen += len(l.events)
			}
			l.spent += time.Since(begun)
		}
	}
	small, large := float64(loads[0].spent)/float64(loads[0].seen), float64(loads[1].spent)/float64(loads[1].seen)
	b.ReportMetric(large, "ns/event")
	b.ReportMetric(large/small, "×5-servers")
}
