package lessons_test

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
)

func highestID(r *run) {
	r.whoLeads("ask-winner", "ask-tie")
	r.claim("first the zxid decides", r.events.on(3).adoptions().first().Field == fle.FieldZxid)
	r.claim("then the id does", r.after("ask-tie").on(2).adoptions().first().Field == fle.FieldID)
	r.whatIf("done", "start 1", "at 8s crash 3; at 9s start 3; at 12s expect 3 following 2")
}

func weight(r *run) {
	r.whoLeads("ask-winner")
	r.canWrite("ask-crash")
	r.claim("the id decides", r.events.on(1).adoptions().first().Field == fle.FieldID)
	sum := r.events.of(fle.KindGroupSum).last()
	r.claim("2 of 4 is not enough", sum.Have == 2 && sum.Need == 3)
	play(r.t, "servers 1-3; group 1-3; weight 3 0; at 0s start 1-3; at 3s expect 3 following 2")
	r.claim("it can do without 3", r.whatIf("done", "start 1", "at 16s crash 3").outcome.Leader != fle.NoSeat)
}

func votePile(r *run) {
	queued := r.until("replaced").on(1).with(5).of(fle.KindQueued)
	r.claim("1 queues votes for 1, 2 and 3", slices.Equal(queued.candidates(), []fle.ID{1, 2, 3}))
	waiting := len(queued) - len(queued.because(fle.ReasonReplaced))
	r.answer("ask-waiting", either(waiting == 1, "one", "all"))
	r.claim("5 sees only the last", slices.Equal(r.events.on(5).with(1).of(fle.KindArrived).votes().candidates(), []fle.ID{3}))
	r.claim("the inbox holds 100", fle.InboxCapacity == 100)
	r.whatIf("done", "start 4", "at 9s expect 4 following 3")
}

func whoDials(r *run) {
	first := r.after("ask-dial").on(1).with(3)
	r.answer("ask-dial", either(first.of(fle.KindDialed).any(), "dials", "waits"))
	r.claim("1 says who it is and hangs up", first.of(fle.KindSent).last().Message == fle.MessageHello && first.because(fle.ReasonHungUp).any())
	r.claim("1 sends no vote", !first.of(fle.KindSent).votes().any())
	back := r.after("hangs-up").on(3).with(1)
	r.claim("3 calls back at once", back.because(fle.ReasonCallsBack).any() && back.of(fle.KindDialed).first().At == back.because(fle.ReasonCallsBack).first().At)
	r.claim("the votes use 3's call", back.of(fle.KindConnected).first().Reason == fle.ReasonCalled && back.of(fle.KindSent).votes().any())
	later := r.whatIf("done", "start 2", "").after("done")
	r.claim("3 dials 2 only because 2 called", later.on(3).with(2).first().Kind != fle.KindDialed && later.on(3).because(fle.ReasonCallsBack).any())
	middle := later.on(2)
	r.claim("2 keeps its call to 1, and hangs up on 3", middle.with(1).because(fle.ReasonCalled).any() && middle.with(3).because(fle.ReasonHungUp).any())
}

func staleVote(r *run) {
	r.whatIf("intro", "crash 3", "at 3s expect 5 leading")
	healed := r.after("ask-arrives").on(4)
	r.answer("ask-arrives", either(healed.of(fle.KindLooking).any(), "steps-down", "answers"))
	stale, own := healed.with(5).of(fle.KindVerdict).first(), r.events.on(4).of(fle.KindSettled).last().Vote
	better, _ := fle.RankByData(stale.Vote, own)
	r.claim("the vote is better, and of the same round", stale.State == fle.Looking && better && stale.Vote.Round == own.Round)
	r.claim("4 only answers", stale.Reason == fle.ReasonAnsweredSettled)
	r.whatIf("done", "crash 1 2", "at 20s expect 4 looking")
}

func peerEpoch(r *run) {
	asked := r.after("ask-join").on(4)
	r.answer("ask-join", yesOrNo(asked.of(fle.KindSettled).any()))
	ballots := asked.of(fle.KindBallot).because(fle.ReasonOutOfElection)
	two, three := ballots.with(2).last(), ballots.with(3).last()
	r.claim("both name 3, and 3 says LEADING", two.Vote.Leader == 3 && three.Vote.Leader == 3 && three.State == fle.Leading)
	r.claim("their peerEpochs are 1 and 2", two.Vote.PeerEpoch == 1 && three.Vote.PeerEpoch == 2)
	r.claim("they are not counted together", ballots.last().Have == 1 && ballots.last().Need == 2)
	r.claim("4 joins on a later try", r.after("why").on(4).of(fle.KindSilence).any())
	restart := r.whatIf("done", "crash 4; start 4", "at 9s expect 4 observing 3").after("done").on(4)
	r.claim("after a restart the first answers are enough", !restart.of(fle.KindSilence).any())
}
