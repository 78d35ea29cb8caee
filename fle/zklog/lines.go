package zklog

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// fileReader turns one file's lines into entries.
type fileReader struct {
	*Reader
	file  *File
	index int32
	// sources holds the present run of each name that lines have in front.
	sources map[string]*run
	// last is the layout of the latest line with a time, whatever it says.
	last layout
	// lastEntry is the line of the latest entry.
	lastEntry int32
}

// run is a stretch of one source's lines in which time goes forward.
type run struct {
	source  string
	file    int32
	entries []Entry
	// awaitsCause is set while the last entry's exception may still follow.
	awaitsCause bool
	// learners gives the learner on each socket of a leader.
	learners map[string]fle.ID
}

// maxDisorder is how far the threads of one process may log out of order.
const maxDisorder = 2 * time.Second

// maxTraceLag is how many lines of other sources may lie between a message and its exception.
const maxTraceLag = 50

func (f *fileReader) place() Place { return Place{f.index, int32(f.file.Lines + 1)} }

// readLine reads the line's message: the first of hits that applies, and of two at one place the longer.
func (f *fileReader) readLine(raw []byte, hits []hit) {
	// Most exceptions are about clients, and far from any line that awaits one.
	if int(f.lastEntry)+maxTraceLag < f.file.Lines && !slices.ContainsFunc(hits, func(h hit) bool { return h.wording.fact.Kind != exception }) {
		return
	}
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(len(b.wording.phrase), len(a.wording.phrase)))
	})
	line := string(bytes.TrimRight(raw[:min(len(raw), maxLineSize)], "\r"))
	for i, hit := range hits {
		w, end := hit.wording, hit.at+len(hit.wording.phrase)
		if end > len(line) {
			return
		}
		before, after := withoutColours(line[:hit.at]), withoutColours(line[end:])
		if w.applies != nil && !w.applies(before, after) {
			continue
		}
		fact, ok := w.read(after)
		if len(before)+len(after) != len(line)-len(w.phrase) {
			line = before + w.phrase + after
		}
		if fact.Kind == Exited || fact.Kind == Complaint {
			fact.Word, _, _ = strings.Cut(w.phrase+after, " (org.")
		}
		// Some layouts put the exception on the line of its message.
		for _, later := range hits[i+1:] {
			if later.wording.fact.Kind == exception {
				fact.Cause = cmp.Or(fact.Cause, later.wording.fact.Cause)
			}
		}
		f.take(fact, ok, line, len(before))
		return
	}
}

func (f *fileReader) take(fact Fact, ok bool, line string, message int) {
	switch {
	case fact.Kind == ignored:
	case fact.Kind == exception:
		f.explain(fact.Cause, line, message)
	case fact.Kind > exception:
		f.takeSetting(fact)
	case !ok || !fact.plausible():
		f.report(f.place(), BadWording, line)
	default:
		f.takeEntry(fact, line, message)
	}
}

// plausible reports whether a server could have the ids in f. Only a candidate or an unknown caller has a negative one.
func (f *Fact) plausible() bool {
	return max(f.Server, f.Peer, f.Leader) <= scenario.MaxID && (f.Server >= 0 || f.Server == NoID) && (f.Peer >= 0 || f.Kind != Notified)
}

func (f *fileReader) takeSetting(fact Fact) {
	const most = 1_000_000
	switch settings := &f.log.Settings; {
	case fact.Kind == grouped:
		f.log.Grouped = true
	case fact.Number < 1 || fact.Number > most:
		return
	case fact.Kind == tickTime:
		settings.TickTime = time.Duration(fact.Number) * time.Millisecond
	case fact.Kind == initLimit:
		settings.InitLimit = fact.Number
	default:
		settings.SyncLimit = fact.Number
	}
	f.file.Used++
}

// explain gives an exception to the entry that it follows. Other sources' lines may lie between the two.
func (f *fileReader) explain(cause Cause, line string, message int) {
	run, reach := f.sources[""], int32(1)
	if named := f.sourceOfTrace(line[:message]); named != nil {
		run, reach = named, maxTraceLag
	}
	if run == nil || !run.awaitsCause {
		return
	}
	if last := &run.entries[len(run.entries)-1]; f.place().Line-last.Line <= reach {
		last.Cause = cause
		f.file.Used++
	}
	run.awaitsCause = false
}

// sourceOfTrace finds the source of a line of a stack trace, which has no time of ZooKeeper's to mark the prefix's end.
func (f *fileReader) sourceOfTrace(before string) *run {
	if collector, ok := findStamp(before, 0); ok && collector.start == 0 {
		before = before[collector.end:]
	}
	if name := sourceName(before); name != "" {
		return f.sources[name]
	}
	return nil
}

func (f *fileReader) takeEntry(fact Fact, line string, message int) {
	if before := line[:message]; strings.Contains(before, "Exception: ") && !hasLevel(before) {
		// A line of a stack trace has no time, unless it is a collector's.
		if run := cmp.Or(f.sourceOfTrace(before), f.sources[""]); run != nil {
			fact.At = run.entries[len(run.entries)-1].At
			f.add(run, fact, line, message)
		}
		return
	}
	l := readLayout(line, message)
	run := f.sources[l.source]
	if !l.timed {
		f.report(f.place(), NoTime, line)
		return
	}
	f.file.Dated = true
	if fact.Server == NoID {
		fact.Server = serverNamed(line)
	}
	fact.At = f.timeOf(l.stamp, run)
	if run == nil || fact.Kind == Started || fact.At < run.entries[len(run.entries)-1].At-maxDisorder {
		run = f.beginRun(l.source)
	}
	switch fact.Kind {
	case LearnerJoined:
		// The end of an older connection of this learner's says nothing about it any more.
		maps.DeleteFunc(run.learners, func(_ string, learner fle.ID) bool { return learner == fact.Peer })
		run.learners[strings.Clone(socketServed(line))] = fact.Peer
	case LearnerLeft:
		if learner, ok := run.learners[fact.Word]; ok && fact.Word != "" {
			fact.Peer = learner
			delete(run.learners, fact.Word)
		}
	default:
	}
	f.add(run, fact, line, message)
}

// timeOf places a stamp after the run's last entry. One without a date is on that entry's day, or the next.
func (f *fileReader) timeOf(s stamp, run *run) time.Duration {
	if s.zoned {
		if !f.zone.zoned {
			f.zone = s
		}
		s.at += f.zone.zone - s.zone
	}
	if !s.dated && run != nil {
		s.at += (run.entries[len(run.entries)-1].At - s.at + day/2).Truncate(day)
	}
	return s.at
}

func (f *fileReader) beginRun(source string) *run {
	begun := &run{source: strings.Clone(source), file: f.index, learners: map[string]fle.ID{}}
	f.sources[begun.source], f.runs = begun, append(f.runs, begun)
	return begun
}

func (f *fileReader) add(run *run, fact Fact, line string, message int) {
	entry := Entry{Fact: fact, Place: f.place()}
	if f.KeepText {
		// A phrase may begin within a word, or after the first words of its message.
		entry.Text, entry.Message = line, int32(messageStart(line[:message]))
	} else {
		entry.Word = strings.Clone(fact.Word)
	}
	run.entries = append(run.entries, entry)
	run.awaitsCause = fact.Cause == Unexplained && slices.Contains([]Kind{DialFailed, Broken, LeaderDialFailed, LeaderLost}, fact.Kind)
	f.lastEntry = entry.Line
	f.entries++
	f.file.Used++
}

func (r *Reader) report(place Place, flaw Flaw, line string) {
	r.log.Files[place.File].Unreadable++
	if len(r.log.Unreadable) < MaxProblems {
		r.log.Unreadable = append(r.log.Unreadable, Problem{place, flaw, line})
	}
}

// keepLastLine remembers the block's last time, looking no further back than a long stack trace.
func (f *fileReader) keepLastLine(block []byte) {
	for range 200 {
		start := bytes.LastIndexByte(block, '\n') + 1
		line := withoutColours(string(block[start:min(len(block), start+maxLineSize)]))
		if l := readLayout(line, len(line)); l.timed && hasLevel(line) {
			// Times in the message itself are not the line's.
			f.last, f.file.Dated = readLayout(line, messageStart(line)), true
			return
		}
		block = block[:max(start-1, 0)]
	}
}

// markEnd notes how long the log goes on after its last election line.
func (f *fileReader) markEnd() {
	if run := f.sources[f.last.source]; run != nil && f.last.timed {
		if at := f.timeOf(f.last.stamp, run); at > run.entries[len(run.entries)-1].At {
			run.entries = append(run.entries, Entry{Fact: Fact{At: at, Kind: Alive, Server: NoID, Peer: NoID}, Place: Place{File: f.index}})
		}
	}
}
