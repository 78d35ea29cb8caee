//go:build js && wasm

// Command room is a workshop's tab: its socket, and the server that it runs. web/src/workshop/link.ts calls it.
package main

import (
	"github.com/hack-pad/safejs"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/transport/relay"
	"github.com/fleplay/fleplay/transport/relay/socket"
	"github.com/fleplay/fleplay/wasm/bridge"
)

type page struct {
	tab    replica.Tab
	socket *socket.Socket
	// news waits for the page to take it, and events are the own server's since the last item.
	news   []any
	events []byte
}

func main() {
	p := &page{}
	p.tab = replica.Tab{
		Control: func(message []byte) { p.tell(map[string]any{"notice": string(message)}) },
		Watch: func(table int, e relay.Events) {
			p.tell(map[string]any{"watched": map[string]any{"table": table, "take": e.Take, "offset": e.Offset, "now": e.Now, "batch": e.Batch}})
		},
		Booted:  func(boot replica.Boot) { p.tell(map[string]any{"booted": int(boot.Seat)}) },
		Observe: func(e *fle.Event) { p.events = stream.Append(p.events, e) },
	}
	bridge.Serve(map[string]bridge.Method{"connect": p.connect, "send": p.send, "close": p.close, "take": p.take, "quiz": p.quiz})
}

func (p *page) tell(item map[string]any) {
	if len(p.events) > 0 {
		p.news, p.events = append(p.news, map[string]any{"events": p.events}), nil
	}
	if item != nil {
		p.news = append(p.news, item)
	}
}

func (p *page) connect(args *bridge.Args) (any, error) {
	url, greeting, onNews := args.String(), args.String(), args.Value()
	_, _ = p.close(nil)
	closed := func(reason string) {
		p.tell(map[string]any{"closed": reason})
		wake(onNews)
	}
	var err error
	p.socket, err = socket.Dial(url, socket.Listener{
		Opened: func(s *socket.Socket) { _ = s.Send(p.tab.Hello([]byte(greeting))) },
		Received: func(s *socket.Socket, message []byte) {
			reply, err := p.tab.Receive(message)
			if err != nil {
				s.Close()
				closed("malformed")
				return
			}
			if len(reply) > 0 {
				_ = s.Send(reply)
			}
			wake(onNews)
		},
		Closed: closed,
	})
	return nil, err
}

func wake(listener safejs.Value) { _, _ = listener.Invoke() }

// send reports whether the socket was open.
func (p *page) send(args *bridge.Args) (any, error) {
	frame := relay.Frame{Kind: relay.KindControl, Body: []byte(args.String())}
	return p.socket != nil && p.socket.Send(frame.Append(nil)) == nil, nil
}

func (p *page) close(*bridge.Args) (any, error) {
	if p.socket != nil {
		p.socket.Close()
	}
	return true, nil
}

func (p *page) take(*bridge.Args) (any, error) {
	p.tell(nil)
	news := p.news
	p.news = nil
	return news, nil
}

// quiz gives the open question without its answer, and the last result.
func (p *page) quiz(*bridge.Args) (any, error) {
	quiz, r := map[string]any{}, p.tab.Replica()
	if r == nil {
		return quiz, nil
	}
	if question := r.Question(); question != nil {
		quiz["question"] = map[string]any{"number": question.Number, "about": stream.Append(nil, &question.About)}
	}
	if result := r.LastResult(); result != nil {
		quiz["result"] = map[string]any{
			"number": result.Number, "about": stream.Append(nil, &result.About), "right": string(result.Right[0]), "correct": result.Correct(),
		}
	}
	return quiz, nil
}
