package room_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/replica"
	"github.com/fleplay/fleplay/server/room"
)

func TestPeopleTakeSeatsInTurnAndThenWatch(t *testing.T) {
	s := newSite(t, nil)
	host := s.host(room.Plan{})
	tabs := s.join(6)
	allServe(tabs[:5])
	for seat, tab := range tabs[:5] {
		tab.awaitSeat(fle.Seat(seat))
	}
	watcher := tabs[5]
	watcher.await("events", func() bool { return watcher.watched > 0 && watcher.seat == fle.NoSeat })

	host.send(room.Command{Do: "free", Seat: 1})
	host.awaitRoster("a free seat", func(r *room.Roster) bool { return r.Tables[0].Seats[1].Person == 0 && !r.Tables[0].Seats[1].Up })
	watcher.do("sit")
	watcher.awaitSeat(1)
	allServe(tabs[5:])
	tabs[1].await("events for the one who lost the seat", func() bool { return tabs[1].watched > 0 })
}

func TestPlans(t *testing.T) {
	for want, plan := range map[string]room.Plan{
		"servers 1-5\n":   {},
		"observers 61-63": {Voters: 60, Observers: 3},
		"group 7-9":       {Voters: 9, Groups: 3},
		"disk 20":         {Scenario: "servers 10 20 30\r\ndisk 20 zxid=1:4\r\nat 0s start 10"},
	} {
		newSite(t, nil).host(plan).awaitRoster(want, func(r *room.Roster) bool {
			return strings.Contains(r.Tables[0].Scenario, want) && !strings.Contains(r.Tables[0].Scenario, "start")
		})
	}
	s := newSite(t, nil)
	for want, plan := range map[string]room.Plan{
		"at most 63": {Voters: 60, Observers: 4},
		"1 to 63":    {Voters: -1},
		"sevrers":    {Scenario: "sevrers 1-3"},
	} {
		host := s.open(code, room.Greeting{Secret: secret, Plan: &plan})
		if host.awaitClose(room.BadPlan); !strings.Contains(host.problem, want) {
			t.Errorf("%+v: %q does not say %q", plan, host.problem, want)
		}
	}
}

func TestALobbyIsDealtIntoFives(t *testing.T) {
	s := newSite(t, nil)
	host := s.host(room.Plan{Lobby: true})
	tabs := s.join(12)
	host.do("deal-fives")
	allServe(tabs)
	host.awaitRoster("three ensembles of four people and a bot", func(r *room.Roster) bool {
		good := 0
		for _, table := range r.Tables {
			if len(table.Seats) == 5 && table.Seats[0].Bot && table.Seats[0].Up && table.Seats[1].Person != 0 {
				good++
			}
		}
		return good == 3 && len(r.Tables) == 3
	})
}

func TestAPersonTakesABotsSeatAndNotTheLeaders(t *testing.T) {
	s := newSite(t, nil)
	host := s.host(room.Plan{Scenario: "servers 1-3; disk 1 zxid=1:1"})
	host.do("bots")
	host.awaitRoster("the bots to elect", func(r *room.Roster) bool { return r.Tables[0].Seats[2].Epoch == 2 && r.Tables[0].Seats[1].Epoch == 2 })
	person := s.join(1)[0]
	person.awaitSeat(1)
	person.awaitStatus("to follow the same leader", func(s fle.Status) bool { return s.Phase == fle.PhaseServing && s.Leader == 0 && s.Epoch == 2 })
}

func TestClosingReloadingAndDuplicating(t *testing.T) {
	s := newSite(t, func(c *room.Config) { c.Limits.Keep = time.Second })
	host := s.host(room.Plan{})
	tabs := s.join(3)
	allServe(tabs)
	tabs[0].do("write")
	written := func(s fle.Status) bool { return s.Zxid == fle.MakeZxid(1, 1) }
	tabs[0].awaitStatus("the write", written)

	duplicate := s.open(code, room.Greeting{Token: tabs[0].token()})
	duplicate.awaitSeat(3)
	if duplicate.token() == tabs[0].token() || tabs[0].count(fle.KindCrashed) > 0 {
		t.Error("a duplicate disturbed its original")
	}

	host.act("partition 1 | 2-5")
	tabs[0].do("leave")
	tabs[0].awaitClose("")
	reloaded := s.open(code, room.Greeting{Token: tabs[0].token()})
	reloaded.awaitSeat(0)
	reloaded.awaitStatus("a restart from the same disk", func(s fle.Status) bool { return s.Phase == fle.PhaseElecting && written(s) })

	reloaded.do("leave")
	host.awaitRoster("a crash", func(r *room.Roster) bool { return !r.Tables[0].Seats[0].Up })
	host.awaitRoster("the seat to be freed", func(r *room.Roster) bool { return r.Tables[0].Seats[0].Person == 0 })
}

func quickAway(c *room.Config) {
	c.Limits.Beat, c.Limits.Away, c.Limits.Stall = 200*time.Millisecond, 2*time.Second, 3*time.Second
}

func TestAPageWhoseWelcomeWasLostKeepsItsOneSeat(t *testing.T) {
	s := newSite(t, nil)
	host := s.host(room.Plan{Voters: 2})
	greeting := room.Greeting{Load: "one-page-load-0123456789"}
	s.open(code, greeting).awaitSeat(0)
	s.open(code, greeting).awaitSeat(0)
	s.join(1)[0].awaitSeat(1)
	host.awaitRoster("two people", func(r *room.Roster) bool { return len(r.People) == 2 })
}

func TestSleepersAreCoveredDroppedAndLetBackIn(t *testing.T) {
	t.Parallel()
	s := newSite(t, quickAway)
	host, tabs := s.class(30)
	sleepers := tabs[10:]
	for _, sleeper := range sleepers {
		sleeper.asleep.Lock()
	}
	host.awaitRoster("twenty away", func(r *room.Roster) bool { return away(r) == 20 })
	// Pings come each second, so this is longer than syncLimit.
	pings := tabs[0].count(fle.KindArrived)
	tabs[0].do("write")
	tabs[0].await("more pings", func() bool { return tabs[0].kinds[fle.KindArrived] > pings+16 })
	for _, sleeper := range sleepers {
		sleeper.asleep.Unlock()
		sleeper.await("to have been dropped", func() bool { return sleeper.closed != nil })
		sleeper.connect(s)
	}
	host.awaitRoster("nobody away", func(r *room.Roster) bool { return away(r) == 0 })
	for seat, tab := range tabs {
		tab.awaitStatus("the write", func(s fle.Status) bool { return s.Zxid == fle.MakeZxid(1, 1) })
		if tab.awaitSeat(fle.Seat(seat)); tab.count(fle.KindLooking) != 1 {
			t.Errorf("seat %d looked %d times", seat, tab.count(fle.KindLooking))
		}
	}
}

func TestSleepCanCountAsACrash(t *testing.T) {
	s := newSite(t, nil)
	host, tabs := s.class(3)
	host.set(`{"awayCrashes":true}`)
	tabs[2].socket.Close()
	tabs[1].awaitStatus("a new epoch", func(s fle.Status) bool { return s.Epoch == 2 && s.Phase == fle.PhaseServing })
	tabs[2].connect(s)
	tabs[2].awaitStatus("to follow", func(s fle.Status) bool { return s.State == fle.Following && s.Epoch == 2 })
}

func TestARoomReturnsAfterARestart(t *testing.T) {
	s := newSite(t, nil)
	host, tabs := s.class(3)
	tabs[0].send(room.Command{Do: "name", Text: "Ada"})
	tabs[0].do("write")
	host.set(`{"locked":true}`)
	host.await("a save", func() bool {
		return strings.Count(host.greeting.Save, "4294967297") == 3 && strings.Contains(host.greeting.Save, `"locked":true`)
	})
	s.stop()
	host.awaitClose(room.Stopping)
	for _, tab := range tabs {
		if tab.awaitClose(room.Stopping); strings.Contains(host.greeting.Save, tab.token()) {
			t.Error("the save holds a token")
		}
	}

	s = newSite(t, nil)
	tabs[1].connect(s)
	tabs[1].awaitClose(room.NoRoom)
	host.connect(s)
	for _, seat := range []fle.Seat{2, 0, 1} {
		tabs[seat].connect(s)
		tabs[seat].awaitStatus("the next epoch, with the write", func(s fle.Status) bool { return s.Epoch == 2 && s.Zxid >= fle.MakeZxid(1, 1) })
		tabs[seat].awaitSeat(seat)
	}
	host.awaitRoster("everyone back", func(r *room.Roster) bool { return len(r.People) == 3 && away(r) == 0 && r.People[2].Name == "Ada" })
}

func TestGuessesAreShownAgainstTheResult(t *testing.T) {
	s := newSite(t, nil)
	host, tabs := s.class(3)
	host.do("zxids")
	host.do("poll")
	best := 0
	host.awaitRoster("the poll", func(r *room.Roster) bool {
		for i, seat := range r.Tables[0].Seats {
			if seat.Zxid > r.Tables[0].Seats[best].Zxid {
				best = i
			}
		}
		return r.Tables[0].Poll != nil
	})
	for i, guess := range []int{best, best, (best + 1) % 3} {
		tabs[i].send(room.Command{Do: "guess", Seat: guess})
	}
	host.awaitRoster("hidden guesses", func(r *room.Roster) bool { return r.Tables[0].Poll.Guessed == 3 && r.Tables[0].Poll.Guesses == nil })
	host.do("start")
	host.awaitRoster("the highest zxid to win", func(r *room.Roster) bool {
		return r.Tables[0].Poll.Winner == best && r.Tables[0].Poll.Guesses[best] == 2
	})

	host.do("reset")
	tabs[0].awaitStatus("the first election again", func(s fle.Status) bool { return s.Epoch == 1 && s.Leader == 2 })
}

func TestTheFacilitatorSeesWhoIsStuck(t *testing.T) {
	s := newSite(t, nil)
	host := s.host(room.Plan{Lobby: true})
	host.set(`{"algorithm":true}`)
	tabs := s.join(2)
	host.do("deal-one")
	var question replica.Question
	tabs[0].await("a question", func() bool {
		if r := tabs[0].Replica(); r != nil && r.Question() != nil {
			question = *r.Question()
		}
		return question.Number != 0
	})
	tabs[0].send(room.Command{Do: "choose", Question: question.Number, Choice: question.Right[0]})
	host.awaitRoster("a score, and someone stuck", func(r *room.Roster) bool {
		return r.Tables[0].Seats[2].Correct == 1 && r.Tables[0].Seats[1].Question != 0
	})
	host.send(room.Command{Do: "move-on", Seat: 2})
	// Timers do not wait for someone who is away.
	tabs[1].socket.Close()
	allServe(tabs[:1])
}

func TestJoinLinks(t *testing.T) {
	public, _ := url.Parse("https://example.com/fle/")
	local, _ := url.Parse("http://192.0.2.7:8080/")
	for want, adjust := range map[string]func(*room.Config){
		"http://localhost:8080/workshop?room=" + code:   nil,
		"http://192.0.2.7:8080/workshop?room=" + code:   func(c *room.Config) { c.LocalURLs = []*url.URL{local} },
		"https://example.com/fle/workshop?room=" + code: func(c *room.Config) { c.PublicURL, c.LocalURLs = public, []*url.URL{local} },
	} {
		if got := newSite(t, adjust).host(room.Plan{}).welcome; got.Link != want || got.Private != (adjust == nil) || len(got.QR) == 0 {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}
