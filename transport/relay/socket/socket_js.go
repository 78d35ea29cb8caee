//go:build js && wasm

package socket

import (
	"errors"

	"github.com/hack-pad/safejs"
)

// Socket is a browser's WebSocket.
type Socket struct {
	value    safejs.Value
	handlers map[string]safejs.Func
	open     bool
}

// Dial begins to connect to url. The browser calls listener.
func Dial(url string, listener Listener) (*Socket, error) {
	value, err := construct("WebSocket", url)
	if err != nil {
		return nil, err
	}
	s := &Socket{value: value, handlers: map[string]safejs.Func{}}
	return s, errors.Join(
		value.Set("binaryType", "arraybuffer"),
		s.on("onopen", func(safejs.Value) {
			s.open = true
			listener.Opened(s)
		}),
		s.on("onmessage", func(event safejs.Value) {
			if message, err := bytesOf(event); err == nil {
				listener.Received(s, message)
			}
		}),
		s.on("onclose", func(event safejs.Value) {
			s.Close()
			value, _ := event.Get("reason")
			reason, _ := value.String()
			listener.Closed(reason)
		}),
	)
}

func (s *Socket) on(property string, handle func(event safejs.Value)) error {
	handler, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		handle(args[0])
		return nil
	})
	if err != nil {
		return err
	}
	s.handlers[property] = handler
	return s.value.Set(property, handler)
}

// Send sends one binary message.
func (s *Socket) Send(message []byte) error {
	if !s.open {
		return errors.New("the socket is not open")
	}
	array, err := construct("Uint8Array", len(message))
	if err != nil {
		return err
	}
	if _, err := safejs.CopyBytesToJS(array, message); err != nil {
		return err
	}
	_, err = s.value.Call("send", array)
	return err
}

// Close ends the connection after what has been sent.
func (s *Socket) Close() {
	s.open = false
	for property, handler := range s.handlers {
		_ = s.value.Set(property, nil)
		handler.Release()
	}
	clear(s.handlers)
	_, _ = s.value.Call("close")
}

func bytesOf(event safejs.Value) ([]byte, error) {
	buffer, err := event.Get("data")
	if err != nil {
		return nil, err
	}
	array, err := construct("Uint8Array", buffer)
	if err != nil {
		return nil, err
	}
	length, err := array.Length()
	if err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err = safejs.CopyBytesToGo(message, array)
	return message, err
}

func construct(class string, argument any) (safejs.Value, error) {
	constructor, err := safejs.Global().Get(class)
	if err != nil {
		return constructor, err
	}
	return constructor.New(argument)
}
