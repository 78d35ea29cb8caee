// Package driver joins one [fle.Peer] to a transport and a clock. Simulations, workshop tabs and
// bots all use it, and it is as deterministic as its inputs and their times.
package driver

import (
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/wire"
	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
)

// Config says which server to drive, and where its events go. A member's seat is its node in the transport.
type Config struct {
	Ensemble *fle.Ensemble
	Seat     fle.Seat
	Settings fle.Settings
	// Rules are ZooKeeper's if left empty.
	Rules fle.Rules
	Disk  fle.Disk
	Seed  uint64
	Clock *clock.Clock
	// Observe gets each event, which is valid during the call. It may read the peer, but must not call the driver.
	Observe func(*fle.Event)
	// Quiet leaves out all events but the milestones; see [fle.Output].
	Quiet bool
	// Codec may be given to share one among an ensemble's drivers.
	Codec *wire.Codec
	// Output may be given to share its memory among drivers that run on one goroutine.
	Output *fle.Output
}

// Driver runs one server. Commands that make no sense just now, such as starting a running server, do nothing.
type Driver struct {
	peer    *fle.Peer
	seat    fle.Seat
	clock   *clock.Clock
	net     transport.Transport
	codec   *wire.Codec
	observe func(*fle.Event)

	out     *fle.Output
	narrate bool
	buffer  []byte
	message fle.Message

	paused bool
	// backlog holds the inputs that came during a pause.
	backlog []func()
	slow    time.Duration
	manual  bool
	// handleAt is when a slow server is done with the oldest notification in its inbox.
	handleAt time.Duration
	// wakeAt is the time of the one scheduled run that counts.
	wakeAt time.Duration
}

// New returns the driver of a server that is down. It needs a transport before it is started.
func New(config Config) *Driver {
	if config.Codec == nil {
		config.Codec = wire.NewCodec(config.Ensemble)
	}
	if config.Output == nil {
		config.Output = new(fle.Output)
	}
	return &Driver{
		peer: fle.NewPeer(fle.Config{
			Ensemble: config.Ensemble, Seat: config.Seat, Settings: config.Settings,
			Rules: config.Rules, Disk: config.Disk, Seed: config.Seed,
		}),
		seat: config.Seat, clock: config.Clock, codec: config.Codec, observe: config.Observe,
		out: config.Output, narrate: !config.Quiet, handleAt: fle.Never, wakeAt: fle.Never,
	}
}

// Attach gives d its access to the network, whose events must go to [Driver.Handle].
func (d *Driver) Attach(net transport.Transport) { d.net = net }

// Peer is the server itself, for reading.
func (d *Driver) Peer() *fle.Peer { return d.peer }

// Up reports whether the process exists, paused or not.
func (d *Driver) Up() bool { return d.peer.Phase() != fle.PhaseDown }

// Paused reports whether the process is frozen.
func (d *Driver) Paused() bool { return d.paused }

// Reset makes d as new, with this disk and seed, and keeps its memory for reuse. Its clock and transport must be reset too.
func (d *Driver) Reset(disk fle.Disk, seed uint64) {
	d.peer.Reset(disk, seed)
	d.paused, d.backlog, d.slow, d.manual, d.handleAt, d.wakeAt = false, nil, 0, false, fle.Never, fle.Never
}

// step readies the output for one input, after which finish must be called.
func (d *Driver) step() *fle.Output {
	d.out.Now, d.out.Narrate = d.clock.Now(), d.narrate
	return d.out
}

// finish lets the peer deal with its inbox, carries out what it asked for, and reports why.
func (d *Driver) finish() {
	out := d.out
	for d.slow == 0 && !d.manual && !d.paused && len(d.peer.Inbox()) > 0 {
		d.peer.Handle(out)
	}
	for i := range out.Actions {
		d.perform(&out.Actions[i])
	}
	for i := range out.Events {
		d.observe(&out.Events[i])
	}
	out.Clear()
	d.schedule()
}

func (d *Driver) perform(action *fle.Action) {
	switch action.Op {
	case fle.OpSend:
		var shared []byte
		d.buffer, shared = d.codec.Encode(d.buffer[:0], &action.Message)
		frame := d.net.Send(transport.Conn(action.Conn), d.buffer, shared)
		if d.narrate {
			sent := &d.out.Events[action.SentEvent]
			// A server that wakes from a pause can write to a connection before it reads that it is closed.
			if sent.Frame = fle.FrameID(frame); frame == 0 {
				sent.Kind, sent.Reason = fle.KindLost, fle.ReasonClosed
			}
		}
	case fle.OpDial:
		d.net.Dial(transport.Node(action.Peer), transport.Port(action.Port), action.Timeout)
	case fle.OpClose:
		d.net.Close(transport.Conn(action.Conn))
	case fle.OpListen:
		d.net.Listen(transport.Port(action.Port))
	case fle.OpUnlisten:
		d.net.Unlisten(transport.Port(action.Port))
	case fle.OpExit:
		d.net.Reset()
		d.paused, d.backlog = false, nil
	}
}

// schedule makes sure of a run by the time the peer needs one. Deadlines mostly move later, and
// then the run that is already scheduled just finds nothing to do.
func (d *Driver) schedule() {
	if len(d.peer.Inbox()) == 0 || d.manual {
		d.handleAt = fle.Never
	} else if d.handleAt == fle.Never {
		d.handleAt = d.clock.Now() + d.slow
	}
	if at := min(d.peer.WakeAt(), d.handleAt); at < d.wakeAt && !d.paused {
		d.wakeAt = max(at, d.clock.Now())
		d.clock.Schedule(at, (*alarm)(d))
	}
}

// alarm is the driver as a clock.Task.
type alarm Driver

func (a *alarm) Run() {
	d := (*Driver)(a)
	if d.clock.Now() != d.wakeAt {
		return
	}
	if d.wakeAt = fle.Never; d.paused {
		return
	}
	out := d.step()
	if d.handleAt <= out.Now {
		d.handleAt = fle.Never
		d.peer.Handle(out)
	}
	d.peer.Wake(out)
	d.finish()
}
