package driver_test

import (
	"slices"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/driver"
	"github.com/fleplay/fleplay/fle/wire"
	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
	"github.com/fleplay/fleplay/transport/mesh"
)

// trio is three servers on a mesh, with a record of the last connection on which each heard from each.
type trio struct {
	clock   clock.Clock
	drivers []*driver.Driver
	nets    []transport.Transport
	heardOn [3][3][2]transport.Conn
	events  []fle.Event
	codec   *wire.Codec
}

type tap struct {
	trio *trio
	seat int
}

func (t tap) Handle(e *transport.Event) {
	if e.Kind == transport.Received {
		t.trio.heardOn[t.seat][e.Peer][e.Port] = e.Conn
	}
	t.trio.drivers[t.seat].Handle(e)
}

func startTrio(t testing.TB) *trio {
	t.Helper()
	ensemble, err := fle.NewEnsemble([]fle.Member{{ID: 1}, {ID: 2}, {ID: 3}})
	if err != nil {
		t.Fatal(err)
	}
	e := &trio{codec: wire.NewCodec(ensemble)}
	network := mesh.New(&e.clock, 3, 1)
	for seat := range 3 {
		d := driver.New(driver.Config{
			Ensemble: ensemble, Seat: fle.Seat(seat), Settings: fle.DefaultSettings(), Clock: &e.clock,
			Observe: func(event *fle.Event) { e.events = append(e.events, *event) },
		})
		e.drivers, e.nets = append(e.drivers, d), append(e.nets, network.Attach(transport.Node(seat), tap{e, seat}))
		d.Attach(e.nets[seat])
		d.Start()
	}
	return e
}

func (e *trio) happened(kind fle.Kind, why fle.Reason) bool {
	return slices.ContainsFunc(e.events, func(event fle.Event) bool { return event.Kind == kind && event.Reason == why })
}

func TestABadLengthClosesTheConnectionAndAShortBodyIsSkipped(t *testing.T) {
	e := startTrio(t)
	e.clock.Advance(time.Second)
	conn := e.heardOn[2][0][fle.ElectionPort]
	e.nets[2].Send(conn, []byte{0, 0, 0, 2, 7, 7}, nil)
	if e.clock.Advance(2 * time.Second); !e.happened(fle.KindVerdict, fle.ReasonGarbled) || e.happened(fle.KindDisconnected, fle.ReasonGarbled) {
		t.Fatal("a short body was not just skipped")
	}
	e.nets[2].Send(conn, []byte{0xff, 0, 0, 2, 7, 7}, nil)
	if e.clock.Advance(3 * time.Second); !e.happened(fle.KindDisconnected, fle.ReasonGarbled) {
		t.Fatal("a bad length left the connection open")
	}
}

func TestAManualServerWaitsAndItsPreviewComesTrue(t *testing.T) {
	e := startTrio(t)
	first := e.drivers[0]
	first.SetManual(true)
	e.clock.Advance(100 * time.Millisecond)
	if len(first.Peer().Inbox()) < 2 || first.Peer().Status().Vote.Leader != 1 {
		t.Fatalf("it did not wait: %+v", first.Peer().Status())
	}
	for len(first.Peer().Inbox()) > 0 {
		preview := first.Peer().Preview()
		e.events = nil
		first.HandleNext()
		for i := range preview {
			if preview[i].At = e.clock.Now(); preview[i] != e.events[i] {
				t.Fatalf("previewed %+v\nbut then %+v", preview[i], e.events[i])
			}
		}
	}
	if first.Peer().Status().Vote.Leader != 3 {
		t.Fatalf("%+v", first.Peer().Status())
	}
}

// FuzzFrames slips any bytes into any connection at any moment of an election. Nothing may panic or hang.
func FuzzFrames(f *testing.F) {
	codec := startTrio(f).codec
	for kind := fle.MessageHello; kind <= fle.MessageInform; kind++ {
		for moment := uint16(200); moment < 330; moment += 13 {
			m := fle.Message{Type: kind, State: fle.State(kind % 5), Vote: fle.Vote{Leader: 3, Zxid: fle.MakeZxid(1, 7), Round: 2}, Snapshot: new(fle.History)}
			f.Add(slices.Concat(codec.Encode(nil, &m)), moment, uint8(moment), kind > fle.MessageNotification)
		}
	}
	f.Fuzz(func(t *testing.T, frame []byte, milliseconds uint16, pair uint8, quorumPort bool) {
		e := startTrio(t)
		e.clock.Advance(time.Duration(milliseconds%400) * time.Millisecond)
		port, from, to := fle.ElectionPort, pair%3, pair/3%3
		if quorumPort {
			port = fle.QuorumPort
		}
		e.nets[from].Send(e.heardOn[from][to][port], frame, nil)
		e.clock.Advance(time.Second)
		for _, d := range e.drivers {
			d.Write()
		}
		e.clock.Advance(2 * time.Second)
		for i := range e.events {
			if !e.events[i].Known() {
				t.Fatalf("an event that no reader would take: %+v", e.events[i])
			}
		}
	})
}
