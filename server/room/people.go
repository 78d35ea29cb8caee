package room

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/server/room/table"
	"github.com/fleplay/fleplay/transport/relay"
)

// person is a participant, who outlives their sockets.
type person struct {
	number int
	// token is a digest, and load names the page load that holds it.
	token, load string
	name        string
	client      *client
	// table is nil for someone who watches, or waits in the lobby.
	table *ensemble
	seat  fle.Seat
	// away is set while the tab is silent, and left once it has said goodbye. Either began at goneAt.
	away, left bool
	goneAt     time.Duration
	// startOnReturn is set if the server is down only because they are gone.
	startOnReturn bool
}

func (p *person) server() *table.Seat { return p.table.Seats()[p.seat] }

func (p *person) disconnect() {
	p.client = nil
	if p.table != nil {
		p.server().Disconnect()
	}
}

// cleanName keeps a nickname to one short line that cannot reorder the text around it.
func cleanName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, name)
	letters := []rune(strings.Join(strings.Fields(name), " "))
	return string(letters[:min(len(letters), MaxNameLength)])
}

func (r *Room) personWith(token string) *person {
	wanted := digest(token)
	if i := slices.IndexFunc(r.people, func(p *person) bool { return p.token == wanted }); i >= 0 {
		return r.people[i]
	}
	return nil
}

// personOnPage finds whoever joined from this page load, if its name is too long to have been guessed.
func (r *Room) personOnPage(load string) *person {
	const shortestLoad = 16
	wanted := digest(load)
	if i := slices.IndexFunc(r.people, func(p *person) bool { return p.load == wanted }); i >= 0 && len(load) >= shortestLoad {
		return r.people[i]
	}
	return nil
}

func (r *Room) admitPerson(c *client, greeting *Greeting, position relay.Position) (*Welcome, error) {
	p, token, load := r.personWith(greeting.Token), greeting.Token, digest(greeting.Load)
	// A duplicated tab has its original's token, but the original is still there.
	duplicate := p != nil && p.load != load && p.client != nil && !p.away
	// A page whose welcome was lost on the way does not know its token yet, and must not take a second seat.
	if same := r.personOnPage(greeting.Load); same != nil && (p == nil || duplicate) {
		p, token, duplicate = same, rand.Text(), false
		p.token = digest(token)
	}
	if p != nil && !duplicate {
		c.person = p
		r.comeBack(p, c, load, position)
		return &Welcome{Person: p.number, Token: token}, nil
	}
	switch {
	case r.settings.Locked:
		return nil, refuse(Locked)
	case len(r.people) >= r.limits.People && !r.forgetOne():
		return nil, refuse(RoomFull)
	}
	r.joined++
	token = rand.Text()
	p = &person{number: r.joined, token: digest(token), load: load, client: c}
	if !duplicate {
		p.name = cleanName(greeting.Name)
	}
	c.person, r.people = p, append(r.people, p)
	if t, seat := r.freeSeat(); t != nil {
		r.sit(p, t, seat)
		t.join(seat)
	}
	r.log.Info("person joined", "person", p.number, "seated", p.table != nil)
	return &Welcome{Person: p.number, Token: token}, nil
}

// forgetOne makes room by forgetting someone who has neither a seat nor a socket, if there is one.
func (r *Room) forgetOne() bool {
	i := slices.IndexFunc(r.people, func(p *person) bool { return p.client == nil && p.table == nil })
	if i >= 0 {
		r.people = slices.Delete(r.people, i, i+1)
	}
	return i >= 0
}

// comeBack returns a person's seat to them: as it is for a tab that slept, and restarted for one that was reloaded.
func (r *Room) comeBack(p *person, c *client, load string, position relay.Position) {
	if p.client != nil {
		p.client.drop(refuse(Replaced))
	}
	reloaded := p.load != load
	p.client, p.load, p.left = c, load, false
	if p.table != nil && (reloaded || !p.server().Connect(position, c.notify)) {
		p.startOnReturn = p.startOnReturn || p.server().Up() || reloaded && !p.table.waiting
		r.sit(p, p.table, p.seat)
	}
	r.setAway(p, false)
}

// freeSeat prefers an empty seat to a bot's, and any bot to a leader, whose restart would set off an election.
func (r *Room) freeSeat() (best *ensemble, bestSeat fle.Seat) {
	lowest := 3
	for _, t := range r.tables {
		for i, seat := range t.Seats() {
			cost := 0
			if seat.Up() {
				cost = 1
				if seat.Peer().Status().State == fle.Leading {
					cost = 2
				}
			}
			if t.people[i] == nil && cost < lowest {
				best, bestSeat, lowest = t, fle.Seat(i), cost
			}
		}
	}
	return best, bestSeat
}

// sit gives p a seat, with its server down.
func (r *Room) sit(p *person, t *ensemble, seat fle.Seat) {
	p.table, p.seat, t.people[seat], t.bots[seat] = t, seat, p, false
	p.server().Reboot()
	if p.client != nil {
		p.server().Connect(relay.Position{}, p.client.notify)
	}
	p.server().Ask(r.settings.Algorithm && !p.away)
}

// unseat makes p someone who watches. Their server crashes.
func (r *Room) unseat(p *person) {
	if p.table == nil {
		return
	}
	p.server().Release()
	p.server().Command(replica.OpCrash)
	p.table.people[p.seat] = nil
	p.table, p.startOnReturn = nil, false
	if p.client != nil {
		p.client.cursors = nil
	}
}

func (r *Room) setAway(p *person, away bool) {
	p.away, p.goneAt = away, r.wall
	if p.table == nil {
		return
	}
	switch server := p.server(); {
	case away && (p.left || r.settings.AwayCrashes) && server.Up():
		server.Cover()
		server.Command(replica.OpCrash)
		p.startOnReturn = true
	case !away && p.startOnReturn:
		p.startOnReturn = false
		server.Ask(r.settings.Algorithm)
		server.Command(replica.OpStart)
	}
	p.server().Ask(r.settings.Algorithm && !away)
}

// leave is a tab that closes or reloads.
func (r *Room) leave(p *person) {
	p.left = true
	p.disconnect()
	r.setAway(p, true)
}

// checkPresence marks silent people as away, and forgets those who are gone for good.
func (r *Room) checkPresence() {
	r.people = slices.DeleteFunc(r.people, func(p *person) bool {
		if !p.away && (p.client == nil || r.wall-p.client.heard > r.limits.Away) {
			r.setAway(p, true)
		}
		gone := r.wall - p.goneAt
		// A seat waits for a sleeping phone for as long as the room lasts. Without one, there is less to keep.
		if p.left && gone > r.limits.Keep || p.client == nil && p.table == nil && gone > r.limits.Idle {
			r.unseat(p)
			return true
		}
		return false
	})
}
