package table

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/relay"
)

// ErrOverdrawn is returned when a tab sends far more than its server can have asked for.
var ErrOverdrawn = errors.New("the tab has sent more than its server would")

// Seat is one server. Its replica here takes every input. Without a tab that is a bot; with one, what
// goes on the network is the tab's answer to each step, and the replica's only if that does not come.
type Seat struct {
	*replica.Replica

	table *Table
	index fle.Seat
	line  *relay.Line
	input []byte
	// spoke says that the last step gave an event.
	spoke  bool
	asking bool
	slow   replica.Input

	// run names the journal. It is 0 for a bot.
	run     uint64
	journal relay.Journal
	// notify tells the tab's socket that the journal has grown.
	notify func()
	credit int

	// tabActs is false while the stand-in covers, as it has for every step up to covered.
	tabActs bool
	covered uint64
	pending []pendingStep
	// A covered tab acts again once it has answered the step probe promptly.
	probe     uint64
	probeWall time.Duration
	// Acted counts the steps whose requests came from the tab, and Covered those whose requests came from its stand-in.
	Acted, Covered int
}

// pendingStep is what the stand-in would send for a step that the tab has not answered.
type pendingStep struct {
	step     uint64
	at, wall time.Duration
	requests []byte
}

func newSeat(t *Table, index fle.Seat) *Seat {
	s := &Seat{table: t, index: index}
	s.line = relay.NewLine(t.setup.Ensemble.Size(), func(event []byte) { s.step(replica.Input{Op: replica.OpNetwork, Data: event}) })
	s.line.OnLost = func(frame transport.FrameID, to transport.Node) {
		t.observe(&fle.Event{Kind: fle.KindLost, Reason: fle.ReasonClosed, Server: index, Peer: fle.Seat(to), Frame: fle.FrameID(frame)})
	}
	s.line.Attach(t.mesh.Attach(transport.Node(index), s.line))
	s.Replica = t.replicas.New(index, fle.Disk{}, s.observe)
	if disk := t.setup.Disks[index]; disk != (scenario.Disk{}) {
		s.step(diskInput(disk))
	}
	return s
}

func diskInput(disk scenario.Disk) replica.Input {
	return replica.Input{Op: replica.OpDisk, Data: replica.AppendDisk(nil, fle.SnapshotDisk(disk.Epoch, disk.Zxid))}
}

func (s *Seat) observe(e *fle.Event) {
	s.spoke = true
	s.table.observe(e)
}

// Up reports whether the server's process runs.
func (s *Seat) Up() bool { return s.Peer().Phase() != fle.PhaseDown }

func (s *Seat) step(in replica.Input) {
	if in.Op == replica.OpSlow {
		s.slow = in
	}
	in.At, s.spoke = s.table.timerTime(), false
	// The table wrote the input, so it is well formed.
	requests, _ := s.Step(in)
	// A timer that was no longer wanted is not worth a message: the next step moves the tab's clock past it.
	if s.run != 0 && (in.Op != replica.OpTick || s.spoke || len(requests) > 0) {
		s.write(in)
	}
	if len(requests) == 0 {
		return
	}
	s.credit += len(requests)
	if s.tabActs {
		s.pending = append(s.pending, pendingStep{s.journal.Written(), s.table.clock.Now(), s.table.wall, bytes.Clone(requests)})
	} else {
		s.standIn(requests)
	}
}

func (s *Seat) write(in replica.Input) {
	s.input = in.Append(s.input[:0])
	s.journal.Add(s.input)
	if s.journal.Size() > s.table.limits.Journal {
		s.Cover()
		s.journal.Discard()
	}
	if s.notify != nil {
		s.notify()
	}
}

func (s *Seat) standIn(requests []byte) {
	// This fails only after a tab has sent what no server would, and such a seat's connections are past saving.
	_ = s.line.Apply(requests)
	s.covered = s.journal.Written()
	s.Covered++
}

// Cover lets the stand-in act, from the first step that the tab has not answered.
func (s *Seat) Cover() {
	for _, step := range s.pending {
		s.standIn(step.requests)
	}
	s.tabActs, s.pending, s.probe = false, nil, 0
}

// Release leaves the seat to its bot, which carries on as it is.
func (s *Seat) Release() {
	s.Disconnect()
	s.run, s.journal = 0, relay.Journal{}
	s.Ask(false)
}

// Disconnect says that the tab's socket is gone. The journal goes on, for its return.
func (s *Seat) Disconnect() {
	s.Cover()
	s.notify = nil
}

// Reboot ends the process, if it runs, and begins a journal that a new tab can follow. The disk stays.
func (s *Seat) Reboot() {
	s.Release()
	if s.Up() {
		s.Command(replica.OpCrash)
	}
	s.line.Renew()
	boot := replica.Boot{Run: uint64(rand.Uint32()) + 1, Scenario: s.table.text, Seat: s.index, Disk: s.Peer().Disk()} //nolint:gosec // A name, not a secret.
	s.Replica = s.table.replicas.New(s.index, boot.Disk, s.observe)
	s.run, s.covered, s.credit = boot.Run, 0, s.table.limits.Credit
	s.write(replica.Input{Op: replica.OpBoot, Data: boot.Bytes()})
	s.input = nil
	if s.slow.Number != 0 {
		s.step(s.slow)
	}
}

// Connect gives the seat a socket, whose tab is at position. It fails if the journal does not reach back that far.
func (s *Seat) Connect(position relay.Position, notify func()) bool {
	s.Cover()
	if position.Run != s.run {
		position.Steps = 0
	}
	if s.run == 0 || !s.journal.Resume(position.Steps) {
		return false
	}
	s.notify, s.tabActs = notify, s.covered <= position.Steps
	notify()
	return true
}

// Unsent returns the next steps for the socket, as frames.
func (s *Seat) Unsent(limit int) []byte { return s.journal.Unsent(limit) }

// Answer takes the tab's answer, and carries out its requests unless the stand-in got there first.
func (s *Seat) Answer(answer relay.Answer) error {
	step := answer.Position.Steps
	if answer.Position.Run != s.run {
		return nil
	}
	if err := s.journal.Answered(step); err != nil {
		return err
	}
	if !s.tabActs {
		s.considerReturn(step)
		return nil
	}
	if step <= s.covered {
		return nil
	}
	for len(s.pending) > 0 && s.pending[0].step <= step {
		s.pending[0], s.pending = pendingStep{}, s.pending[1:]
	}
	if s.credit -= len(answer.Requests); s.credit < 0 {
		return ErrOverdrawn
	}
	if len(answer.Requests) > 0 {
		s.Acted++
	}
	return s.line.Apply(answer.Requests)
}

func (s *Seat) considerReturn(step uint64) {
	switch wall := s.table.wall; {
	case step == s.journal.Written() || s.probe != 0 && step >= s.probe && wall-s.probeWall < Patience/2:
		// Answers that are still on their way belong to steps which the stand-in has dealt with.
		s.tabActs, s.covered = true, s.journal.Written()
	case step >= s.probe:
		s.probe, s.probeWall = s.journal.Written(), wall
	}
}

// Command gives the server an input that has no arguments, such as a start or a crash.
func (s *Seat) Command(op replica.Op) {
	s.table.disturbed = s.table.clock.Now()
	s.step(replica.Input{Op: op, Number: 1})
}

// Ask turns the server's questions on or off.
func (s *Seat) Ask(on bool) {
	if on == s.asking {
		return
	}
	in := replica.Input{Op: replica.OpAsk}
	if s.asking = on; on {
		in.Number = 1
	}
	s.step(in)
}

// Choose answers the question with this number.
func (s *Seat) Choose(question uint64, choice replica.Choice) {
	s.step(replica.Input{Op: replica.OpChoose, Number: question, Data: []byte(choice)})
}
