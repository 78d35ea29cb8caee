package room

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/fleplay/fleplay/server/room/table"
	"github.com/fleplay/fleplay/transport/relay"
)

const (
	helloTimeout = 10 * time.Second
	// farewellTimeout is how long a dropped client has to hear why.
	farewellTimeout = time.Second
	burstSeconds    = 5
	// messageBytes is about the most that goes to a client at once.
	messageBytes = 32 << 10
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// client is one WebSocket. It has no queue: when its socket can take more, it collects what is due from
// the room. So a client that stalls only falls behind, and nobody ever waits for it.
type client struct {
	conn               *websocket.Conn
	address            string
	messages, commands *rate.Limiter
	// due counts the calls to notify since the writer last looked. While it is 0, there is no writer.
	due    atomic.Int32
	writer sync.WaitGroup
	// raw is the socket under conn.
	raw net.Conn
	// dropped ends, with a refusal as its cause, when the client is to go.
	dropped context.Context
	drop    context.CancelCauseFunc
	room    *Room

	// The rest is guarded by the room's mutex. The facilitator's client has no person.
	person *person
	heard  time.Duration
	beat   bool
	// welcome and problem are notices that wait.
	welcome, problem []byte
	// roster and save are the versions that it has had.
	roster, save int
	// watching is set when it is time to send events again.
	watching bool
	cursors  []table.Cursor
}

func newClient(address string, limits Limits) *client {
	c := &client{
		address:  address,
		messages: rate.NewLimiter(rate.Limit(limits.Messages), burstSeconds*limits.Messages),
		commands: rate.NewLimiter(rate.Limit(limits.Commands), burstSeconds*limits.Commands),
	}
	c.dropped, c.drop = context.WithCancelCause(context.Background())
	return c
}

// notify is called under the room's mutex, and only until the client departs.
func (c *client) notify() {
	if c.due.Add(1) == 1 {
		c.writer.Go(c.write)
	}
}

// serve runs the connection to its end, and returns the refusal that ended it, if any.
func (c *client) serve(hub *Hub, code string) string {
	// read has its own limit, so that it can say why.
	c.conn.SetReadLimit(-1)
	defer context.AfterFunc(hub.ctx, func() { c.drop(refuse(Stopping)) })()
	// Closing the socket is what ends a read or a write that is stuck.
	closed := make(chan struct{})
	context.AfterFunc(c.dropped, func() {
		defer close(closed)
		c.close()
	})

	silent := time.AfterFunc(helloTimeout, func() { c.drop(refuse(Stalled)) })
	err := c.read(func(frame relay.Frame) error { return c.greet(hub, code, frame) })
	silent.Stop()
	if c.room != nil {
		for err == nil {
			err = c.read(nil)
		}
		_ = c.room.do(func() error { c.room.depart(c); return nil })
	}
	c.drop(err)
	<-closed
	c.writer.Wait()
	if refusal, ok := errors.AsType[*RefusalError](context.Cause(c.dropped)); ok {
		return refusal.Code
	}
	return ""
}

func (c *client) close() {
	refusal, ok := errors.AsType[*RefusalError](context.Cause(c.dropped))
	if !ok {
		_ = c.conn.CloseNow()
		return
	}
	_ = c.raw.SetDeadline(time.Now().Add(farewellTimeout))
	if refusal.Detail != "" {
		_ = c.conn.Write(context.Background(), websocket.MessageBinary, noticeFrame(Notice{Problem: refusal}))
	}
	_ = c.conn.Close(websocket.StatusPolicyViolation, refusal.Code)
}

// read takes one message. Its frames go to greet if that is given, and otherwise to the room.
func (c *client) read(greet func(relay.Frame) error) error {
	_, reader, err := c.conn.Reader(context.Background())
	if err != nil {
		return err
	}
	message := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(message)
	message.Reset()
	if _, err := message.ReadFrom(io.LimitReader(reader, MaxMessageBytes+1)); err != nil {
		return err
	}
	switch {
	case message.Len() > MaxMessageBytes:
		err = refuse(TooLarge)
	case !c.messages.Allow():
		err = refuse(TooFast)
	case greet == nil:
		err = c.room.do(func() error { return c.room.receive(c, message.Bytes()) })
	default:
		if err = relay.EachFrame(message.Bytes(), greet); err == nil && c.room == nil {
			err = relay.ErrMalformed
		}
	}
	if err != nil {
		return refusalOf(err)
	}
	return nil
}

func (c *client) greet(hub *Hub, code string, frame relay.Frame) error {
	if frame.Kind != relay.KindHello || c.room != nil {
		return relay.ErrMalformed
	}
	if frame.Number != relay.Version {
		return refuse(OtherVersion)
	}
	hello, err := relay.ReadHello(frame.Body)
	if err != nil {
		return err
	}
	var greeting Greeting
	if err := json.Unmarshal(hello.Greeting, &greeting); err != nil {
		return err
	}
	return hub.admit(c, code, &greeting, hello.Position)
}

func (c *client) write() {
	for due := c.due.Load(); due > 0 && c.dropped.Err() == nil; due = c.due.Add(-due) {
		message := buffers.Get().(*bytes.Buffer)
		message.Reset()
		c.room.collect(c, message)
		if message.Len() > 0 {
			if err := c.conn.Write(context.Background(), websocket.MessageBinary, message.Bytes()); err != nil {
				c.drop(err)
			}
		}
		buffers.Put(message)
	}
}

func noticeFrame(notice Notice) []byte {
	// A notice holds nothing that JSON cannot.
	body, _ := json.Marshal(notice) //nolint:errchkjson // As above.
	return relay.Frame{Kind: relay.KindControl, Body: body}.Append(nil)
}
