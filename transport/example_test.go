package transport_test

import (
	"fmt"
	"time"

	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
	"github.com/fleplay/fleplay/transport/mesh"
)

type greeter struct {
	net  transport.Transport
	time *clock.Clock
}

func (g *greeter) Handle(e *transport.Event) {
	if e.Kind == transport.Connected {
		g.net.Send(e.Conn, []byte("hello"), nil)
	}
	if e.Kind == transport.Received {
		fmt.Printf("%s from node %d at %v\n", e.Data, e.Peer, g.time.Now())
	}
}

func Example() {
	var virtual clock.Clock
	network := mesh.New(&virtual, 2, 1)
	caller, listener := &greeter{time: &virtual}, &greeter{time: &virtual}
	caller.net, listener.net = network.Attach(0, caller), network.Attach(1, listener)

	listener.net.Listen(0)
	caller.net.Dial(1, 0, time.Second)
	virtual.Advance(time.Second)
	// Output: hello from node 0 at 3ms
}
