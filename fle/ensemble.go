package fle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
)

// Member is one server in an ensemble's configuration.
type Member struct {
	ID       ID
	Observer bool
	// Group numbers the voter's group in a hierarchical quorum, from 1. It is 0 under a plain majority.
	Group int
	// Weight is the voter's weight in its group. It counts only with groups.
	Weight int64
}

// Ensemble is a fixed set of servers and their quorum rule. It never changes, so peers share it.
type Ensemble struct {
	members []Member
	voters  []Seat
	quorum  *Quorum
	// smallIDs answers Seat without a search for the ids that people really use.
	smallIDs [256]Seat
}

// NewEnsemble checks members as ZooKeeper does when it starts, and seats them in order of id.
func NewEnsemble(members []Member) (*Ensemble, error) {
	if len(members) > MaxMembers {
		return nil, fmt.Errorf("an ensemble has at most %d servers, not %d", MaxMembers, len(members))
	}
	e := &Ensemble{members: slices.Clone(members)}
	sort.SliceStable(e.members, func(i, j int) bool { return e.members[i].ID < e.members[j].ID })
	for id := range e.smallIDs {
		e.smallIDs[id] = e.search(ID(id))
	}
	grouped := slices.ContainsFunc(members, func(m Member) bool { return m.Group != 0 })
	for i, m := range e.members {
		switch {
		case i > 0 && e.members[i-1].ID == m.ID:
			return nil, fmt.Errorf("server %d is listed twice", m.ID)
		case m.Group < 0 || m.Group > MaxMembers || m.Weight < 0:
			return nil, fmt.Errorf("server %d has a group or weight out of range", m.ID)
		case m.Observer && m.Group != 0:
			return nil, fmt.Errorf("server %d is an observer, and only voters can be in a group", m.ID)
		case m.Observer:
			e.members[i].Weight = 0
			continue
		case grouped && m.Group == 0:
			return nil, fmt.Errorf("server %d is in no group; with groups, ZooKeeper needs every voter in one", m.ID)
		case !grouped:
			e.members[i].Weight = 1
		}
		e.voters = append(e.voters, Seat(i))
	}
	if len(e.voters) == 0 {
		return nil, errors.New("an ensemble needs at least one voter")
	}
	e.quorum = NewQuorum(e, MoreThanHalf)
	return e, nil
}

// Size counts the members.
func (e *Ensemble) Size() int { return len(e.members) }

// Members lists the members by seat. The caller must not change it.
func (e *Ensemble) Members() []Member { return e.members }

// Voters lists the seats that vote. The caller must not change it.
func (e *Ensemble) Voters() []Seat { return e.voters }

// Grouped reports whether the quorum is hierarchical.
func (e *Ensemble) Grouped() bool { return e.members[e.voters[0]].Group != 0 }

// Quorum is ZooKeeper's quorum rule for this ensemble.
func (e *Ensemble) Quorum() *Quorum { return e.quorum }

// ID is the id of the member in seat.
func (e *Ensemble) ID(seat Seat) ID { return e.members[seat].ID }

// Seat finds the member with this id, or returns NoSeat.
func (e *Ensemble) Seat(id ID) Seat {
	if uint64(id) < uint64(len(e.smallIDs)) {
		return e.smallIDs[id]
	}
	return e.search(id)
}

// Votes reports whether seat holds a voter. NoSeat does not.
func (e *Ensemble) Votes(seat Seat) bool { return seat != NoSeat && !e.members[seat].Observer }

func (e *Ensemble) search(id ID) Seat {
	i, found := slices.BinarySearchFunc(e.members, id, func(m Member, id ID) int { return cmp.Compare(m.ID, id) })
	if !found {
		return NoSeat
	}
	return Seat(i)
}
