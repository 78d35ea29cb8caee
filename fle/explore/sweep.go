package explore

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// MaxPoints is the most values in one sweep.
const MaxPoints = 32

// Point is a plan at one value of a swept setting.
type Point struct {
	// Label is the value as a scenario would write it.
	Label string
	Plan  Plan
}

// setting is something that can be swept. Its values are counts, or times if it has a step.
type setting struct {
	name, usual string
	step        time.Duration
	low, high   int64
	apply       func(p *Plan, value int64) error
}

var settings = []setting{
	{"size", "3,4,5,6,7,9", 0, 1, fle.MaxMembers, resize},
	{"latency", "1ms,5ms,20ms,50ms,100ms,200ms", time.Microsecond, int64(time.Microsecond), int64(10 * time.Minute), setLatency},
	{"spread", "0ms,100ms,200ms,500ms,1s,5s", time.Microsecond, 0, int64(MaxSpread), func(p *Plan, value int64) error {
		p.Spread = time.Duration(value)
		return nil
	}},
	{"tickTime", "200ms,500ms,1s,2s,4s", time.Millisecond, int64(time.Millisecond), int64(time.Hour), func(p *Plan, value int64) error {
		p.Scenario.Settings.TickTime = time.Duration(value)
		return nil
	}},
	{"syncLimit", "2,3,5,10,20", 0, 1, 100_000, func(p *Plan, value int64) error {
		p.Scenario.Settings.SyncLimit = value
		return nil
	}},
}

// Sweep returns the setting's name, and p at each of its values. sweep is like "latency=1ms,20ms", or only a name for
// some usual values. The names are size, latency, spread, tickTime and syncLimit. A time without a unit is in milliseconds.
// An empty sweep has one point, p itself.
func (p Plan) Sweep(sweep string) (string, []Point, error) {
	if err := p.Check(); err != nil || sweep == "" {
		return "", []Point{{Plan: p}}, err
	}
	name, list, _ := strings.Cut(sweep, "=")
	index := slices.IndexFunc(settings, func(s setting) bool { return strings.EqualFold(s.name, strings.TrimSpace(name)) })
	if index < 0 {
		return "", nil, fmt.Errorf("%q cannot be swept; size, latency, spread, tickTime and syncLimit can", name)
	}
	s := settings[index]
	words := strings.FieldsFunc(cmp.Or(strings.TrimSpace(list), s.usual), func(r rune) bool { return strings.ContainsRune(",;，、；", r) })
	switch {
	case p.Scenario == nil:
		return "", nil, errors.New("a sweep needs a scenario")
	case len(words) == 0 || len(words) > MaxPoints:
		return "", nil, fmt.Errorf("a sweep takes from 1 to %d values", MaxPoints)
	}
	points := make([]Point, len(words))
	for i, word := range words {
		value, err := s.read(word)
		if err != nil {
			return "", nil, err
		}
		points[i] = Point{s.write(value), p}
		points[i].Plan.Scenario = withoutScript(p.Scenario)
		if err := s.apply(&points[i].Plan, value); err != nil {
			return "", nil, err
		}
	}
	return s.name, points, nil
}

func (s setting) read(word string) (int64, error) {
	word = strings.ToLower(strings.TrimSpace(word))
	value, err := strconv.ParseInt(word, 10, 64)
	if s.step > 0 {
		if !strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "m") && !strings.HasSuffix(word, "h") {
			word += "ms"
		}
		var t time.Duration
		t, err = time.ParseDuration(strings.Replace(word, " ", "", 1))
		value = int64(t.Truncate(s.step))
	}
	if err != nil || value < s.low || value > s.high {
		return 0, fmt.Errorf("%s takes values from %s to %s, with commas between them, such as %s", s.name, s.write(s.low), s.write(s.high), s.usual)
	}
	return value, nil
}

func (s setting) write(value int64) string {
	if s.step > 0 {
		return scenario.FormatTime(time.Duration(value))
	}
	return strconv.FormatInt(value, 10)
}

// setLatency keeps the jitter's proportion.
func setLatency(p *Plan, value int64) error {
	sc := p.Scenario
	jitter := min(float64(sc.Jitter)/float64(sc.Latency)*float64(value), float64(10*time.Minute))
	sc.Latency, sc.Jitter = time.Duration(value), time.Duration(jitter).Round(time.Microsecond)
	return nil
}

// resize numbers the voters from 1, and the observers after them. The lowest and highest voters keep their parts, and
// those between share out the rest in order, so that the highest is still one server and a minority still a minority.
func resize(p *Plan, size int64) error {
	sc := p.Scenario
	if sc.Ensemble.Grouped() {
		return errors.New("the size of an ensemble with groups cannot be swept")
	}
	voters := sc.Ensemble.Voters()
	parts := make([]fle.Seat, size)
	for i := range parts {
		parts[i] = voters[len(voters)-1]
		if i < len(parts)-1 {
			parts[i] = voters[i*(len(voters)-1)/(len(parts)-1)]
		}
	}
	if sc.Running != fle.NoSeat {
		parts = castOnce(parts, sc.Running, voters)
	}
	members := make([]fle.Member, size)
	for seat, member := range sc.Ensemble.Members() {
		if member.Observer {
			members, parts = append(members, member), append(parts, fle.Seat(seat))
		}
	}
	for i := range members {
		members[i].ID = fle.ID(i + 1)
	}
	var err error
	p.Scenario, err = recast(sc, members, parts)
	return err
}

// castOnce gives the leader's part exactly one player, so that what happens to the leader happens to nobody else.
func castOnce(parts []fle.Seat, leader fle.Seat, voters []fle.Seat) []fle.Seat {
	player, _ := slices.BinarySearch(parts, leader)
	understudy := voters[(slices.Index(voters, leader)+1)%len(voters)]
	for i, part := range parts {
		if part == leader {
			parts[i] = understudy
		}
	}
	parts[player] = leader
	return parts
}
