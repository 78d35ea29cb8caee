//go:build !js

package socket

import (
	"bytes"
	"context"
	"errors"

	"github.com/coder/websocket"
)

// readLimit is far above the largest message that a server sends.
const readLimit = 8 << 20

// Socket is an open WebSocket.
type Socket struct {
	conn *websocket.Conn
	stop context.CancelFunc
}

// Dial connects to url, and calls listener from a goroutine of its own.
func Dial(ctx context.Context, url string, listener Listener) (*Socket, error) {
	conn, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(readLimit)
	ctx, stop := context.WithCancel(ctx)
	s := &Socket{conn, stop}
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	go func() {
		defer stop()
		listener.Opened(s)
		if closed, _ := errors.AsType[websocket.CloseError](s.listen(listener)); ctx.Err() == nil {
			listener.Closed(closed.Reason)
		}
	}()
	return s, nil
}

func (s *Socket) listen(listener Listener) error {
	var message bytes.Buffer
	for {
		_, reader, err := s.conn.Reader(context.Background())
		if err != nil {
			return err
		}
		message.Reset()
		if _, err := message.ReadFrom(reader); err != nil {
			return err
		}
		listener.Received(s, message.Bytes())
	}
}

// Send sends one binary message.
func (s *Socket) Send(message []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageBinary, message)
}

// Close drops the connection.
func (s *Socket) Close() { s.stop() }
