package table_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/server/room/table"
	"github.com/fleplay/fleplay/transport/relay"
)

const moment = 10 * time.Millisecond

var roomy = table.Limits{Recording: 16 << 20, Journal: 4 << 20, Credit: 1 << 10}

type tb interface {
	Helper()
	Fatalf(format string, args ...any)
}

// class is a table with a tab in every seat, on a made-up real time.
type class struct {
	*table.Table
	t    tb
	wall time.Duration
	tabs []*tab
}

type tab struct {
	replica.Tab
	seat   *table.Seat
	asleep bool
	// lag is the round trip, and replies are the answers on their way.
	lag     time.Duration
	replies []reply
	looks   int
}

type reply struct {
	due     time.Duration
	message []byte
}

func newClass(t tb, size int, limits table.Limits) *class {
	setup, err := scenario.Parse(fmt.Sprint("servers 1-", size))
	if err != nil {
		t.Fatalf("%v", err)
	}
	setup.Latency, setup.Jitter = table.DefaultLatency, table.DefaultJitter
	c := &class{Table: table.New(setup, limits, 0), t: t}
	for _, seat := range c.Seats() {
		b := &tab{seat: seat}
		b.Booted = func(replica.Boot) {}
		b.Observe = func(e *fle.Event) {
			if e.Kind == fle.KindLooking {
				b.looks++
			}
		}
		seat.Reboot()
		seat.Connect(relay.Position{}, func() {})
		c.tabs = append(c.tabs, b)
	}
	return c
}

func (c *class) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatalf("at %v: %v", c.wall, err)
	}
}

func (c *class) do(format string, args ...any) {
	actions, err := c.Parse(fmt.Sprintf(format, args...))
	c.check(err)
	for i := range actions {
		c.check(c.Do(&actions[i]))
	}
}

func (c *class) pass(d time.Duration) {
	for end := c.wall + d; c.wall < end; {
		c.wall += moment
		c.Advance(c.wall)
		for _, b := range c.tabs {
			if !b.asleep {
				c.exchange(b)
			}
		}
	}
}

func (c *class) exchange(b *tab) {
	message, err := b.Receive(b.seat.Unsent(1 << 30))
	c.check(err)
	if len(message) > 0 {
		b.replies = append(b.replies, reply{c.wall + b.lag, bytes.Clone(message)})
	}
	for ; len(b.replies) > 0 && b.replies[0].due <= c.wall; b.replies = b.replies[1:] {
		c.check(relay.EachFrame(b.replies[0].message, func(frame relay.Frame) error {
			answer, _ := relay.ReadAnswer(frame)
			return b.seat.Answer(answer)
		}))
	}
}

// reconnect loses whatever was on the tab's socket.
func (b *tab) reconnect() bool {
	b.seat.Disconnect()
	b.replies = nil
	var hello relay.Hello
	_ = relay.EachFrame(b.Hello(nil), func(frame relay.Frame) (err error) {
		hello, err = relay.ReadHello(frame.Body)
		return err
	})
	return b.seat.Connect(hello.Position, func() {})
}

func (c *class) within(limit time.Duration, what string, done func() bool) {
	c.t.Helper()
	for end := c.wall + limit; !done(); c.pass(moment) {
		if c.wall > end {
			c.t.Fatalf("after %v, not yet: %s", limit, what)
		}
	}
}

func (c *class) allServe() bool {
	for _, seat := range c.Seats() {
		if seat.Peer().Phase() != fle.PhaseServing {
			return false
		}
	}
	return true
}

func (c *class) elect() {
	c.t.Helper()
	c.do("start 1-%d", len(c.tabs))
	c.within(30*time.Second, "everyone serves", c.allServe)
}

func (c *class) checkTabsAgree() {
	c.t.Helper()
	for i, b := range c.tabs {
		mine, room := b.Replica().Peer(), b.seat.Peer()
		if diff := cmp.Diff([]any{room.Status(), room.Disk()}, []any{mine.Status(), mine.Disk()}); diff != "" {
			c.t.Fatalf("seat %d and its tab differ:\n%s", i, diff)
		}
	}
}

func (c *class) events() (events []fle.Event, take uint64) {
	var cursor table.Cursor
	for more := true; more; {
		var piece relay.Events
		piece, more = c.Recording.Read(&cursor)
		for len(piece.Batch) > 0 {
			events = append(events, fle.Event{})
			rest, err := stream.Next(piece.Batch, &events[len(events)-1])
			c.check(err)
			piece.Batch = rest
		}
		take = piece.Take
	}
	return events, take
}

func TestTheDefaultPaceElectsIn30SecondsAndShowsAPartitionIn20(t *testing.T) {
	for _, size := range []int{3, 5, 30, 63} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			c := newClass(t, size, roomy)
			for _, b := range c.tabs {
				b.lag = 50 * time.Millisecond
			}
			c.elect()
			if leader, _ := c.Winner(); int(leader) != size-1 || c.wall < 8*time.Second {
				t.Errorf("seat %d won after %v; want the highest, slowly enough to watch", leader, c.wall)
			}
			for i, seat := range c.Seats() {
				if seat.Acted == 0 || seat.Covered > 0 {
					t.Errorf("seat %d: its tab acted %d times and its stand-in %d", i, seat.Acted, seat.Covered)
				}
			}
			elected := c.wall
			c.pass(time.Minute)
			c.do("partition 1-%d | %d", size-1, size)
			cut := c.wall
			c.within(20*time.Second, "the majority has settled on another leader", func() bool {
				return c.Seats()[size-2].Peer().Status().State == fle.Leading
			})
			t.Logf("elected after %v, and again %v after the partition", elected, c.wall-cut)
		})
	}
}

func TestTwentyOfThirtySleepAndNoElectionFollows(t *testing.T) {
	c := newClass(t, 30, roomy)
	c.elect()
	c.Pace = 1
	sleepers := c.tabs[10:]
	for _, b := range sleepers {
		b.asleep = true
		c.pass(100 * time.Millisecond)
	}
	c.pass(2 * time.Minute)
	c.do("write 1 count=3")
	c.pass(time.Second)
	for _, b := range sleepers {
		if b.asleep = false; !b.reconnect() {
			t.Fatal("a sleeper cannot resume")
		}
	}
	c.pass(time.Second)
	c.checkTabsAgree()
	leader := c.Seats()[29]
	acted, covered := leader.Acted, leader.Covered
	c.pass(5 * time.Second)
	if covered == 0 || leader.Covered != covered || leader.Acted == acted {
		t.Errorf("the leader's stand-in acted %d, then %d times; its tab %d, then %d", covered, leader.Covered, acted, leader.Acted)
	}
	for i, b := range c.tabs {
		if zxid := b.Replica().Peer().Status().Zxid; b.looks != 1 || zxid != fle.MakeZxid(1, 3) {
			t.Errorf("seat %d looked %d times and has zxid %v", i, b.looks, zxid)
		}
	}
}

func TestATabAndItsStandInNeverDiverge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := newClass(t, 3, roomy)
		c.Pace = rapid.SampledFrom([]float64{1, 0.1}).Draw(t, "pace")
		c.do("start 1-3")
		seat := func(t *rapid.T) int { return rapid.IntRange(0, 2).Draw(t, "seat") }
		t.Repeat(map[string]func(*rapid.T){
			"pass":  func(t *rapid.T) { c.pass(time.Duration(rapid.IntRange(1, 100).Draw(t, "moments")) * moment) },
			"sleep": func(t *rapid.T) { b := c.tabs[seat(t)]; b.asleep = !b.asleep },
			"lag":   func(t *rapid.T) { c.tabs[seat(t)].lag = time.Duration(rapid.IntRange(0, 100).Draw(t, "lag")) * moment },
			"ask":   func(t *rapid.T) { c.Seats()[seat(t)].Ask(rapid.Bool().Draw(t, "on")) },
			"reconnect": func(t *rapid.T) {
				if !c.tabs[seat(t)].reconnect() {
					t.Fatalf("cannot resume")
				}
			},
			"reload": func(t *rapid.T) { b := c.tabs[seat(t)]; b.seat.Reboot(); b.seat.Connect(relay.Position{}, func() {}) },
			"act": func(t *rapid.T) {
				c.do("%s %d", rapid.SampledFrom([]string{"crash", "start", "start", "pause", "resume", "write"}).Draw(t, "verb"), seat(t)+1)
			},
			"network": func(t *rapid.T) { c.do("%s", rapid.SampledFrom([]string{"cut 1 3", "heal"}).Draw(t, "change")) },
		})
		for _, b := range c.tabs {
			b.asleep = false
			b.seat.Ask(false)
		}
		c.do("heal; resume 1-3; start 1-3")
		c.pass(time.Second)
		c.checkTabsAgree()

		// Whoever spoke for a seat, each frame arrives at most once, and in order.
		next := map[fle.FrameID]fle.FrameID{}
		events, _ := c.events()
		for _, e := range events {
			if conn := e.Frame >> 21; e.Kind == fle.KindArrived && e.Frame != 0 {
				if sequence := e.Frame - conn<<21; sequence != next[conn] {
					t.Fatalf("frame %d arrived where %d was due", sequence, next[conn])
				}
				next[conn]++
			}
		}
	})
}

func TestWhatTheTabSendsIsWhatGoesOut(t *testing.T) {
	c := newClass(t, 3, roomy)
	c.pass(moment)
	mute := c.tabs[2]
	mute.asleep = true
	c.do("start 1-3")
	// It answers each step promptly, with nothing. Its stand-in would have won.
	c.within(30*time.Second, "a leader", func() bool {
		message, _ := mute.Receive(mute.seat.Unsent(1 << 30))
		_ = relay.EachFrame(message, func(frame relay.Frame) error {
			answer, _ := relay.ReadAnswer(frame)
			return mute.seat.Answer(relay.Answer{Position: answer.Position})
		})
		_, elections := c.Winner()
		return elections > 0
	})
	if leader, _ := c.Winner(); leader != 1 {
		t.Errorf("seat %d won", leader)
	}
}

func TestAJournalIsBounded(t *testing.T) {
	limits := roomy
	limits.Journal = 4 << 10
	c := newClass(t, 5, limits)
	c.elect()
	c.Pace, c.tabs[4].asleep = 1, true
	c.pass(5 * time.Minute)
	if c.tabs[4].reconnect() || !c.allServe() || c.tabs[0].looks != 1 {
		t.Errorf("want a leader that cannot catch up, and whose stand-in still serves")
	}
}

func TestARecordingIsBoundedAndKeepsWhoLed(t *testing.T) {
	limits := roomy
	limits.Recording = 128 << 10
	c := newClass(t, 5, limits)
	c.elect()
	_, first := c.events()
	c.Pace = 1
	c.pass(20 * time.Minute)
	events, take := c.events()
	size, established := 0, 0
	for i := range events {
		size += len(stream.Append(nil, &events[i]))
		if events[i].Kind == fle.KindEstablished {
			established++
		}
	}
	if take == first || size > limits.Recording || established != 5 || c.Recording.Full() {
		t.Errorf("take %d after %d: %d bytes, %d established, full %v", take, first, size, established, c.Recording.Full())
	}
}

func TestAFrozenTableStandsStill(t *testing.T) {
	c := newClass(t, 3, roomy)
	c.do("start 1-3")
	c.pass(time.Second)
	now := c.Now()
	c.Frozen = true
	c.pass(time.Minute)
	if c.Now() != now {
		t.Errorf("time went from %v to %v", now, c.Now())
	}
	c.Frozen = false
	c.within(30*time.Second, "everyone serves", c.allServe)
}

func TestPeopleAsTheAlgorithm(t *testing.T) {
	for _, size := range []int{5, 30} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			c := newClass(t, size, roomy)
			for _, seat := range c.Seats() {
				seat.Ask(true)
			}
			c.do("start 1-%d", size)
			c.pass(10 * time.Minute)
			events, _ := c.events()
			for _, e := range events {
				if e.Kind == fle.KindSilence || e.Kind == fle.KindSettled {
					t.Fatalf("a timer did not wait: %+v", e)
				}
			}
			// Seat 0 always answers wrongly and seat 1 never does. The core does the right thing regardless.
			c.Seats()[1].Command(replica.OpMoveOn)
			quorums := 0
			c.within(2*time.Minute, "everyone serves", func() bool {
				for i, b := range c.tabs {
					if question := b.Replica().Question(); question != nil && c.wall%time.Second == 0 {
						choice := question.Right[0]
						if choice == replica.Yes {
							quorums++
						}
						if i == 0 {
							choice = replica.Ignore
						}
						b.seat.Choose(question.Number, choice)
					}
				}
				return c.allServe()
			})
			for i, seat := range c.Seats() {
				score := seat.Score()
				if score.Answered > replica.MaxQuestions || (score.Answered == 0) != (i == 1) || (score.Correct == 0) != (i <= 1) {
					t.Errorf("seat %d: %+v", i, score)
				}
			}
			if leader, _ := c.Winner(); int(leader) != size-1 || quorums < size/2 {
				t.Errorf("seat %d won, and %d were asked about the quorum", leader, quorums)
			}
		})
	}
}
