package room

import (
	"bytes"
	"log/slog"
	"testing"

	"github.com/fleplay/fleplay/transport/relay"
)

// FuzzMessages sends a room any message from a participant and from its facilitator, and offers it as a save.
func FuzzMessages(f *testing.F) {
	for _, command := range []string{
		`{"do":"act","text":"partition 1 | 2 3; delay 1 2 1s; write 2"}`, `{"do":"set","settings":{"pace":1,"algorithm":true}}`,
		`{"do":"guess","table":0,"seat":2}`, `{"do":"choose","question":1,"choice":"keep"}`, `{"do":"free","seat":0}`,
		`{"do":"deal-fives"}`, `{"do":"reset"}`, `{"do":"lobby"}`, `{"do":"zxids"}`, `{"do":"leave"}`, `{"do":"restart"}`, `{"do":"end"}`,
	} {
		frame := relay.Frame{Kind: relay.KindControl, Body: []byte(command)}
		f.Add(frame.Append(frame.Append(nil)))
	}
	f.Add(relay.Answer{Position: relay.Position{Steps: 1}, Requests: []byte{3, 1, 0, 9}}.Frame().Append(nil))
	f.Add([]byte(`{"version":1,"settings":{},"tables":[{"scenario":"servers 1","seats":[{"person":1,"up":true,"epoch":1,"zxid":5}]}],"people":[{"number":1}]}`))
	f.Fuzz(func(t *testing.T, message []byte) {
		var log bytes.Buffer
		limits := DefaultLimits()
		hub := NewHub(Config{Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelError})), Limits: limits})
		// A client that has no socket must never start its writer.
		newMute := func() *client {
			c := newClient("", limits)
			c.due.Store(1)
			return c
		}
		host, guest := newMute(), newMute()
		secret := "a secret that is long enough"
		if hub.admit(host, "BBBBBB", &Greeting{Secret: secret, Plan: &Plan{Voters: 3}}, relay.Position{}) != nil ||
			hub.admit(guest, "BBBBBB", &Greeting{}, relay.Position{}) != nil {
			t.Fatal("cannot open a room")
		}
		for _, c := range []*client{guest, host, guest} {
			_ = c.room.do(func() error { return c.room.receive(c, message) })
			c.room.collect(c, new(bytes.Buffer))
		}
		_ = hub.admit(newMute(), "CCCCCC", &Greeting{Secret: secret, Save: string(message)}, relay.Position{})
		if hub.Close(); log.Len() > 0 {
			t.Fatal(log.String())
		}
	})
}
