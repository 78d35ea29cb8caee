package lessons_test

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
)

func about(d time.Duration, seconds int) bool {
	return d.Round(time.Second) == time.Duration(seconds)*time.Second
}

func partition(r *run) {
	r.whoLeads("ask-soon", "ask-heal")
	r.answer("ask-later", either(slices.Equal(r.seenByAnswer("ask-later").inState(fle.Leading), []int{3}), "large", "both"))
	noticed := r.events.on(1).of(fle.KindLooking).first()
	r.claim("the silence is noticed after syncLimit", noticed.Reason == fle.ReasonSyncLimit && about(noticed.At, 10))
	r.claim("5 steps down for want of followers", r.events.on(5).of(fle.KindLooking).first().Reason == fle.ReasonQuorumLost)
	r.claim("no write commits meanwhile", r.whatIf("silence", "write 1-5", "").outcome.WritesDone == 0)
	r.whatIf("done", "partition 1 2 | 3-5", "at 70s expect 3 leading; at 70s expect 3 epoch 2")
}

func longPause(r *run) {
	r.answer("ask-count", []string{"none", "one", "two"}[len(r.seenByAnswer("ask-count").inState(fle.Leading))])
	r.answer("ask-write", yesOrNo(r.outcome.WritesDone > 0))
	r.claim("3 takes the write", r.events.on(3).because(fle.ReasonAsked).any())
	r.claim("2 leads epoch 2", r.outcome.Leaders[1].Epoch == 2 && about(r.outcome.Leaders[1].At, 10))
	r.claim("3 steps down for want of followers", r.events.on(3).of(fle.KindLooking).first().Reason == fle.ReasonQuorumLost)
	r.claim("clients lose about 10 s", about(r.outcome.Downtime, 10))
	r.claim("a paused follower costs nothing", r.whatIf("done", "pause 1", "").outcome.Downtime == r.outcome.Downtime)
}

func lostWrite(r *run) {
	first, second := fle.MakeZxid(1, 1), fle.MakeZxid(1, 2)
	writes := r.until("uncommitted").of(fle.KindClientWrite)
	r.claim("only 1:1 is confirmed", len(writes.because(fle.ReasonDone)) == 1 && writes.because(fle.ReasonDone)[0].Zxid == first)
	r.claim("the second client still waits", writes.last().Reason == fle.ReasonAsked)
	newest := func(r *run, id int) fle.Zxid { return r.events.on(id).of(fle.KindWrites).last().Zxid }
	r.answer("ask-survive", either(newest(r, 1) == first && newest(r, 2) == first && newest(r, 3) == first, "first", "both"))
	sync := r.events.of(fle.KindSync).with(3).last()
	r.claim("1:2 is cut off by TRUNC", sync.Message == fle.MessageTrunc && sync.Mine.Zxid == second && sync.Zxid == first)
	kept := r.whatIf("ask-survive", "crash 3; heal; start 3", "")
	r.claim("an unanswered write can survive", newest(kept, 1) == second && kept.outcome.WritesDone == 1)
}

func lateJoiner(r *run) {
	r.whoLeads("ask-winner")
	r.claim("nothing is written", !r.events.of(fle.KindClientWrite).any())
	r.claim("the zxid decides", r.after("ask-winner").on(2).adoptions().first().Field == fle.FieldZxid)
	r.whatIf("ask-winner", "write", "at 6s crash 3; at 9s expect 2 leading")
}

func deadLink(r *run) {
	stuck := func(key string) bool { return slices.Equal(r.seenByAnswer(key).inState(fle.Looking), []int{5}) }
	r.answer("ask-state", either(stuck("ask-state"), "looking", "following"))
	r.answer("ask-restart", yesOrNo(!stuck("ask-restart")))
	r.claim("a quorum names 3, unheard", r.until("unheard").on(5).because(fle.ReasonLeaderUnheard).last().Vote.Leader == 3)
	r.claim("the ensemble is healthy", r.outcome.Downtime == 0)
	long := r.whatIf("look-for", "", "at 200s heal; at 265s expect 5 following 3").events.on(5)
	failed := long.of(fle.KindDialFailed).with(3).last()
	r.claim("its dials to the election port time out", failed.Reason == fle.ReasonTimedOut && failed.Port == fle.ElectionPort)
	r.claim("its tries end up a minute apart", long.of(fle.KindSilence).last().Duration == time.Minute)
	r.whatIf("done", "cut 3 1", "at 100s expect 1 looking; at 100s expect 3 leading")
}

func lateVotes(r *run) {
	early := r.until("too-early")
	settled := early.on(1).of(fle.KindSettled).last()
	r.answer("ask-first", serverChoice(settled.Vote.Leader))
	r.claim("it counted three votes and waited", settled.Seats.Len() == 3 && settled.Reason == fle.ReasonFinalizeWait)
	r.claim("3 has switched to 4", early.proposals(3).last().Vote.Leader == 4)
	again := r.events.on(1).of(fle.KindLooking).last()
	r.answer("ask-next", either(again.Vote.Round > settled.Vote.Round && r.outcome.Leader == 3, "again", "stuck"))
	refused := r.events.on(1).with(3).of(fle.KindDialFailed).because(fle.ReasonRefused)
	r.claim("five calls are refused", len(refused) == 5 && again.Reason == fle.ReasonLeaderUnreachable)
	r.claim("clients lose about 7 s", about(r.outcome.Downtime, 7))
	r.claim("without the stall one election is enough", r.whatIf("intro", "crash 5", "").outcome.Rounds == settled.Vote.Round)
}

func groups(r *run) {
	r.whoLeads("ask-three")
	r.canWrite("ask-two")
	count := r.until("one-group").on(1).of(fle.KindBallot).last()
	r.claim("three agree on 3, and are one group of two", count.Mine.Leader == 3 && count.Seats.Len() == 3 && count.Have == 1 && count.Need == 2)
	r.whatIf("done", "start 1 2", "at 6s crash 4; at 20s expect 1 2 following 5")
}
