package lessons_test

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
)

func tour(r *run) {
	r.answer("ask-missing", either(r.after("ask-missing").because(fle.ReasonDone).any(), "saved", "waits"))
	alone := r.after("ask-alone").of(fle.KindClientWrite).last()
	r.answer("ask-alone", either(alone.Reason == fle.ReasonRefused, "refused", "saved"))
	r.answer("ask-winner", either(r.outcome.Leader == 0, "newest", "higher-id"))
	r.claim("2 votes for 1 because it is behind", r.events.on(2).adoptions().first().Field == fle.FieldZxid)
	r.claim("three changes are saved, and one is refused", r.outcome.WritesDone == 3 && r.outcome.WritesFailed == 1)
	r.whatIf("done", "start 3", "at 9s expect 3 following 1")
}

func fourStates(r *run) {
	votes := r.events.proposals(1).candidates()
	r.answer("ask-first", either(votes[0] == 1, "itself", "highest"))
	r.answer("ask-hears", either(slices.Equal(votes, []fle.ID{1, 2}), "switches", "keeps"))
	for state, id := range map[fle.State]int{fle.Following: 1, fle.Leading: 2, fle.Looking: 3, fle.Observing: 4} {
		r.claim("one server is "+state.String(), slices.Equal(r.until("all-four").inState(state), []int{id}))
	}
	looks := r.whatIf("done", "crash 2", "").after("done").of(fle.KindLooking)
	r.claim("every server that loses its leader looks again", looks.on(1).any() && looks.on(3).any() && looks.on(4).any())
}

func threeInOrder(r *run) {
	r.whoLeads("ask-two", "ask-three")
	alone := r.until("ask-two").on(1).of(fle.KindBallot).last()
	r.claim("1 has one vote of two", alone.Have == 1 && alone.Need == 2)
	r.claim("the id decides", r.events.on(1).adoptions().first().Field == fle.FieldID)
	r.claim("the others tell 3", r.after("ask-three").because(fle.ReasonAnsweredSettled).with(3).any())
	r.whatIf("intro", "start 1 3", "at 3s start 2; at 6s expect 1 2 following 3")
}

func fiveInOrder(r *run) {
	r.whoLeads("ask-two", "ask-rest")
	short := r.until("short").on(1).of(fle.KindBallot).last()
	r.claim("2 has two votes of three", short.Mine.Leader == 2 && short.Have == 2 && short.Need == 3)
	r.claim("3 is the only leader", len(r.outcome.Leaders) == 1)
	r.whatIf("done", "crash 3", "at 12s expect 5 leading")
}

func newestData(r *run) {
	r.answer("ask-winner", serverChoice(r.scenario.Ensemble.ID(r.outcome.Leader)))
	spread := r.until("spread")
	for _, id := range []int{1, 2, 4, 5} {
		votes := spread.proposals(id)
		r.claim("each goes from itself to 4", votes.first().Vote.Leader == fle.ID(id) && votes.last().Vote.Leader == 4)
	}
	r.claim("only zxids decide", !spread.adoptions().where(func(e fle.Event) bool {
		return e.Field != fle.FieldZxid
	}).any())
	beyond := func(e fle.Event) bool { return e.Zxid == fle.MakeZxid(1, 9) || e.Zxid == fle.MakeZxid(1, 10) }
	r.claim("writes 9 and 10 are never committed", !r.events.of(fle.KindCommitted).where(beyond).any())
	r.claim("writes 9 and 10 are gone", !r.after("ask-winner").of(fle.KindDisk).where(func(e fle.Event) bool {
		return e.Server != 2 && beyond(e)
	}).any())
	r.whatIf("ask-winner", "crash 3 4", "at 4s expect 5 leading")
}

func epochFirst(r *run) {
	r.whoLeads("ask-winner")
	r.claim("the epoch decides", r.events.on(2).adoptions().first().Field == fle.FieldEpoch)
	r.whatIf("intro", "disk 2 epoch=3 zxid=2:0; start 1 2", "at 4s expect 2 leading")
}

func threeNumbers(r *run) {
	r.claim("the round begins at 1", r.until("intro").of(fle.KindSettled).last().Vote.Round == 1)
	r.answer("ask-write", either(r.after("ask-write").of(fle.KindLooking).any(), "round", "zxid"))
	crash := r.after("ask-crash")
	newRound := crash.proposals(1).last().Vote.Round == 2 && crash.proposals(2).last().Vote.Round == 2
	r.answer("ask-crash", either(newRound && !crash.on(1).of(fle.KindDisk).any(), "round", "epoch"))
	r.answer("ask-restart", either(r.after("ask-restart").proposals(1).first().Vote.Round == 1, "round", "none"))
	r.whatIf("done", "", "at 6s expect 1 following 2")
}

func theWait(r *run) {
	r.whoLeads("ask-winner")
	for _, id := range []int{1, 2} {
		timer := r.until("waiting").on(id).of(fle.KindTimer).last()
		r.claim("it waits 200 ms", timer.Reason == fle.ReasonFinalizeWait && timer.Duration == 200*time.Millisecond)
		r.claim("it votes for 2", r.until("waiting").proposals(id).last().Vote.Leader == 2)
		r.claim("3 cancels the wait", r.after("ask-winner").on(id).because(fle.ReasonCancelsWait).first().Vote.Leader == 3)
	}
	r.claim("a vote that is no better restarts the wait", r.events.because(fle.ReasonRestartsWait).any())
	r.whatIf("intro", "start 1 2", "at 300ms start 3; at 3s expect 3 following 2")
}

func joiningLate(r *run) {
	back := r.after("ask-others")
	r.answer("ask-others", either(len(back.of(fle.KindLooking)) == 1, "carry-on", "new-election"))
	r.claim("5 votes for itself", back.proposals(5).first().Vote.Leader == 5)
	r.claim("one answer is not enough", back.on(5).because(fle.ReasonTooFewReports).any())
	settled := back.on(5).of(fle.KindSettled).first()
	r.claim("it waits for a quorum with the leader in it", settled.Seats.Len() >= 3 && settled.Seats.Has(2))
	r.claim("clients can write the whole time", r.outcome.Downtime == 0)
	r.whatIf("done", "crash 1 2", "at 9s start 1 2; at 12s expect 1 2 4 5 following 3")
}

func observers(r *run) {
	r.whoLeads("ask-three", "ask-two")
	count := r.until("not-counted").on(1).of(fle.KindBallot).last()
	r.claim("1 has one vote of two", count.Have == 1 && count.Need == 2)
	r.claim("no vote names an observer", !r.events.votes().where(func(e fle.Event) bool { return e.Vote.Leader > 3 }).any())
	r.whatIf("done", "crash 1", "at 13s expect 2 4 5 looking")
}

func fourServers(r *run) {
	r.canWrite("ask-second")
	r.claim("the first crash does no harm", len(r.until("ask-second").of(fle.KindService)) == 1)
	r.claim("four need three", r.events.of(fle.KindBallot).last().Need == 3)
	survives := func(text string) bool { return play(r.t, text+"; running leader=3").outcome.Leader != fle.NoSeat }
	r.claim("three survive one", survives("servers 1-3; at 1s crash 1"))
	r.claim("five survive two", survives("servers 1-5; at 1s crash 1 2"))
	for _, start := range []string{"start 1", "start 2"} {
		r.claim("a third server brings a leader back", r.whatIf("done", start, "").outcome.Leader != fle.NoSeat)
	}
}
