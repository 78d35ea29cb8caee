package replay

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

func (c *cast) notes(log *zklog.Log) (notes []Line) {
	var unlogged []fle.ID
	for _, s := range c.servers {
		if len(s.entries) == 0 {
			unlogged = append(unlogged, s.id)
		}
	}
	if c.hiddenGroups {
		notes = append(notes, say("note.groups"))
	} else if c.guessed {
		notes = append(notes, say("note.voters", "servers", c.voterIDs()))
	}
	if len(c.strangers) > 0 {
		notes = append(notes, say("note.strangers", "servers", c.strangers))
	}
	if len(unlogged) > 0 {
		notes = append(notes, say("note.noLog", "servers", unlogged))
	}
	for _, server := range log.Servers {
		if server.Deduced {
			notes = append(notes, say("note.deduced", "server", server.ID))
		}
	}
	return notes
}

func (c *cast) voterIDs() []fle.ID { return idsOf(c.Ensemble, slices.Values(c.Voters())) }

func (c *cast) assumptions(log *zklog.Log) (assumed []Line) {
	if c.hiddenGroups {
		assumed = append(assumed, say("assumed.groups"))
	}
	if !c.guessed {
		return assumed
	}
	assumed = append(assumed, say("assumed.voters", "servers", c.voterIDs()))
	if given, used := log.Settings, c.scenario.Settings; given != used {
		assumed = append(assumed, say("assumed.settings",
			"tickTime", used.TickTime.Milliseconds(), "initLimit", used.InitLimit, "syncLimit", used.SyncLimit))
	}
	return assumed
}

func (k clocks) notes(c *cast) (notes []Line) {
	for _, s := range c.logged {
		o, code := k.offsets[s.seat], "note.ahead"
		if o.chosen < 0 {
			code = "note.behind"
		}
		values := []any{"server", s.id, "reference", k.reference.id, "duration", o.chosen.Abs()}
		switch {
		case o.chosen == 0:
		case o.tight():
			notes = append(notes, say(code, append(values, "margin", max(o.most-o.chosen, o.chosen-o.least))...))
		default:
			notes = append(notes, say(code+".atLeast", values...))
		}
	}
	// Clocks that are kept in step still wander by a few milliseconds.
	if k.slack > 20*time.Millisecond {
		notes = append(notes, say("note.unsteady", "duration", k.slack))
	}
	return notes
}

// FileNotes counts the lines that were read and skipped, and names those that could not be read.
func FileNotes(log *zklog.Log) []Line {
	var lines, used, unreadable int
	var notes []Line
	for _, file := range log.Files {
		lines, used, unreadable = lines+file.Lines, used+file.Used, unreadable+file.Unreadable
		if file.Damaged {
			notes = append(notes, say("note.damaged", "file", file.Name, "lines", file.Lines))
		} else if file.Used+file.Unreadable == 0 && len(log.Files) > 1 {
			notes = append(notes, say("note.nothingIn", "file", file.Name))
		}
	}
	notes = append(notes, say("note.lines", "lines", lines, "used", used, "skipped", lines-used-unreadable))
	if unreadable == 0 {
		return notes
	}
	problems := say("note.unreadable", "lines", unreadable)
	for _, problem := range log.Unreadable {
		line := say("unreadable."+string(problem.Flaw), "text", problem.Text)
		line.Place, line.File = Place(problem.Place), log.Files[problem.File].Name
		problems.Details = append(problems.Details, line)
	}
	return append(notes, problems)
}
