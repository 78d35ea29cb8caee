package mesh_test

import (
	"slices"
	"testing"
	"time"

	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
	"github.com/fleplay/fleplay/transport/mesh"
	"github.com/fleplay/fleplay/transport/transporttest"
)

type network struct {
	*mesh.Mesh
	clock *clock.Clock
}

func (n network) Pass(d time.Duration) { n.clock.Advance(n.clock.Now() + d) }

func jittery(size int) network {
	n := network{clock: new(clock.Clock)}
	n.Mesh = mesh.New(n.clock, size, 1)
	for from := range transport.Node(size) {
		for to := range transport.Node(size) {
			n.SetLatency(from, to, time.Millisecond, 50*time.Millisecond)
		}
	}
	return n
}

func TestContract(t *testing.T) {
	transporttest.Run(t, func(_ *testing.T, size int) transporttest.Network { return jittery(size) })
}

type handlerFunc func(*transport.Event)

func (f handlerFunc) Handle(e *transport.Event) { f(e) }

func TestDelayHoldsThoseBehindAndDropLosesOne(t *testing.T) {
	n := jittery(2)
	var got []string
	sender := n.Attach(0, handlerFunc(func(*transport.Event) {}))
	n.Attach(1, handlerFunc(func(e *transport.Event) { got = append(got, string(e.Data)) }))
	conn := n.Connect(0, 1, 0)
	for _, word := range []string{"first", "delayed", "dropped", "behind"} {
		sender.Send(conn, []byte(word), nil)
	}
	flights := n.InFlight(0, 1, 0, 0)
	flights[1].Delay(time.Second)
	flights[2].Drop()
	if n.Pass(900 * time.Millisecond); !slices.Equal(got, []string{"first"}) {
		t.Fatalf("before the delay is over: %v", got)
	}
	if n.Pass(time.Second); !slices.Equal(got, []string{"first", "delayed", "behind"}) {
		t.Fatalf("afterwards: %v", got)
	}
}

func TestConnectionsThatEndTakeNoMemory(t *testing.T) {
	n := jittery(2)
	var ends [2]transport.Transport
	connections, hello := 0, []byte("hello")
	ends[0] = n.Attach(0, handlerFunc(func(e *transport.Event) {
		connections++
		ends[0].Send(e.Conn, hello, nil)
		ends[0].Close(e.Conn)
		ends[0].Dial(1, 0, time.Second)
	}))
	ends[1] = n.Attach(1, handlerFunc(func(*transport.Event) {}))
	ends[1].Listen(0)
	ends[0].Dial(1, 0, time.Second)
	if allocations := testing.AllocsPerRun(5, func() { n.Pass(time.Minute) }); allocations > 10 || connections < 5000 {
		t.Fatalf("%v allocations a minute, over %d connections", allocations, connections)
	}
}
