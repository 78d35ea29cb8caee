package lessons_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// run is a lesson that has been played. Its stops are known by their holes, and its servers, whose ids
// count from 1, by id.
type run struct {
	t        *testing.T
	text     string
	scenario *scenario.Scenario
	events   events
	outcome  sim.Outcome
	answered map[string]bool
}

// play fails the test unless every expect line holds and no safety rule is broken.
func play(t *testing.T, text string) *run {
	t.Helper()
	sc, err := scenario.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	r := &run{t: t, text: text, scenario: sc, answered: map[string]bool{}}
	s := sim.New(sc, func(e *fle.Event) { r.events = append(r.events, *e) })
	if err := s.Finish(); err != nil {
		t.Fatal(err)
	}
	r.outcome = s.Outcome()
	r.claim("no safety rule is broken", len(r.outcome.Violations) == 0)
	for _, failure := range r.outcome.Failures {
		t.Errorf("%s: server %d is %+v", sc.Source(failure.Action), failure.Server+1, failure.Found)
	}
	return r
}

func (r *run) claim(what string, holds bool) {
	r.t.Helper()
	if !holds {
		r.t.Errorf("not so: %s", what)
	}
}

func (r *run) stop(key string) *scenario.Action {
	r.t.Helper()
	i := slices.IndexFunc(r.scenario.Actions, func(a scenario.Action) bool { return a.Text == "{"+key+"}" })
	if i < 0 {
		r.t.Fatalf("no stop %s", key)
	}
	return &r.scenario.Actions[i]
}

// until is what the reader has seen at a stop.
func (r *run) until(key string) events {
	at := r.stop(key).At
	return r.events.where(func(e fle.Event) bool { return e.At <= at })
}

// after is what plays between a stop and the next one that is later.
func (r *run) after(key string) events {
	from, to := r.stop(key).At, r.answerTime(key)
	return r.events.where(func(e fle.Event) bool { return e.At > from && e.At <= to })
}

func (r *run) answerTime(key string) time.Duration {
	from := r.stop(key).At
	for _, a := range r.scenario.Actions {
		if a.At > from && (a.Verb == scenario.Step || a.Verb == scenario.Ask) {
			return a.At
		}
	}
	return sim.MaxTime
}

// seenByAnswer is everything up to the moment at which a question's answer is shown.
func (r *run) seenByAnswer(key string) events {
	at := r.answerTime(key)
	return r.events.where(func(e fle.Event) bool { return e.At <= at })
}

// answer checks that the choice marked right is the one that happened, and the only one.
func (r *run) answer(key, happened string) {
	r.t.Helper()
	r.answered[key] = true
	var right []string
	for _, choice := range r.stop(key).Choices {
		if choice.Right {
			right = append(right, choice.Text)
		}
	}
	if !slices.Equal(right, []string{"{" + happened + "}"}) {
		r.t.Errorf("%s: %v is marked right, but {%s} happens", key, right, happened)
	}
}

// whoLeads answers questions whose choices are servers.
func (r *run) whoLeads(keys ...string) {
	r.t.Helper()
	for _, key := range keys {
		switch leaders := r.seenByAnswer(key).inState(fle.Leading); len(leaders) {
		case 0:
			r.answer(key, "@nobody")
		case 1:
			r.answer(key, serverChoice(fle.ID(leaders[0])))
		default:
			r.answer(key, fmt.Sprint(leaders))
		}
	}
}

// canWrite answers a question on whether clients can write.
func (r *run) canWrite(key string) {
	r.t.Helper()
	r.answer(key, yesOrNo(r.seenByAnswer(key).of(fle.KindService).last().Server != fle.NoSeat))
}

// whatIf does what a lesson suggests: it branches at a stop, and plays the further lines, whose times are absolute.
func (r *run) whatIf(key, actions, further string) *run {
	r.t.Helper()
	text, err := scenario.Branch(r.text, r.stop(key).At, actions)
	if err != nil {
		r.t.Fatal(err)
	}
	return play(r.t, text+further)
}

// goal is the verdict on the lesson's goal, or ReasonNone.
func (r *run) goal() fle.Reason {
	return r.events.of(fle.KindExpectation).where(func(e fle.Event) bool {
		return r.scenario.Actions[e.Index].Verb == scenario.Goal
	}).last().Reason
}

func serverChoice(id fle.ID) string { return fmt.Sprintf("@server:%d", id) }

func either(holds bool, then, otherwise string) string {
	if holds {
		return then
	}
	return otherwise
}

func yesOrNo(yes bool) string { return either(yes, "@yes", "@no") }

type events []fle.Event

func (es events) where(keep func(fle.Event) bool) events {
	return slices.DeleteFunc(slices.Clone(es), func(e fle.Event) bool { return !keep(e) })
}

func (es events) of(kinds ...fle.Kind) events {
	return es.where(func(e fle.Event) bool { return slices.Contains(kinds, e.Kind) })
}

func (es events) because(reason fle.Reason) events {
	return es.where(func(e fle.Event) bool { return e.Reason == reason })
}

func (es events) on(id int) events {
	return es.where(func(e fle.Event) bool { return int(e.Server)+1 == id })
}

func (es events) with(id int) events {
	return es.where(func(e fle.Event) bool { return int(e.Peer)+1 == id })
}

func (es events) votes() events {
	return es.where(func(e fle.Event) bool { return e.Message == fle.MessageNotification })
}

func (es events) adoptions() events {
	return es.of(fle.KindVerdict).where(func(e fle.Event) bool {
		return e.Reason == fle.ReasonAdopted || e.Reason == fle.ReasonNewRoundAdopted
	})
}

func (es events) any() bool { return len(es) > 0 }

// first and last give an event of KindNone, on no server, if there is none.
func (es events) first() fle.Event {
	if len(es) == 0 {
		return fle.Event{Server: fle.NoSeat}
	}
	return es[0]
}

func (es events) last() fle.Event { return es[max(len(es)-1, 0):].first() }

// candidates lists whom the events vote for, without repeats in a row.
func (es events) candidates() []fle.ID {
	var ids []fle.ID
	for i := range es {
		ids = append(ids, es[i].Vote.Leader)
	}
	return slices.Compact(ids)
}

// proposals are a server's changes of vote, from its own on.
func (es events) proposals(id int) events { return es.on(id).of(fle.KindLooking, fle.KindProposed) }

// inState lists the running servers that end up in a state.
func (es events) inState(state fle.State) []int {
	var ids []int
	changes := es.of(fle.KindLooking, fle.KindSettled, fle.KindCrashed)
	for id := 1; changes.where(func(e fle.Event) bool { return int(e.Server)+1 >= id }).any(); id++ {
		last := changes.on(id).last()
		if last.Kind == fle.KindSettled && last.State == state || last.Kind == fle.KindLooking && state == fle.Looking {
			ids = append(ids, id)
		}
	}
	return ids
}
