package fle

import "time"

// Settings are the timing lines of zoo.cfg.
type Settings struct {
	TickTime  time.Duration
	InitLimit int64
	SyncLimit int64
}

// DefaultSettings are those of ZooKeeper's sample configuration.
func DefaultSettings() Settings {
	return Settings{TickTime: 2 * time.Second, InitLimit: 10, SyncLimit: 5}
}

// InitTimeout is how long a leader and its followers may take over each stage of joining.
func (s Settings) InitTimeout() time.Duration { return time.Duration(s.InitLimit) * s.TickTime }

// SyncTimeout is how much silence a leader and a follower put up with afterwards.
func (s Settings) SyncTimeout() time.Duration { return time.Duration(s.SyncLimit) * s.TickTime }

// Waits that ZooKeeper does not take from zoo.cfg.
const (
	// FinalizeWait is how long a server that sees a quorum listens for a better vote.
	FinalizeWait = 200 * time.Millisecond
	// MinBackoff and MaxBackoff bound the wait for a notification, which doubles with each silence.
	MinBackoff = 200 * time.Millisecond
	MaxBackoff = time.Minute
	// DialTimeout ends an unanswered dial to an election port.
	DialTimeout = 5 * time.Second
)

// Rules are the choices that an election is made of. [ZooKeeperRules] returns the real ones.
type Rules struct {
	// Rank reports whether a outranks b, and on which field.
	Rank   func(a, b Vote) (bool, Field)
	Quorum *Quorum
	// FinalizeWait lies between seeing a quorum and acting on it.
	FinalizeWait time.Duration
	// RoundStep is what a server adds to its round when it starts to look.
	RoundStep int64
	// Recall is what a starting server makes of its disk.
	Recall func(Disk) Disk
}

// ZooKeeperRules returns the rules that ZooKeeper applies to e.
func ZooKeeperRules(e *Ensemble) Rules {
	return Rules{
		Rank:         RankByData,
		Quorum:       e.Quorum(),
		FinalizeWait: FinalizeWait,
		RoundStep:    1,
		Recall:       func(disk Disk) Disk { return disk },
	}
}
