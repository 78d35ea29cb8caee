//go:build !js

package relay_test

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/coder/websocket"
	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/clock"
	"github.com/fleplay/fleplay/transport/mesh"
	"github.com/fleplay/fleplay/transport/relay"
	"github.com/fleplay/fleplay/transport/relay/socket"
	"github.com/fleplay/fleplay/transport/transporttest"
)

// network is a relay whose nodes each have a real WebSocket. The test's goroutine works both ends in turn.
type network struct {
	*mesh.Mesh
	t     *testing.T
	clock *clock.Clock
	size  int
	ends  []*end
}

type end struct {
	client   *relay.Client
	socket   *socket.Socket
	received chan []byte
	steps    uint64

	line    *relay.Line
	conn    *websocket.Conn
	journal relay.Journal
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (n *network) Attach(node transport.Node, handler transport.Handler) transport.Transport {
	e := &end{client: relay.NewClient(handler), received: make(chan []byte, 1)}
	e.line = relay.NewLine(n.size, e.journal.Add)
	e.line.Attach(n.Mesh.Attach(node, e.line))
	accepted := make(chan *websocket.Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _ := websocket.Accept(w, r, nil)
		accepted <- conn
	}))
	n.t.Cleanup(server.Close)
	var err error
	e.socket, err = socket.Dial(n.t.Context(), server.URL, socket.Listener{
		Opened:   func(*socket.Socket) {},
		Received: func(_ *socket.Socket, message []byte) { e.received <- bytes.Clone(message) },
		Closed:   func(string) {},
	})
	must(n.t, err)
	e.conn = <-accepted
	n.t.Cleanup(func() { _ = e.conn.CloseNow() })
	n.ends = append(n.ends, e)
	return e.client
}

func (n *network) Pass(d time.Duration) {
	for _, e := range n.ends {
		must(n.t, e.socket.Send(relay.Answer{Position: relay.Position{Steps: e.steps}, Requests: e.client.Requests()}.Frame().Append(nil)))
		_, message, err := e.conn.Read(n.t.Context())
		must(n.t, err)
		must(n.t, relay.EachFrame(message, func(frame relay.Frame) error {
			answer, err := relay.ReadAnswer(frame)
			return errors.Join(err, e.journal.Answered(answer.Position.Steps), e.line.Apply(answer.Requests))
		}))
	}
	n.clock.Advance(n.clock.Now() + d)
	for _, e := range n.ends {
		must(n.t, e.conn.Write(n.t.Context(), websocket.MessageBinary, e.journal.Unsent(1<<20)))
		must(n.t, relay.EachFrame(<-e.received, func(frame relay.Frame) error {
			e.steps = frame.Number
			return e.client.Deliver(frame.Body)
		}))
	}
}

func TestContract(t *testing.T) {
	transporttest.Run(t, func(t *testing.T, size int) transporttest.Network {
		t.Helper()
		c := new(clock.Clock)
		return &network{Mesh: mesh.New(c, size, 1), t: t, clock: c, size: size}
	})
}

type recorder struct{ kinds []transport.EventKind }

func (r *recorder) Handle(e *transport.Event) { r.kinds = append(r.kinds, e.Kind) }

// trio is three nodes, of which 0 has dialled 1, and whose events wait until deliver.
type trio struct {
	clock   clock.Clock
	clients [3]*relay.Client
	lines   [3]*relay.Line
	heard   [3]recorder
	waiting [3][][]byte
}

// newTrio also returns the dialling end of the connection.
func newTrio() (t *trio, dialled transport.Conn) {
	t = new(trio)
	m := mesh.New(&t.clock, 3, 1)
	for i := range t.lines {
		t.clients[i] = relay.NewClient(&t.heard[i])
		t.lines[i] = relay.NewLine(3, func(event []byte) { t.waiting[i] = append(t.waiting[i], bytes.Clone(event)) })
		t.lines[i].Attach(m.Attach(transport.Node(i), t.lines[i]))
	}
	t.clients[1].Listen(0)
	t.clients[0].Dial(1, 0, time.Second)
	t.pass()
	r := relay.NewReader(t.waiting[0][0])
	for range 4 {
		r.Number()
	}
	return t, transport.Conn(r.Number())
}

func (t *trio) pass() {
	for i, line := range slices.Backward(t.lines[:]) {
		_ = line.Apply(t.clients[i].Requests())
	}
	t.clock.Advance(t.clock.Now() + time.Second)
}

func (t *trio) deliver() {
	for i, events := range t.waiting {
		for _, event := range events {
			_ = t.clients[i].Deliver(event)
		}
		t.waiting[i] = nil
	}
}

func TestEventsThatCrossARequestAreDropped(t *testing.T) {
	for name, request := range map[string]func(*relay.Client){
		"reset":    (*relay.Client).Reset,
		"unlisten": func(c *relay.Client) { c.Unlisten(0) },
	} {
		t.Run(name, func(t *testing.T) {
			nodes, _ := newTrio()
			request(nodes.clients[1])
			nodes.deliver()
			nodes.pass()
			nodes.deliver()
			if got := nodes.heard[1].kinds; len(got) > 0 {
				t.Errorf("the listener heard %v", got)
			}
			if got := nodes.heard[0].kinds; !slices.Equal(got, []transport.EventKind{transport.Connected, transport.Closed}) {
				t.Errorf("the caller heard %v", got)
			}
		})
	}
}

func TestALineRefusesAnotherNodesConnection(t *testing.T) {
	nodes, conn := newTrio()
	nodes.deliver()
	nodes.clients[0].Send(conn, []byte("mine"), nil)
	requests := bytes.Clone(nodes.clients[0].Requests())
	if err := nodes.lines[2].Apply(requests); !errors.Is(err, relay.ErrMalformed) {
		t.Errorf("node 2 sent on node 0's connection: %v", err)
	}
	must(t, nodes.lines[0].Apply(requests))
}

func TestASharedTailCrossesOnce(t *testing.T) {
	nodes, conn := newTrio()
	nodes.deliver()
	tail := bytes.Repeat([]byte("server.1=…"), 100)
	for range 10 {
		nodes.clients[0].Send(conn, []byte("vote"), tail)
	}
	if size := len(nodes.clients[0].Requests()); size < len(tail) || size > 2*len(tail) {
		t.Errorf("ten frames with one tail of %d bytes took %d", len(tail), size)
	}
}

func TestAJournalNeverLosesOrRepeatsAStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var journal relay.Journal
		var inFlight []byte
		var taken uint64
		take := func(*rapid.T) {
			_ = relay.EachFrame(inFlight, func(frame relay.Frame) error {
				if taken++; frame.Number != taken || relay.NewReader(frame.Body).Number() != taken {
					t.Fatalf("step %d came as %+v", taken, frame)
				}
				return nil
			})
			inFlight = nil
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(*rapid.T) { journal.Add(relay.AppendNumbers(nil, journal.Written()+1)) },
			"send": func(t *rapid.T) {
				inFlight = append(inFlight, journal.Unsent(rapid.IntRange(1, 20).Draw(t, "limit"))...)
			},
			"take":   take,
			"answer": func(*rapid.T) { _ = journal.Answered(taken) },
			"reconnect": func(t *rapid.T) {
				if inFlight = nil; !journal.Resume(taken) {
					t.Fatalf("cannot resume at %d", taken)
				}
			},
		})
		inFlight = append(inFlight, journal.Unsent(1<<20)...)
		if take(t); taken != journal.Written() {
			t.Fatalf("%d of %d steps came", taken, journal.Written())
		}
	})
}

// FuzzFrames gives the same bytes to each reader. None may panic, and node 2 must never speak as another.
func FuzzFrames(f *testing.F) {
	nodes, conn := newTrio()
	f.Add(nodes.waiting[0][0])
	nodes.deliver()
	nodes.clients[0].Send(conn, []byte("data"), []byte("tail"))
	nodes.clients[0].Close(conn)
	nodes.clients[0].Dial(1, 0, time.Second)
	nodes.clients[0].Reset()
	f.Add(bytes.Clone(nodes.clients[0].Requests()))
	f.Add(relay.Hello{Greeting: []byte("{}")}.Frame().Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = relay.EachFrame(data, func(frame relay.Frame) error {
			_, _ = relay.ReadHello(frame.Body)
			_, _ = relay.ReadAnswer(frame)
			_, _ = relay.ReadEvents(frame.Body)
			return nil
		})
		nodes, _ := newTrio()
		nodes.deliver()
		_ = nodes.lines[2].Apply(data)
		nodes.pass()
		for _, event := range slices.Concat(nodes.waiting[0], nodes.waiting[1]) {
			r := relay.NewReader(event)
			if _, _, _, peer := r.Number(), r.Number(), r.Number(), r.Number(); peer != 2 {
				t.Fatalf("node 2's requests gave an event from node %d", peer)
			}
		}
		_ = nodes.clients[2].Deliver(data)
	})
}
