package room_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/server/room"
	"github.com/fleplay/fleplay/transport/relay"
	"github.com/fleplay/fleplay/transport/relay/socket"
)

const (
	code   = "BCD234"
	secret = "the-facilitators-own-long-secret"
	// patience is generous, since it is only ever used up by a test that fails.
	patience = 60 * time.Second
)

type site struct {
	tb   testing.TB
	url  string
	log  *lockedBuffer
	stop func()
}

type lockedBuffer struct {
	sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.buffer.Write(data)
}

func newSite(tb testing.TB, adjust func(*room.Config)) *site {
	tb.Helper()
	log := new(lockedBuffer)
	config := room.Config{Logger: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})), Limits: room.DefaultLimits()}
	if adjust != nil {
		adjust(&config)
	}
	hub := room.NewHub(config)
	server := httptest.NewServer(hub)
	stop := sync.OnceFunc(func() {
		hub.Close()
		server.Close()
	})
	tb.Cleanup(stop)
	return &site{tb, server.URL, log, stop}
}

// tab is a native client, which does what the page does.
type tab struct {
	tb testing.TB
	sync.Mutex
	replica.Tab
	code     string
	greeting room.Greeting
	socket   *socket.Socket
	// asleep, while it is held, keeps the tab from reading its socket.
	asleep sync.Mutex

	welcome *room.Welcome
	// rosterJSON is decoded only when asked for, which a benchmark's thousands of tabs never do.
	rosterJSON []byte
	problem    string
	closed     *string
	failure    error
	seat       fle.Seat
	watched    int
	kinds      [256]int
	// flying holds the watched frames that have been sent and have not ended.
	flying map[fle.FrameID]bool
}

var loads atomic.Int64

func (s *site) open(code string, greeting room.Greeting) *tab {
	greeting.Load = cmp.Or(greeting.Load, fmt.Sprint("load", loads.Add(1)))
	t := &tab{tb: s.tb, code: code, greeting: greeting, seat: fle.NoSeat, flying: map[fle.FrameID]bool{}}
	t.Control = t.notice
	t.Watch = func(_ int, events relay.Events) {
		t.watched += len(events.Batch)
		for e, batch := new(fle.Event), events.Batch; len(batch) > 0 && t.failure == nil; t.kinds[e.Kind]++ {
			if batch, t.failure = stream.Next(batch, e); e.Kind == fle.KindSent && e.Frame != 0 {
				t.flying[e.Frame] = true
			} else if e.Kind == fle.KindArrived || e.Kind == fle.KindLost {
				delete(t.flying, e.Frame)
			}
		}
	}
	t.Booted = func(boot replica.Boot) {
		if t.seat = boot.Seat; !bytes.Contains(t.rosterJSON, fmt.Appendf(nil, `"person":%d,`, t.welcome.Person)) {
			t.failure = errors.New("a server came before the roster that gives its seat")
		}
	}
	t.Observe = func(e *fle.Event) { t.kinds[e.Kind]++ }
	t.connect(s)
	return t
}

func (t *tab) notice(message []byte) {
	if bytes.HasPrefix(message, []byte(`{"roster"`)) {
		t.rosterJSON = append(t.rosterJSON[:0], message...)
		return
	}
	var notice room.Notice
	switch err := json.Unmarshal(message, &notice); {
	case err != nil:
		t.failure = err
	case notice.Welcome != nil:
		t.welcome, t.greeting.Token = notice.Welcome, notice.Welcome.Token
	case notice.Problem != nil:
		t.problem = notice.Problem.Error()
	default:
		t.greeting.Plan, t.greeting.Save = nil, notice.Save
	}
}

// connect opens a socket, and waits until the tab is welcomed or refused.
func (t *tab) connect(s *site) {
	t.tb.Helper()
	t.Lock()
	t.welcome, t.closed = nil, nil
	greeting, _ := json.Marshal(t.greeting)
	hello := t.Hello(greeting)
	t.Unlock()
	conn, err := socket.Dial(t.tb.Context(), s.url+"/rooms/"+t.code, socket.Listener{
		Opened: func(conn *socket.Socket) { _ = conn.Send(hello) },
		Received: func(conn *socket.Socket, message []byte) {
			t.asleep.Lock()
			defer t.asleep.Unlock()
			t.Lock()
			defer t.Unlock()
			if reply, err := t.Receive(message); err != nil {
				t.failure = err
			} else if len(reply) > 0 {
				_ = conn.Send(reply)
			}
		},
		Closed: func(reason string) {
			t.Lock()
			defer t.Unlock()
			t.closed = &reason
		},
	})
	if err != nil {
		t.tb.Fatal(err)
	}
	t.socket = conn
	t.await("an answer", func() bool { return t.welcome != nil || t.closed != nil })
}

func (t *tab) await(what string, done func() bool) {
	t.tb.Helper()
	for began := time.Now(); ; time.Sleep(min(time.Since(began)/4+100*time.Microsecond, 20*time.Millisecond)) {
		t.Lock()
		finished, failure := done(), t.failure
		t.Unlock()
		if failure != nil || !finished && time.Since(began) > patience {
			t.tb.Fatalf("waiting for %s: %v; %s", what, failure, t.describe())
		}
		if finished {
			return
		}
	}
}

func (t *tab) describe() string {
	t.Lock()
	defer t.Unlock()
	switch {
	case t.closed != nil:
		return fmt.Sprintf("its socket closed with %q", *t.closed)
	case t.Replica() != nil:
		return fmt.Sprintf("seat %d is at %+v after %d elections", t.seat, t.Replica().Peer().Status(), t.kinds[fle.KindLooking])
	}
	return "it has no seat"
}

func (t *tab) awaitRoster(what string, done func(*room.Roster) bool) {
	t.tb.Helper()
	t.await(what, func() bool {
		var notice room.Notice
		return json.Unmarshal(t.rosterJSON, &notice) == nil && done(notice.Roster)
	})
}

func (t *tab) awaitStatus(what string, done func(fle.Status) bool) {
	t.tb.Helper()
	t.await(what, func() bool { return t.Replica() != nil && done(t.Replica().Peer().Status()) })
}

func (t *tab) awaitClose(reason string) {
	t.tb.Helper()
	t.await("the socket to close", func() bool { return t.closed != nil })
	if *t.closed != reason {
		t.tb.Fatalf("closed with %q, want %q", *t.closed, reason)
	}
}

func (t *tab) awaitSeat(seat fle.Seat) {
	t.tb.Helper()
	t.await(fmt.Sprint("seat ", seat), func() bool { return t.seat == seat })
}

func (t *tab) count(kind fle.Kind) int {
	t.Lock()
	defer t.Unlock()
	return t.kinds[kind]
}

func (t *tab) token() string {
	t.Lock()
	defer t.Unlock()
	return t.greeting.Token
}

func (t *tab) send(command room.Command) {
	body, _ := json.Marshal(command)
	_ = t.socket.Send(relay.Frame{Kind: relay.KindControl, Body: body}.Append(nil))
}

func (t *tab) do(what string)  { t.send(room.Command{Do: what}) }
func (t *tab) act(text string) { t.send(room.Command{Do: "act", Text: text}) }
func (t *tab) set(settings string) {
	t.send(room.Command{Do: "set", Settings: json.RawMessage(settings)})
}

// host opens the room, at real ZooKeeper's speed.
func (s *site) host(plan room.Plan) *tab {
	s.tb.Helper()
	t := s.open(code, room.Greeting{Secret: secret, Plan: &plan, Page: "http://localhost:8080/workshop"})
	t.set(`{"pace":1}`)
	t.awaitRoster("the pace", func(r *room.Roster) bool { return r.Settings.Pace == 1 })
	return t
}

func (s *site) join(count int) (tabs []*tab) {
	s.tb.Helper()
	for range count {
		tabs = append(tabs, s.open(code, room.Greeting{}))
	}
	return tabs
}

// class opens a room of size people, all started together, and waits until they serve.
func (s *site) class(size int) (*tab, []*tab) {
	s.tb.Helper()
	host := s.host(room.Plan{Lobby: true})
	tabs := s.join(size)
	host.do("deal-one")
	allServe(tabs)
	slices.Reverse(tabs)
	return host, tabs
}

func allServe(tabs []*tab) {
	for _, t := range tabs {
		t.tb.Helper()
		t.awaitStatus("the server to serve", func(s fle.Status) bool { return s.Phase == fle.PhaseServing })
	}
}

func away(r *room.Roster) (count int) {
	for _, p := range r.People {
		if p.Away {
			count++
		}
	}
	return count
}
