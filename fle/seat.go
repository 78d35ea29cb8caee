package fle

import (
	"iter"
	"math/bits"
)

// MaxMembers is the most servers, voters and observers together, in one ensemble.
const MaxMembers = 128

// Seat is a member's place in its ensemble: 0 for the lowest id, and so on up.
type Seat int16

// NoSeat stands for no member.
const NoSeat Seat = -1

// SeatSet is a set of members.
type SeatSet [MaxMembers / 64]uint64

// Has reports whether seat is in the set.
func (s SeatSet) Has(seat Seat) bool { return s[seat>>6]>>(seat&63)&1 == 1 }

// Add puts seat in the set.
func (s *SeatSet) Add(seat Seat) { s[seat>>6] |= 1 << (seat & 63) }

// Remove takes seat out of the set.
func (s *SeatSet) Remove(seat Seat) { s[seat>>6] &^= 1 << (seat & 63) }

// Len counts the members in the set.
func (s SeatSet) Len() int { return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) }

// All yields the members in order of id.
func (s SeatSet) All() iter.Seq[Seat] {
	return func(yield func(Seat) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Seat(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
