package fle

import (
	"math"
	"slices"
)

// committedLogSize is how many recent writes a leader keeps at hand for a DIFF.
const committedLogSize = 500

// store is ZooKeeper's ZKDatabase: the disk, and the data in memory that it backs.
type store struct {
	disk Disk
	// writes holds every write in memory, applied or only logged.
	writes History
	// applied is lastProcessedZxid.
	applied Zxid
	// floor is the newest write that came in a snapshot. Only later ones can go into a DIFF.
	floor Zxid
}

func (s *store) load() {
	s.writes, s.applied, s.floor = s.disk.Writes(), s.disk.LastZxid(), s.disk.SnapshotZxid
}

// last is the zxid that the server would vote with.
func (s *store) last() Zxid { return max(s.applied, s.disk.Log.Last()) }

func (s *store) log(run Run) {
	s.disk.Log, s.writes = s.disk.Log.Add(run), s.writes.Add(run)
}

// fastForward applies every logged write, committed or not, as ZooKeeper does when a role ends.
func (s *store) fastForward() {
	for _, run := range s.disk.Log.Between(s.applied, math.MaxInt64) {
		s.writes = s.writes.Add(run)
	}
	s.applied = s.last()
}

func (s *store) appliedWrites() History { return s.writes.Between(0, max(s.applied, s.floor)) }

func (s *store) takeSnapshot() {
	if s.applied >= s.disk.SnapshotZxid {
		s.disk.SnapshotZxid, s.disk.Snapshot = s.applied, s.appliedWrites()
	}
}

func (s *store) install(zxid Zxid, snapshot History) {
	s.writes, s.applied, s.floor = slices.Clone(snapshot), zxid, zxid
}

// truncate cuts the log after zxid and loads the disk again. It fails if there has never been a log.
// A snapshot is not cut, in ZooKeeper or here.
func (s *store) truncate(zxid Zxid) bool {
	if s.disk.Log == nil {
		return false
	}
	s.disk.Log = append(History{}, s.disk.Log.Between(0, zxid)...)
	s.load()
	s.applied = zxid
	return true
}

// planSync is LearnerHandler.syncFollower: how to bring a follower whose last zxid is theirs to this
// history. It returns the opening message with its zxid, and the committed writes to send after it.
func (s *store) planSync(theirs Zxid) (MessageType, Zxid, History) {
	if theirs == s.applied {
		return MessageDiff, theirs, nil
	}
	recent := s.writes.Between(s.floor, s.applied).Newest(committedLogSize)
	oldest, newest := s.applied, s.applied
	if len(recent) > 0 {
		oldest, newest = recent[0].First, recent.Last()
	}
	// (epoch, 0) is no write, so a log can neither hold it nor be cut back from it.
	isWrite := theirs.Counter() != 0
	if theirs > newest && isWrite {
		return MessageTrunc, newest, nil
	}
	if oldest <= theirs && theirs <= newest {
		shared, missing := recent.Between(0, theirs).Last(), recent.Between(theirs, newest)
		if shared == theirs || !isWrite {
			return MessageDiff, newest, missing
		}
		if missing[0].First.Epoch() == theirs.Epoch() {
			return MessageTrunc, shared, missing
		}
	}
	return MessageSnap, s.applied, nil
}
