package sim

import (
	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// Rules returns ZooKeeper's rules, less the one that the scenario breaks.
func Rules(sc *scenario.Scenario) fle.Rules {
	rules := fle.ZooKeeperRules(sc.Ensemble)
	switch sc.Broken {
	case scenario.IDsOnly:
		rules.Rank = func(a, b fle.Vote) (bool, fle.Field) {
			return fle.RankByData(fle.Vote{Leader: a.Leader}, fle.Vote{Leader: b.Leader})
		}
	case scenario.HalfQuorum:
		rules.Quorum = fle.NewQuorum(sc.Ensemble, func(total int64) int64 { return (total + 1) / 2 })
	case scenario.NoWait:
		rules.FinalizeWait = 0
	case scenario.NoRounds:
		rules.RoundStep = 0
	case scenario.ForgetEpoch:
		rules.Recall = func(disk fle.Disk) fle.Disk {
			disk.AcceptedEpoch, disk.CurrentEpoch = disk.LastZxid().Epoch(), disk.LastZxid().Epoch()
			return disk
		}
	}
	return rules
}
