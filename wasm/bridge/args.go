//go:build js && wasm

package bridge

import (
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/hack-pad/safejs"
)

// Args reads a call's arguments in order. One that is missing or of the wrong type reads as zero, and fails the call.
type Args struct {
	values []safejs.Value
	err    error
}

// Value takes the next argument as it is.
func (a *Args) Value() safejs.Value {
	if len(a.values) == 0 {
		a.err = cmp.Or(a.err, errors.New("too few arguments"))
		return safejs.Undefined()
	}
	value := a.values[0]
	a.values = a.values[1:]
	return value
}

func read[T any](a *Args, convert func(safejs.Value) (T, error)) T {
	value, err := convert(a.Value())
	a.err = cmp.Or(a.err, err)
	return value
}

// String takes a string.
func (a *Args) String() string { return read(a, safejs.Value.String) }

// Int takes a whole number.
func (a *Args) Int() int { return read(a, safejs.Value.Int) }

// Bool takes a boolean.
func (a *Args) Bool() bool { return read(a, safejs.Value.Bool) }

// Time takes a number of microseconds, the page's unit of time.
func (a *Args) Time() time.Duration {
	const longest = math.MaxInt64 / 2000
	return time.Duration(min(read(a, safejs.Value.Float), longest)) * time.Microsecond
}

// Bytes takes a copy of a Uint8Array.
func (a *Args) Bytes() []byte {
	return read(a, func(array safejs.Value) ([]byte, error) {
		length, err := array.Length()
		if err != nil {
			return nil, err
		}
		data := make([]byte, length)
		_, err = safejs.CopyBytesToGo(data, array)
		return data, err
	})
}
