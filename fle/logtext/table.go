package logtext

import (
	"bytes"
	"encoding/binary"
	"math"
	"time"
	"unicode/utf8"

	"github.com/fleplay/fleplay/fle"
)

// Table holds log lines in the form in which the page lists them.
type Table struct {
	// Text is the lines, each ending in a newline.
	Text []byte
	// Rows has six little-endian float64s for each line: the fields of [Row], in order.
	Rows []byte
}

// Row says where a line belongs.
type Row struct {
	// Event is the number of the event, from 0, after which it was written.
	Event int
	// At is when, which the table has in microseconds.
	At   time.Duration
	Seat fle.Seat
	// File and Line give its place, if it was read from a file.
	File, Line int32
	// Message is where its message begins, in bytes. The table has it in characters.
	Message int
}

// Add appends a line, which has no newline.
func (t *Table) Add(row Row, line []byte) {
	t.Text = append(append(t.Text, line...), '\n')
	for _, value := range []int64{
		int64(row.Event), row.At.Microseconds(), int64(row.Seat), int64(row.File), int64(row.Line), int64(utf8.RuneCount(line[:row.Message])),
	} {
		t.Rows = binary.LittleEndian.AppendUint64(t.Rows, math.Float64bits(float64(value)))
	}
}

// AddWritten appends the lines that a [Writer] gave for one event.
func (t *Table) AddWritten(number int, e *fle.Event, text []byte) {
	for line := range bytes.Lines(text) {
		_, rest, _ := bytes.Cut(line, []byte("] - "))
		row := Row{Event: number, At: e.At, Seat: e.Server}
		if _, message, found := bytes.Cut(rest, []byte("] - ")); found {
			row.Message = len(line) - len(message)
		}
		t.Add(row, line[:len(line)-1])
	}
}
