package sim_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/sim"
)

type events []fle.Event

func play(t *testing.T, text string) (events, sim.Outcome) {
	t.Helper()
	var all events
	run := sim.New(parse(t, text), func(e *fle.Event) { all = append(all, *e) })
	if err := run.Finish(); err != nil {
		t.Fatal(err)
	}
	return all, run.Outcome()
}

func (all events) of(kind fle.Kind, reasons ...fle.Reason) events {
	return slices.DeleteFunc(slices.Clone(all), func(e fle.Event) bool {
		return e.Kind != kind || len(reasons) > 0 && !slices.Contains(reasons, e.Reason)
	})
}

func (all events) at(seat fle.Seat) events {
	return slices.DeleteFunc(slices.Clone(all), func(e fle.Event) bool { return e.Server != seat })
}

func (all events) one(t *testing.T) fle.Event {
	t.Helper()
	if len(all) != 1 {
		t.Fatalf("want one event, got %d: %+v", len(all), all)
	}
	return all[0]
}

func TestOnlyTheHigherIDsCallIsKept(t *testing.T) {
	all, _ := play(t, "servers 1-3; at 0s start 2; at 1s start 1")
	all.at(0).of(fle.KindDisconnected, fle.ReasonHungUp)[:1].one(t)
	all.at(1).of(fle.KindDisconnected, fle.ReasonCallsBack)[:1].one(t)
	for _, e := range all.of(fle.KindConnected) {
		if e.Port == fle.ElectionPort && (e.Reason == fle.ReasonCalled) != (e.Server > e.Peer) {
			t.Fatalf("%+v", e)
		}
	}
}

func TestASendQueueKeepsOnlyTheNewestVote(t *testing.T) {
	all, _ := play(t, "servers 1-5; at 0s start 1 2; at 1s start 3; at 5s start 4")
	for _, e := range all.at(0).of(fle.KindSent) {
		if e.Peer == 3 && e.Message == fle.MessageNotification && e.Vote.Leader != 3 {
			t.Fatalf("server 4 was sent an outdated vote: %+v", e)
		}
	}
	if len(all.at(0).of(fle.KindQueued, fle.ReasonReplaced)) == 0 {
		t.Fatal("no vote was replaced")
	}
}

func TestANewConnectionCarriesTheLastMessageAgain(t *testing.T) {
	all, _ := play(t, "servers 1-3; at 0s start all; at 2s crash 1; at 3s start 1")
	resent := all.at(2).of(fle.KindSent, fle.ReasonResent)
	if last := resent[len(resent)-1]; last.Peer != 0 || last.At < 3*time.Second {
		t.Fatalf("%+v", last)
	}
}

func TestADialIsRefusedAtOnceOrTimesOutAfterFiveSeconds(t *testing.T) {
	all, _ := play(t, "servers 1-3; at 0s cut 1 3; at 0s start 1")
	refused, timedOut := all.of(fle.KindDialFailed, fle.ReasonRefused)[0], all.of(fle.KindDialFailed, fle.ReasonTimedOut)[0]
	if refused.Peer != 1 || refused.At > 10*time.Millisecond || timedOut.Peer != 2 || timedOut.At != fle.DialTimeout {
		t.Fatalf("%+v\n%+v", refused, timedOut)
	}
}

func TestBackoffDoublesUpToAMinute(t *testing.T) {
	all, _ := play(t, "servers 1-3; at 0s start 1; at 300s note end")
	var waits []int64
	for _, e := range all.of(fle.KindSilence, fle.ReasonDialedAll)[:10] {
		waits = append(waits, e.Duration.Milliseconds())
	}
	if want := []int64{400, 800, 1600, 3200, 6400, 12800, 25600, 51200, 60000, 60000}; !slices.Equal(waits, want) {
		t.Fatalf("waits %v", waits)
	}
}

func TestAFullInboxDropsItsOldest(t *testing.T) {
	all, _ := play(t, "servers 1-41; at 0s slow 1 1s; at 0s start all; at 1500ms slow 1 0")
	waiting := events{}
	dropped := 0
	for _, e := range all.at(0) {
		switch {
		case e.Kind == fle.KindArrived && e.Message == fle.MessageNotification:
			waiting = append(waiting, e)
		case e.Kind == fle.KindVerdict && e.Reason != fle.ReasonCancelsWait:
			if e.Frame != waiting[0].Frame || e.Reason == fle.ReasonInboxFull && len(waiting) != fle.InboxCapacity+1 {
				t.Fatalf("%+v, with %d waiting", e, len(waiting))
			}
			if waiting = waiting[1:]; e.Reason == fle.ReasonInboxFull {
				dropped++
			}
		}
	}
	if dropped == 0 {
		t.Fatal("the inbox never filled")
	}
}

func TestHowAFollowerIsSynced(t *testing.T) {
	const running = "servers 1-3; running leader=3; at 1s write count=3; "
	for name, test := range map[string]struct {
		actions string
		want    fle.MessageType
		zxid    fle.Zxid
	}{
		"behind":          {"at 2s crash 1; at 3s write count=2; at 4s start 1", fle.MessageDiff, fle.MakeZxid(1, 5)},
		"beyond the log":  {"at 2s crash 1; at 3s write count=600; at 4s start 1", fle.MessageSnap, fle.MakeZxid(1, 603)},
		"with a new disk": {"at 2s crash 1; at 2s disk 1 epoch=1; at 4s start 1", fle.MessageSnap, fle.MakeZxid(1, 3)},
		"ahead": {
			"at 2s cut 2 > 3; at 2s latency 1 > 3 2s; at 2s write 3; at 2.1s crash 1; at 2.1s latency 1 > 3 1ms; at 2.1s start 1",
			fle.MessageTrunc, fle.MakeZxid(1, 3),
		},
	} {
		t.Run(name, func(t *testing.T) {
			all, outcome := play(t, running+test.actions)
			if sync := all.of(fle.KindSync)[0]; sync.Peer != 0 || sync.Message != test.want || sync.Zxid != test.zxid {
				t.Fatalf("%v at %v", sync.Message, sync.Zxid)
			}
			if len(outcome.Violations) > 0 || outcome.Leader == fle.NoSeat {
				t.Fatalf("%+v", outcome)
			}
		})
	}
}

func TestAWriteIsDoneOnlyOnceAQuorumHasLoggedIt(t *testing.T) {
	all, outcome := play(t, "servers 1-5; running leader=5; at 1s pause 1-3; at 1s write 4; at 3s resume 1; at 4s crash 5; at 4.1s write 4")
	if done := all.of(fle.KindClientWrite, fle.ReasonDone).one(t); done.At < 3*time.Second || done.Server != 3 {
		t.Fatalf("%+v", done)
	}
	if outcome.WritesDone != 1 || outcome.WritesFailed != 1 {
		t.Fatalf("%+v", outcome)
	}
}

func TestAServerWithAHigherAcceptedEpochStaysStranded(t *testing.T) {
	run := sim.New(parse(t, "servers 1-3; disk 1 epoch=9; at 0s start 2 3; at 2s start 1"), nil)
	if err := run.Finish(); err != nil || !run.Stranded().Has(0) || run.Outcome().Leader != 2 {
		t.Fatalf("%v, %+v", err, run.Outcome())
	}
}

func TestDropAndDelayTakeOneVote(t *testing.T) {
	all, _ := play(t, "servers 1-4; running leader=4; at 0s drop 3 > 1; at 0s delay 3 > 2 50ms; at 1s crash 4")
	dropped, delayed := all.of(fle.KindLost, fle.ReasonDropped).one(t), all.of(fle.KindDelayed).one(t)
	arrivals := 0
	for _, e := range all.of(fle.KindArrived) {
		if e.Frame == dropped.Frame || e.Frame == delayed.Frame && (e.At < delayed.At+delayed.Duration || e.Message != fle.MessageNotification) {
			t.Fatalf("%+v", e)
		}
		if e.Frame == delayed.Frame {
			arrivals++
		}
	}
	if arrivals != 1 {
		t.Fatalf("the delayed vote arrived %d times", arrivals)
	}
}

func TestEveryFrameEndsAsItWasSent(t *testing.T) {
	for path, text := range scenarioFiles(t) {
		all, _ := play(t, text)
		sent := map[fle.FrameID]fle.Event{}
		for _, e := range all {
			switch start, flying := sent[e.Frame]; {
			case e.Frame == 0:
			case e.Kind == fle.KindSent && flying, e.Kind == fle.KindLost && !flying,
				e.Kind == fle.KindArrived && (start.Server != e.Peer || start.Message != e.Message || start.Vote != e.Vote):
				t.Fatalf("%s: %+v, sent as %+v", path, e, start)
			case e.Kind == fle.KindSent:
				sent[e.Frame] = e
			case e.Kind == fle.KindArrived || e.Kind == fle.KindLost:
				delete(sent, e.Frame)
			}
		}
	}
}

func TestNeitherNarratingNorReuseChangesARun(t *testing.T) {
	for path, text := range scenarioFiles(t) {
		want, narrated := play(t, text)
		var got events
		again, quiet := sim.New(parse(t, text), func(e *fle.Event) { got = append(got, *e) }), sim.New(parse(t, text), nil)
		again.Reset(77)
		_ = again.Advance(2500 * time.Millisecond)
		got = nil
		again.Reset(1)
		if err := errors.Join(again.Finish(), quiet.Finish()); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s: a second run differs (%v)", path, err)
		}
		if outcome := quiet.Outcome(); !slices.Equal(outcome.Leaders, narrated.Leaders) || outcome.Messages != narrated.Messages {
			t.Fatalf("%s: quiet %+v, narrated %+v", path, outcome, narrated)
		}
	}
}

func TestARunAtRestHasNoChangeLeft(t *testing.T) {
	for path, text := range scenarioFiles(t) {
		rested, stranded := false, fle.SeatSet{}
		run := sim.New(parse(t, text), func(e *fle.Event) {
			changesRole := (e.Kind == fle.KindLooking || e.Kind == fle.KindSettled) && !stranded.Has(e.Server)
			if rested && (changesRole || e.Kind == fle.KindService) {
				t.Fatalf("%s: after its rest, %+v", path, e)
			}
		})
		err := run.Finish()
		rested, stranded = true, run.Stranded()
		if err := errors.Join(err, run.Advance(run.Now()+2*run.Horizon())); err != nil {
			t.Fatal(err)
		}
	}
}

func TestARunPastItsBudgetIsRefused(t *testing.T) {
	run := sim.New(parse(t, "servers 1-9; set tickTime=20; at 0s start all; at 24h note end"), nil)
	if err := run.Finish(); !errors.Is(err, sim.ErrBudget) {
		t.Fatalf("got %v", err)
	}
}
