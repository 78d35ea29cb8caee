package stream

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/fleplay/fleplay/fle"
)

// Version is the format that this release writes.
const Version = 1

const magic = "fleplay recording\n"

// Recording is a run that cannot be simulated again: a room, or a replay of logs.
type Recording struct {
	// Scenario is .fle text that gives the ensemble, and the actions that events refer to.
	Scenario string
	// Events is a batch, as [Append] writes it.
	Events []byte
}

// Bytes returns the recording as a file.
func (r Recording) Bytes() []byte {
	file := binary.AppendUvarint([]byte(magic), Version)
	file = binary.AppendUvarint(file, uint64(len(r.Scenario)))
	return append(append(file, r.Scenario...), r.Events...)
}

// ReadRecording splits a file that [Recording.Bytes] wrote.
func ReadRecording(file []byte) (Recording, error) {
	rest, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok {
		return Recording{}, errors.New("this is not a fleplay recording")
	}
	version, size := binary.Uvarint(rest)
	if size <= 0 {
		return Recording{}, ErrDamaged
	}
	if version != Version {
		return Recording{}, fmt.Errorf("this recording has format %d, and this release reads format %d", version, Version)
	}
	rest = rest[size:]
	length, size := binary.Uvarint(rest)
	if size <= 0 || length > uint64(len(rest)-size) {
		return Recording{}, ErrDamaged
	}
	rest = rest[size:]
	return Recording{Scenario: string(rest[:length]), Events: rest[length:]}, nil
}

// Each gives visit the events in order, valid during the call. It stops with ErrDamaged at one that
// does not fit an ensemble of size, or that goes back in time.
func (r Recording) Each(size int, visit func(*fle.Event)) error {
	var e fle.Event
	for rest := r.Events; len(rest) > 0; {
		before := e.At
		var err error
		if rest, err = Next(rest, &e); err != nil || Check(&e, size) != nil || e.At < before {
			return ErrDamaged
		}
		visit(&e)
	}
	return nil
}
