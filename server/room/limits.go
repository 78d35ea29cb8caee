package room

import (
	"time"

	"github.com/fleplay/fleplay/server/room/table"
)

// Limits that are the same on every server. docs/hosting.md lists them.
const (
	// MaxMembers is the most servers in one ensemble.
	MaxMembers = 63
	// MaxTables is the most ensembles of five in one room.
	MaxTables = 20
	// MaxNameLength is in characters.
	MaxNameLength = 24
	// MaxFacilitators is how many of the facilitator's tabs may be open on one room.
	MaxFacilitators = 4
	// MaxMessageBytes bounds a WebSocket message from a client.
	MaxMessageBytes = 256 << 10
	// MaxActionBytes bounds the text of one command.
	MaxActionBytes = 1 << 10
	// MaxEnsembleBytes bounds an ensemble's text, with its title and names.
	MaxEnsembleBytes = 16 << 10
	// MinPace and MaxPace bound [Settings.Pace].
	MinPace = 1.0 / 300
	MaxPace = 1.0
)

// Limits are those that a server may choose.
type Limits struct {
	Rooms int
	// RoomsPerAddress and ConnectionsPerAddress allow for a whole campus behind one address.
	RoomsPerAddress, ConnectionsPerAddress int
	// People counts those with a seat and those who watch, in one room.
	People int
	// Guesses is how many different wrong codes one address may try in a minute.
	Guesses int
	// Messages and Commands are for each second and connection. Five times as many may come at once.
	Messages, Commands int
	// Table's Recording is shared among a room's ensembles.
	Table table.Limits

	// Beat is how often a client is asked whether it is there.
	Beat time.Duration
	// A client is away after Away of silence, and its socket is dropped after Stall.
	Away, Stall time.Duration
	// Keep is how long a closed tab's seat waits for a reload.
	Keep time.Duration
	// A room ends Idle after its last client has gone, or at the age of Life.
	Idle, Life time.Duration
}

// DefaultLimits suit a class, and a server shared by many.
func DefaultLimits() Limits {
	return Limits{
		Rooms: 500, RoomsPerAddress: 100, ConnectionsPerAddress: 2000, People: 200,
		Guesses: 120, Messages: 2000, Commands: 20,
		Table: table.Limits{Recording: 16 << 20, Journal: 4 << 20, Credit: 16 << 10},
		Beat:  2 * time.Second, Away: 5 * time.Second, Stall: 20 * time.Second, Keep: 15 * time.Second,
		Idle: 30 * time.Minute, Life: 12 * time.Hour,
	}
}
