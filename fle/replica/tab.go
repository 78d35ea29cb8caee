package replica

import (
	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/transport/relay"
)

// Tab is a room's client, in a browser or not, without its socket. It outlives the socket, and carries on over the next.
type Tab struct {
	// Control gets each of the room's JSON messages.
	Control func(message []byte)
	// Watch gets the events of an ensemble that the tab watches.
	Watch func(ensemble int, events relay.Events)
	// Booted says that the tab has a new server, and Observe gets that server's events.
	Booted  func(Boot)
	Observe func(*fle.Event)

	replica  *Replica
	position relay.Position
	reply    []byte
}

// Replica is the tab's server, or nil if it has had none.
func (t *Tab) Replica() *Replica { return t.replica }

// Hello is the first message for a new socket.
func (t *Tab) Hello(greeting []byte) []byte {
	return relay.Hello{Position: t.position, Greeting: greeting}.Frame().Append(nil)
}

// Receive takes a message from the room. The reply, unless it is empty, goes back; it is valid until the next call.
func (t *Tab) Receive(message []byte) (reply []byte, err error) {
	t.reply = t.reply[:0]
	answered := t.position
	err = relay.EachFrame(message, func(frame relay.Frame) error {
		switch frame.Kind {
		case relay.KindStep:
			requests, err := t.step(frame)
			if len(requests) > 0 {
				t.reply, answered = relay.Answer{Position: t.position, Requests: requests}.Frame().Append(t.reply), t.position
			}
			return err
		case relay.KindControl:
			t.Control(frame.Body)
		case relay.KindEvents:
			events, err := relay.ReadEvents(frame.Body)
			if err != nil {
				return err
			}
			t.Watch(int(frame.Number), events)
		case relay.KindBeat:
			t.reply = frame.Append(t.reply)
		default:
			return relay.ErrMalformed
		}
		return nil
	})
	if answered != t.position {
		t.reply = relay.Answer{Position: t.position}.Frame().Append(t.reply)
	}
	return t.reply, err
}

func (t *Tab) step(frame relay.Frame) ([]byte, error) {
	in, err := ReadInput(frame.Body)
	switch {
	case err != nil:
		return nil, err
	case in.Op == OpBoot:
		return nil, t.boot(in.Data)
	case t.replica == nil || frame.Number != t.position.Steps+1:
		return nil, relay.ErrOutOfStep
	}
	t.position.Steps++
	return t.replica.Step(in)
}

func (t *Tab) boot(data []byte) error {
	boot, err := ReadBoot(data)
	if err != nil {
		return err
	}
	setup, err := scenario.Parse(boot.Scenario)
	if err != nil {
		return err
	}
	if int(boot.Seat) >= setup.Ensemble.Size() {
		return relay.ErrMalformed
	}
	t.Booted(boot)
	t.replica, t.position = NewEnsemble(setup).New(boot.Seat, boot.Disk, t.Observe), relay.Position{Run: boot.Run, Steps: 1}
	return nil
}
