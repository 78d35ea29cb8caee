package lessons_test

import "github.com/fleplay/fleplay/fle"

// challenge checks that the solution meets the goal, that doing nothing or the obvious does not, and that a shortcut is ruled out.
func challenge(r *run, obvious, shortcut string) {
	r.t.Helper()
	r.claim("the solution meets the goal", r.goal() == fle.ReasonHeld)
	r.claim("doing nothing does not", r.whatIf("goal", "", "").goal() == fle.ReasonNone)
	r.claim(obvious+" does not", r.whatIf("goal", obvious, "").goal() == fle.ReasonNone)
	r.claim(shortcut+" is ruled out", r.whatIf("goal", shortcut, "").goal() == fle.ReasonFailed)
}

func noCrash(r *run) {
	challenge(r, "partition 1-4 | 5", "crash 4 5")
	r.whatIf("goal", "partition 1-4 | 5", "at 16s expect 4 leading")
}

func twoLeaders(r *run) {
	challenge(r, "pause 3", "crash 1; disk 1 zxid=1:9")
	r.claim("1 wins on newer data", r.events.on(2).adoptions().last().Field == fle.FieldZxid)
	r.claim("only 1 can commit", r.whatIf("solution", "write 1 3", "").outcome.WritesDone == r.outcome.WritesDone+1)
}

func lowestID(r *run) {
	challenge(r, "start 1-3", "disk 1 epoch=5; start 1-5")
}
