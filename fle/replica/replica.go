// Package replica is one seat of a workshop: a peer on the driver, fed from a journal that the room
// orders and time-stamps. Two replicas of one journal are in the same state and ask the network for the
// same things, so the room's copy can stand in for a tab at any step, and the tab can catch up later.
package replica

import (
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/driver"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/fle/wire"
	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
	"github.com/fleplay/fleplay/transport/relay"
)

// Replica is a server that takes its inputs one step at a time.
type Replica struct {
	clock   clock.Clock
	driver  *driver.Driver
	client  *relay.Client
	observe func(*fle.Event)
	quiz    quiz
}

// Ensemble makes the replicas of one scenario's servers. They share its buffers, so they must be used from one goroutine at a time.
type Ensemble struct{ config driver.Config }

// NewEnsemble takes the scenario's members, settings and rules.
func NewEnsemble(setup *scenario.Scenario) *Ensemble {
	return &Ensemble{driver.Config{
		Ensemble: setup.Ensemble, Settings: setup.Settings, Rules: sim.Rules(setup), Seed: setup.Seed,
		Codec: wire.NewCodec(setup.Ensemble), Output: new(fle.Output),
	}}
}

// New returns the server in seat. It is down, and reports its events to observe.
func (e *Ensemble) New(seat fle.Seat, disk fle.Disk, observe func(*fle.Event)) *Replica {
	r := &Replica{observe: observe}
	config := e.config
	config.Seat, config.Disk, config.Clock, config.Observe = seat, disk, &r.clock, r.saw
	r.driver = driver.New(config)
	r.client = relay.NewClient(r.driver)
	r.client.OnLost = func(frame transport.FrameID, from transport.Node) {
		observe(&fle.Event{
			At: r.clock.Now(), Kind: fle.KindLost, Reason: fle.ReasonClosed,
			Server: fle.Seat(from), Peer: seat, Frame: fle.FrameID(frame),
		})
	}
	r.driver.Attach(r.client)
	return r
}

func (r *Replica) saw(e *fle.Event) {
	r.quiz.saw(e)
	r.observe(e)
}

// Peer is the server's state, to be read only.
func (r *Replica) Peer() *fle.Peer { return r.driver.Peer() }

// Paused reports whether the process is frozen.
func (r *Replica) Paused() bool { return r.driver.Paused() }

// WakeAt is when the next [OpTick] is due, or [clock.Never].
func (r *Replica) WakeAt() time.Duration { return r.clock.Next() }

// Step takes one input, and returns what the server asks of the network. That is valid until the next step.
func (r *Replica) Step(in Input) (requests []byte, err error) {
	r.clock.Advance(in.At)
	switch in.Op {
	case OpNetwork:
		err = r.client.Deliver(in.Data)
	case OpStart:
		r.driver.Start()
	case OpCrash:
		r.driver.Crash()
	case OpPause:
		r.driver.Pause()
	case OpResume:
		r.driver.Resume()
	case OpWrite:
		for range min(in.Number, scenario.MaxWrites) {
			r.driver.Write()
		}
	case OpSlow:
		r.driver.SetSlow(time.Duration(min(in.Number, uint64(scenario.MaxTime))))
	case OpDisk:
		reader := relay.NewReader(in.Data)
		if disk := readDisk(reader); reader.Err() == nil {
			r.driver.SetDisk(disk)
		}
		err = reader.Err()
	case OpAsk:
		r.setAsking(in.Number == 1)
	case OpChoose:
		r.choose(in.Number, Choice(in.Data))
	case OpMoveOn:
		r.quiz.moveOn()
	default:
	}
	r.work()
	r.clock.Advance(in.At)
	return r.client.Requests(), err
}
