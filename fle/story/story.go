// Package story tells a run in English, for a terminal.
package story

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/watch"
)

// detailedUpTo is the largest ensemble whose every change of vote is told.
const detailedUpTo = 9

// Line is one sentence of a story.
type Line struct {
	At   time.Duration
	Text string
}

// Teller collects the story of one run from its events.
type Teller struct {
	Lines []Line

	scenario *scenario.Scenario
	// stranded servers go round one loop for ever, which is told once.
	stranded fle.SeatSet
	// lastWrite and writes fold a burst of client writes into one line.
	lastWrite fle.Reason
	writes    int
	writeLine int
	// diagnoses holds the standing diagnosis of each server, and under NoSeat the ensemble's.
	diagnoses map[fle.Seat]fle.Event
}

// New returns a teller for a run of sc.
func New(sc *scenario.Scenario) *Teller {
	return &Teller{scenario: sc, diagnoses: map[fle.Seat]fle.Event{}}
}

// Diagnosis says why the ensemble has no leader just now, or else why some of its servers have none, and what would fix it.
func (t *Teller) Diagnosis() []string {
	var sentences []string
	for seat := fle.NoSeat; int(seat) < t.scenario.Ensemble.Size(); seat++ {
		if e := t.diagnoses[seat]; e.Kind == fle.KindDiagnosis && e.Reason != fle.ReasonNone {
			if sentences = append(sentences, Printable(watch.Explain(t.scenario, &e))); seat == fle.NoSeat {
				break
			}
		}
	}
	return slices.Compact(sentences)
}

// Observe takes the run's next event.
func (t *Teller) Observe(e *fle.Event) {
	if e.Kind == fle.KindClientWrite {
		t.tellWrite(e)
		return
	}
	if e.Kind == fle.KindDiagnosis || e.Kind == fle.KindCrashed {
		t.diagnoses[e.Server] = *e
	}
	if e.Kind == fle.KindEstablished || e.Kind == fle.KindCrashed {
		t.stranded.Remove(e.Server)
	}
	if e.Server != fle.NoSeat && t.stranded.Has(e.Server) {
		return
	}
	if text := t.word(e); text != "" {
		t.Lines = append(t.Lines, Line{e.At, text})
	}
	if e.Reason == fle.ReasonLeaderEpochOld {
		t.stranded.Add(e.Server)
	}
}

func (t *Teller) word(e *fle.Event) string {
	detailed := t.scenario.Ensemble.Size() <= detailedUpTo
	switch {
	case e.Kind == fle.KindAction:
		return t.action(&t.scenario.Actions[e.Index])
	case e.Kind == fle.KindLooking && e.Reason != fle.ReasonStarted:
		return fmt.Sprintf("%s is LOOKING: %s.", t.server(e.Server), whyLooking[e.Reason])
	case e.Kind == fle.KindVerdict && detailed:
		return t.changeOfVote(e)
	case e.Kind == fle.KindSettled && (detailed || e.State == fle.Leading):
		return t.settled(e)
	case e.Kind == fle.KindSync && e.Zxid != e.Mine.Zxid && detailed:
		return fmt.Sprintf("%s brings server %d from zxid %v to %v, by %s.",
			t.server(e.Server), t.id(e.Peer), e.Mine.Zxid, e.Zxid, strings.ToUpper(e.Message.String()))
	case e.Kind == fle.KindEstablished && e.Peer == e.Server:
		return fmt.Sprintf("%s is established as the leader of epoch %d.", t.server(e.Server), e.Epoch)
	case e.Kind == fle.KindCrashed && e.Reason != fle.ReasonNone:
		return fmt.Sprintf("%s exits: %s.", t.server(e.Server), whyExited[e.Reason])
	case e.Kind == fle.KindService && e.Server == fle.NoSeat:
		return "Clients cannot write."
	case e.Kind == fle.KindService:
		return "Clients can write."
	case e.Kind == fle.KindViolation:
		return Violation(t.scenario, e)
	}
	return ""
}

var whyLooking = map[fle.Reason]string{
	fle.ReasonLeaderClosed:      "the connection to its leader closed",
	fle.ReasonLeaderUnreachable: "it could not connect to its leader",
	fle.ReasonLeaderEpochOld:    "it has accepted a higher epoch than its leader's, so it will refuse that leader again and again",
	fle.ReasonQuorumLost:        "too few followers are in step with it",
	fle.ReasonCounterFull:       "its epoch has no zxid left",
	fle.ReasonInitLimit:         "joining took longer than initLimit",
	fle.ReasonSyncLimit:         "its leader was silent for longer than syncLimit",
	fle.ReasonGarbled:           "its leader sent something it could not read",
}

var whyExited = map[fle.Reason]string{
	fle.ReasonEpochBehindZxid: "the epoch on its disk is lower than its zxid's",
	fle.ReasonCannotTruncate:  "it must cut off writes that it holds only in a snapshot",
}

func (t *Teller) action(a *scenario.Action) string {
	switch a.Verb {
	case scenario.Expect:
		return ""
	case scenario.Note, scenario.Step, scenario.Ask, scenario.Goal:
		return "“" + Printable(a.Text) + "”"
	default:
		return "> " + t.scenario.Source(a)
	}
}

func (t *Teller) changeOfVote(e *fle.Event) string {
	switch {
	case e.Reason == fle.ReasonNewRoundOwn:
		return fmt.Sprintf("%s moves on to round %d, and votes for itself.", t.server(e.Server), e.Vote.Round)
	case e.Reason != fle.ReasonAdopted && e.Reason != fle.ReasonNewRoundAdopted:
		return ""
	}
	why := fmt.Sprintf("id %d > %d", e.Vote.Leader, e.Mine.Leader)
	switch {
	case e.Mine.Leader == fle.Nobody:
		why = "an observer has no candidate of its own"
	case e.Field == fle.FieldEpoch:
		why = fmt.Sprintf("epoch %d > %d", e.Vote.PeerEpoch, e.Mine.PeerEpoch)
	case e.Field == fle.FieldZxid:
		why = fmt.Sprintf("zxid %v > %v", e.Vote.Zxid, e.Mine.Zxid)
	}
	return fmt.Sprintf("%s now votes for %d: %s.", t.server(e.Server), e.Vote.Leader, why)
}

func (t *Teller) settled(e *fle.Event) string {
	role := e.State.String()
	if e.State != fle.Leading {
		role += fmt.Sprint(" ", e.Vote.Leader)
	}
	voters := slices.Collect(e.Seats.All())
	switch e.Reason {
	case fle.ReasonStarted:
		return fmt.Sprintf("%s is %s.", t.server(e.Server), role)
	case fle.ReasonFinalizeWait:
		return fmt.Sprintf("%s is %s, on the votes of %s.", t.server(e.Server), role, t.scenario.IDs(voters))
	default:
		return fmt.Sprintf("%s is %s, as %s report the matter settled.", t.server(e.Server), role, t.scenario.IDs(voters))
	}
}

func (t *Teller) tellWrite(e *fle.Event) {
	if e.Reason == fle.ReasonAsked {
		return
	}
	if t.writes == 0 || t.writeLine != len(t.Lines)-1 || t.lastWrite != e.Reason {
		t.Lines, t.writes, t.writeLine = append(t.Lines, Line{}), 0, len(t.Lines)
	}
	t.lastWrite, t.writes = e.Reason, t.writes+1
	subject := "A write is"
	if t.writes > 1 {
		subject = fmt.Sprint(t.writes, " writes are")
	}
	result := map[fle.Reason]string{
		fle.ReasonDone: "committed, up to zxid " + e.Zxid.String(), fle.ReasonRefused: "refused",
		fle.ReasonInterrupted: "left without an answer",
	}[e.Reason]
	t.Lines[t.writeLine] = Line{e.At, subject + " " + result + "."}
}

func (t *Teller) id(seat fle.Seat) fle.ID { return t.scenario.Ensemble.ID(seat) }

func (t *Teller) server(seat fle.Seat) string {
	if name := t.scenario.Names[seat]; name != "" {
		return fmt.Sprintf("Server %d (%s)", t.id(seat), Printable(name))
	}
	return fmt.Sprint("Server ", t.id(seat))
}
