package room

import "github.com/fleplay/fleplay/fle/replica"

// This file is the JSON in the relay's hello and control frames. docs/relay.md describes it.

// Greeting says who opens a connection.
type Greeting struct {
	// Secret is the facilitator's. With Plan or Save it also opens the room, if there is none under the code.
	Secret string `json:"secret,omitempty"`
	Plan   *Plan  `json:"plan,omitempty"`
	Save   string `json:"save,omitempty"`
	// Page is the address of the facilitator's page, for the join link.
	Page string `json:"page,omitempty"`

	// Token is what a participant was given before. Load is the same for each socket of one page load.
	Token string `json:"token,omitempty"`
	Load  string `json:"load,omitempty"`
	Name  string `json:"name,omitempty"`
}

// Plan is the room that a facilitator asks for.
type Plan struct {
	// Lobby gathers people first. Otherwise the ensemble is the Scenario's or, without one, made from the numbers.
	Lobby     bool   `json:"lobby,omitempty"`
	Scenario  string `json:"scenario,omitempty"`
	Voters    int    `json:"voters,omitempty"`
	Observers int    `json:"observers,omitempty"`
	Groups    int    `json:"groups,omitempty"`
}

// Settings are the facilitator's switches.
type Settings struct {
	// Pace is seconds of ZooKeeper's time for each real second.
	Pace   float64 `json:"pace"`
	Hurry  bool    `json:"hurry"`
	Frozen bool    `json:"frozen"`
	Locked bool    `json:"locked"`
	// AwayCrashes makes a sleeping phone a crash.
	AwayCrashes bool `json:"awayCrashes"`
	// Algorithm makes people decide on each vote.
	Algorithm bool `json:"algorithm"`
}

// Command is what a client asks for. Do names it, and says which other fields count.
type Command struct {
	Do       string         `json:"do"`
	Text     string         `json:"text,omitempty"`
	Table    int            `json:"table,omitempty"`
	Seat     int            `json:"seat,omitempty"`
	Question uint64         `json:"question,omitempty"`
	Choice   replica.Choice `json:"choice,omitempty"`
	// Settings holds only those that change.
	Settings rawJSON `json:"settings,omitempty"`
}

// Notice is what the room tells a client. One field is set.
type Notice struct {
	Welcome *Welcome `json:"welcome,omitempty"`
	Roster  *Roster  `json:"roster,omitempty"`
	// Save lets the facilitator's tab bring the room back after a restart of the server.
	Save    string        `json:"save,omitempty"`
	Problem *RefusalError `json:"problem,omitempty"`
}

// Welcome answers a greeting.
type Welcome struct {
	// Person is a participant's number in the roster, and Token the proof of it.
	Person int    `json:"person,omitempty"`
	Token  string `json:"token,omitempty"`
	// Link is the join link, for the facilitator, and QR its code as rows of 0 and 1.
	Link string   `json:"link,omitempty"`
	QR   []string `json:"qr,omitempty"`
	// Private means that only the server's own computer can open the link.
	Private bool `json:"private,omitempty"`
}

// Roster is the room as everyone sees it.
type Roster struct {
	Settings Settings `json:"settings"`
	// Lobby means that people gather, and there are no tables yet.
	Lobby  bool          `json:"lobby"`
	People []PersonEntry `json:"people"`
	Tables []TableEntry  `json:"tables"`
}

// PersonEntry is one participant.
type PersonEntry struct {
	Number int    `json:"number"`
	Name   string `json:"name,omitempty"`
	Away   bool   `json:"away,omitempty"`
	// Left means that the tab was closed, and its seat is kept a moment in case of a reload.
	Left bool `json:"left,omitempty"`
}

// TableEntry is one ensemble.
type TableEntry struct {
	Scenario string      `json:"scenario"`
	Seats    []SeatEntry `json:"seats"`
	Full     bool        `json:"full,omitempty"`
	Poll     *PollEntry  `json:"poll,omitempty"`
}

// SeatEntry is one server. One that is up without a person is a bot.
type SeatEntry struct {
	ID       int64  `json:"id"`
	Observer bool   `json:"observer,omitempty"`
	Person   int    `json:"person,omitempty"`
	Bot      bool   `json:"bot,omitempty"`
	Up       bool   `json:"up,omitempty"`
	Epoch    int64  `json:"epoch"`
	Zxid     string `json:"zxid"`
	// Question is the number of the question that its person has not answered yet.
	Question uint64 `json:"question,omitempty"`
	Answered int    `json:"answered,omitempty"`
	Correct  int    `json:"correct,omitempty"`
}

// PollEntry is the question of who will win.
type PollEntry struct {
	Number  int `json:"number"`
	Guessed int `json:"guessed"`
	// Winner is a seat, or -1 until there is one. Only then are the Guesses told, by seat.
	Winner  int   `json:"winner"`
	Guesses []int `json:"guesses,omitempty"`
}

// RefusalError says why something was not done. Its Code is also the reason with which a socket is closed.
type RefusalError struct {
	Code   string `json:"code"`
	Detail string `json:"detail,omitempty"`
}

func (r *RefusalError) Error() string {
	if r.Detail == "" {
		return r.Code
	}
	return r.Code + ": " + r.Detail
}

func refuse(code string) *RefusalError { return &RefusalError{Code: code} }

// The refusals.
const (
	NoRoom         = "no-room"
	CodeTaken      = "code-taken"
	WrongSecret    = "wrong-secret"
	Locked         = "locked"
	RoomFull       = "room-full"
	TooManyRooms   = "too-many-rooms"
	TooManyGuesses = "too-many-guesses"
	TooFast        = "too-fast"
	TooLarge       = "too-large"
	Malformed      = "malformed"
	OtherVersion   = "other-version"
	BadPlan        = "bad-plan"
	BadAction      = "bad-action"
	NotAllowed     = "not-allowed"
	SeatTaken      = "seat-taken"
	Replaced       = "replaced"
	Stalled        = "stalled"
	Expired        = "expired"
	Ended          = "ended"
	Stopping       = "stopping"
	Failed         = "failed"
)
