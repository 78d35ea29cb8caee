package room

import (
	"encoding/json"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/fle/scenario"
)

type rawJSON = json.RawMessage

// ownOps are what a participant may do to their own server.
var ownOps = map[string][]replica.Op{
	"crash":   {replica.OpCrash},
	"restart": {replica.OpCrash, replica.OpStart},
	"pause":   {replica.OpPause},
	"resume":  {replica.OpResume},
	"write":   {replica.OpWrite},
}

func (r *Room) obey(c *client, command *Command) error {
	if c.person == nil {
		r.log.Debug("command", "do", command.Do)
		return r.obeyFacilitator(command)
	}
	if c.person.client != c {
		return nil
	}
	return r.obeyPerson(c.person, command)
}

// seatOf finds the seat that a command is about.
func (r *Room) seatOf(command *Command) (*ensemble, fle.Seat, error) {
	if command.Table < 0 || command.Table >= len(r.tables) || command.Seat < 0 || command.Seat >= len(r.tables[command.Table].people) {
		return nil, fle.NoSeat, refuse(BadAction)
	}
	return r.tables[command.Table], fle.Seat(command.Seat), nil
}

func (r *Room) obeyPerson(p *person, command *Command) error {
	switch ops := ownOps[command.Do]; {
	case command.Do == "name":
		p.name = cleanName(command.Text)
	case command.Do == "leave":
		c := p.client
		r.leave(p)
		c.drop(nil)
	case command.Do == "sit":
		return r.takeSeat(p)
	case command.Do == "guess":
		t, seat, err := r.seatOf(command)
		if err != nil {
			return err
		}
		if t.poll != nil && t.poll.winner == fle.NoSeat {
			t.poll.guesses[p.number] = seat
		}
	case p.table != nil && command.Do == "choose" && len(command.Choice) <= len(replica.Ignore):
		p.server().Choose(command.Question, command.Choice)
	case p.table != nil && ops != nil:
		for _, op := range ops {
			p.server().Command(op)
		}
	default:
		return refuse(NotAllowed)
	}
	return nil
}

func (r *Room) takeSeat(p *person) error {
	t, seat := r.freeSeat()
	switch {
	case r.settings.Locked:
		return refuse(Locked)
	case t == nil || p.table != nil:
		return refuse(SeatTaken)
	}
	r.sit(p, t, seat)
	t.join(seat)
	return nil
}

func (r *Room) obeyFacilitator(command *Command) error {
	switch command.Do {
	case "set":
		return r.changeSettings(command.Settings)
	case "deal-one", "deal-fives":
		return r.deal(command.Do == "deal-fives")
	case "lobby":
		r.setTables(nil)
	case "reset":
		r.reset()
	case "end":
		_ = r.end(Ended)
	case "act", "free", "move-on":
		return r.obeyAtTable(command)
	default:
		return r.obeyEverywhere(command.Do)
	}
	return nil
}

func (r *Room) obeyEverywhere(what string) error {
	work := map[string]func(*ensemble){
		"start": r.startTogether,
		"stop":  (*ensemble).stop,
		"bots":  (*ensemble).fillWithBots,
		"zxids": (*ensemble).dealZxids,
		"heal":  func(t *ensemble) { _ = t.Do(&scenario.Action{Verb: scenario.Heal}) },
		"poll": func(t *ensemble) {
			r.polls++
			_, elections := t.Winner()
			t.poll = &poll{number: r.polls, elections: elections, winner: fle.NoSeat, guesses: map[int]fle.Seat{}}
		},
		"end-poll": func(t *ensemble) { t.poll = nil },
		"move-all-on": func(t *ensemble) {
			for _, seat := range t.Seats() {
				seat.Command(replica.OpMoveOn)
			}
		},
	}[what]
	if work == nil {
		return refuse(BadAction)
	}
	for _, t := range r.tables {
		work(t)
	}
	return nil
}

func (r *Room) obeyAtTable(command *Command) error {
	t, seat, err := r.seatOf(command)
	switch {
	case err != nil:
		return err
	case command.Do == "act":
		return t.act(command.Text)
	case command.Do == "move-on":
		t.Seats()[seat].Command(replica.OpMoveOn)
	case t.people[seat] != nil:
		r.unseat(t.people[seat])
	default:
		t.bots[seat] = false
		t.Seats()[seat].Command(replica.OpCrash)
	}
	return nil
}

// act takes actions as a scenario writes them, such as "partition 1 2 | 3 4 5".
func (t *ensemble) act(text string) error {
	if len(text) > MaxActionBytes {
		return refuse(BadAction)
	}
	actions, err := t.Parse(text)
	for i := 0; i < len(actions) && err == nil; i++ {
		action := &actions[i]
		if err = t.Do(action); action.Verb != scenario.Start {
			continue
		}
		t.waiting = false
		for _, seat := range action.Servers {
			t.bots[seat] = t.people[seat] == nil
		}
	}
	if err != nil {
		return &RefusalError{BadAction, err.Error()}
	}
	return nil
}

func (r *Room) changeSettings(changes rawJSON) error {
	settings := r.settings
	if json.Unmarshal(changes, &settings) != nil || settings.Pace < MinPace || settings.Pace > MaxPace {
		return refuse(BadAction)
	}
	r.settings = settings
	r.applySettings()
	return nil
}

func (r *Room) applySettings() {
	for _, t := range r.tables {
		t.Pace, t.Hurry, t.Frozen = r.settings.Pace, r.settings.Hurry, r.settings.Frozen
	}
	for _, p := range r.people {
		goneAt := p.goneAt
		r.setAway(p, p.away)
		p.goneAt = goneAt
	}
}
