package replay

import (
	"cmp"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/fle/watch"
	"github.com/fleplay/fleplay/fle/zklog"
)

// player goes through all the logs in order of time, and writes the events and the story.
type player struct {
	Replay
	cast *cast
	now  time.Duration
	// line is the entry that is being played.
	line *zklog.Entry
	// event is the one being emitted, and written is the place of the last.
	event   fle.Event
	written Place
	emitted int
	// diagnoser is nil if the quorum is unknown.
	diagnoser *watch.Diagnoser
	out       fle.Output
	leadership
}

// role is a server's state as the replay goes.
type role struct {
	// next is its next entry, and nextStint the next stint to begin.
	next, nextStint int
	stint           *stint
	election        *fle.Election
	backoff         time.Duration

	up, serving bool
	state       fle.State
	vote        fle.Vote
	leader      fle.Seat
	zxid        fle.Zxid
	// connected are those it has an election connection with, and heard those it has heard in this election.
	connected, heard fle.SeatSet
	// left is why it is about to look again, and leftAt the line that says so.
	left   fle.Reason
	leftAt *zklog.Entry
	// awaitsLeader is set for a follower of 3.4 that is synced, until its leader is established.
	awaitsLeader bool
	complaints   map[string]bool
}

// logging reports whether the server's own log covers this moment.
func (s *server) logging() bool {
	return s.next < len(s.entries) && (s.nextStint > 0 || s.next > 0 && s.entries[0].Kind == zklog.Started)
}

func (p *player) play(sends []*send) {
	p.out.Narrate = true
	if !p.cast.hiddenGroups {
		p.diagnoser = watch.NewDiagnoser(p.cast.Ensemble, p.cast.Quorum(), p.write)
		defer p.diagnoser.Flush()
	}
	p.beginMidRole()
	for s := p.earliest(); s != nil; s = p.earliest() {
		e := &s.entries[s.next]
		for ; len(sends) > 0 && sends[0].at < e.At; sends = sends[1:] {
			p.depart(sends[0])
		}
		if send := s.sends[s.next]; send != nil {
			p.depart(send)
		}
		p.now, p.line = max(p.now, e.At), e
		p.playLine(s, e)
		s.next++
		if e.Text != "" {
			p.Sources = append(p.Sources, Source{Entry: e, Seat: s.seat, Event: max(p.emitted-1, 0)})
		}
	}
}

// earliest finds the server whose next line comes first.
func (p *player) earliest() (first *server) {
	for _, s := range p.cast.logged {
		if s.next == len(s.entries) {
			continue
		}
		if first == nil || cmp.Or(cmp.Compare(s.entries[s.next].At, first.entries[first.next].At), s.turn()-first.turn()) < 0 {
			first = s
		}
	}
	return first
}

// turn orders lines with one time: starts come first, and an arrival waits for its cause.
func (s *server) turn() int {
	switch send := s.sends[s.next]; {
	case s.entries[s.next].Kind == zklog.Started:
		return 0
	case send != nil && send.after >= send.from.next:
		return 2
	}
	return 1
}

// beginMidRole shows from the start the servers whose logs begin with them settled, and leaders first.
func (p *player) beginMidRole() {
	const sameStart = time.Minute
	for _, leaders := range []bool{true, false} {
		for _, s := range p.cast.logged {
			if len(s.stints) == 0 {
				continue
			}
			st := s.stints[0]
			if p.line = &s.entries[st.first]; st.midRole() && !st.restarted && st.serve == st.first &&
				p.line.At < sameStart && (st.state == fle.Leading) == leaders {
				p.beginStint(s)
				p.settle(s, st)
				p.serve(s, st)
			}
		}
	}
}

// emit writes an event that the present line records.
func (p *player) emit(s *server, e fle.Event) {
	e.At, e.Server, e.File, e.Line = p.now, fle.NoSeat, p.line.File, p.line.Line
	if s != nil {
		e.Server = s.seat
	}
	if p.event = e; p.diagnoser == nil {
		p.write(&p.event)
	} else {
		p.diagnoser.Observe(&p.event)
	}
}

func (p *player) write(e *fle.Event) {
	if e.Kind == fle.KindDialFailed && e.Inferred {
		return // It was only for the diagnoser; see noteSilentVoters.
	}
	if e.Kind == fle.KindDiagnosis {
		e.File, e.Line = p.written.File, p.written.Line
	}
	p.Events, p.written = stream.Append(p.Events, e), Place{e.File, e.Line}
	p.emitted++
}

// infer writes an event that the present line implies.
func (p *player) infer(s *server, e fle.Event) {
	e.Inferred = true
	p.emit(s, e)
}

func (p *player) playLine(s *server, e *zklog.Entry) {
	if s.nextStint < len(s.stints) && s.stints[s.nextStint].first == s.next {
		p.beginStint(s)
	}
	st := s.stint
	if st != nil && st.settle == s.next && s.state == fle.Looking {
		p.settle(s, st)
	}
	switch e.Kind {
	case zklog.Started:
		p.crash(s)
		p.start(s, false)
	case zklog.Exited:
		p.exit(s, e)
	case zklog.Notified:
		p.arrive(s, e)
	case zklog.TimedOut:
		p.timeOut(s, e)
	case zklog.DialFailed, zklog.HungUp, zklog.Broken:
		p.playConnection(s, e)
	case zklog.Complaint:
		p.complain(s, e)
	default:
		if s.state == fle.Leading {
			p.playLeader(s, e)
		} else if s.state != fle.Looking {
			p.playLearner(s, e)
		}
	}
	if st != nil && st.serve == s.next && !s.serving && s.state != fle.Looking {
		p.serve(s, st)
	}
}
