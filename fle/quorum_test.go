package fle_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
)

// naiveQuorum is the rule as ZooKeeper's manual words it.
func naiveQuorum(members []fle.Member, present fle.SeatSet) bool {
	total, have := map[int]int64{}, map[int]int64{}
	for seat, member := range members {
		weight := member.Weight
		if member.Group == 0 {
			weight = 1
		}
		if member.Observer || weight == 0 {
			continue
		}
		if total[member.Group] += weight; present.Has(fle.Seat(seat)) {
			have[member.Group] += weight
		}
	}
	won := 0
	for group := range total {
		if 2*have[group] > total[group] {
			won++
		}
	}
	return 2*won > len(total)
}

func TestATallyAgreesWithCountingAfresh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups := rapid.IntRange(0, 4).Draw(t, "groups")
		members := make([]fle.Member, rapid.IntRange(1, fle.MaxMembers).Draw(t, "size"))
		for i := range members {
			members[i] = fle.Member{ID: fle.ID(3 * i), Observer: i > 0 && rapid.IntRange(0, 5).Draw(t, "role") == 5}
			if groups > 0 && !members[i].Observer {
				members[i].Group, members[i].Weight = rapid.IntRange(1, groups).Draw(t, "group"), rapid.Int64Range(0, 3).Draw(t, "weight")
			}
		}
		ensemble, err := fle.NewEnsemble(members)
		if err != nil {
			t.Fatal(err)
		}
		tally := ensemble.Quorum().Count(fle.SeatSet{})
		for i := range 3 * len(members) {
			seat := ensemble.Seat(members[i%len(members)].ID)
			if rapid.Bool().Draw(t, "supports") {
				tally.Add(seat)
			} else {
				tally.Remove(seat)
			}
			if want := naiveQuorum(members, tally.Seats()); tally.Reached() != want || ensemble.Quorum().Contains(tally.Seats()) != want {
				t.Fatalf("%v: want %v", slices.Collect(tally.Seats().All()), want)
			}
		}
	})
}

func TestAnEnsembleThatZooKeeperWouldRefuse(t *testing.T) {
	for name, members := range map[string][]fle.Member{
		"no voter":             {{ID: 1, Observer: true}},
		"an id twice":          {{ID: 1}, {ID: 1}},
		"a voter in no group":  {{ID: 1, Group: 1}, {ID: 2}},
		"an observer in group": {{ID: 1, Group: 1}, {ID: 2, Group: 1, Observer: true}},
		"too many":             make([]fle.Member, fle.MaxMembers+1),
	} {
		if _, err := fle.NewEnsemble(members); err == nil {
			t.Errorf("%s was taken", name)
		}
	}
}
