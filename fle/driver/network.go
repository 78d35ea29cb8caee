package driver

import (
	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/wire"
	"github.com/fleplay/fleplay/transport"
)

// Handle takes an event from the transport.
func (d *Driver) Handle(event *transport.Event) {
	if !d.Up() {
		return
	}
	in := input{
		kind: event.Kind, frame: fle.FrameID(event.Frame),
		link: fle.Link{Peer: fle.Seat(event.Peer), Port: fle.Port(event.Port), Conn: fle.Conn(event.Conn)},
	}
	out := d.step()
	if event.Kind == transport.Received {
		in.malformed = wire.Decode(&d.message, in.link.Port, Opens(event.Frame), event.Data, event.Shared) != nil
		d.peer.TellArrival(in.link, in.frame, &d.message, out)
	}
	if d.paused {
		d.hold(in, d.message)
	} else {
		d.give(in, &d.message, out)
	}
	d.finish()
}

// Opens reports whether frame is the first from the end that dialled. On the election port that is a hello, not a vote.
func Opens(frame transport.FrameID) bool { return frame.Sender().Dialed() && frame.Sequence() == 0 }

type input struct {
	kind      transport.EventKind
	malformed bool
	link      fle.Link
	frame     fle.FrameID
}

func (d *Driver) hold(in input, message fle.Message) {
	d.backlog = append(d.backlog, func() { d.give(in, &message, d.out) })
}

func (d *Driver) give(in input, message *fle.Message, out *fle.Output) {
	switch in.kind {
	case transport.Received:
		if in.malformed {
			d.peer.Malformed(in.link, out)
		} else {
			d.peer.Receive(in.link, in.frame, message, out)
		}
	case transport.Connected:
		d.peer.Connected(in.link, out)
	case transport.Refused:
		d.peer.DialFailed(in.link, fle.ReasonRefused, out)
	case transport.TimedOut:
		d.peer.DialFailed(in.link, fle.ReasonTimedOut, out)
	case transport.Accepted:
		d.peer.Accepted(in.link, out)
	case transport.Closed:
		d.peer.Closed(in.link, out)
	}
}
