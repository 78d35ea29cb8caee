// Package socket is a client's WebSocket: the browser's own under WebAssembly, which keeps net/http
// out of the download, and coder/websocket's elsewhere.
package socket

// Listener hears what happens to a socket, one thing at a time.
type Listener struct {
	// Opened comes first, unless the socket never opens.
	Opened func(*Socket)
	// Received gets each binary message, which is valid during the call.
	Received func(socket *Socket, message []byte)
	// Closed comes last, unless [Socket.Close] came first. The reason is the server's, or empty.
	Closed func(reason string)
}
