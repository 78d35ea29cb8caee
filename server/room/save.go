package room

import (
	"encoding/json"
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// The server stores nothing. The facilitator's tab keeps a save, and offers it to a server that has lost the room.

const saveVersion = 1

type savedRoom struct {
	Version  int           `json:"version"`
	Settings rawJSON       `json:"settings"`
	Tables   []savedTable  `json:"tables"`
	People   []savedPerson `json:"people"`
}

type savedTable struct {
	Scenario string      `json:"scenario"`
	Waiting  bool        `json:"waiting"`
	Seats    []savedSeat `json:"seats"`
}

type savedSeat struct {
	Person int      `json:"person,omitempty"`
	Bot    bool     `json:"bot,omitempty"`
	Up     bool     `json:"up,omitempty"`
	Epoch  int64    `json:"epoch,omitempty"`
	Zxid   fle.Zxid `json:"zxid,omitempty"`
}

// savedPerson holds digests, so a save lets nobody speak as that person.
type savedPerson struct {
	Number int    `json:"number"`
	Token  string `json:"token"`
	Load   string `json:"load"`
	Name   string `json:"name,omitempty"`
}

func (r *Room) snapshot() string {
	saved := savedRoom{Version: saveVersion}
	saved.Settings, _ = json.Marshal(r.settings) //nolint:errchkjson // The pace has been checked.
	for _, p := range r.people {
		if !p.left {
			saved.People = append(saved.People, savedPerson{p.number, p.token, p.load, p.name})
		}
	}
	for _, t := range r.tables {
		seats := make([]savedSeat, len(t.people))
		for i, seat := range t.Seats() {
			status := seat.Peer().Status()
			seats[i] = savedSeat{Bot: t.bots[i], Up: seat.Up(), Epoch: status.Epoch, Zxid: status.Zxid}
			if p := t.people[i]; p != nil && !p.left {
				seats[i].Person, seats[i].Up = p.number, seat.Up() || p.startOnReturn
			}
		}
		saved.Tables = append(saved.Tables, savedTable{t.Text(), t.waiting, seats})
	}
	text, _ := json.Marshal(saved) //nolint:errchkjson // Plain data.
	return string(text)
}

// restore seats everyone again, as away until their tabs return, and starts the servers that were up.
func (r *Room) restore(text string) error {
	var saved savedRoom
	if json.Unmarshal([]byte(text), &saved) != nil || saved.Version != saveVersion ||
		len(saved.Tables) > MaxTables || len(saved.People) > r.limits.People {
		return refuse(BadPlan)
	}
	var setups []*scenario.Scenario
	seats := 0
	for _, t := range saved.Tables {
		setup, err := Plan{Scenario: t.Scenario}.setup()
		if seats += len(t.Seats); err != nil || len(t.Seats) != setup.Ensemble.Size() || seats > MaxTables*smallEnsemble {
			return refuse(BadPlan)
		}
		setups = append(setups, setup)
	}
	for _, p := range saved.People {
		r.people = append(r.people, &person{number: p.Number, token: p.Token, load: p.Load, name: cleanName(p.Name), away: true})
		r.joined = max(r.joined, p.Number)
	}
	r.setTables(setups)
	for i, t := range r.tables {
		t.waiting = saved.Tables[i].Waiting
		for seat, was := range saved.Tables[i].Seats {
			r.restoreSeat(t, fle.Seat(seat), was)
		}
	}
	return r.changeSettings(saved.Settings)
}

func (r *Room) restoreSeat(t *ensemble, seat fle.Seat, was savedSeat) {
	if min(was.Epoch, int64(was.Zxid)) >= 0 {
		_ = t.Do(&scenario.Action{Verb: scenario.EditDisk, Servers: []fle.Seat{seat}, Disk: scenario.Disk{Epoch: was.Epoch, Zxid: was.Zxid}})
	}
	t.bots[seat] = was.Bot
	if i := slices.IndexFunc(r.people, func(p *person) bool { return p.number == was.Person && p.table == nil }); i >= 0 {
		r.sit(r.people[i], t, seat)
	}
	if was.Up {
		_ = t.Do(&scenario.Action{Verb: scenario.Start, Servers: []fle.Seat{seat}})
	}
}
