package chaos

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// longestDelay keeps delays within what a scenario may say, whatever its settings.
const longestDelay = time.Minute

type fault func(*stirrer)

// chooseFaults leaves some kinds out of each run. Runs that mix everything are all alike, and rarely go deep.
func (c *stirrer) chooseFaults() []fault {
	faults := []fault{(*stirrer).write}
	offer := func(oneIn int, kinds ...fault) {
		if c.random.IntN(oneIn) == 0 {
			faults = append(faults, kinds...)
		}
	}
	for len(faults) == 1 {
		offer(2, (*stirrer).crash, (*stirrer).crash)
		offer(2, (*stirrer).restart)
		offer(3, (*stirrer).pause)
		if c.scenario.Ensemble.Size() > 1 {
			offer(2, (*stirrer).partition)
			offer(3, (*stirrer).cut)
			offer(6, (*stirrer).delayVote, (*stirrer).slowLink, (*stirrer).slowServer)
		}
	}
	return faults
}

func (c *stirrer) write() {
	// A follower that misses this many gets a snapshot instead of the writes.
	const beyondTheLog = 510
	count := 1 + c.random.IntN(3)
	if c.random.IntN(400) == 0 {
		count = beyondTheLog
	}
	if c.sim.Peer(c.victim).Phase() == fle.PhaseServing {
		c.do(scenario.Action{Verb: scenario.Write, Servers: []fle.Seat{c.victim}, Count: count})
	} else {
		c.do(scenario.Action{Verb: scenario.Write, Count: count})
	}
}

func (c *stirrer) crash() { c.doToSome(scenario.Crash, c.victims()) }

func (c *stirrer) pause() { c.doToSome(scenario.Pause, c.victims()) }

func (c *stirrer) restart() {
	victims := c.victims()
	c.doToSome(scenario.Crash, victims)
	c.do(scenario.Action{Verb: scenario.Start, Servers: victims})
}

// doToSome acts on those of seats that are up.
func (c *stirrer) doToSome(verb scenario.Verb, seats []fle.Seat) {
	if up := slices.DeleteFunc(slices.Clone(seats), c.isDown); len(up) > 0 {
		c.do(scenario.Action{Verb: verb, Servers: up})
	}
}

// victims is the victim alone, or with some others, or as in a power cut with all.
func (c *stirrer) victims() []fle.Seat {
	if c.random.IntN(10) >= c.crowds {
		return []fle.Seat{c.victim}
	}
	oneIn := 1 + c.random.IntN(2)
	return seatsWhere(c.scenario, func(seat fle.Seat) bool { return seat == c.victim || c.random.IntN(oneIn) == 0 })
}

func (c *stirrer) partition() {
	far, oneIn := c.link().To, 2+c.random.IntN(4)
	near := seatsWhere(c.scenario, func(seat fle.Seat) bool { return seat == c.victim || seat != far && c.random.IntN(oneIn) == 0 })
	rest := seatsWhere(c.scenario, func(seat fle.Seat) bool { return !slices.Contains(near, seat) })
	c.do(scenario.Action{Verb: scenario.Partition, Sides: [][]fle.Seat{near, rest}})
}

func (c *stirrer) cut() {
	link := c.link()
	if link.OneWay = c.random.IntN(3) == 0; link.OneWay && c.random.IntN(2) == 0 {
		link.From, link.To = link.To, link.From
	}
	c.do(scenario.Action{Verb: scenario.Cut, Link: link})
}

func (c *stirrer) delayVote() {
	link := c.link()
	link.OneWay = true
	c.do(scenario.Action{Verb: scenario.Delay, Link: link, Count: 1, Duration: c.delay()})
}

func (c *stirrer) slowLink() {
	// At time 0 the line would read as part of the network, which no healing undoes.
	c.wait(time.Millisecond - c.sim.Now())
	c.do(scenario.Action{Verb: scenario.Latency, Link: c.link(), Duration: c.delay(), Jitter: c.scenario.Jitter})
}

func (c *stirrer) slowServer() {
	each := time.Duration(1+c.random.IntN(100)) * time.Millisecond
	c.do(scenario.Action{Verb: scenario.Slow, Servers: []fle.Seat{c.victim}, Duration: each})
}

// delay is around the wait for a better vote, or around the wait for a ping.
func (c *stirrer) delay() time.Duration {
	scale := pick(c.random, []time.Duration{2 * fle.FinalizeWait, 2 * fle.FinalizeWait, c.scenario.Settings.SyncTimeout()})
	return c.upTo(min(scale, longestDelay)).Truncate(time.Millisecond) + time.Millisecond
}

// link leads from the victim to any other server.
func (c *stirrer) link() *scenario.Link {
	size := c.scenario.Ensemble.Size()
	return &scenario.Link{From: c.victim, To: fle.Seat((int(c.victim) + 1 + c.random.IntN(size-1)) % size)}
}

// repair undoes some of the damage after a while, and reports false if there is none.
func (c *stirrer) repair() bool {
	repairs := c.damage.repairs(c.sim, c.scenario)
	if len(repairs) == 0 {
		return false
	}
	c.bideTime()
	repair := pick(c.random, repairs)
	if first := &repair[0]; len(first.Servers) > 1 && c.random.IntN(2) == 0 {
		first.Servers = []fle.Seat{pick(c.random, first.Servers)}
	}
	for _, a := range repair {
		c.do(a)
	}
	return true
}
