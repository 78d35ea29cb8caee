// Package scenario reads and writes .fle text: who is in an ensemble, what happens when, and what
// must then be true. docs/scenarios.md describes the format.
package scenario

import (
	"time"

	"github.com/fleplay/fleplay/fle"
)

// Limits on what a scenario may ask for.
const (
	MaxTextBytes = 1 << 20
	MaxTime      = 24 * time.Hour
	// MaxID keeps ids exact as JavaScript numbers.
	MaxID = 1<<53 - 1
	// MaxWrites is the most writes in one write action.
	MaxWrites = 10_000
)

// The network that a scenario gets unless it says otherwise.
const (
	DefaultLatency = 2 * time.Millisecond
	DefaultJitter  = time.Millisecond
	DefaultSeed    = 1
)

// Scenario is a parsed .fle text. Servers are named by seat, and slices about them are indexed by seat.
type Scenario struct {
	Title    string
	Ensemble *fle.Ensemble
	Settings fle.Settings
	Seed     uint64
	// Names are labels; most are empty.
	Names []string
	// Disks are what is there before the first start.
	Disks []Disk
	// Running is the leader of an ensemble that is established from the beginning, or fle.NoSeat.
	Running fle.Seat
	// Latency and Jitter hold for every link until an action says otherwise.
	Latency, Jitter time.Duration
	// Broken is the rule that is switched off, if any.
	Broken BrokenRule
	// Actions are in order of time, and of writing within one time.
	Actions []Action
}

// New returns a scenario with the default settings and network, in which nothing happens.
func New(ensemble *fle.Ensemble) *Scenario {
	return &Scenario{
		Ensemble: ensemble,
		Settings: fle.DefaultSettings(),
		Seed:     DefaultSeed,
		Names:    make([]string, ensemble.Size()),
		Disks:    make([]Disk, ensemble.Size()),
		Running:  fle.NoSeat,
		Latency:  DefaultLatency,
		Jitter:   DefaultJitter,
	}
}

// End is the time of the last action.
func (s *Scenario) End() time.Duration {
	if len(s.Actions) == 0 {
		return 0
	}
	return s.Actions[len(s.Actions)-1].At
}

// Disk is a made-up disk.
type Disk struct {
	Epoch int64
	Zxid  fle.Zxid
}

// Verb is what an action does, as it is written.
type Verb string

// The verbs, each with the fields of [Action] that it uses.
const (
	Start  Verb = "start"  // Servers
	Crash  Verb = "crash"  // Servers
	Pause  Verb = "pause"  // Servers
	Resume Verb = "resume" // Servers
	// Slow makes Servers take Duration over each notification.
	Slow Verb = "slow"
	// EditDisk gives Servers, if they are down, the Disk.
	EditDisk Verb = "disk"
	// Write sends Count client writes to each of Servers, or if there are none to the first server that serves.
	Write     Verb = "write"
	Cut       Verb = "cut"       // Link
	Partition Verb = "partition" // Sides
	// Heal restores Link, or without one every link.
	Heal Verb = "heal"
	// Latency gives Link, or without one every link, the latency Duration and the Jitter.
	Latency Verb = "latency"
	// Drop loses the Count-th oldest vote in flight on Link. If there are too few, it waits for the next to be sent.
	Drop Verb = "drop"
	// Delay holds back such a vote by Duration.
	Delay  Verb = "delay"
	Expect Verb = "expect" // Servers, Want
	Note   Verb = "note"   // Text
	// Step is a note at which a lesson stops.
	Step Verb = "step"
	// Ask stops and puts the question Text, with Choices.
	Ask Verb = "ask"
	// Goal sets the reader the challenge Text: to make Want true of Servers, Without some verbs.
	Goal Verb = "goal"
)

// Action is one timed line.
type Action struct {
	At   time.Duration
	Verb Verb
	// Servers are in the order written.
	Servers  []fle.Seat
	Link     *Link
	Sides    [][]fle.Seat
	Disk     Disk
	Count    int
	Duration time.Duration
	Jitter   time.Duration
	Want     Want
	Text     string
	Choices  []Choice
	Without  []Verb
	// Line is where it was written, from 1, or 0 for an action that a program made.
	Line int
}

// Link is the path between two servers.
type Link struct {
	From, To fle.Seat
	// OneWay leaves the direction from To to From alone.
	OneWay bool
}

// Choice is one answer to a question.
type Choice struct {
	Text  string
	Right bool
}

// Fact is what an expectation is about, as it is written.
type Fact string

// The facts.
const (
	IsLooking   Fact = "looking"
	IsLeading   Fact = "leading"
	IsFollowing Fact = "following" // Leader
	IsObserving Fact = "observing" // Leader
	IsDown      Fact = "down"
	// IsServing holds for a server that has finished joining, or establishing, an epoch.
	IsServing Fact = "serving"
	HasEpoch  Fact = "epoch" // Epoch: its currentEpoch
	HasZxid   Fact = "zxid"  // Zxid: its last
)

// Want is what an expectation asks of a server.
type Want struct {
	Fact   Fact
	Leader fle.Seat
	Epoch  int64
	Zxid   fle.Zxid
}

// BrokenRule names a rule that is switched off, as it is written.
type BrokenRule string

// The rules that can be broken. The empty one is real ZooKeeper.
const (
	IDsOnly     BrokenRule = "ids-only"
	HalfQuorum  BrokenRule = "half-quorum"
	NoWait      BrokenRule = "no-wait"
	NoRounds    BrokenRule = "no-rounds"
	ForgetEpoch BrokenRule = "forget-epoch"
)

// BrokenRules lists them all.
func BrokenRules() []BrokenRule {
	return []BrokenRule{IDsOnly, HalfQuorum, NoWait, NoRounds, ForgetEpoch}
}
