// Package relay stretches a transport over a WebSocket. A [Client] is the transport that a node uses:
// it writes down what the node asks for. A [Line], on the server, carries those requests out on the
// room's network, and writes down what the network answers. Neither does any I/O, and neither looks
// inside what the nodes send. Package socket moves their bytes. docs/relay.md describes the protocol.
package relay

import (
	"encoding/binary"
	"errors"
)

// Version is the protocol that this release speaks.
const Version = 1

// Kind says what a frame holds.
type Kind uint8

// The frames. One WebSocket message holds one or more.
const (
	// KindHello comes first from a client. Number is its [Version], and Body a [Hello].
	KindHello Kind = iota + 1
	// KindControl holds JSON about the room, in either direction.
	KindControl
	// KindStep is the Number-th input to a client's node.
	KindStep
	// KindAnswer holds an [Answer].
	KindAnswer
	// KindEvents holds [Events] of the ensemble Number, for a client that watches.
	KindEvents
	// KindBeat asks whether a client is there. It sends one back.
	KindBeat
	kindCount
)

// ErrMalformed is returned for bytes that break the protocol.
var ErrMalformed = errors.New("a malformed relay frame")

// Frame is the unit of the protocol.
type Frame struct {
	Kind   Kind
	Number uint64
	Body   []byte
}

// Append adds the frame to a message.
func (f Frame) Append(message []byte) []byte {
	return AppendBytes(AppendNumbers(message, uint64(f.Kind), f.Number), f.Body)
}

// EachFrame calls visit with the frames of a message, until one is malformed or visit fails.
func EachFrame(message []byte, visit func(Frame) error) error {
	for r := NewReader(message); r.More(); {
		frame := Frame{Kind: Kind(r.Below(uint64(kindCount))), Number: r.Number(), Body: r.Bytes()}
		if r.Err() != nil || frame.Kind == 0 {
			return ErrMalformed
		}
		if err := visit(frame); err != nil {
			return err
		}
	}
	return nil
}

// Position is how far a client has got: it has taken the first Steps of the journal named Run.
type Position struct{ Run, Steps uint64 }

// Hello opens a connection.
type Hello struct {
	// Position is zero for a client that has run no node yet.
	Position Position
	// Greeting is JSON that says who the client is.
	Greeting []byte
}

// Frame wraps h.
func (h Hello) Frame() Frame {
	return Frame{KindHello, Version, append(AppendNumbers(nil, h.Position.Run, h.Position.Steps), h.Greeting...)}
}

// ReadHello reads the body of a [KindHello] frame.
func ReadHello(body []byte) (Hello, error) {
	r := NewReader(body)
	return Hello{Position{r.Number(), r.Number()}, r.Rest()}, r.Err()
}

// Answer says that a client has taken every step up to Position, and what its node asked for after the last.
type Answer struct {
	Position Position
	Requests []byte
}

// Frame wraps a.
func (a Answer) Frame() Frame {
	return Frame{KindAnswer, a.Position.Steps, append(AppendNumbers(nil, a.Position.Run), a.Requests...)}
}

// ReadAnswer reads a [KindAnswer] frame.
func ReadAnswer(frame Frame) (Answer, error) {
	r := NewReader(frame.Body)
	return Answer{Position{r.Number(), frame.Number}, r.Rest()}, r.Err()
}

// Events is the next piece of an ensemble's recording.
type Events struct {
	// Take names the recording. When it changes, the client starts again from nothing.
	Take uint64
	// Offset is where Batch begins in the recording. A new socket gets it all again, from 0.
	Offset uint64
	// Now is in microseconds. Every event before it has been sent.
	Now   uint64
	Batch []byte
}

// Frame wraps e.
func (e Events) Frame(ensemble int) Frame {
	return Frame{KindEvents, uint64(ensemble), append(AppendNumbers(nil, e.Take, e.Offset, e.Now), e.Batch...)}
}

// ReadEvents reads the body of a [KindEvents] frame.
func ReadEvents(body []byte) (Events, error) {
	r := NewReader(body)
	return Events{r.Number(), r.Number(), r.Number(), r.Rest()}, r.Err()
}

// AppendNumbers writes each number as an unsigned varint.
func AppendNumbers(to []byte, numbers ...uint64) []byte {
	for _, number := range numbers {
		to = binary.AppendUvarint(to, number)
	}
	return to
}

// AppendBytes writes the length of data, and then data.
func AppendBytes(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// Reader reads what [AppendNumbers] and [AppendBytes] wrote. After a mistake it reads only zeros.
type Reader struct {
	rest []byte
	err  error
}

// NewReader reads from data, and returns pieces of it without copying.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

// More reports whether anything is left.
func (r *Reader) More() bool { return len(r.rest) > 0 }

// Err is [ErrMalformed] if any read failed.
func (r *Reader) Err() error { return r.err }

// Number reads a number.
func (r *Reader) Number() uint64 {
	number, size := binary.Uvarint(r.rest)
	if size <= 0 {
		return r.fail()
	}
	r.rest = r.rest[size:]
	return number
}

// Below reads a number that must be less than limit.
func (r *Reader) Below(limit uint64) uint64 {
	if number := r.Number(); number < limit {
		return number
	}
	return r.fail()
}

// Bytes reads a length and that many bytes.
func (r *Reader) Bytes() []byte {
	length := r.Number()
	if length > uint64(len(r.rest)) {
		length = r.fail()
	}
	data := r.rest[:length:length]
	r.rest = r.rest[length:]
	return data
}

// Rest reads all that is left.
func (r *Reader) Rest() []byte {
	rest := r.rest
	r.rest = nil
	return rest
}

func (r *Reader) fail() uint64 {
	r.rest, r.err = nil, ErrMalformed
	return 0
}
