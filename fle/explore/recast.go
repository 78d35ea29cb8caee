package explore

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// recast moves sc, which has no script, to another ensemble. members are in order of id, and each plays the part of
// the old seat in parts: it gets that disk, and whatever happens to that server. A part may have several players, or none.
func recast(sc *scenario.Scenario, members []fle.Member, parts []fle.Seat) (*scenario.Scenario, error) {
	ensemble, err := fle.NewEnsemble(members)
	if err != nil {
		return nil, err
	}
	players := func(old ...fle.Seat) []fle.Seat {
		var seats []fle.Seat
		for seat, part := range parts {
			if slices.Contains(old, part) {
				seats = append(seats, fle.Seat(seat))
			}
		}
		return seats
	}
	cast := *sc
	cast.Ensemble, cast.Names, cast.Disks, cast.Actions, cast.Running = ensemble, nil, nil, nil, fle.NoSeat
	for _, part := range parts {
		cast.Names, cast.Disks = append(cast.Names, sc.Names[part]), append(cast.Disks, sc.Disks[part])
	}
	for _, seat := range players(sc.Running) {
		cast.Running = seat
	}
	for _, a := range sc.Actions {
		cast.Actions = append(cast.Actions, recastAction(a, players)...)
	}
	return &cast, nil
}

func recastAction(a scenario.Action, players func(...fle.Seat) []fle.Seat) []scenario.Action {
	switch {
	case a.Link != nil:
		var actions []scenario.Action
		link := *a.Link
		for _, from := range players(link.From) {
			for _, to := range players(link.To) {
				a.Link = &scenario.Link{From: from, To: to, OneWay: link.OneWay}
				actions = append(actions, a)
			}
		}
		return actions
	case len(a.Sides) > 0:
		var sides [][]fle.Seat
		for _, side := range a.Sides {
			if seats := players(side...); len(seats) > 0 {
				sides = append(sides, seats)
			}
		}
		if a.Sides = sides; len(sides) < 2 {
			return nil
		}
	case len(a.Servers) > 0:
		if a.Servers = players(a.Servers...); len(a.Servers) == 0 {
			return nil
		}
	}
	return []scenario.Action{a}
}
