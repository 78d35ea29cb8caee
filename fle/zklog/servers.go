package zklog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
)

// Log sorts what was read by server. The reader must not be used afterwards.
func (r *Reader) Log() *Log {
	servers := map[fle.ID]*Server{}
	named := r.namedSources()
	for number, run := range r.runs {
		id, deduced := run.firstID(), false
		if id == NoID {
			id = named.of(r.sourceKey(run))
		}
		if id == NoID {
			id, deduced = run.selfVoter(), true
		}
		if id == NoID {
			r.reportNameless(run)
			continue
		}
		for _, entry := range run.entries {
			if entry.Server != NoID {
				id = entry.Server
			}
			if servers[id] == nil {
				servers[id] = &Server{ID: id, Entries: make([]Entry, 0, len(run.entries))}
			}
			server := servers[id]
			entry.Server, entry.run = id, int32(number)
			// Within a run, the order of the lines is truer than their times.
			if n := len(server.Entries); n > 0 && server.Entries[n-1].run == entry.run {
				entry.At = max(entry.At, server.Entries[n-1].At)
			}
			server.Entries, server.Deduced = append(server.Entries, entry), server.Deduced || deduced
		}
		run.entries = nil
	}
	for _, id := range slices.Sorted(maps.Keys(servers)) {
		servers[id].Entries = inOrderOnce(servers[id].Entries)
		r.log.Servers = append(r.log.Servers, *servers[id])
	}
	return &r.log
}

func (r *run) firstID() fle.ID {
	for i := range r.entries {
		if id := r.entries[i].Server; id != NoID {
			return id
		}
	}
	return NoID
}

// sourceKey is the same for the runs of one container, and for the rotated parts of one file.
func (r *Reader) sourceKey(run *run) string {
	if run.source != "" {
		return run.source
	}
	name := r.log.Files[run.file].Name
	folder := strings.LastIndexAny(name, `/\`) + 1
	for _, suffix := range []string{".log", ".out"} {
		if i := strings.Index(name[folder:], suffix); i >= 0 {
			return name[:folder+i]
		}
	}
	return name
}

// sourceIDs holds each source's id, or NoID if its lines name several.
type sourceIDs map[string]fle.ID

func (s sourceIDs) of(key string) fle.ID {
	if id, ok := s[key]; ok {
		return id
	}
	return NoID
}

func (r *Reader) namedSources() sourceIDs {
	named := sourceIDs{}
	for _, run := range r.runs {
		id, key := run.firstID(), r.sourceKey(run)
		if earlier, ok := named[key]; id != NoID && !ok {
			named[key] = id
		} else if id != NoID && earlier != id {
			named[key] = NoID
		}
	}
	return named
}

// selfVoter deduces who wrote a run that names nobody. After each timeout a server sends its vote to
// itself too, and that arrives before any answer. It never dials itself.
func (r *run) selfVoter() fle.ID {
	const atOnce = 50 * time.Millisecond
	first, others := map[fle.ID]int{}, map[fle.ID]bool{}
	timeouts := 0
	for i, e := range r.entries {
		if e.Kind == DialFailed || e.Kind == Notified && e.State != fle.Looking {
			others[e.Peer] = true
		}
		if e.Kind != TimedOut {
			continue
		}
		near := r.entries[max(i-8, 0):min(i+8, len(r.entries))]
		if j := slices.IndexFunc(near, func(n Entry) bool { return n.Kind == Notified && (n.At-e.At).Abs() < atOnce }); j >= 0 {
			first[near[j].Peer]++
			timeouts++
		}
	}
	for id, count := range first {
		if 2*count > timeouts && !others[id] {
			return id
		}
	}
	return NoID
}

func (r *Reader) reportNameless(run *run) {
	for _, entry := range run.entries {
		if entry.Kind == Alive {
			continue
		}
		r.log.Files[entry.File].Used--
		// A process that ends before it names itself has played no part.
		if entry.Kind != Started && entry.Kind != Listening {
			r.report(entry.Place, NoServer, cmp.Or(entry.Text, entry.Word))
		}
	}
}

// inOrderOnce sorts entries, and drops those that another run has too, as a console log and a log file do.
func inOrderOnce(entries []Entry) []Entry {
	byTime := func(a, b Entry) int { return cmp.Compare(a.At, b.At) }
	if !slices.IsSortedFunc(entries, byTime) {
		slices.SortFunc(entries, func(a, b Entry) int {
			return cmp.Or(byTime(a, b), cmp.Compare(a.run, b.run), cmp.Compare(uint32(a.Line-1), uint32(b.Line-1)))
		})
	}
	kept, seen := entries[:0], map[Fact]int32{}
	for rest := entries; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].At == rest[0].At {
			size++
		}
		if rest[0].run == rest[size-1].run {
			kept = append(kept, rest[:size]...)
		} else {
			clear(seen)
			for _, entry := range rest[:size] {
				if run, ok := seen[entry.Fact]; !ok || run == entry.run {
					seen[entry.Fact], kept = entry.run, append(kept, entry)
				}
			}
		}
		rest = rest[size:]
	}
	return kept
}
