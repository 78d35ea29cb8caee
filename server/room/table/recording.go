package table

import (
	"math/rand/v2"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/transport/relay"
)

// pieceSize is about how much of a recording goes into one frame.
const pieceSize = 16 << 10

// Recording is a table's events, as fle/stream writes them, in pieces that end where an event does.
type Recording struct {
	take        uint64
	pieces      [][]byte
	size, limit int
	full        bool
}

// Cursor is how much of a recording a viewer has had.
type Cursor struct {
	take, read    uint64
	piece, offset int
}

func newRecording(limit int) Recording {
	return Recording{take: uint64(rand.Uint32()) + 1, pieces: [][]byte{nil}, limit: limit} //nolint:gosec // A name, not a secret.
}

// Full reports that there is no room for more events, even without the old messages. The table then stands still.
func (r *Recording) Full() bool { return r.full }

// Read returns the next events for a viewer, and whether more follow. If the recording
// has been replaced, the cursor gets the new take and starts again.
func (r *Recording) Read(c *Cursor) (events relay.Events, more bool) {
	if c.take != r.take {
		*c = Cursor{take: r.take}
	}
	events = relay.Events{Take: r.take, Offset: c.read, Batch: r.pieces[c.piece][c.offset:]}
	c.read += uint64(len(events.Batch))
	if more = c.piece < len(r.pieces)-1; more {
		c.piece, c.offset = c.piece+1, 0
	} else {
		c.offset += len(events.Batch)
	}
	return events, more
}

func (r *Recording) add(e *fle.Event) {
	if r.full {
		return
	}
	if r.append(e); r.size > r.limit {
		r.thin()
	}
}

func (r *Recording) append(e *fle.Event) {
	const longestEvent = 10 * (len(stream.Columns) + 1)
	if len(r.pieces[len(r.pieces)-1]) > pieceSize-longestEvent {
		r.pieces = append(r.pieces, make([]byte, 0, pieceSize))
	}
	last := &r.pieces[len(r.pieces)-1]
	r.size -= len(*last)
	*last = stream.Append(*last, e)
	r.size += len(*last)
}

// thin begins a new take, in which all but the newest quarter has lost its messages and kept who was what, and when.
func (r *Recording) thin() {
	old := r.pieces
	r.take, r.pieces, r.size = r.take+1, [][]byte{nil}, 0
	var e fle.Event
	for i, piece := range old {
		for len(piece) > 0 {
			if piece, _ = stream.Next(piece, &e); i >= len(old)*3/4 || !isTraffic(e.Kind) {
				r.append(&e)
			}
		}
	}
	r.full = r.size > r.limit*3/4
}

func isTraffic(kind fle.Kind) bool {
	switch kind {
	case fle.KindSent, fle.KindArrived, fle.KindLost, fle.KindDelayed, fle.KindQueued, fle.KindVerdict, fle.KindBallot,
		fle.KindGroupSum, fle.KindTimer, fle.KindSilence, fle.KindDialed, fle.KindDialFailed:
		return true
	default:
		return false
	}
}
