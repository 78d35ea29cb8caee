// Package replay works out from ZooKeeper's logs what an ensemble did: as events, like those of a
// simulation, and as a story.
//
// The logs have the last word on who looked, settled and led. What they leave out is inferred and
// marked so: sends from arrivals, verdicts by handing the arrivals to an [fle.Election], crashes from
// restarts and refused calls, and servers without a log from what the others heard.
package replay

import (
	"errors"
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/fle/zklog"
)

// The ways in which logs can have nothing to replay.
var (
	ErrNotALog = errors.New("found no ZooKeeper log; expected text or gzip, with lines such as " +
		`"2024-05-01 12:00:00,000 … New election. My id = 1, proposed zxid=0x0"`)
	ErrNoElection = errors.New("there is no election in these logs; ZooKeeper logs one at INFO level when a server " +
		"starts or loses its leader, so try older files")
)

// Replay is what a set of logs shows.
type Replay struct {
	Story
	// Scenario gives the ensemble, and has no actions.
	Scenario *scenario.Scenario
	// Events is a batch, as package stream writes it. Times count from [Story.Origin].
	Events []byte
	// End is the time of the last line.
	End time.Duration
	// Sources lists the election lines in the order of the replay, if the reader kept their text.
	Sources []Source
	// Assumed is what any scenario made from this replay has to assume, whatever its moment.
	Assumed []Line
}

// Source is a log line, and the last event that had happened when it was written.
type Source struct {
	*zklog.Entry
	Seat  fle.Seat
	Event int
}

// Recording returns the replay in the form in which it can be saved.
func (r *Replay) Recording() stream.Recording {
	return stream.Recording{Scenario: r.Scenario.String(), Events: r.Events}
}

// Build replays log, whose entries it moves in time. known gives the ensemble as it is configured; if it
// is nil, the ensemble is the servers that the logs name.
func Build(log *zklog.Log, known *scenario.Scenario) (*Replay, error) {
	if !slices.ContainsFunc(log.Servers, sawElection) {
		if len(log.Unreadable) > 0 || slices.ContainsFunc(log.Files, func(f zklog.File) bool { return f.Dated }) {
			return nil, ErrNoElection
		}
		return nil, ErrNotALog
	}
	cast, err := castOf(log, known)
	if err != nil {
		return nil, err
	}
	p := &player{cast: cast, leadership: leadership{lostAt: never}}
	p.Story, p.Scenario = NewStory(nil), cast.scenario
	for _, s := range cast.logged {
		s.findStints(cast)
	}
	clocks := alignClocks(cast)
	p.Origin = time.Unix(0, int64(cast.startAtZero())).UTC()
	p.play(inferSends(cast))
	p.finishStory(log, clocks)
	p.End = p.now
	p.Assumed = cast.assumptions(log)
	return &p.Replay, nil
}

func sawElection(server zklog.Server) bool {
	return slices.ContainsFunc(server.Entries, func(e zklog.Entry) bool { return e.Kind >= zklog.Looking && e.Kind <= zklog.Settled })
}

// never is a time that has not come.
const never = fle.Never
