package chaos

import (
	"time"

	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// Unleash returns a scenario's text with one stretch of chaos, healed at its end, in place of the actions after at.
func Unleash(text string, at time.Duration, seed uint64) (string, error) {
	return branch(text, at, func(s *sim.Sim, sc *scenario.Scenario) {
		Stir(s, sc, seed)
		Heal(s, sc)
	})
}

// Calm returns a scenario's text with the healing of everything at that time, in place of the actions after it.
func Calm(text string, at time.Duration) (string, error) { return branch(text, at, Heal) }

func branch(text string, at time.Duration, extend func(*sim.Sim, *scenario.Scenario)) (string, error) {
	text, err := scenario.Branch(text, at, "")
	if err != nil {
		return "", err
	}
	sc, err := scenario.Parse(text)
	if err != nil {
		return "", err
	}
	s, kept := sim.New(sc, nil), len(sc.Actions)
	if err := s.Advance(at); err != nil {
		return "", err
	}
	extend(s, sc)
	for _, a := range sc.Actions[kept:] {
		text += "at " + scenario.FormatTime(a.At) + " " + sc.Source(&a) + "\n"
	}
	return text, nil
}
