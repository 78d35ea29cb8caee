package lessons_test

import "github.com/fleplay/fleplay/fle"

// These lessons show what chaos found real ZooKeeper to do.

func stranded(r *run) {
	seen := r.until("refuses").on(1)
	r.answer("ask-join", yesOrNo(seen.of(fle.KindEstablished).any()))
	r.claim("it refuses again and again", len(seen.because(fle.ReasonLeaderEpochOld)) >= 2)
	r.whoLeads("ask-cure")
	r.claim("it wins on its epoch", r.after("ask-cure").on(2).adoptions().last().Field == fle.FieldEpoch)
	uncured := r.whatIf("refuses", "", "at 10s expect 1 epoch 9").events.on(1)
	r.claim("left alone it never joins", !uncured.of(fle.KindEstablished).any())
	r.whatIf("done", "start 3", "at 6s expect 3 following 1; at 6s expect 3 epoch 10")
}

func noLog(r *run) {
	r.answer("ask-fate", either(r.events.on(1).of(fle.KindCrashed).because(fle.ReasonCannotTruncate).any(), "exits", "follows"))
	sync := r.events.on(2).of(fle.KindSync).first()
	r.claim("it is told to cut back to 1:5", sync.Message == fle.MessageTrunc && sync.Zxid == fle.MakeZxid(1, 5))
	r.claim("2 wins on its epoch", r.events.on(1).adoptions().first().Field == fle.FieldEpoch)
	r.whatIf("done", "start 3", "at 30s expect 2 3 serving")
}

func dirtySnapshot(r *run) {
	write := fle.MakeZxid(1, 9)
	newest := func(id int) fle.Zxid { return r.events.on(id).of(fle.KindWrites).last().Zxid }
	r.answer("ask-kept", yesOrNo(newest(1) == write))
	r.claim("the others never have it", newest(2) < write && newest(3) < write)
	r.claim("1 wins on that write", r.until("snapshot").on(3).adoptions().last().Vote.Zxid == write)
	r.claim("1 is not established again", len(r.events.on(1).with(1).of(fle.KindEstablished)) == 1)
	r.claim("1 cuts its log", r.after("ask-kept").on(1).because(fle.ReasonTruncated).last().Zxid == write-1)
}
