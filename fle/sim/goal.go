package sim

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// A goal is open from its line on, and ends in one KindExpectation event: ReasonHeld once it is true,
// or ReasonFailed at the first action that it rules out. It is the reader's task, so it is no part of the Outcome.

// noteForGoals opens the action if it is a goal, and fails the open goals that rule it out.
func (s *Sim) noteForGoals(index int) {
	verb := s.scenario.Actions[index].Verb
	s.closeGoals(fle.ReasonFailed, func(goal *scenario.Action) bool { return slices.Contains(goal.Without, verb) })
	if verb == scenario.Goal {
		s.goals = append(s.goals, index)
	}
}

func (s *Sim) checkGoals() { s.closeGoals(fle.ReasonHeld, s.reached) }

// reached asks more than an expectation does: a server has a role only once it serves in it.
func (s *Sim) reached(goal *scenario.Action) bool {
	return !slices.ContainsFunc(goal.Servers, func(seat fle.Seat) bool {
		status := s.Peer(seat).Status()
		unsettled := status.State != fle.Looking && status.Phase != fle.PhaseServing
		return !Holds(goal.Want, status) || unsettled && goal.Want.Fact == Role(status).Fact
	})
}

func (s *Sim) closeGoals(result fle.Reason, closes func(goal *scenario.Action) bool) {
	s.goals = slices.DeleteFunc(s.goals, func(index int) bool {
		goal := &s.scenario.Actions[index]
		if !closes(goal) {
			return false
		}
		s.tell(fle.Event{Kind: fle.KindExpectation, Reason: result, Server: goal.Servers[0], Index: int32(index)})
		return true
	})
}
