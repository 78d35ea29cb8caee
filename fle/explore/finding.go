package explore

import (
	"fmt"
	"math/bits"
	"slices"
)

// Finding is something worth telling about a run, or several such joined by |. The gravest is the lowest.
type Finding uint16

// The findings.
const (
	// Panicked is a bug in fleplay.
	Panicked Finding = 1 << iota
	WriteLost
	TwoLeaders
	// Unsettled: after everything healed, the servers were not all serving under one leader within the bound.
	Unsettled
	EpochWentBack
	ExpectationFailed
	// Exhausted: the run used up its budget of events, so its end is not known.
	Exhausted
	// Slower and Faster compare a run under a broken rule with the same faults under the real one.
	Slower
	Faster
	// Stranded: a server has accepted an epoch above its leader's, and refuses it for good, as in ZooKeeper.
	Stranded
	// Exited: a server ended its own process over what is on its disk, as in ZooKeeper.
	Exited
	// Diverged: a server keeps a write that its leader dropped, because a snapshot holds it, as in ZooKeeper.
	Diverged

	// Violation is any breach of a safety rule.
	Violation = WriteLost | TwoLeaders | EpochWentBack
	// Failure is whatever a correct ensemble, scenario and simulator never give.
	Failure = Panicked | Violation | Unsettled | ExpectationFailed
)

var findingNames = [...]string{
	"panicked", "write-lost", "two-leaders", "unsettled", "epoch-went-back", "expectation-failed",
	"exhausted", "slower", "faster", "stranded", "exited", "diverged",
}

// String names the gravest finding in f.
func (f Finding) String() string {
	if f == 0 {
		return "none"
	}
	return findingNames[bits.TrailingZeros16(uint16(f))]
}

// MarshalText is [Finding.String].
func (f Finding) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads one finding's name.
func (f *Finding) UnmarshalText(name []byte) error {
	index := slices.Index(findingNames[:], string(name))
	if *f = 0; index >= 0 {
		*f = 1 << index
	} else if string(name) != f.String() {
		return fmt.Errorf("no finding is named %q", name)
	}
	return nil
}

// Gravest is the gravest finding in f, or 0.
func (f Finding) Gravest() Finding { return f & -f }
