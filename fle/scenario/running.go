package scenario

import (
	"math"
	"strconv"

	"github.com/fleplay/fleplay/fle"
)

// Established describes the ensemble that a scenario with a running leader begins with.
// Every member is in the leader's epoch, which is at least 1.
func (s *Scenario) Established() fle.Running {
	own := s.Disks[s.Running]
	running := fle.Running{Leader: s.Running, Epoch: max(own.Epoch, own.Zxid.Epoch(), 1)}
	for _, disk := range s.Disks {
		running.Zxids = append(running.Zxids, disk.Zxid)
	}
	return running
}

func (p *parser) runningLeader() {
	p.running = p.tokens[0]
	p.key("leader")
	p.scenario.Running = p.seat()
	if leader := p.voter(p.scenario.Running); p.groups > 0 && leader.Weight == 0 {
		p.fail(p.tokens[p.next-1], "weightless", idText(leader.ID))
	}
}

func (p *parser) checkRunning() {
	s := p.scenario
	if s.Running == fle.NoSeat {
		return
	}
	running := s.Established()
	history := running.History()
	for seat, disk := range s.Disks {
		at, given := p.disks[fle.Seat(seat)]
		if !given {
			at = p.running
		}
		var lag int64
		for _, run := range history.Between(disk.Zxid, math.MaxInt64) {
			lag += int64(run.Last-run.First) + 1
		}
		id := idText(p.members[seat].ID)
		if disk.Zxid > running.Zxids[s.Running] || disk.Epoch > running.Epoch {
			p.fail(at, "ahead-of-leader", id, idText(p.members[s.Running].ID))
		} else if lag > maxLag {
			p.fail(at, "too-far-behind", id, strconv.Itoa(maxLag))
		}
	}
}
