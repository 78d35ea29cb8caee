package scenario

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/fleplay/fleplay/fle"
)

const (
	// maxEpoch leaves room for later epochs in the 32 bits that ZooKeeper sends.
	maxEpoch   = math.MaxInt32 - 1<<24
	maxWeight  = math.MaxInt32
	maxTicks   = 100_000
	maxLatency = 10 * time.Minute
	// maxLag bounds what a leader sends at once to a follower that began behind.
	maxLag = 100_000
)

// parser reads a scenario in passes, so that its lines may come in any order.
type parser struct {
	reader
	members []fle.Member
	// declared is where each member was listed, and disks where each was last given a disk.
	declared map[fle.ID]token
	disks    map[fle.Seat]token
	groups   int
	weighted bool
	running  token
	scenario *Scenario
	// firstActions are the untimed lines that act, which come before all timed ones.
	firstActions []Action
}

// lineKind is one kind of line: how it looks, in which pass it is read, and by what.
type lineKind struct {
	example string
	pass    int
	read    func(*parser)
}

const (
	passMembers = iota
	passQuorum
	passRest
)

var lineKinds = map[string]lineKind{
	"servers":   {"servers 1-3", passMembers, func(p *parser) { p.declare(false) }},
	"observers": {"observers 4 5", passMembers, func(p *parser) { p.declare(true) }},
	"group":     {"group 1-3", passQuorum, (*parser).group},
	"weight":    {"weight 1 2", passQuorum, (*parser).weight},
	"disk":      {"disk 1 epoch=1 zxid=1:5", passRest, (*parser).firstDisk},
	"set":       {"set tickTime=2000 initLimit=10 syncLimit=5", passRest, (*parser).settings},
	"running":   {"running leader=3", passRest, (*parser).runningLeader},
	"name":      {"name 1 Frankfurt", passRest, (*parser).name},
	"title":     {"title A leader crashes", passRest, func(p *parser) { p.scenario.Title = p.prose("") }},
	"seed":      {"seed 7", passRest, (*parser).seed},
	"latency":   {"latency 5ms jitter=2ms", passRest, (*parser).firstLatency},
	"break":     {"break " + string(IDsOnly), passRest, (*parser).brokenRule},
	"at":        {"at 1s crash 3", passRest, (*parser).timed},
}

var lineWords = sortedKeys(lineKinds)

// Parse reads .fle text. Its error is an [*Error].
func Parse(text string) (*Scenario, error) {
	if len(text) > MaxTextBytes {
		return nil, &Error{Line: 1, Column: 1, Code: "too-long", Values: []string{strconv.Itoa(MaxTextBytes)}}
	}
	p := parser{reader: reader{text: text}, declared: map[fle.ID]token{}, disks: map[fle.Seat]token{}}
	statements := lex(text)
	for pass, afterwards := range []func(){p.seatMembers, p.buildEnsemble, p.checkRunning} {
		for _, s := range statements {
			if p.read(s, pass); p.err != nil {
				return nil, p.err
			}
		}
		if afterwards(); p.err != nil {
			return nil, p.err
		}
	}
	p.scenario.Actions = append(p.firstActions, p.scenario.Actions...)
	actions := p.scenario.Actions
	sort.SliceStable(actions, func(i, j int) bool { return actions[i].At < actions[j].At })
	return p.scenario, nil
}

func (p *parser) read(s statement, pass int) {
	p.tokens, p.next = s, 0
	if _, isAction := verbs[Verb(p.peek())]; isAction && lineKinds[p.peek()].read == nil {
		p.fail(s[0], "needs-at", s[0].word)
	}
	if kind := lineKinds[p.oneOf("unknown-line", lineWords...)]; p.err == nil && kind.pass == pass {
		p.example = kind.example
		kind.read(p)
		p.end()
	}
}

func (p *parser) declare(observers bool) {
	p.accept("=")
	for _, s := range p.spans() {
		if int64(s.high-s.low) >= int64(fle.MaxMembers-len(p.members)) {
			p.fail(s.token, "too-many-servers", strconv.Itoa(fle.MaxMembers))
		}
		for id := s.low; id <= s.high && p.err == nil; id++ {
			if _, again := p.declared[id]; again {
				p.fail(s.token, "duplicate-server", idText(id))
			}
			p.declared[id] = s.token
			p.members = append(p.members, fle.Member{ID: id, Observer: observers, Weight: 1})
		}
	}
}

func (p *parser) seatMembers() {
	sort.SliceStable(p.members, func(i, j int) bool { return p.members[i].ID < p.members[j].ID })
	if !slices.ContainsFunc(p.members, func(m fle.Member) bool { return !m.Observer }) {
		p.fail(token{line: 1, column: 1}, "no-servers")
	}
}

func (p *parser) seatOf(id fle.ID, at token) fle.Seat {
	seat, found := slices.BinarySearchFunc(p.members, id, func(m fle.Member, id fle.ID) int { return cmp.Compare(m.ID, id) })
	if !found {
		p.fail(at, "unknown-server", idText(id))
		return 0
	}
	return fle.Seat(seat)
}

// seats reads a list of members. A range must begin and end on members, and may skip ids between them.
func (p *parser) seats() []fle.Seat {
	var seats []fle.Seat
	var listed fle.SeatSet
	spans := []span{{low: p.members[0].ID, high: p.members[len(p.members)-1].ID}}
	if !p.accept("all") {
		spans = p.spans()
	}
	for _, s := range spans {
		for seat, last := p.seatOf(s.low, s.token), p.seatOf(s.high, s.token); seat <= last && p.err == nil; seat++ {
			if !listed.Has(seat) {
				listed.Add(seat)
				seats = append(seats, seat)
			}
		}
	}
	return seats
}

func (p *parser) seat() fle.Seat {
	s := p.span()
	if s.low != s.high {
		p.fail(s.token, "unexpected", p.written(s.token), p.example)
	}
	return p.seatOf(s.low, s.token)
}

func (p *parser) voter(seat fle.Seat) *fle.Member {
	member := &p.members[seat]
	if member.Observer {
		p.fail(p.tokens[p.next-1], "not-a-voter", idText(member.ID))
	}
	return member
}

func (p *parser) group() {
	p.groups++
	for _, seat := range p.seats() {
		member := p.voter(seat)
		if member.Group != 0 {
			p.fail(p.tokens[1], "duplicate-server", idText(member.ID))
		}
		member.Group = p.groups
	}
}

func (p *parser) weight() {
	member := p.voter(p.seat())
	p.accept("=")
	member.Weight, p.weighted = p.number(0, maxWeight), true
}

func (p *parser) buildEnsemble() {
	for _, member := range p.members {
		if (p.groups > 0 || p.weighted) && !member.Observer && member.Group == 0 {
			p.fail(p.declared[member.ID], "no-group", idText(member.ID))
			return
		}
	}
	ensemble, err := fle.NewEnsemble(p.members)
	if err != nil {
		panic("the parser let through an ensemble that is not valid: " + err.Error())
	}
	p.scenario = New(ensemble)
}

func (p *parser) firstDisk() {
	seats, disk := p.seats(), p.disk()
	for _, seat := range seats {
		p.scenario.Disks[seat], p.disks[seat] = disk, p.tokens[0]
	}
}

func (p *parser) disk() Disk {
	disk := Disk{Epoch: -1}
	for first := true; first || p.more(); first = false {
		if p.key("epoch", "zxid") == "epoch" {
			disk.Epoch = p.number(0, maxEpoch)
		} else {
			disk.Zxid = p.zxid()
		}
	}
	if disk.Epoch < 0 {
		disk.Epoch = disk.Zxid.Epoch()
	}
	return disk
}

func (p *parser) settings() {
	settings := &p.scenario.Settings
	for first := true; first || p.more(); first = false {
		switch p.key("tickTime", "initLimit", "syncLimit") {
		case "tickTime":
			settings.TickTime = time.Duration(p.number(1, time.Hour.Milliseconds())) * time.Millisecond
		case "initLimit":
			settings.InitLimit = p.number(1, maxTicks)
		default:
			settings.SyncLimit = p.number(1, maxTicks)
		}
	}
}

func (p *parser) name() {
	seat := p.seat()
	p.scenario.Names[seat] = p.prose("")
}

func (p *parser) seed() {
	p.accept("=")
	t := p.take()
	seed, err := strconv.ParseUint(t.word, 10, 64)
	if p.scenario.Seed = seed; err != nil {
		p.fail(t, "bad-number", p.written(t))
	}
}

// firstLatency reads the network's latency, or one link's, which is an action before all others.
func (p *parser) firstLatency() {
	action := Action{Verb: Latency, Line: p.tokens[0].line}
	if p.latency(&action); action.Link == nil {
		p.scenario.Latency, p.scenario.Jitter = action.Duration, action.Jitter
		return
	}
	p.firstActions = append(p.firstActions, action)
}

func (p *parser) brokenRule() {
	p.scenario.Broken = BrokenRule(p.oneOf("unknown-word", words(BrokenRules())...))
}

func sortedKeys[K ~string, V any](table map[K]V) []string {
	var keys []string
	for key := range table {
		keys = append(keys, string(key))
	}
	sort.SliceStable(keys, func(i, j int) bool { return keys[i] < keys[j] })
	return keys
}

func words[T ~string](list []T) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = string(item)
	}
	return texts
}
