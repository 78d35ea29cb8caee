package check

import (
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

// faultTime is when the report's scenarios strike. The first leader is established long before.
const faultTime = 2 * time.Second

// Outcome is how a failover ends.
type Outcome string

// The outcomes.
const (
	Recovers Outcome = "recovers"
	// NoQuorum means that the others cannot elect without the leader.
	NoQuorum Outcome = "no-quorum"
	// Unfinished means that the simulation reached its limit first.
	Unfinished Outcome = "unfinished"
)

// Failover is what a simulation shows when the leader is lost.
type Failover struct {
	Outcome Outcome `json:"outcome"`
	// Seconds pass from the loss until a new leader is established, or until the simulation gave up.
	Seconds  float64 `json:"seconds"`
	Leader   fle.ID  `json:"leader"`
	Scenario string  `json:"scenario"`
}

// failovers simulates the loss of the leader that the ensemble elects when it starts.
func (c *checker) failovers() (crash, partition *Failover) {
	leader, _ := nextLeader(c.Scenario(), 0, faultTime)
	if leader == fle.NoSeat {
		return nil, nil
	}
	lost := c.running(func(seat fle.Seat) bool { return seat == leader })
	if crash = c.failover(c.crash(lost), leader); c.up != lost {
		partition = c.failover(c.isolate(lost), leader)
	}
	return crash, partition
}

func (c *checker) failover(s *scenario.Scenario, leader fle.Seat) *Failover {
	f := &Failover{Outcome: NoQuorum, Leader: c.Ensemble.ID(leader), Scenario: s.String()}
	if !c.Ensemble.Quorum().Contains(c.running(func(seat fle.Seat) bool { return seat != leader })) {
		return f
	}
	patience := min(2*(s.Settings.SyncTimeout()+s.Settings.InitTimeout())+time.Minute, scenario.MaxTime-faultTime)
	successor, at := nextLeader(s, faultTime, faultTime+patience)
	f.Outcome, f.Seconds = Unfinished, (at - faultTime).Round(time.Millisecond).Seconds()
	if successor != fle.NoSeat {
		f.Outcome = Recovers
	}
	return f
}

// nextLeader runs a scenario until a leader is established after from. Without one, it says how far it got.
func nextLeader(s *scenario.Scenario, from, until time.Duration) (leader fle.Seat, at time.Duration) {
	run := sim.New(s, nil)
	for run.Step(until) {
		if leaders := run.Outcome().Leaders; len(leaders) > 0 && leaders[len(leaders)-1].At > from {
			return leaders[len(leaders)-1].Server, leaders[len(leaders)-1].At
		}
	}
	return fle.NoSeat, max(run.Now(), from)
}
