package room_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/server/room"
	"github.com/fleplay/fleplay/transport"
	"github.com/fleplay/fleplay/transport/relay"
	"github.com/fleplay/fleplay/transport/relay/socket"
)

// bare is a seat that uses the relay as a plain transport, with no server behind it.
type bare struct {
	sync.Mutex
	client   *relay.Client
	socket   *socket.Socket
	position relay.Position
	events   chan transport.Event
}

func (n *bare) Handle(e *transport.Event) { n.events <- *e }

// use calls the transport and sends what it asked for.
func (n *bare) use(call func(transport.Transport)) {
	n.Lock()
	defer n.Unlock()
	call(n.client)
	_ = n.socket.Send(relay.Answer{Position: n.position, Requests: n.client.Requests()}.Frame().Append(nil))
}

func joinBare(b *testing.B, s *site) *bare {
	b.Helper()
	n := &bare{events: make(chan transport.Event, 1)}
	n.client = relay.NewClient(n)
	step := func(frame relay.Frame) error {
		if frame.Kind != relay.KindStep {
			return nil
		}
		n.Lock()
		defer n.Unlock()
		in, err := replica.ReadInput(frame.Body)
		if n.position.Steps = frame.Number; in.Op == replica.OpBoot {
			boot, _ := replica.ReadBoot(in.Data)
			n.position.Run = boot.Run
			n.events <- transport.Event{}
		} else if in.Op == replica.OpNetwork {
			err = n.client.Deliver(in.Data)
		}
		return err
	}
	var err error
	n.socket, err = socket.Dial(b.Context(), s.url+"/rooms/"+code, socket.Listener{
		Opened:   func(conn *socket.Socket) { _ = conn.Send(relay.Hello{Greeting: []byte("{}")}.Frame().Append(nil)) },
		Received: func(_ *socket.Socket, message []byte) { _ = relay.EachFrame(message, step) },
		Closed:   func(reason string) { panic("the room closed a socket: " + reason) },
	})
	if err != nil {
		b.Fatal(err)
	}
	<-n.events
	return n
}

// echoer returns a round trip to a server that only sends each message back.
func echoer(b *testing.B, payload []byte) func() {
	b.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		for err == nil {
			var message []byte
			if _, message, err = conn.Read(b.Context()); err == nil {
				err = conn.Write(b.Context(), websocket.MessageBinary, message)
			}
		}
	}))
	b.Cleanup(server.Close)
	back := make(chan bool, 1)
	conn, err := socket.Dial(b.Context(), server.URL, socket.Listener{
		Opened: func(*socket.Socket) {}, Closed: func(string) {}, Received: func(*socket.Socket, []byte) { back <- true },
	})
	if err != nil {
		b.Fatal(err)
	}
	return func() {
		_ = conn.Send(payload)
		<-back
	}
}

// BenchmarkRatioRelay times a vote-sized message from one seat of a real room to another, in turn with a bare echo.
func BenchmarkRatioRelay(b *testing.B) {
	s := newSite(b, func(c *room.Config) { c.Limits.Messages, c.Limits.Table.Credit = 1<<24, 1<<40 })
	host := s.host(room.Plan{Scenario: "servers 1-2"})
	host.act("latency 0.001ms jitter=0ms")
	host.do("stop")
	host.set(`{"locked":false,"hurry":false}`)
	host.awaitRoster("the settings", func(r *room.Roster) bool { return !r.Settings.Hurry && host.problem == "" })
	host.socket.Close()
	from, to := joinBare(b, s), joinBare(b, s)
	to.use(func(t transport.Transport) { t.Listen(0) })
	var dialled transport.Event
	for dialled.Kind != transport.Connected {
		from.use(func(t transport.Transport) { t.Dial(1, 0, time.Second) })
		dialled = <-from.events
	}
	<-to.events
	to.use(func(transport.Transport) {})

	payload := make([]byte, 48)
	trips := []func(){echoer(b, payload), func() {
		from.use(func(t transport.Transport) { t.Send(dialled.Conn, payload, nil) })
		if e := <-to.events; e.Kind != transport.Received {
			b.Fatalf("got %+v", e)
		}
	}}
	var times [2][]time.Duration
	for b.Loop() {
		for range 100 {
			for i, trip := range trips {
				for range 100 {
					began := time.Now()
					trip()
					times[i] = append(times[i], time.Since(began))
				}
			}
			to.use(func(transport.Transport) {})
		}
	}
	slices.Sort(times[0])
	slices.Sort(times[1])
	for _, percentile := range []int{50, 99} {
		echo, relayed := times[0][len(times[0])*percentile/100], times[1][len(times[1])*percentile/100]
		b.ReportMetric(float64(relayed)/float64(echo), fmt.Sprintf("p%d-relay/echo", percentile))
		b.ReportMetric(float64(relayed)/1e3, fmt.Sprintf("p%d-relay-µs", percentile))
	}
}

const serverVariable = "FLEPLAY_BENCH_SERVER"

// usage is what the server's process holds.
type usage struct {
	URL               string
	Bytes, Goroutines int
}

// TestMain lets a benchmark run the server in a process of its own, so that the clients' memory is not counted.
func TestMain(m *testing.M) {
	if os.Getenv(serverVariable) == "" {
		os.Exit(m.Run())
	}
	limits := room.DefaultLimits()
	limits.RoomsPerAddress, limits.ConnectionsPerAddress, limits.Guesses = 1000, 10_000, 1000
	server := httptest.NewServer(room.NewHub(room.Config{Logger: slog.New(slog.DiscardHandler), Limits: limits}))
	for asked := bufio.NewScanner(os.Stdin); asked.Scan(); {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		_ = json.NewEncoder(os.Stdout).Encode(usage{server.URL, int(memory.HeapInuse + memory.StackInuse), runtime.NumGoroutine()})
	}
}

func startServerProcess(b *testing.B) func() usage {
	b.Helper()
	command := exec.CommandContext(b.Context(), os.Args[0])
	command.Env, command.Stderr = append(os.Environ(), serverVariable+"=1"), os.Stderr
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = command.Wait() })
	answers := json.NewDecoder(out)
	return func() (now usage) {
		_, _ = io.WriteString(in, "\n")
		if err := answers.Decode(&now); err != nil {
			b.Fatal(err)
		}
		return now
	}
}

// BenchmarkRatioRooms has 200 rooms of 25 tabs elect at once at the default pace, each with its facilitator watching.
func BenchmarkRatioRooms(b *testing.B) {
	const rooms, members = 200, 25
	for b.Loop() {
		measure := startServerProcess(b)
		empty := measure()
		s := &site{tb: b, url: empty.URL}
		var hosts, tabs []*tab
		for i := range rooms {
			hosts = append(hosts, s.open(nthCode(i), room.Greeting{Secret: secret, Plan: &room.Plan{Lobby: true}}))
			for range members {
				tabs = append(tabs, s.open(nthCode(i), room.Greeting{}))
			}
		}
		began := time.Now()
		for _, host := range hosts {
			host.do("deal-one")
		}
		allServe(tabs)
		b.ReportMetric(time.Since(began).Seconds(), "s-until-all-serve")
		b.ReportMetric(float64(measure().Bytes-empty.Bytes)/1000/(rooms*members), "KB/member")

		lost, dropped := 0, 0
		deadline := time.Now().Add(10 * time.Second)
		for i, host := range hosts {
			lost += missingBy(deadline, host, tabs[i*members:][:members])
		}
		for _, t := range tabs {
			t.await("its state", func() bool {
				if t.closed != nil {
					dropped++
				}
				return true
			})
		}
		b.ReportMetric(float64(lost), "messages-lost")
		b.ReportMetric(float64(dropped), "clients-dropped")

		for _, host := range hosts {
			host.do("end")
		}
		left := rooms
		for wait := time.Now(); left > 0 && time.Since(wait) < 15*time.Second; time.Sleep(200 * time.Millisecond) {
			left = measure().Goroutines - empty.Goroutines
		}
		b.ReportMetric(float64(left), "goroutines-left")
	}
}

// missingBy counts the frames that a room has sent so far and that, by the deadline, have neither reached
// their tab nor met a connection which ZooKeeper itself had closed.
func missingBy(deadline time.Time, host *tab, tabs []*tab) (missing int) {
	host.Lock()
	sent, arrived := maps.Clone(host.flying), host.kinds[fle.KindArrived]
	host.Unlock()
	for ; ; time.Sleep(20 * time.Millisecond) {
		host.Lock()
		maps.DeleteFunc(sent, func(frame fle.FrameID, _ bool) bool { return !host.flying[frame] })
		host.Unlock()
		unseen := arrived
		for _, t := range tabs {
			unseen -= t.count(fle.KindArrived)
		}
		if missing = len(sent) + max(unseen, 0); missing == 0 || time.Now().After(deadline) {
			return missing
		}
	}
}
