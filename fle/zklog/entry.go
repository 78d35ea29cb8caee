// Package zklog reads the logs of ZooKeeper 3.4 to 3.9, and keeps the lines that are about elections.
// It says only what the lines say; package replay works out what they imply.
package zklog

import (
	"math"
	"time"

	"github.com/fleplay/fleplay/fle"
)

// NoID stands for a server that a line does not name.
const NoID fle.ID = math.MinInt64 + 1

// Log is what a set of files says about one ensemble.
type Log struct {
	Files []File
	// Servers are those that wrote a line, in order of id.
	Servers []Server
	// Settings has 0 for each that no line gives.
	Settings fle.Settings
	// Grouped is set if the quorum is hierarchical. No line says who is in which group.
	Grouped bool
	// Unreadable holds the first [MaxProblems] election lines that could not be used.
	Unreadable []Problem
}

// File counts the lines of one file. Those that are neither used nor unreadable were skipped.
type File struct {
	Name       string `json:"name"`
	Lines      int    `json:"lines"`
	Used       int    `json:"used"`
	Unreadable int    `json:"unreadable"`
	// Damaged is set for a gzip stream that is corrupt or cut short. What came before the damage was read.
	Damaged bool `json:"damaged,omitempty"`
	// Dated is set if its lines have times, as those of any log do.
	Dated bool `json:"-"`
}

// Server is one server's lines from every file, in order of time, and each once.
type Server struct {
	ID      fle.ID
	Entries []Entry
	// Deduced is set if some of its lines name no server, and were known by the vote it sends itself.
	Deduced bool
}

// Place is a line of one of [Log.Files]. Lines count from 1.
type Place struct{ File, Line int32 }

// Problem is an election line that could not be used.
type Problem struct {
	Place
	Flaw Flaw
	Text string
}

// Flaw is what is wrong with a line.
type Flaw string

// The flaws.
const (
	BadWording Flaw = "wording"
	NoTime     Flaw = "time"
	NoServer   Flaw = "server"
)

// Entry is one line. Each [Kind] says which fields it fills.
type Entry struct {
	Fact
	Place
	// Text is the line itself, if the reader keeps text, and Message where the message begins in it.
	Text    string
	Message int32
	// run numbers the stretch of a file that it came from.
	run int32
}

// Fact is what a line says, wherever it is written.
type Fact struct {
	// At is the time on the server's clock, from the start of 1970.
	At    time.Duration
	Kind  Kind
	Cause Cause
	// State is that of a notification's sender, and Own that of the server that logged it.
	State, Own fle.State
	Sync       fle.MessageType
	// Terse marks the wording of 3.4, whose followers do not log that they are up to date.
	Terse        bool
	Server, Peer fle.ID
	fle.Vote
	Number int64
	// Word is an address, a list of ids, or a message to pass on.
	Word string
}

// Kind says what a line reports.
type Kind uint8

// The kinds.
const (
	// Alive is the last line of a file, whatever it says.
	Alive Kind = iota
	Started
	// Exited: the process is ending, with the message Word.
	Exited
	// Listening: its own election address is Word.
	Listening
	// Looking: it began an election with Zxid.
	Looking
	// Notified: (State, Vote) arrived from Peer.
	Notified
	// TimedOut: a wait passed in silence, and the next is Number ms.
	TimedOut
	// Settled: it is now in the state Own. Peer or the address Word may name its leader.
	Settled

	// DialFailed: a call to Peer's election address Word failed, for Cause.
	DialFailed
	// HungUp: it called Peer, which has a higher id and so must call back.
	HungUp
	// Broken: its election connection with Peer ended.
	Broken

	// LeaderDialFailed and LeaderReached are about its leader's address Word.
	LeaderDialFailed
	LeaderReached
	// Syncing: its leader began to send data by Sync, at Zxid.
	Syncing
	// EpochSeen: its leader's epoch is PeerEpoch, or that of Zxid.
	EpochSeen
	UpToDate
	// LeaderLost: it stopped following or observing, for Cause.
	LeaderLost
	// LeaderNamed: the leader it has just left has the address Word.
	LeaderNamed

	// LearnerJoined: Peer called this leader. Word is its line of the configuration.
	LearnerJoined
	// LearnerSyncing: this leader is about to sync Peer, whose last zxid is Zxid.
	LearnerSyncing
	// LearnerLeft: this leader dropped Peer, if it is known.
	LearnerLeft
	// Confirmed: a quorum, the ids in Word, acknowledged this leader, which begins the epoch of Zxid.
	Confirmed
	// GaveUp: it is leaving its role, for Cause.
	GaveUp
	// Complaint: the message Word points at a mistake in the configuration, or at a dead thread.
	Complaint

	// These never become entries.
	exception
	tickTime
	initLimit
	syncLimit
	grouped
	ignored
)

// Cause is why something failed.
type Cause uint8

// The causes.
const (
	Unexplained Cause = iota
	Refused
	Silent
	Closed
	UnknownHost
	NoRoute
	// OldEpoch: the leader's epoch is below the one that this server has accepted.
	OldEpoch
	// TooFewFollowers: an established leader lost its quorum.
	TooFewFollowers
	// NeverConfirmed: an elected leader waited in vain for a quorum to join it.
	NeverConfirmed
)
