package scenario

import (
	"strconv"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
)

// FormatTime writes a time as a scenario would, to the microsecond.
func FormatTime(t time.Duration) string {
	unit, name := time.Second, "s"
	switch {
	case t >= time.Hour && t%time.Hour == 0:
		unit, name = time.Hour, "h"
	case t > 0 && t < time.Second:
		unit, name = time.Millisecond, "ms"
	}
	return strconv.FormatFloat(float64(t.Microseconds())/float64(unit.Microseconds()), 'f', -1, 64) + name
}

// String writes s as .fle text that parses to the same scenario. Defaults are left out.
func (s *Scenario) String() string {
	var text strings.Builder
	line := func(wanted bool, words ...string) {
		if wanted {
			text.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	members := s.Ensemble.Members()
	var observers []fle.Seat
	groups := make([][]fle.Seat, fle.MaxMembers+1)
	for seat, member := range members {
		if member.Observer {
			observers = append(observers, fle.Seat(seat))
		}
		groups[member.Group] = append(groups[member.Group], fle.Seat(seat))
	}
	line(s.Title != "", "title", quote(s.Title))
	line(true, "servers", s.IDs(s.Ensemble.Voters()))
	line(len(observers) > 0, "observers", s.IDs(observers))
	for _, group := range groups[1:] {
		line(len(group) > 0, "group", s.IDs(group))
	}
	for _, member := range members {
		line(member.Group != 0 && member.Weight != 1, "weight", idText(member.ID), number(member.Weight))
	}
	for seat, name := range s.Names {
		line(name != "", "name", idText(members[seat].ID), quote(name))
	}
	for seat, disk := range s.Disks {
		line(disk != Disk{}, "disk", idText(members[seat].ID), disk.String())
	}
	line(s.Settings != fle.DefaultSettings(), "set", "tickTime="+number(s.Settings.TickTime.Milliseconds()),
		"initLimit="+number(s.Settings.InitLimit), "syncLimit="+number(s.Settings.SyncLimit))
	line(s.Latency != DefaultLatency || s.Jitter != DefaultJitter, "latency", FormatTime(s.Latency), "jitter="+FormatTime(s.Jitter))
	line(s.Seed != DefaultSeed, "seed", strconv.FormatUint(s.Seed, 10))
	line(s.Broken != "", "break", string(s.Broken))
	if s.Running != fle.NoSeat {
		line(true, "running", "leader="+s.id(s.Running))
	}
	line(len(s.Actions) > 0)
	for i := range s.Actions {
		line(true, "at", FormatTime(s.Actions[i].At), s.Source(&s.Actions[i]))
	}
	return text.String()
}

// String writes d as in a disk line. The zxid is in hex, which real ZooKeeper's tools use too.
func (d Disk) String() string {
	return "epoch=" + number(d.Epoch) + " zxid=0x" + strconv.FormatInt(int64(d.Zxid), 16)
}

// Source writes an action without its time.
func (s *Scenario) Source(a *Action) string {
	words := []string{string(a.Verb)}
	add := func(wanted bool, word string) {
		if wanted {
			words = append(words, word)
		}
	}
	add(len(a.Servers) > 0, s.IDs(a.Servers))
	if a.Link != nil {
		add(true, s.id(a.Link.From))
		add(a.Link.OneWay, ">")
		add(true, s.id(a.Link.To))
	}
	for i, side := range a.Sides {
		add(i > 0, "|")
		add(true, s.IDs(side))
	}
	add(a.Verb == EditDisk, a.Disk.String())
	add(a.Verb == Slow || a.Verb == Latency || a.Verb == Delay, FormatTime(a.Duration))
	add(a.Verb == Latency, "jitter="+FormatTime(a.Jitter))
	add(a.Verb == Write && a.Count != 1, "count="+strconv.Itoa(a.Count))
	add(a.Verb != Write && a.Count > 1, "nth="+strconv.Itoa(a.Count))
	add(a.Want.Fact != "", s.Wanted(a.Want))
	add(a.Verb == Note || a.Verb == Step || a.Verb == Ask || a.Verb == Goal, quote(a.Text))
	add(len(a.Without) > 0, "| without")
	for _, verb := range a.Without {
		add(true, string(verb))
	}
	for _, choice := range a.Choices {
		add(true, "|")
		add(choice.Right, "*")
		add(true, quote(choice.Text))
	}
	return strings.Join(words, " ")
}

// Wanted writes what an expectation asks for, such as "following 3".
func (s *Scenario) Wanted(want Want) string {
	switch want.Fact {
	case IsFollowing, IsObserving:
		return string(want.Fact) + " " + s.id(want.Leader)
	case HasEpoch:
		return "epoch " + number(want.Epoch)
	case HasZxid:
		return "zxid " + want.Zxid.String()
	default:
		return string(want.Fact)
	}
}

// IDs writes the ids of seats, with ranges for three or more in a row.
func (s *Scenario) IDs(seats []fle.Seat) string {
	var words []string
	for i := 0; i < len(seats); i++ {
		last := i
		for last+1 < len(seats) && s.Ensemble.ID(seats[last+1]) == s.Ensemble.ID(seats[last])+1 {
			last++
		}
		word := s.id(seats[i])
		if last-i >= 2 {
			word, i = word+"-"+s.id(seats[last]), last
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func (s *Scenario) id(seat fle.Seat) string { return idText(s.Ensemble.ID(seat)) }

func number(n int64) string { return strconv.FormatInt(n, 10) }

// quote leaves text bare only if it would be read back the same, so that it can never become a line of its own.
func quote(text string) string {
	folded := strings.Map(plain, text)
	if text != "" && !strings.ContainsAny(folded, `#;|"`) && strconv.Quote(text) == `"`+text+`"` &&
		strings.Trim(folded, " ,*=-") == folded {
		return text
	}
	return strconv.Quote(text)
}
