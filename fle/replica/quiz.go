package replica

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
)

// This file lets a person be the algorithm. The core always does the right thing; a choice is only checked against it.

// MaxQuestions is the most that a person is asked in one election. Two are kept for the quorum.
const MaxQuestions = 8

const (
	maxVoteQuestions = MaxQuestions - 2
	// crowdedInbox is where a question gives way, so that no vote is pushed out of ZooKeeper's inbox of 100.
	crowdedInbox = 95
)

// Choice is an answer.
type Choice string

// The answers about a vote, and about a quorum.
const (
	Adopt  Choice = "adopt"
	Keep   Choice = "keep"
	Ignore Choice = "ignore"
	Yes    Choice = "yes"
	No     Choice = "no"
)

// Question is a decision that waits for a person.
type Question struct {
	// Number counts the replica's questions, from 1.
	Number uint64
	// About is the core's own decision: a verdict on a vote, or a ballot that did or did not make a quorum.
	About fle.Event
	// Right lists the answers that agree with it, the best first.
	Right []Choice
}

// Result is a question with the answer that it got.
type Result struct {
	Question
	Chosen Choice
}

// Correct reports whether the person did as ZooKeeper does.
func (r *Result) Correct() bool { return slices.Contains(r.Right, r.Chosen) }

// Score counts a person's answers.
type Score struct{ Answered, Correct int }

var rightChoices = map[fle.Reason][]Choice{
	fle.ReasonAdopted:         {Adopt},
	fle.ReasonNewRoundAdopted: {Adopt},
	fle.ReasonOutranked:       {Keep},
	fle.ReasonNewRoundOwn:     {Keep},
	fle.ReasonAgrees:          {Keep, Adopt},
	fle.ReasonOldRound:        {Ignore},
}

type quiz struct {
	on     bool
	open   *Question
	last   *Result
	number uint64
	score  Score
	// What has been asked in this election.
	votes             int
	askedYes, askedNo bool
}

// Question is what the server waits for, or nil.
func (r *Replica) Question() *Question { return r.quiz.open }

// LastResult is the question that was answered last, or nil.
func (r *Replica) LastResult() *Result { return r.quiz.last }

// Score counts the answers so far.
func (r *Replica) Score() Score { return r.quiz.score }

func (q *quiz) saw(e *fle.Event) {
	switch e.Kind {
	case fle.KindLooking:
		q.open, q.votes, q.askedYes, q.askedNo = nil, 0, false, false
	case fle.KindCrashed, fle.KindSettled, fle.KindPaused:
		q.open = nil
	case fle.KindBallot:
		if q.on && e.Reason == fle.ReasonRecvset && e.State == fle.Looking {
			q.considerBallot(e)
		}
	default:
	}
}

// considerBallot asks about the first quorum, and about the first near miss before it.
func (q *quiz) considerBallot(e *fle.Event) {
	switch {
	case e.Have >= e.Need && !q.askedYes:
		q.askedYes, q.askedNo = true, true
		q.ask(e, []Choice{Yes})
	case e.Have == e.Need-1 && e.Seats.Len() > 1 && !q.askedNo:
		q.askedNo = true
		q.ask(e, []Choice{No})
	}
}

func (q *quiz) ask(about *fle.Event, right []Choice) {
	q.number++
	q.open = &Question{q.number, *about, right}
}

func (q *quiz) moveOn() { q.open, q.votes, q.askedYes, q.askedNo = nil, maxVoteQuestions, true, true }

func (r *Replica) setAsking(on bool) {
	r.quiz.on, r.quiz.open = on, nil
	r.driver.SetManual(on)
}

func (r *Replica) choose(number uint64, choice Choice) {
	q := &r.quiz
	if q.open == nil || q.open.Number != number {
		return
	}
	q.last = &Result{*q.open, choice}
	q.score.Answered++
	if q.last.Correct() {
		q.score.Correct++
	}
	r.closeQuestion()
}

func (r *Replica) closeQuestion() {
	kind := r.quiz.open.About.Kind
	r.quiz.open = nil
	if kind == fle.KindVerdict {
		r.driver.HandleNext()
	}
}

// work handles the inbox up to the next vote that is worth a question.
func (r *Replica) work() {
	for q := &r.quiz; q.on && !r.Paused() && len(r.Peer().Inbox()) > 0; {
		if q.open != nil && len(r.Peer().Inbox()) < crowdedInbox {
			return
		}
		if q.open != nil {
			r.closeQuestion()
		} else if !r.askAboutNextVote() {
			r.driver.HandleNext()
		}
	}
}

func (r *Replica) askAboutNextVote() bool {
	if r.quiz.votes >= maxVoteQuestions {
		return false
	}
	for _, e := range r.Peer().Preview() {
		if right := rightChoices[e.Reason]; e.Kind == fle.KindVerdict && e.Peer != e.Server && right != nil {
			r.quiz.votes++
			r.quiz.ask(&e, right)
			return true
		}
	}
	return false
}
