// Package table is one ensemble of a workshop: its network, its clock, its seats and its recording.
// It does no I/O and reads no clock. Its caller tells it the real time, and uses it from one goroutine at a time.
package table

import (
	"errors"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/fle/watch"
	"github.com/fleplay/fleplay/transport/clock"
	"github.com/fleplay/fleplay/transport/mesh"
)

// MaxWrites is the most writes in one action.
const MaxWrites = 100

// ErrNotLive is returned for an action that only a written scenario can take.
var ErrNotLive = errors.New("a room cannot take this action")

// Limits bound what a table keeps.
type Limits struct {
	// Recording is in bytes. Beyond it, the oldest messages are forgotten.
	Recording int
	// Journal is how many bytes a tab may fall behind and still catch up.
	Journal int
	// Credit is how many bytes a tab may send beyond what its stand-in would have.
	Credit int
}

// Table is an ensemble that runs in step with real time.
type Table struct {
	// Recording holds every event so far.
	Recording Recording

	setup    *scenario.Scenario
	text     string
	limits   Limits
	replicas *replica.Ensemble
	clock    clock.Clock
	mesh     *mesh.Mesh
	network  *sim.Network
	watcher  *watch.Watcher
	seats    []*Seat
	event    fle.Event
	pacing
	// winner is the leader that was established last, and elections counts those.
	winner    fle.Seat
	elections int
}

// New sets out the scenario's ensemble, with every server down. Its actions are not played.
func New(setup *scenario.Scenario, limits Limits, wall time.Duration) *Table {
	t := &Table{setup: setup, text: setup.String(), limits: limits, winner: fle.NoSeat, Recording: newRecording(limits.Recording)}
	t.replicas = replica.NewEnsemble(setup)
	t.pacing = pacing{Pace: DefaultPace, Hurry: true, wall: wall}
	t.watcher = watch.New(setup.Ensemble, sim.Rules(setup).Quorum, t.Recording.add)
	t.mesh = mesh.New(&t.clock, setup.Ensemble.Size(), setup.Seed)
	t.network = sim.NewNetwork(t.mesh, &t.clock, setup.Ensemble.Size(), t.observe)
	t.network.SetLatency(nil, setup.Latency, setup.Jitter)
	for seat := range fle.Seat(setup.Ensemble.Size()) {
		t.seats = append(t.seats, newSeat(t, seat))
	}
	return t
}

// Setup is the ensemble, to be read only, and Text the same as a scenario.
func (t *Table) Setup() *scenario.Scenario { return t.setup }

// Text is the table's ensemble as .fle text.
func (t *Table) Text() string { return t.text }

// Seats lists the seats in order of id.
func (t *Table) Seats() []*Seat { return t.seats }

// Now is the time of the ensemble.
func (t *Table) Now() time.Duration { return t.clock.Now() }

// Winner is the leader that was established last, or NoSeat, and how many have been.
func (t *Table) Winner() (leader fle.Seat, elections int) { return t.winner, t.elections }

func (t *Table) observe(event *fle.Event) {
	e := &t.event
	*e = *event
	e.At = t.clock.Now()
	if e.Kind == fle.KindEstablished && e.State == fle.Leading {
		t.winner = e.Server
		t.elections++
	}
	t.note(e)
	t.watcher.Observe(e)
}

// Parse reads actions as a scenario writes them without a time, such as "crash 3; heal".
func (t *Table) Parse(actions string) ([]scenario.Action, error) {
	text, err := scenario.Branch(t.text, 0, actions)
	if mistake, ok := errors.AsType[*scenario.Error](err); ok {
		// Its place is in a text that the user never saw.
		return nil, errors.New(mistake.Cause())
	}
	parsed, err := scenario.Parse(text)
	if err != nil {
		return nil, err
	}
	return parsed.Actions, nil
}

// Do takes an action now.
func (t *Table) Do(action *scenario.Action) error {
	t.disturbed = t.clock.Now()
	in := replica.Input{}
	servers := action.Servers
	switch action.Verb {
	case scenario.Start:
		in.Op = replica.OpStart
	case scenario.Crash:
		in.Op = replica.OpCrash
	case scenario.Pause:
		in.Op = replica.OpPause
	case scenario.Resume:
		in.Op = replica.OpResume
	case scenario.Slow:
		in.Op, in.Number = replica.OpSlow, uint64(action.Duration)
	case scenario.EditDisk:
		in = diskInput(action.Disk)
	case scenario.Write:
		if action.Count > MaxWrites {
			return ErrNotLive
		}
		in.Op, in.Number = replica.OpWrite, uint64(action.Count)
		if len(servers) == 0 {
			servers = t.firstServing()
		}
	case scenario.Cut, scenario.Partition, scenario.Heal, scenario.Latency, scenario.Drop, scenario.Delay:
		t.network.Apply(action)
	default:
		return ErrNotLive
	}
	for _, seat := range servers {
		t.seats[seat].step(in)
	}
	return nil
}

// firstServing finds a server for a client that does not mind which, and tells the client if there is none.
func (t *Table) firstServing() []fle.Seat {
	for _, seat := range t.seats {
		if seat.Peer().Phase() == fle.PhaseServing && !seat.Paused() {
			return []fle.Seat{seat.index}
		}
	}
	t.observe(&fle.Event{Kind: fle.KindClientWrite, Server: fle.NoSeat, Reason: fle.ReasonRefused})
	return nil
}
