package room

import (
	"bufio"
	"net"
	"net/http"

	"github.com/coder/websocket"
)

// socketBuffer is enough for a burst of votes. net/http's buffers are eight times the size.
const socketBuffer = 512

// hijacker gives the WebSocket library small buffers, and keeps hold of the socket under them.
type hijacker struct {
	http.ResponseWriter
	raw net.Conn
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	raw, buffered, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.raw, buffered.Writer = raw, bufio.NewWriterSize(raw, socketBuffer)
	// A quick client's hello is in the reader already, which then has to stay.
	if buffered.Reader.Buffered() == 0 {
		buffered.Reader = bufio.NewReaderSize(raw, socketBuffer)
	}
	return raw, buffered, nil
}

func (c *client) accept(w http.ResponseWriter, r *http.Request, options *websocket.AcceptOptions) (err error) {
	h := &hijacker{ResponseWriter: w}
	c.conn, err = websocket.Accept(h, r, options)
	c.raw = h.raw
	return err
}
