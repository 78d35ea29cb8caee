// Package logtext writes events as the lines that ZooKeeper 3.8 logs for them at INFO level.
package logtext

import (
	"strconv"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// origin is the date on which every run begins.
var origin = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Writer follows a run. It must be given every event, in order.
type Writer struct {
	scenario *scenario.Scenario
	servers  []server

	// event is the one being written, and text is where its lines go.
	event *fle.Event
	text  []byte
}

// server is what a line may need to say about its server, and its event does not.
type server struct {
	state         fle.State
	leader        fle.Seat
	zxid          fle.Zxid
	acceptedEpoch int64
	lookedAt      time.Duration
	dials         int
	// stage and supporters are a leader's last stage of joining, and offered is the epoch that a learner was offered.
	stage      fle.Phase
	supporters fle.SeatSet
	offered    int64
}

// NewWriter returns a writer for a run of sc.
func NewWriter(sc *scenario.Scenario) *Writer {
	return &Writer{scenario: sc, servers: make([]server, sc.Ensemble.Size())}
}

// Append adds to text the lines, if any, that e's server logs for it. Each ends in a newline.
func (w *Writer) Append(text []byte, e *fle.Event) []byte {
	if e.Server == fle.NoSeat {
		return text
	}
	w.event, w.text = e, text
	w.writeElection(e, &w.servers[e.Server])
	w.writeRole(e, &w.servers[e.Server])
	if e.Peer != fle.NoSeat && e.Port == fle.ElectionPort {
		w.writeConnection(e)
	}
	return w.text
}

// Values that are written in a way of their own.
type (
	// hex is written as Java writes a long in hexadecimal.
	hex int64
	// host is a server's name.
	host fle.Seat
	// logger is a thread and a class, in which # stands for the server's id.
	logger string
)

// The levels, as wide as the layout makes them.
const (
	info  = "INFO "
	warn  = "WARN "
	fatal = "ERROR"
)

// log writes one line in ZooKeeper's default layout.
func (w *Writer) log(level string, from logger, message ...any) {
	w.text = origin.Add(w.event.At).AppendFormat(w.text, "2006-01-02 15:04:05,000")
	w.write(" [myid:", w.event.Server, "] - ", level, " [", from, "] - ")
	w.write(message...)
	w.text = append(w.text, '\n')
}

// threw writes the first line of the stack trace that follows a message.
func (w *Writer) threw(exception ...any) {
	w.write(exception...)
	w.text = append(w.text, '\n')
}

func (w *Writer) write(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			w.text = append(w.text, part...)
		case int64:
			w.text = strconv.AppendInt(w.text, part, 10)
		case fle.ID:
			w.text = strconv.AppendInt(w.text, int64(part), 10)
		case fle.Seat:
			w.text = strconv.AppendInt(w.text, int64(w.scenario.Ensemble.ID(part)), 10)
		case hex:
			w.text = strconv.AppendUint(append(w.text, "0x"...), uint64(part), 16)
		case time.Duration:
			w.text = strconv.AppendInt(w.text, part.Milliseconds(), 10)
		case fle.State:
			w.text = append(w.text, part.String()...)
		case host:
			w.writeHost(fle.Seat(part))
		case fle.SeatSet:
			w.writeSeats(part)
		case logger:
			w.writeLogger(part)
		}
	}
}

func (w *Writer) writeHost(seat fle.Seat) {
	name := w.scenario.Names[seat]
	for _, c := range []byte(name) {
		if c < '-' || c > 'z' || c == ':' || c == '/' {
			name = ""
		}
	}
	if name == "" {
		w.write("zoo", seat)
	} else {
		w.text = append(w.text, name...)
	}
}

func (w *Writer) writeSeats(seats fle.SeatSet) {
	separator := ""
	for seat := range seats.All() {
		w.write(separator, seat)
		separator = ", "
	}
}

func (w *Writer) writeLogger(name logger) {
	for _, c := range []byte(name) {
		if c == '#' {
			w.write(w.event.Server)
		} else {
			w.text = append(w.text, c)
		}
	}
}
