package scenario

import (
	"slices"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
)

// verbKind is one verb: how it is written, and what reads the rest of its line.
type verbKind struct {
	example string
	read    func(*parser, *Action)
}

var verbs = map[Verb]verbKind{
	Start:     {"1-3", (*parser).servers},
	Crash:     {"3", (*parser).servers},
	Pause:     {"3", (*parser).servers},
	Resume:    {"3", (*parser).servers},
	Slow:      {"3 50ms", (*parser).slow},
	EditDisk:  {"3 epoch=1 zxid=1:5", func(p *parser, a *Action) { a.Servers, a.Disk = p.seats(), p.disk() }},
	Write:     {"1 count=3", (*parser).write},
	Cut:       {"1 2", func(p *parser, a *Action) { a.Link = p.link() }},
	Partition: {"1 2 | 3", (*parser).partition},
	Heal:      {"1 2", (*parser).heal},
	Latency:   {"1 2 30ms jitter=5ms", (*parser).latency},
	Drop:      {"1 > 2 nth=1", (*parser).intercept},
	Delay:     {"1 > 2 500ms nth=1", (*parser).intercept},
	Expect:    {"1 2 following 3", (*parser).expect},
	Note:      {"Watch server 3", (*parser).remark},
	Step:      {"Watch server 3", (*parser).remark},
	Ask:       {"Who wins? | Server 1 | *Server 2", (*parser).ask},
	Goal:      {"1 leading Make server 1 the leader | without disk", (*parser).goal},
}

var verbWords = sortedKeys(verbs)

func (p *parser) timed() {
	action := Action{At: p.duration(0, MaxTime), Line: p.tokens[0].line}
	action.Verb = Verb(p.oneOf("unknown-word", verbWords...))
	if verb, ok := verbs[action.Verb]; ok {
		p.example = "at 1s " + string(action.Verb) + " " + verb.example
		verb.read(p, &action)
		p.scenario.Actions = append(p.scenario.Actions, action)
	}
}

func (p *parser) servers(a *Action) { a.Servers = p.seats() }

func (p *parser) remark(a *Action) { a.Text = p.prose("") }

// timeAt finds the time that follows a list of ids, which begins with a digit just as they do.
func (p *parser) timeAt() int {
	for i := p.next; i < len(p.tokens); i++ {
		if word := p.tokens[i].word; word == "jitter" || slices.Contains(units, word) {
			return max(i-1, p.next)
		}
	}
	return len(p.tokens) - 1
}

func (p *parser) slow(a *Action) {
	all := p.tokens
	p.tokens = all[:max(p.timeAt(), p.next)]
	a.Servers = p.seats()
	p.tokens = all
	a.Duration = p.duration(0, maxLatency)
}

func (p *parser) write(a *Action) {
	if p.atID() || p.peek() == "all" {
		a.Servers = p.seats()
	}
	if a.Count = 1; p.more() {
		p.key("count")
		a.Count = int(p.number(1, MaxWrites))
	}
}

func (p *parser) link() *Link {
	link := Link{From: p.seat(), OneWay: p.accept(">"), To: p.seat()}
	if link.From == link.To {
		p.fail(p.tokens[p.next-1], "same-ends")
	}
	return &link
}

func (p *parser) heal(a *Action) {
	if !p.accept("all") && p.more() {
		a.Link = p.link()
	}
}

func (p *parser) partition(a *Action) {
	var placed fle.SeatSet
	for first := true; first || p.accept("|"); first = false {
		side := p.seats()
		for _, seat := range side {
			if placed.Has(seat) {
				p.fail(p.tokens[p.next-1], "duplicate-server", idText(p.members[seat].ID))
			}
			placed.Add(seat)
		}
		a.Sides = append(a.Sides, side)
	}
	if len(a.Sides) < 2 && !p.more() {
		p.take()
	}
}

func (p *parser) latency(a *Action) {
	p.accept("=")
	if p.timeAt() > p.next {
		a.Link = p.link()
	}
	a.Duration = p.duration(time.Microsecond, maxLatency)
	if a.Jitter = (a.Duration / 2).Truncate(time.Microsecond); p.more() {
		p.key("jitter")
		a.Jitter = p.duration(0, maxLatency)
	}
}

func (p *parser) intercept(a *Action) {
	a.Link = p.link()
	a.Link.OneWay = true
	if a.Verb == Delay {
		a.Duration = p.duration(0, MaxTime)
	}
	if a.Count = 1; p.more() {
		p.key("nth")
		a.Count = int(p.number(1, MaxWrites))
	}
}

var factWords = words([]Fact{IsLooking, IsLeading, IsFollowing, IsObserving, IsDown, IsServing, HasEpoch, HasZxid})

func (p *parser) expect(a *Action) {
	a.Servers = p.seats()
	switch a.Want.Fact = Fact(p.key(factWords...)); a.Want.Fact {
	case IsFollowing, IsObserving:
		a.Want.Leader = p.seat()
	case HasEpoch:
		a.Want.Epoch = p.number(0, 1<<31)
	case HasZxid:
		a.Want.Zxid = p.zxid()
	default:
	}
}

func (p *parser) ask(a *Action) {
	a.Text = p.prose("|")
	for p.accept("|") {
		choice := Choice{Right: strings.HasPrefix(p.peek(), "*")}
		if p.accept("*") || !choice.Right {
			choice.Text = p.prose("|")
		} else {
			choice.Text = strings.TrimLeft(p.prose("|"), "*＊")
		}
		a.Choices = append(a.Choices, choice)
	}
	if len(a.Choices) < 2 || !slices.ContainsFunc(a.Choices, func(c Choice) bool { return c.Right }) {
		p.fail(p.tokens[p.next-1], "no-right-answer")
	}
}

// moveWords are the verbs that change a run, and so the ones that a goal can rule out.
var moveWords = words([]Verb{Start, Crash, Pause, Resume, Slow, EditDisk, Write, Cut, Partition, Heal, Latency, Drop, Delay})

func (p *parser) goal(a *Action) {
	p.expect(a)
	if a.Text = p.prose("|"); !p.accept("|") {
		return
	}
	p.key("without")
	for first := true; first || p.more(); first = false {
		a.Without = append(a.Without, Verb(p.oneOf("unknown-word", moveWords...)))
	}
}
