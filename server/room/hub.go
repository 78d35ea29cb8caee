// Package room runs workshops: rooms whose people each run one server in a tab, joined by the relay.
// Rooms share nothing, and each is reached at /rooms/CODE, so a proxy can spread them over processes.
package room

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"sync"

	"github.com/coder/websocket"

	"github.com/fleplay/fleplay/transport/relay"
)

// Config is how a [Hub] is hosted.
type Config struct {
	Logger *slog.Logger
	// PublicURL is where people reach the server through a proxy, if they do. It ends with a slash.
	PublicURL *url.URL
	// LocalURLs are where others on the local network may reach it, the likeliest first.
	LocalURLs []*url.URL
	Limits    Limits
}

// Hub holds a process's rooms, and is the handler of /rooms/CODE.
type Hub struct {
	config Config
	accept websocket.AcceptOptions
	guard  guard
	// ctx ends when the hub closes.
	ctx     context.Context
	stop    context.CancelFunc
	clients sync.WaitGroup

	// mutex is never held while a room's is taken.
	mutex sync.Mutex
	rooms map[string]*Room
}

// validCode has no vowel, and no character that is mistaken for another.
var validCode = regexp.MustCompile(`^[BCDFGHJKMNPQRSTVWXZ2-9]{6}$`)

// NewHub returns a hub without rooms.
func NewHub(config Config) *Hub {
	h := &Hub{config: config, rooms: map[string]*Room{}, guard: guard{limits: config.Limits, visitors: map[string]*visitor{}}}
	h.ctx, h.stop = context.WithCancel(context.Background())
	if config.PublicURL != nil {
		h.accept.OriginPatterns = []string{config.PublicURL.Host}
	}
	return h
}

// Close ends every room, and returns when their clients are gone.
func (h *Hub) Close() {
	h.mutex.Lock()
	h.stop()
	rooms := h.rooms
	h.rooms = nil
	h.mutex.Unlock()
	for _, room := range rooms {
		_ = room.do(func() error { return room.end(Stopping) })
	}
	h.clients.Wait()
}

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	address := addressOf(r, h.config.PublicURL != nil)
	if !h.guard.connect(address) {
		http.Error(w, "This address has too many connections open.", http.StatusTooManyRequests)
		return
	}
	c := newClient(address, h.config.Limits)
	if err := c.accept(w, r, &h.accept); err != nil {
		h.guard.disconnect(address)
		h.config.Logger.Info("connection refused", "address", address, "error", err)
		return
	}
	code := path.Base(r.URL.Path)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.ctx.Err() != nil {
		_ = c.conn.CloseNow()
		return
	}
	// Returning lets go of the request, and of the stack that it grew.
	h.clients.Go(func() {
		defer h.guard.disconnect(address)
		if reason := c.serve(h, code); reason != "" && reason != Stopping {
			h.config.Logger.Info("client dropped", "address", address, "reason", reason)
		}
	})
}

// admit brings a client into the room with this code, which its greeting may open.
func (h *Hub) admit(c *client, code string, greeting *Greeting, position relay.Position) error {
	room, err := h.find(c.address, code, greeting)
	if err != nil {
		return err
	}
	// While an address may not guess, a right code must not be told from a wrong one. Those who were in may return.
	mayGuess := h.guard.mayGuess(c.address)
	return room.do(func() error {
		if !mayGuess && !room.knows(greeting) {
			return refuse(TooManyGuesses)
		}
		return room.admit(c, greeting, position)
	})
}

func (h *Hub) find(address, code string, greeting *Greeting) (*Room, error) {
	h.mutex.Lock()
	room := h.rooms[code]
	h.mutex.Unlock()
	switch {
	case room != nil:
		return room, nil
	case !h.guard.miss(address, code):
		// Opening a room finds out that its code was free, which is a guess too.
		return nil, refuse(TooManyGuesses)
	case !validCode.MatchString(code) || greeting.Plan == nil && greeting.Save == "":
		return nil, refuse(NoRoom)
	}
	room, err := newRoom(h, code, address, greeting)
	if err != nil {
		return nil, err
	}
	return h.add(room)
}

func (h *Hub) add(room *Room) (*Room, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if first := h.rooms[room.code]; first != nil {
		return first, nil
	}
	own := 0
	for _, other := range h.rooms {
		if other.address == room.address {
			own++
		}
	}
	switch {
	case h.rooms == nil:
		return nil, refuse(Stopping)
	case len(h.rooms) >= h.config.Limits.Rooms || own >= h.config.Limits.RoomsPerAddress:
		return nil, refuse(TooManyRooms)
	}
	h.rooms[room.code] = room
	room.log.Info("room opened", "address", room.address, "rooms", len(h.rooms))
	return room, nil
}

func (h *Hub) remove(room *Room) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	delete(h.rooms, room.code)
}

// refusalOf words any error for a client.
func refusalOf(err error) *RefusalError {
	if refusal, ok := errors.AsType[*RefusalError](err); ok {
		return refusal
	}
	return refuse(Malformed)
}
