package room

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/server/room/table"
)

// smallEnsemble is the size of a room by default, and of the ensembles that a lobby is dealt into.
const smallEnsemble = 5

// ensemble is a table with those who sit at it.
type ensemble struct {
	*table.Table

	// people and bots are by seat.
	people []*person
	bots   []bool
	// waiting is set between stopping everyone and starting them together.
	waiting bool
	poll    *poll
}

// poll asks who will win the next election.
type poll struct {
	number int
	// elections is how many the table had had when it was asked.
	elections int
	winner    fle.Seat
	// guesses are by person.
	guesses map[int]fle.Seat
}

func (t *ensemble) closePoll() {
	if leader, elections := t.Winner(); t.poll != nil && t.poll.winner == fle.NoSeat && elections > t.poll.elections {
		t.poll.winner = leader
	}
}

// join starts a newcomer's server, unless everyone waits to start together.
func (t *ensemble) join(seat fle.Seat) {
	if !t.waiting {
		t.Seats()[seat].Command(replica.OpStart)
	}
}

func (t *ensemble) fillWithBots() {
	for seat, p := range t.people {
		if p == nil {
			t.bots[seat] = true
			t.join(fle.Seat(seat))
		}
	}
}

// startTogether starts every server that has a bot, or a person who is not gone.
func (r *Room) startTogether(t *ensemble) {
	t.waiting = false
	for seat, p := range t.people {
		if p != nil && p.away && (p.left || r.settings.AwayCrashes) {
			p.startOnReturn = true
		} else if p != nil || t.bots[seat] {
			t.join(fle.Seat(seat))
		}
	}
}

func (t *ensemble) stop() {
	t.waiting = true
	for i, seat := range t.Seats() {
		if p := t.people[i]; p != nil {
			p.startOnReturn = false
		}
		seat.Command(replica.OpCrash)
	}
}

// dealZxids stops everyone and gives each a different amount of one epoch's writes.
func (t *ensemble) dealZxids() {
	t.stop()
	// The epoch is a new one, so that no write which was committed before is named again.
	var epoch int64
	for _, seat := range t.Seats() {
		epoch = max(epoch, seat.Peer().Disk().AcceptedEpoch+1)
	}
	counters := rand.Perm(2 * len(t.people)) //nolint:gosec // A game.
	for seat := range t.people {
		_ = t.Do(&scenario.Action{
			Verb: scenario.EditDisk, Servers: []fle.Seat{fle.Seat(seat)},
			Disk: scenario.Disk{Epoch: epoch, Zxid: fle.MakeZxid(epoch, int64(counters[seat]+1))},
		})
	}
}

// setup makes the plan's ensemble.
func (p Plan) setup() (*scenario.Scenario, error) {
	setup, err := p.parse()
	if err == nil && setup.Ensemble.Size() > MaxMembers {
		err = fmt.Errorf("a room has at most %d servers, not %d", MaxMembers, setup.Ensemble.Size())
	}
	if err != nil {
		return nil, &RefusalError{BadPlan, err.Error()}
	}
	setup.Actions, setup.Running = nil, fle.NoSeat
	if len(setup.String()) > MaxEnsembleBytes {
		return nil, &RefusalError{BadPlan, "its title and names are too long"}
	}
	if setup.Latency == scenario.DefaultLatency && setup.Jitter == scenario.DefaultJitter {
		setup.Latency, setup.Jitter = table.DefaultLatency, table.DefaultJitter
	}
	return setup, nil
}

func (p Plan) parse() (*scenario.Scenario, error) {
	if p.Scenario != "" {
		return scenario.Parse(p.Scenario)
	}
	if p.Voters == 0 {
		p.Voters = smallEnsemble
	}
	if min(p.Voters, p.Observers, p.Groups) < 0 || max(p.Voters, p.Observers) > MaxMembers || p.Groups > p.Voters {
		return nil, fmt.Errorf("a room has 1 to %d servers, and no more groups than voters", MaxMembers)
	}
	members := make([]fle.Member, p.Voters+p.Observers)
	for i := range members {
		members[i] = fle.Member{ID: fle.ID(i + 1), Observer: i >= p.Voters, Weight: 1}
		if p.Groups > 0 && i < p.Voters {
			members[i].Group = i*p.Groups/p.Voters + 1
		}
	}
	ensemble, err := fle.NewEnsemble(members)
	if err != nil {
		return nil, err
	}
	return scenario.New(ensemble), nil
}

// layOut sets out what the plan begins with: a lobby, or one ensemble.
func (r *Room) layOut() error {
	if r.plan.Lobby {
		return nil
	}
	setup, err := r.plan.setup()
	if err == nil {
		r.plan = Plan{}
		r.setTables([]*scenario.Scenario{setup})
	}
	return err
}

// setTables replaces the tables with new ones, at which nobody sits.
func (r *Room) setTables(setups []*scenario.Scenario) {
	for _, p := range r.people {
		p.table, p.startOnReturn = nil, false
	}
	r.tables = nil
	for _, setup := range setups {
		limits := r.limits.Table
		limits.Recording /= len(setups)
		size := setup.Ensemble.Size()
		r.tables = append(r.tables, &ensemble{Table: table.New(setup, limits, r.wall), people: make([]*person, size), bots: make([]bool, size)})
	}
	r.applySettings()
}

// deal ends the lobby, with one ensemble of everyone or with ensembles of five. Bots make up the numbers.
func (r *Room) deal(fives bool) error {
	present := slices.DeleteFunc(slices.Clone(r.people), func(p *person) bool { return p.left })
	// If there are too few seats, those who are awake get them.
	slices.SortStableFunc(present, func(a, b *person) int { return count(a.away) - count(b.away) })
	size, tables := min(max(len(present), 3), MaxMembers), 1
	if fives {
		size, tables = smallEnsemble, min(max((len(present)+smallEnsemble-1)/smallEnsemble, 1), MaxTables)
	}
	setups := make([]*scenario.Scenario, tables)
	for i := range setups {
		setup, err := Plan{Voters: size}.setup()
		if err != nil {
			return err
		}
		setup.Seed += uint64(i)
		setups[i] = setup
	}
	r.setTables(setups)
	for i, p := range present[:min(len(present), size*tables)] {
		// People get the highest ids, so that a bot does not win the first election.
		r.sit(p, r.tables[i%tables], fle.Seat(size-1-i/tables))
	}
	for _, t := range r.tables {
		t.fillWithBots()
		r.startTogether(t)
	}
	return nil
}

// reset begins again, with the same people in the same seats, the first disks, and no cuts.
func (r *Room) reset() {
	old := r.tables
	var setups []*scenario.Scenario
	for _, t := range old {
		setups = append(setups, t.Setup())
	}
	r.setTables(setups)
	for i, t := range r.tables {
		t.bots = old[i].bots
		for seat, p := range old[i].people {
			if p != nil {
				r.sit(p, t, fle.Seat(seat))
			}
		}
		r.startTogether(t)
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
