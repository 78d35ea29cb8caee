// Package stream turns events into bytes and back: in batches for the page and the relay, and as
// recordings that can be saved. docs/events.md describes the format.
package stream

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"time"

	"github.com/fleplay/fleplay/fle"
)

// Columns names the numbers of an event in the order in which they are written. Each is small
// enough for a JavaScript number, but for an observer's smallest int64, which is exact all the same.
// Times are in microseconds. New columns go at the end.
var Columns = [...]string{
	"kind", "at", "server", "peer", "reason", "frame", "message",
	"vote.leader", "vote.zxid.epoch", "vote.zxid.counter", "vote.round", "vote.peerEpoch", "state", "port",
	"duration", "field", "mine.leader", "mine.zxid.epoch", "mine.zxid.counter", "mine.round", "mine.peerEpoch",
	"have", "need", "seats.0", "seats.1", "seats.2", "seats.3",
	"zxid.epoch", "zxid.counter", "epoch", "phase", "index", "inferred", "file", "line",
}

type row [len(Columns)]int64

// ErrDamaged is returned for bytes that are not events.
var ErrDamaged = errors.New("the events are damaged or cut short")

// Append writes one event: a varint with a bit for each column that is not 0, then those as signed varints.
func Append(batch []byte, e *fle.Event) []byte {
	var inferred int64
	if e.Inferred {
		inferred = 1
	}
	values := row{
		int64(e.Kind), e.At.Microseconds(), int64(e.Server), int64(e.Peer), int64(e.Reason), int64(e.Frame), int64(e.Message),
		int64(e.Vote.Leader), e.Vote.Zxid.Epoch(), e.Vote.Zxid.Counter(), e.Vote.Round, e.Vote.PeerEpoch,
		int64(e.State), int64(e.Port), e.Duration.Microseconds(), int64(e.Field),
		int64(e.Mine.Leader), e.Mine.Zxid.Epoch(), e.Mine.Zxid.Counter(), e.Mine.Round, e.Mine.PeerEpoch, e.Have, e.Need,
		int64(uint32(e.Seats[0])), int64(e.Seats[0] >> 32), int64(uint32(e.Seats[1])), int64(e.Seats[1] >> 32),
		e.Zxid.Epoch(), e.Zxid.Counter(), e.Epoch, int64(e.Phase), int64(e.Index), inferred, int64(e.File), int64(e.Line),
	}
	var present uint64
	for column := range values {
		if values[column] != 0 {
			present |= 1 << column
		}
	}
	batch = binary.AppendUvarint(batch, present)
	for ; present != 0; present &= present - 1 {
		batch = binary.AppendVarint(batch, values[bits.TrailingZeros64(present)])
	}
	return batch
}

// Next reads the first event of batch into e, and returns the rest.
func Next(batch []byte, e *fle.Event) ([]byte, error) {
	present, size := binary.Uvarint(batch)
	if size <= 0 || present>>len(Columns) != 0 {
		return nil, ErrDamaged
	}
	var v row
	for batch = batch[size:]; present != 0; present &= present - 1 {
		if v[bits.TrailingZeros64(present)], size = binary.Varint(batch); size <= 0 {
			return nil, ErrDamaged
		}
		batch = batch[size:]
	}
	*e = fle.Event{
		Kind: fle.Kind(v[0]), At: time.Duration(v[1]) * time.Microsecond, Server: fle.Seat(v[2]), Peer: fle.Seat(v[3]),
		Reason: fle.Reason(v[4]), Frame: fle.FrameID(v[5]), Message: fle.MessageType(v[6]), Vote: vote(v[7:]),
		State: fle.State(v[12]), Port: fle.Port(v[13]), Duration: time.Duration(v[14]) * time.Microsecond,
		Field: fle.Field(v[15]), Mine: vote(v[16:]), Have: v[21], Need: v[22],
		Seats: fle.SeatSet{uint64(v[23] | v[24]<<32), uint64(v[25] | v[26]<<32)},
		Zxid:  fle.MakeZxid(v[27], v[28]), Epoch: v[29], Phase: fle.Phase(v[30]), Index: int32(v[31]),
		Inferred: v[32] != 0, File: int32(v[33]), Line: int32(v[34]),
	}
	return batch, nil
}

func vote(v []int64) fle.Vote {
	return fle.Vote{Leader: fle.ID(v[0]), Zxid: fle.MakeZxid(v[1], v[2]), Round: v[3], PeerEpoch: v[4]}
}

// Check returns ErrDamaged if e, which came from outside, names a seat or a group that an ensemble of size lacks.
func Check(e *fle.Event, size int) error {
	valid := e.At >= 0 && e.Index >= 0 && min(e.Server, e.Peer) >= fle.NoSeat && int(max(e.Server, e.Peer)) < size && e.Known()
	for seat := range e.Seats.All() {
		valid = valid && int(seat) < size
	}
	if !valid {
		return ErrDamaged
	}
	return nil
}
