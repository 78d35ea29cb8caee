package explore

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// shrinker makes a scenario shorter and plainer, one step at a time, for as long as it shows what it is kept for.
type shrinker struct {
	best *scenario.Scenario
	// shows may append to the candidate.
	shows func(candidate *scenario.Scenario) bool
	// spent reports whether there is no time for more trials.
	spent func() bool
	// anySetup lets it change the members, disks, settings and network too.
	anySetup bool
	// improved is set by every step that is taken.
	improved bool
}

// shrink takes steps until none is left. best must have no script.
func (s *shrinker) shrink() {
	for s.improved = true; s.improved; {
		s.improved = false
		if s.anySetup {
			s.plainSetup()
		}
		s.deleteActions()
		if s.anySetup {
			s.plainMembers()
		}
		s.plainActions()
		s.plainTimes()
	}
}

// otherSeeds are tried for each step. A step moves every later draw of jitter, which alone can spoil a close race.
var otherSeeds = []uint64{scenario.DefaultSeed, 2, 3}

func (s *shrinker) try(change func(*scenario.Scenario)) bool {
	if s.spent() {
		return false
	}
	candidate := clone(s.best)
	change(candidate)
	seeds := []uint64{candidate.Seed}
	if candidate.Jitter > 0 {
		seeds = append(seeds, slices.DeleteFunc(slices.Clone(otherSeeds), func(seed uint64) bool { return seed == candidate.Seed })...)
	}
	for _, seed := range seeds {
		if candidate.Seed = seed; s.shows(clone(candidate)) {
			s.best, s.improved = candidate, true
			return true
		}
	}
	return false
}

func (s *shrinker) deleteActions() {
	for size := len(s.best.Actions); size > 0; size = min(size-1, size*2/3+1) {
		for end := len(s.best.Actions); end >= size; end -= max(size/2, 1) {
			cut := func(sc *scenario.Scenario) { sc.Actions = slices.Delete(sc.Actions, end-size, end) }
			closeUp := func(sc *scenario.Scenario) {
				shiftFrom(sc, end, timeBefore(sc, end-size)-timeBefore(sc, end))
				cut(sc)
			}
			if end <= len(s.best.Actions) && !s.try(cut) && end < len(s.best.Actions) {
				s.try(closeUp)
			}
		}
	}
}

func (s *shrinker) plainActions() {
	// Backwards, since a step may merge an action into the one before it.
	for i := len(s.best.Actions) - 1; i >= 0; i-- {
		edit := func(wanted bool, change func(*scenario.Action)) {
			if wanted {
				s.try(func(sc *scenario.Scenario) { change(&sc.Actions[i]) })
			}
		}
		a := s.best.Actions[i]
		edit(a.Count > 1, func(a *scenario.Action) { a.Count = 1 })
		edit(a.Verb == scenario.Cut && a.Link.OneWay, func(a *scenario.Action) { a.Link = &scenario.Link{From: a.Link.From, To: a.Link.To} })
		for j := range slices.Backward(a.Servers) {
			edit(len(s.best.Actions[i].Servers) > 1, func(a *scenario.Action) { a.Servers = slices.Delete(slices.Clone(a.Servers), j, j+1) })
		}
		if i > 0 && len(a.Servers) > 0 && a.Verb == s.best.Actions[i-1].Verb {
			s.try(func(sc *scenario.Scenario) {
				both := slices.Concat(sc.Actions[i-1].Servers, sc.Actions[i].Servers)
				slices.Sort(both)
				sc.Actions[i-1].Servers, sc.Actions = slices.Compact(both), slices.Delete(sc.Actions, i, i+1)
			})
		}
	}
}

// plainTimes moves each action, with all that follow, to no gap at all, or else to a short one and a round time.
func (s *shrinker) plainTimes() {
	for i := range s.best.Actions {
		at, before := s.best.Actions[i].At, timeBefore(s.best, i)
		moveTo := func(to time.Duration) bool {
			return to >= before && s.best.End()+to-at <= scenario.MaxTime &&
				s.try(func(sc *scenario.Scenario) { shiftFrom(sc, i, to-at) })
		}
		if at == before || moveTo(before) {
			continue
		}
		for gap := time.Second; before+gap < at; gap *= 2 {
			if moveTo((before + gap).Truncate(time.Second)) {
				at = s.best.Actions[i].At
			}
		}
		for unit := time.Second; at%unit != 0; unit /= 10 {
			if moveTo(before.Truncate(unit)+unit) || moveTo(at.Truncate(unit)) || moveTo(at.Truncate(unit)+unit) {
				break
			}
		}
	}
}

func timeBefore(sc *scenario.Scenario, index int) time.Duration {
	if index == 0 {
		return 0
	}
	return sc.Actions[index-1].At
}

func shiftFrom(sc *scenario.Scenario, index int, by time.Duration) {
	for i := index; i < len(sc.Actions); i++ {
		sc.Actions[i].At += by
	}
}

func (s *shrinker) plainSetup() {
	plain := scenario.New(s.best.Ensemble)
	if s.best.Settings != plain.Settings {
		s.try(func(sc *scenario.Scenario) { sc.Settings = plain.Settings })
	}
	if s.best.Latency != plain.Latency || s.best.Jitter != plain.Jitter {
		s.try(func(sc *scenario.Scenario) { sc.Latency, sc.Jitter = plain.Latency, plain.Jitter })
	}
	if !slices.Equal(s.best.Disks, plain.Disks) {
		s.try(func(sc *scenario.Scenario) { sc.Disks = plain.Disks })
	}
}

func (s *shrinker) plainMembers() {
	recastAs := func(leaveOut fle.Seat, change func(seat int, member *fle.Member)) {
		var members []fle.Member
		var parts []fle.Seat
		for seat, member := range s.best.Ensemble.Members() {
			if fle.Seat(seat) != leaveOut {
				change(len(members), &member)
				members, parts = append(members, member), append(parts, fle.Seat(seat))
			}
		}
		hasCandidate := slices.ContainsFunc(members, func(m fle.Member) bool { return m.Weight > 0 })
		if cast, err := recast(s.best, members, parts); err == nil && hasCandidate && !slices.Equal(members, s.best.Ensemble.Members()) {
			s.try(func(sc *scenario.Scenario) { *sc = *cast })
		}
	}
	for seat := fle.Seat(s.best.Ensemble.Size()) - 1; seat >= 0; seat-- {
		if seat != s.best.Running {
			recastAs(seat, func(int, *fle.Member) {})
		}
	}
	recastAs(fle.NoSeat, func(_ int, member *fle.Member) { member.Group = 0 })
	recastAs(fle.NoSeat, func(seat int, member *fle.Member) { member.ID = fle.ID(seat + 1) })
}
