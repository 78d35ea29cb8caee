package fle

import (
	"math"
	"strconv"
)

// ID is a server's id, the number in its myid file.
type ID int64

// Zxid numbers a write: the epoch of the leader that proposed it in the high
// 32 bits, and a counter in the low 32.
type Zxid int64

// MakeZxid joins an epoch and a counter.
func MakeZxid(epoch, counter int64) Zxid { return Zxid(epoch<<32 | counter&math.MaxUint32) }

// Epoch is the high half of z.
func (z Zxid) Epoch() int64 { return int64(z) >> 32 }

// Counter is the low half of z.
func (z Zxid) Counter() int64 { return int64(z) & math.MaxUint32 }

// String writes z as epoch:counter.
func (z Zxid) String() string {
	return strconv.FormatInt(z.Epoch(), 10) + ":" + strconv.FormatInt(z.Counter(), 10)
}

// State is what a server says it is. The values are those on the wire.
type State uint8

// The four states.
const (
	Looking   State = iota // LOOKING
	Following              // FOLLOWING
	Leading                // LEADING
	Observing              // OBSERVING
)

// Vote names a candidate, with the data that candidate had when it stood.
type Vote struct {
	Leader ID
	Zxid   Zxid
	// Round is ZooKeeper's electionEpoch: the voter's logicalclock.
	Round int64
	// PeerEpoch is the candidate's currentEpoch.
	PeerEpoch int64
}

// Nobody is the candidate of an observer, which proposes the smallest int64 in every field.
const Nobody ID = math.MinInt64

// Field is the part of a vote that decided a comparison.
type Field uint8

// The fields, in the order in which they are looked at.
const (
	FieldNone Field = iota
	FieldRound
	FieldWeight
	FieldEpoch
	FieldZxid
	FieldID
)

// RankByData is ZooKeeper's order of candidates: by epoch, then zxid, then id.
// It reports whether a outranks b, and the first field in which they differ.
func RankByData(a, b Vote) (bool, Field) {
	switch {
	case a.PeerEpoch != b.PeerEpoch:
		return a.PeerEpoch > b.PeerEpoch, FieldEpoch
	case a.Zxid != b.Zxid:
		return a.Zxid > b.Zxid, FieldZxid
	case a.Leader != b.Leader:
		return a.Leader > b.Leader, FieldID
	}
	return false, FieldNone
}
