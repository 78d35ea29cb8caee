package room_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/server/room"
	"github.com/fleplay/fleplay/transport/relay"
)

func nthCode(n int) string {
	const letters = "BCDFGHJKMNPQRSTVWXZ"
	return "222" + string([]byte{letters[n/361%19], letters[n/19%19], letters[n%19]})
}

func TestOnlyTheFacilitatorRunsTheRoom(t *testing.T) {
	s := newSite(t, nil)
	host, tabs := s.class(3)
	for _, command := range []room.Command{{Do: "act", Text: "crash 3"}, {Do: "free", Seat: 2}, {Do: "reset"}, {Do: "end"}} {
		tabs[0].send(command)
		tabs[0].await("a refusal", func() bool {
			refused := tabs[0].problem == room.NotAllowed
			tabs[0].problem = ""
			return refused
		})
	}
	tabs[0].send(room.Command{Do: "crash", Seat: 2})
	host.awaitRoster("only the sender's crash", func(r *room.Roster) bool { return !r.Tables[0].Seats[0].Up && r.Tables[0].Seats[2].Up })
	host.act("crash 9")
	host.await("the mistake", func() bool {
		return strings.HasPrefix(host.problem, room.BadAction) && strings.Contains(host.problem, "9")
	})

	s.open(code, room.Greeting{Secret: "not " + secret}).awaitClose(room.WrongSecret)
	s.open(code, room.Greeting{Secret: "not " + secret, Plan: &room.Plan{}}).awaitClose(room.CodeTaken)
	s.open(nthCode(0), room.Greeting{Secret: "short", Plan: &room.Plan{}}).awaitClose(room.WrongSecret)
	host.do("end")
	tabs[1].awaitClose(room.Ended)
	s.stop()
	if log := s.log.buffer.String(); !strings.Contains(log, "room="+code) || strings.Contains(log, secret) || strings.Contains(log, tabs[0].token()) {
		t.Errorf("the log should name the room, and no secret:\n%s", log)
	}
}

func TestATokenIsGoodInOneRoomOnly(t *testing.T) {
	s := newSite(t, nil)
	s.host(room.Plan{})
	first := s.join(1)[0]
	other := s.open(nthCode(0), room.Greeting{Secret: "another " + secret, Plan: &room.Plan{}})
	other.set(`{"locked":true}`)
	other.awaitRoster("the lock", func(r *room.Roster) bool { return r.Settings.Locked })
	s.open(nthCode(0), room.Greeting{Token: first.token()}).awaitClose(room.Locked)
}

func TestNicknamesAreOneShortLine(t *testing.T) {
	s := newSite(t, nil)
	host := s.host(room.Plan{})
	s.open(code, room.Greeting{Name: " <b>\u202e李\n" + strings.Repeat("雷", 50)})
	host.awaitRoster("the name", func(r *room.Roster) bool {
		return len(r.People) == 1 && r.People[0].Name == "<b> 李 "+strings.Repeat("雷", room.MaxNameLength-6)
	})
}

func TestLimitsOnRoomsAndPeople(t *testing.T) {
	s := newSite(t, func(c *room.Config) { c.Limits.Rooms, c.Limits.People = 1, 2 })
	host := s.host(room.Plan{Voters: 1})
	s.open(nthCode(0), room.Greeting{Secret: secret, Plan: &room.Plan{}}).awaitClose(room.TooManyRooms)
	tabs := s.join(3)
	tabs[2].awaitClose(room.RoomFull)
	tabs[1].socket.Close()
	host.awaitRoster("the watcher to be away", func(r *room.Roster) bool { return away(r) == 1 })
	if s.join(1)[0].welcome == nil {
		t.Error("a watcher who has gone still takes up a place")
	}
}

func TestOneAddressHasItsShareOfRoomsAndConnections(t *testing.T) {
	s := newSite(t, func(c *room.Config) { c.Limits.RoomsPerAddress = 1 })
	s.host(room.Plan{Voters: 1})
	s.open(nthCode(0), room.Greeting{Secret: secret, Plan: &room.Plan{}}).awaitClose(room.TooManyRooms)

	s = newSite(t, func(c *room.Config) { c.Limits.ConnectionsPerAddress = 1 })
	s.host(room.Plan{Voters: 1})
	response, err := http.Get(s.url + "/rooms/" + code)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusTooManyRequests {
		t.Fatalf("a second connection got %s", response.Status)
	}
}

func TestGuessingIsLimitedAndAClassIsNot(t *testing.T) {
	s := newSite(t, nil)
	s.host(room.Plan{})
	limit := room.DefaultLimits().Guesses
	for range limit + 10 {
		s.open(nthCode(0), room.Greeting{}).awaitClose(room.NoRoom)
	}
	member := s.join(1)[0]
	member.awaitSeat(0)
	// Opening the room, and the code above, were the first two.
	for i := range limit - 2 {
		s.open(nthCode(i+1), room.Greeting{}).awaitClose(room.NoRoom)
	}
	s.open(nthCode(limit), room.Greeting{}).awaitClose(room.TooManyGuesses)
	s.join(1)[0].awaitClose(room.TooManyGuesses)
	member.socket.Close()
	if member.connect(s); member.welcome == nil {
		t.Error("a member could not return")
	}
}

func TestBadMessagesEndOnlyTheirSocket(t *testing.T) {
	s := newSite(t, nil)
	s.host(room.Plan{Voters: 9})
	for reason, send := range map[string]func(*tab){
		room.Malformed: func(t *tab) { _ = t.socket.Send([]byte{0xff}) },
		room.TooFast: func(t *tab) {
			for range 2000 {
				t.do("resume")
			}
		},
		room.TooLarge: func(t *tab) { _ = t.socket.Send(make([]byte, room.MaxMessageBytes+1)) },
	} {
		offender := s.join(1)[0]
		send(offender)
		offender.awaitClose(reason)
	}
	s.join(1)[0].awaitStatus("a start", func(s fle.Status) bool { return s.Phase == fle.PhaseElecting })
}

func TestOriginsAndVersions(t *testing.T) {
	public, _ := url.Parse("https://example.com/fle/")
	s := newSite(t, func(c *room.Config) { c.PublicURL = public })
	for origin, allowed := range map[string]bool{s.url: true, "https://example.com": true, "https://example.org": false, "null": false} {
		conn, _, err := websocket.Dial(t.Context(), s.url+"/rooms/"+code, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // The library closes it.
		if (err == nil) != allowed {
			t.Errorf("origin %s: %v", origin, err)
		}
		if err != nil {
			continue
		}
		_ = conn.Write(t.Context(), websocket.MessageBinary, relay.Frame{Kind: relay.KindHello, Number: relay.Version + 1}.Append(nil))
		if _, _, err := conn.Read(t.Context()); err == nil || !strings.Contains(err.Error(), room.OtherVersion) {
			t.Errorf("a newer client got %v", err)
		}
	}
}

func TestIdleRoomsExpire(t *testing.T) {
	s := newSite(t, func(c *room.Config) { c.Limits.Idle = 200 * time.Millisecond })
	host := s.host(room.Plan{})
	host.socket.Close()
	host.await("the expiry", func() bool {
		s.log.Lock()
		defer s.log.Unlock()
		return strings.Contains(s.log.buffer.String(), "reason=expired")
	})
	s.join(1)[0].awaitClose(room.NoRoom)
}
