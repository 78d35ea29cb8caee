package relay

import "errors"

// ErrOutOfStep is returned when a client claims a step that it was never sent.
var ErrOutOfStep = errors.New("the client is out of step with its journal")

// Journal holds the steps that a client has not answered yet. A client that loses its socket
// carries on from its own position, so no step is lost or taken twice.
type Journal struct {
	// frames holds the steps after answered, up to written. The first sent bytes are on the present socket.
	frames            []byte
	sent              int
	answered, written uint64
}

// Written counts the steps.
func (j *Journal) Written() uint64 { return j.written }

// Size is how many bytes wait for an answer.
func (j *Journal) Size() int { return len(j.frames) }

// Add appends a step.
func (j *Journal) Add(input []byte) {
	j.written++
	j.frames = Frame{KindStep, j.written, input}.Append(j.frames)
}

// Discard forgets every step so far. A client that has not taken them all can no longer resume.
func (j *Journal) Discard() { j.frames, j.sent, j.answered = nil, 0, j.written }

// Resume makes sending begin again after step, and reports whether the journal reaches back that far.
func (j *Journal) Resume(step uint64) bool {
	if step < j.answered || step > j.written {
		return false
	}
	j.trim(step)
	j.sent = 0
	return true
}

// Answered forgets the steps up to step.
func (j *Journal) Answered(step uint64) error {
	if step > j.written {
		return ErrOutOfStep
	}
	j.trim(step)
	return nil
}

func (j *Journal) trim(step uint64) {
	r := NewReader(j.frames)
	for ; j.answered < step; j.answered++ {
		skipFrame(r)
	}
	rest := r.Rest()
	j.sent = max(j.sent-(len(j.frames)-len(rest)), 0)
	// A small buffer is used again. One that grew in a burst is let go.
	if len(rest) > 0 {
		j.frames = rest
	} else if j.frames = j.frames[:0]; cap(j.frames) > 1024 {
		j.frames = nil
	}
}

// Unsent returns whole frames that are not on the socket yet, of about limit bytes at most, and counts them as sent.
func (j *Journal) Unsent(limit int) []byte {
	unsent := j.frames[j.sent:]
	r := NewReader(unsent)
	for r.More() && len(unsent)-len(r.rest) < limit {
		skipFrame(r)
	}
	unsent = unsent[:len(unsent)-len(r.rest)]
	j.sent += len(unsent)
	return unsent
}

func skipFrame(r *Reader) {
	r.Number()
	r.Number()
	r.Bytes()
}
