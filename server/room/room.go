package room

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/fleplay/fleplay/server/room/table"
	"github.com/fleplay/fleplay/transport/relay"
)

const (
	// tickEvery is how often viewers get events, and everyone a roster that has changed.
	tickEvery = 100 * time.Millisecond
	// shortestSleep lets tasks that are close together share one wake-up.
	shortestSleep    = time.Millisecond
	notWorthSleeping = 3 * time.Microsecond
	// minSecretLength keeps a careless client from choosing a secret that can be guessed.
	minSecretLength = 22
)

// Room is one workshop. It has no goroutine of its own: clients and one timer take turns in [Room.do].
type Room struct {
	hub     *Hub
	code    string
	address string
	secret  string
	limits  Limits
	log     *slog.Logger
	born    time.Time

	mutex sync.Mutex
	timer *time.Timer
	// wall is the real time since the room was born, as are the other times here.
	wall, wakeAt, tickAt, beatAt, usedAt time.Duration
	ended                                string

	plan     Plan
	settings Settings
	// tables is empty in the lobby.
	tables  []*ensemble
	people  []*person
	joined  int
	polls   int
	clients []*client

	roster, save published
}

// published is a notice that each client gets once, in its newest version.
type published struct {
	frame   []byte
	version int
}

func (p *published) set(notice Notice) {
	if frame := noticeFrame(notice); !bytes.Equal(frame, p.frame) {
		p.frame = frame
		p.version++
	}
}

// digest is how secrets and tokens are kept. Comparing digests also takes no time that tells of the secret.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:16])
}

func newRoom(hub *Hub, code, address string, greeting *Greeting) (*Room, error) {
	if len(greeting.Secret) < minSecretLength {
		return nil, refuse(WrongSecret)
	}
	r := &Room{
		hub: hub, code: code, address: address, secret: digest(greeting.Secret), limits: hub.config.Limits,
		log: hub.config.Logger.With("room", code), born: time.Now(),
		settings: Settings{Pace: table.DefaultPace, Hurry: true},
	}
	if greeting.Save != "" {
		return r, r.restore(greeting.Save)
	}
	r.plan = *greeting.Plan
	return r, r.layOut()
}

// do brings the room up to the present, runs work, and sets the timer for what comes next.
func (r *Room) do(work func() error) (err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.ended != "" {
		return refuse(r.ended)
	}
	// A bug ends one room, not the process and every other class with it.
	defer func() {
		if cause := recover(); cause != nil {
			r.log.Error("room failed", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
			err = r.end(Failed)
		}
	}()
	r.advance()
	if err = work(); r.ended != "" {
		return err
	}
	next := r.advance()
	// What is due within microseconds is not worth a sleep.
	for until := r.wall + notWorthSleeping; next < until && r.wall < until; {
		next = r.advance()
	}
	next = min(next, r.tickAt)
	if r.timer == nil {
		r.timer = time.AfterFunc(0, func() { _ = r.do(r.tick) })
	} else if next < r.wakeAt {
		r.wakeAt = next
		r.timer.Reset(max(next-r.wall, shortestSleep))
	}
	return err
}

func (r *Room) advance() (next time.Duration) {
	r.wall = time.Since(r.born)
	next = r.wall + time.Hour
	for _, t := range r.tables {
		next = min(next, t.Advance(r.wall))
		t.closePoll()
	}
	return next
}

// tick is the timer's work.
func (r *Room) tick() error {
	r.wakeAt = r.wall + time.Hour
	if r.wall < r.tickAt {
		return nil
	}
	r.tickAt = r.wall + tickEvery
	if len(r.clients) > 0 {
		r.usedAt = r.wall
	} else {
		r.tickAt = r.wall + min(r.limits.Beat, r.limits.Idle)
	}
	if r.wall-r.usedAt > r.limits.Idle || r.wall > r.limits.Life {
		return r.end(Expired)
	}
	r.checkPresence()
	r.publish()
	beat := r.wall >= r.beatAt
	if beat {
		r.beatAt = r.wall + r.limits.Beat
	}
	for _, c := range r.clients {
		if r.wall-c.heard > r.limits.Stall {
			c.drop(refuse(Stalled))
		}
		c.beat, c.watching = c.beat || beat, c.person == nil || c.person.table == nil
		if c.beat || c.watching || c.roster != r.roster.version {
			c.notify()
		}
	}
	return nil
}

// end closes the room. It returns the refusal that its clients get.
func (r *Room) end(why string) error {
	r.ended = why
	if r.timer != nil {
		r.timer.Stop()
	}
	for _, c := range r.clients {
		c.drop(refuse(why))
	}
	r.hub.remove(r)
	r.log.Info("room closed", "reason", why, "people", r.joined)
	return refuse(why)
}

// knows reports whether a greeting proves that its sender has been in the room.
func (r *Room) knows(greeting *Greeting) bool {
	return digest(greeting.Secret) == r.secret || r.personWith(greeting.Token) != nil
}

func (r *Room) admit(c *client, greeting *Greeting, position relay.Position) error {
	var welcome *Welcome
	var err error
	// Taking a seat starts the client's writer, which needs the room.
	c.room = r
	if greeting.Secret == "" {
		welcome, err = r.admitPerson(c, greeting, position)
	} else {
		welcome, err = r.admitFacilitator(greeting)
	}
	if err != nil {
		c.room = nil
		return err
	}
	c.heard, c.welcome = r.wall, noticeFrame(Notice{Welcome: welcome})
	r.clients, r.tickAt = append(r.clients, c), min(r.tickAt, r.wall+tickEvery)
	r.publish()
	c.notify()
	return nil
}

func (r *Room) admitFacilitator(greeting *Greeting) (*Welcome, error) {
	if digest(greeting.Secret) != r.secret {
		if greeting.Plan != nil || greeting.Save != "" {
			return nil, refuse(CodeTaken)
		}
		return nil, refuse(WrongSecret)
	}
	open := 0
	for _, c := range slices.Backward(r.clients) {
		if c.person != nil {
			continue
		}
		if open++; open >= MaxFacilitators {
			c.drop(refuse(Replaced))
		}
	}
	return r.invitation(greeting.Page), nil
}

func (r *Room) depart(c *client) {
	r.clients = slices.DeleteFunc(r.clients, func(other *client) bool { return other == c })
	if p := c.person; p != nil && p.client == c {
		p.disconnect()
	}
}

// receive takes a message from a client that is in the room.
func (r *Room) receive(c *client, message []byte) error {
	if err := context.Cause(c.dropped); err != nil {
		return err
	}
	c.heard = r.wall
	p := c.person
	if p != nil && p.away && !p.left {
		r.setAway(p, false)
	}
	return relay.EachFrame(message, func(frame relay.Frame) error {
		switch frame.Kind {
		case relay.KindBeat:
			return nil
		case relay.KindAnswer:
			answer, err := relay.ReadAnswer(frame)
			if err != nil || p == nil || p.table == nil || p.client != c {
				return err
			}
			return p.server().Answer(answer)
		case relay.KindControl:
			var command Command
			if err := json.Unmarshal(frame.Body, &command); err != nil {
				return err
			}
			if !c.commands.Allow() {
				return refuse(TooFast)
			}
			if err := r.obey(c, &command); err != nil {
				c.problem = noticeFrame(Notice{Problem: refusalOf(err)})
				c.notify()
			}
			// A client must hear of new tables and seats before it gets their events and steps.
			r.publish()
			return nil
		default:
			return relay.ErrMalformed
		}
	})
}

// collect writes what is due to a client into message.
func (r *Room) collect(c *client, message *bytes.Buffer) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	message.Write(c.welcome)
	message.Write(c.problem)
	c.welcome, c.problem = nil, nil
	if c.beat {
		c.beat = false
		message.Write(relay.Frame{Kind: relay.KindBeat}.Append(nil))
	}
	if c.roster != r.roster.version {
		c.roster = r.roster.version
		message.Write(r.roster.frame)
	}
	if c.person == nil && c.save != r.save.version {
		c.save = r.save.version
		message.Write(r.save.frame)
	}
	if p := c.person; p != nil && p.table != nil && p.client == c {
		message.Write(p.server().Unsent(messageBytes))
	} else if c.watching {
		r.collectEvents(c, message)
	}
	if message.Len() >= messageBytes {
		c.notify()
	}
}

func (r *Room) collectEvents(c *client, message *bytes.Buffer) {
	if len(c.cursors) != len(r.tables) {
		c.cursors = make([]table.Cursor, len(r.tables))
	}
	for i, t := range r.tables {
		for more := true; more; {
			if message.Len() >= messageBytes {
				return
			}
			var events relay.Events
			if events, more = t.Recording.Read(&c.cursors[i]); !more {
				events.Now = uint64(t.Now().Microseconds())
			}
			message.Write(events.Frame(i).Append(message.AvailableBuffer()))
		}
	}
	c.watching = false
}
