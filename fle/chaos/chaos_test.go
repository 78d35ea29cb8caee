package chaos_test

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/chaos"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

func stirred(sc *scenario.Scenario, seed uint64) *sim.Sim {
	s := sim.New(sc, nil)
	chaos.Stir(s, sc, seed)
	chaos.Heal(s, sc)
	return s
}

func parse(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	sc, err := scenario.Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return sc
}

func finish(t *testing.T, s *sim.Sim) sim.Outcome {
	t.Helper()
	if err := s.Finish(); err != nil {
		t.Fatal(err)
	}
	return s.Outcome()
}

func TestTheTextPlaysTheSameRunWhenNarrated(t *testing.T) {
	for seed := range uint64(400) {
		sc := chaos.Ensemble(seed)
		want := finish(t, stirred(sc, seed))
		got := finish(t, sim.New(parse(t, sc.String()), func(*fle.Event) {}))
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(sim.Outcome{})); diff != "" {
			t.Fatalf("%s\n%s", sc, diff)
		}
	}
}

func TestEveryServerEndsWithEveryCommittedWrite(t *testing.T) {
	for seed := range uint64(600) {
		sc := chaos.Ensemble(seed)
		var committed []fle.Zxid
		s := sim.New(sc, func(e *fle.Event) {
			if e.Kind == fle.KindCommitted && e.Seats.Len() > 0 {
				committed = append(committed, e.Zxid)
			}
		})
		chaos.Stir(s, sc, seed)
		chaos.Heal(s, sc)
		finish(t, s)
		// A follower that began behind stays so until there is a write.
		sc.Actions = append(sc.Actions, scenario.Action{At: s.Now(), Verb: scenario.Write, Count: 1})
		if finish(t, s); len(committed) == 0 {
			t.Fatalf("the last write was not committed in\n%s", sc)
		}
		for seat := range fle.Seat(sc.Ensemble.Size()) {
			for _, zxid := range committed {
				if _, missing := s.Peer(seat).Writes().Missing(fle.Run{First: zxid, Last: zxid}); missing && !s.Stranded().Has(seat) {
					t.Fatalf("server %d lacks %v in\n%s", sc.Ensemble.ID(seat), zxid, sc)
				}
			}
		}
	}
}

func TestUnleashReplacesTheFutureAndCalmEndsIt(t *testing.T) {
	const past = "servers 1-3 # mine\nat 0s start 1-3\nat 1s crash 3\n"
	wild, err := chaos.Unleash(past+"at 9s note later\n", 2*time.Second, 7)
	if err != nil || !strings.HasPrefix(wild, past) || strings.Contains(wild, "later") {
		t.Fatalf("got %v and\n%s", err, wild)
	}
	if added := parse(t, wild).Actions[2:]; len(added) < 3 || added[0].At < 2*time.Second {
		t.Errorf("no chaos from 2s on in\n%s", wild)
	}
	if calm, err := chaos.Calm(wild, 1500*time.Millisecond); calm != past+"at 1.5s start 3\n" {
		t.Errorf("got %v and\n%s", err, calm)
	}
}

func TestChaosUsesEveryFaultAndEveryKindOfEnsemble(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(200) {
		sc := chaos.Ensemble(seed)
		stirred(sc, seed)
		for _, a := range sc.Actions {
			seen[string(a.Verb)] = true
		}
		for seat, member := range sc.Ensemble.Members() {
			for kind, is := range map[string]bool{
				"observer": member.Observer, "group": member.Group > 1, "weightless": member.Group > 0 && member.Weight == 0,
				"sparse": int(member.ID) > seat+1, "running": sc.Running != fle.NoSeat, "tick": sc.Settings != fle.DefaultSettings(),
			} {
				seen[kind] = seen[kind] || is
			}
		}
	}
	for _, want := range []string{
		"start", "crash", "pause", "resume", "slow", "write", "cut", "partition", "heal", "latency", "delay",
		"observer", "group", "weightless", "sparse", "running", "tick",
	} {
		if !seen[want] {
			t.Errorf("no %s in 200 runs", want)
		}
	}
}

func TestHealUndoesWhatIsBrokenAndKeepsTheFirstNetwork(t *testing.T) {
	sc := parse(t, `servers 1-4; latency 1 2 30ms jitter=0ms
		at 0s start 1-3; at 1s pause 1 2; at 1s crash 2; at 1s slow 3 5ms; at 1s cut 1 3; at 2s latency 3 4 1s`)
	before := len(sc.Actions)
	s := sim.New(sc, nil)
	// The second finds nothing to do.
	chaos.Heal(s, sc)
	chaos.Heal(s, sc)
	var got []string
	for _, a := range sc.Actions[before:] {
		got = append(got, scenario.FormatTime(a.At)+" "+sc.Source(&a))
	}
	want := []string{"2s heal", "2s latency 2ms jitter=1ms", "2s latency 1 2 30ms jitter=0s", "2s slow 3 0s", "2s resume 1", "2s start 2 4"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestChaosStaysWithinWhatAScenarioMaySay(t *testing.T) {
	for seed := range uint64(20) {
		sc := parse(t, "servers 1-3; set tickTime=3600000 syncLimit=100; at 23h start 1-3")
		stirred(sc, seed)
		if parse(t, sc.String()).End() <= 23*time.Hour {
			t.Errorf("no chaos in\n%s", sc)
		}
	}
}
