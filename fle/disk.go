package fle

import (
	"math"
	"slices"
)

// Disk is what survives a crash.
type Disk struct {
	// AcceptedEpoch is the newest epoch that the server has promised to a leader.
	AcceptedEpoch int64
	// CurrentEpoch is the newest epoch whose leader's history the server has taken on.
	CurrentEpoch int64
	// SnapshotZxid names the snapshot that a start loads: the one with the highest zxid, even if it is not the latest.
	SnapshotZxid Zxid
	// Snapshot holds the writes in that snapshot.
	Snapshot History
	// Log holds the writes in the transaction log. It is nil if there has never been one.
	Log History
}

// SnapshotDisk makes up a disk with one snapshot and no log.
func SnapshotDisk(epoch int64, zxid Zxid) Disk {
	return Disk{AcceptedEpoch: epoch, CurrentEpoch: epoch, SnapshotZxid: zxid, Snapshot: HistoryUpTo(zxid)}
}

// LastZxid is the zxid that a server started from d votes with.
func (d Disk) LastZxid() Zxid { return max(d.SnapshotZxid, d.Log.Last()) }

// Writes returns the writes that a server started from d holds: the snapshot, and the log after it.
func (d Disk) Writes() History {
	writes := slices.Clone(d.Snapshot)
	for _, run := range d.Log.Between(d.SnapshotZxid, math.MaxInt64) {
		writes = writes.Add(run)
	}
	return writes
}

// Clone returns a copy that shares nothing with d.
func (d Disk) Clone() Disk {
	d.Snapshot, d.Log = slices.Clone(d.Snapshot), slices.Clone(d.Log)
	return d
}
