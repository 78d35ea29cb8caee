package room

import (
	"net/netip"
	"net/url"
	"slices"

	"github.com/skip2/go-qrcode"

	"github.com/fleplay/fleplay/fle"
)

// publish brings the roster and the save up to date.
func (r *Room) publish() {
	roster := &Roster{Settings: r.settings, Lobby: len(r.tables) == 0, People: []PersonEntry{}, Tables: []TableEntry{}}
	for _, p := range r.people {
		roster.People = append(roster.People, PersonEntry{Number: p.number, Name: p.name, Away: p.away, Left: p.left})
	}
	for _, t := range r.tables {
		roster.Tables = append(roster.Tables, t.entry())
	}
	before := r.roster.version
	r.roster.set(Notice{Roster: roster})
	if r.roster.version != before || r.save.frame == nil {
		r.save.set(Notice{Save: r.snapshot()})
	}
}

func (t *ensemble) entry() TableEntry {
	entry := TableEntry{Scenario: t.Text(), Full: t.Recording.Full(), Seats: make([]SeatEntry, len(t.people))}
	for i, seat := range t.Seats() {
		member, status, score := t.Setup().Ensemble.Members()[i], seat.Peer().Status(), seat.Score()
		entry.Seats[i] = SeatEntry{
			ID: int64(member.ID), Observer: member.Observer, Bot: t.bots[i], Up: seat.Up(),
			Epoch: status.Epoch, Zxid: status.Zxid.String(), Answered: score.Answered, Correct: score.Correct,
		}
		if p := t.people[i]; p != nil {
			entry.Seats[i].Person = p.number
		}
		if question := seat.Question(); question != nil {
			entry.Seats[i].Question = question.Number
		}
	}
	if t.poll == nil {
		return entry
	}
	entry.Poll = &PollEntry{Number: t.poll.number, Guessed: len(t.poll.guesses), Winner: int(t.poll.winner)}
	if t.poll.winner != fle.NoSeat {
		entry.Poll.Guesses = make([]int, len(t.people))
		for _, seat := range t.poll.guesses {
			entry.Poll.Guesses[seat]++
		}
	}
	return entry
}

// invitation makes the join link for a facilitator whose own page is at the given address.
func (r *Room) invitation(page string) *Welcome {
	config := r.hub.config
	base, err := url.Parse(page)
	if err != nil || !slices.Contains([]string{"http", "https"}, base.Scheme) {
		base = &url.URL{Scheme: "http", Host: "localhost"}
	}
	if config.PublicURL != nil {
		base = config.PublicURL
	} else if isLoopback(base) && len(config.LocalURLs) > 0 {
		base = config.LocalURLs[0]
	}
	link := base.ResolveReference(&url.URL{Path: "workshop", RawQuery: "room=" + r.code})
	link.User = nil
	welcome := &Welcome{Link: link.String(), Private: isLoopback(link)}
	if code, err := qrcode.New(welcome.Link, qrcode.Medium); err == nil {
		for _, modules := range code.Bitmap() {
			row := make([]byte, len(modules))
			for i, dark := range modules {
				row[i] = byte('0' + count(dark))
			}
			welcome.QR = append(welcome.QR, string(row))
		}
	}
	return welcome
}

func isLoopback(u *url.URL) bool {
	address, _ := netip.ParseAddr(u.Hostname())
	return address.IsLoopback() || address.IsUnspecified() || u.Hostname() == "localhost"
}
