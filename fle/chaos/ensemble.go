package chaos

import (
	"math/rand/v2"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// Ensemble makes up an ensemble that can elect, as a scenario without actions: one to nine voters, and at times
// observers, groups, weights, sparse ids, data, a running leader, a short tick or a slow network.
func Ensemble(seed uint64) *scenario.Scenario {
	random := rand.New(rand.NewPCG(seed, ensembleStream))
	ensemble, err := fle.NewEnsemble(makeMembers(random))
	if err != nil {
		panic("chaos made up an ensemble that is not valid: " + err.Error())
	}
	sc := scenario.New(ensemble)
	sc.Seed = seed
	if random.IntN(3) == 0 {
		sc.Settings = fle.Settings{
			TickTime:  time.Duration(pick(random, []int{100, 200, 500, 1000})) * time.Millisecond,
			InitLimit: pick(random, []int64{5, 10, 20}),
			SyncLimit: pick(random, []int64{2, 3, 5}),
		}
	}
	if random.IntN(3) == 0 {
		sc.Latency = min(time.Duration(pick(random, []int{1, 5, 20, 80}))*time.Millisecond, sc.Settings.TickTime/10)
		sc.Jitter = pick(random, []time.Duration{0, sc.Latency / 2, sc.Latency})
	}
	if random.IntN(3) == 0 {
		makeData(random, sc)
	}
	return sc
}

func makeMembers(random *rand.Rand) []fle.Member {
	voters := pick(random, []int{1, 2, 3, 3, 3, 3, 4, 4, 5, 5, 5, 5, 6, 7, 9})
	members := make([]fle.Member, voters+pick(random, []int{0, 0, 0, 1, 2}))
	groups := min(pick(random, []int{0, 0, 0, 0, 0, 1, 2, 3}), voters)
	weighted, sparse := random.IntN(2) == 0, random.IntN(4) == 0
	id := fle.ID(1)
	if sparse {
		id = fle.ID(random.IntN(3))
	}
	for order, seat := range random.Perm(len(members)) {
		member := &members[seat]
		if member.Observer, member.Weight = order >= voters, 1; member.Observer || groups == 0 {
			continue
		}
		// The first voter keeps its weight, so that there is a candidate.
		if member.Group = order%groups + 1; weighted && order > 0 {
			member.Weight = int64(random.IntN(4))
		}
	}
	for seat := range members {
		if members[seat].ID, id = id, id+1; sparse {
			id += fle.ID(random.IntN(200))
		}
	}
	return members
}

// makeData gives the servers one history. Only a running ensemble has some behind: a made-up disk has no log,
// and ZooKeeper ends a process that must cut a log which it lacks.
func makeData(random *rand.Rand, sc *scenario.Scenario) {
	epoch, writes := 1+random.Int64N(5), random.Int64N(12)
	leader := pick(random, sc.Ensemble.Voters())
	running := random.IntN(3) > 0 && sc.Ensemble.Members()[leader].Weight > 0
	if running {
		sc.Running = leader
	}
	for seat := range sc.Disks {
		held := writes
		if running && fle.Seat(seat) != leader {
			held -= random.Int64N(writes + 1)
		}
		sc.Disks[seat] = scenario.Disk{Epoch: epoch, Zxid: fle.MakeZxid(epoch, held)}
	}
}
