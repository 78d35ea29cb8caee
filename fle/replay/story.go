package replay

import (
	"cmp"
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// Story is what the logs tell, for people and for programs.
type Story struct {
	// Leaders are the established leaders, in order.
	Leaders   []Leader   `json:"leaders"`
	Elections []Election `json:"elections"`
	Servers   []Server   `json:"servers"`
	// Origin is time 0, on the reference server's clock. Logs seldom name a zone, so it is given as UTC.
	Origin time.Time `json:"origin,omitzero"`
	Lines  []Line    `json:"story"`
	// Notes say what the logs leave open, and what was done about it.
	Notes []Line `json:"notes"`
}

// NewStory returns a story in which nothing happens. Its lists are empty and not nil, as JSON should have them.
func NewStory(notes []Line) Story {
	return Story{Leaders: []Leader{}, Elections: []Election{}, Servers: []Server{}, Lines: []Line{}, Notes: notes}
}

// Leader is a server that a quorum confirmed for an epoch.
type Leader struct {
	ID    fle.ID `json:"id"`
	Epoch int64  `json:"epoch"`
}

// Election is the end of one vote.
type Election struct {
	At     Millis `json:"atMs"`
	Winner fle.ID `json:"winner"`
	Round  int64  `json:"round"`
	// DecidedBy is "epoch", "zxid" or "id": the field on which the winner beat RunnerUp. Unopposed, it has neither.
	DecidedBy string  `json:"decidedBy,omitempty"`
	RunnerUp  *fle.ID `json:"runnerUp,omitempty"`
	// Epoch is 0 if the winner was never established.
	Epoch         int64 `json:"epoch,omitempty"`
	EpochInferred bool  `json:"epochInferred,omitempty"`
	// Leaderless is how long the ensemble had been without a leader by then.
	Leaderless *Millis `json:"leaderlessMs,omitempty"`
}

// Server is a member of the ensemble.
type Server struct {
	ID       fle.ID `json:"id"`
	Name     string `json:"name,omitempty"`
	Observer bool   `json:"observer"`
	HasLog   bool   `json:"hasLog"`
	// ClockOffset is how far its clock was found to be ahead. Its times were moved back by that.
	ClockOffset Millis `json:"clockOffsetMs"`
}

// Millis is a time in milliseconds.
type Millis float64

func millis(d time.Duration) Millis { return Millis(d.Microseconds()) / 1000 }

// Duration converts m.
func (m Millis) Duration() time.Duration { return time.Duration(m*1000+0.5) * time.Microsecond }

func (p *player) tell(line Line) { p.Lines = append(p.Lines, line.at(p.now, p.line)) }

var reasonsToLook = map[fle.Reason]string{
	fle.ReasonLeaderClosed:      "looks.closed",
	fle.ReasonSyncLimit:         "looks.silent",
	fle.ReasonLeaderUnreachable: "looks.unreachable",
	fle.ReasonLeaderEpochOld:    "looks.oldEpoch",
	fle.ReasonQuorumLost:        "looks.quorumLost",
	fle.ReasonInitLimit:         "looks.notAdmitted",
}

func (p *player) tellLooking(s *server, st *stint, why fle.Reason) {
	code := cmp.Or(reasonsToLook[why], "looks")
	switch {
	case st.midRole() || !st.looked && s.state == fle.Looking:
		return
	case st.restarted && p.cast.Votes(s.seat) && st.ownLogged:
		p.tell(say("starts", "server", s.id, "epoch", st.own.PeerEpoch, "zxid", st.own.Zxid))
		return
	case st.restarted:
		code = "starts.plain"
	case why == fle.ReasonInitLimit && s.state == fle.Leading:
		code = "looks.notConfirmed"
	case s.leader == fle.NoSeat && s.state != fle.Looking:
		code = "looks.lostLeader"
	}
	line := say(code, "server", s.id, "leader", s.vote.Leader)
	switch {
	case s.leftAt == nil:
		p.tell(line)
	case s.leftAt.Kind == zklog.LeaderLost:
		p.Lines = append(p.Lines, line.at(s.leftAt.At, s.leftAt))
	default:
		p.Lines = append(p.Lines, line.at(p.now, s.leftAt))
	}
}

// comparison names the field on which a beats b, and gives it for both.
func comparison(a, b fle.Vote) (field string, ours, theirs any) {
	switch _, decisive := fle.RankByData(a, b); decisive {
	case fle.FieldEpoch:
		return "epoch", a.PeerEpoch, b.PeerEpoch
	case fle.FieldZxid:
		return "zxid", a.Zxid, b.Zxid
	default:
		return "id", a.Leader, b.Leader
	}
}

func (p *player) tellElection(won fle.Vote, runnerUp, better *fle.Vote) {
	election := Election{At: millis(p.now), Winner: won.Leader, Round: won.Round}
	line := say("elected", "leader", won.Leader, "round", won.Round)
	if runnerUp != nil {
		field, ours, theirs := comparison(won, *runnerUp)
		election.DecidedBy, election.RunnerUp = field, &runnerUp.Leader
		line = say("elected."+field, "leader", won.Leader, "round", won.Round, "rival", runnerUp.Leader, "ours", ours, "theirs", theirs)
	}
	if better != nil {
		field, _, _ := comparison(*better, won)
		line.Details = []Line{say("outsider", "rival", better.Leader, "field", field)}
	}
	p.Elections = append(p.Elections, election)
	p.tell(line)
}

func (p *player) tellJoining(s *server) {
	if s.leader == fle.NoSeat {
		return
	}
	code := "follows"
	if s.state == fle.Observing {
		code = "observes"
	}
	line := say(code, "server", s.id, "leader", s.vote.Leader)
	line.Inferred = p.line.Kind != zklog.UpToDate
	p.tell(line)
}

func (p *player) tellRivals(r rivals) {
	p.Lines = append(p.Lines, say("twoLeading", "old", r.old.id, "new", r.new.id, "duration", p.now-r.since).at(r.since, r.line))
}

func (p *player) tellTerm(t *term) {
	if t.leader == fle.NoSeat {
		return
	}
	leader := p.cast.ID(t.leader)
	line := say("established", "leader", leader, "epoch", t.epoch)
	switch {
	case t.epoch == 0:
		line = say("leads.plain", "leader", leader)
	case t.election == none && !t.confirmed:
		line = say("leads", "leader", leader, "epoch", t.epoch)
	}
	if t.epoch > 0 {
		p.Leaders = append(p.Leaders, Leader{leader, t.epoch})
	}
	if t.election != none {
		election := &p.Elections[t.election]
		election.Epoch, election.EpochInferred = t.epoch, !t.sure
		if t.leaderless != never {
			election.Leaderless = new(millis(t.leaderless))
			line.Details = p.describeOutage(t)
		}
	}
	if t.epoch > 0 && !t.sure {
		line.Details = append(line.Details, say("epochGuessed").inferred())
	}
	told := &p.Lines[t.told]
	line.At, line.Place, line.Inferred = told.At, told.Place, !t.confirmed
	*told = line
}

func (p *player) describeOutage(t *term) []Line {
	lines := []Line{say("leaderless", "duration", t.leaderless)}
	if !t.confirmed {
		// The leader may have served others before these logs hear of it.
		lines[0] = say("leaderless.seen", "duration", t.leaderless)
	}
	if t.afterSilence {
		lines = append(lines, say("unnoticed", "duration", p.Scenario.Settings.SyncTimeout()).inferred())
	}
	return lines
}

func (p *player) finishStory(log *zklog.Log, clocks clocks) {
	for _, t := range p.terms {
		p.tellTerm(t)
	}
	for _, r := range p.rivals {
		p.tellRivals(r)
	}
	for _, s := range p.cast.logged {
		for _, st := range s.stints {
			if line, stuck := s.stuck(p.cast, st); stuck {
				p.Lines = append(p.Lines, line)
			}
		}
	}
	// Servers that are stopped one by one leave no leader either, and that needs no telling.
	if p.lostAt < p.now && slices.ContainsFunc(p.cast.logged, func(s *server) bool { return s.stint != nil && s.state == fle.Looking }) {
		p.tell(say("noLeaderAtEnd", "duration", p.now-p.lostAt).inferred())
	}
	p.Lines = slices.DeleteFunc(p.Lines, func(line Line) bool { return line.Code == "" })
	slices.SortStableFunc(p.Lines, func(a, b Line) int { return cmp.Compare(a.At, b.At) })
	for i := range p.Lines {
		p.Lines[i].File = log.Files[p.Lines[i].Place.File].Name
	}
	for _, s := range p.cast.servers {
		p.Servers = append(p.Servers, Server{
			ID: s.id, Name: p.Scenario.Names[s.seat], Observer: !p.cast.Votes(s.seat), HasLog: len(s.entries) > 0,
			ClockOffset: millis(clocks.offsets[s.seat].chosen),
		})
	}
	p.Notes = slices.Concat(p.cast.notes(log), clocks.notes(p.cast), FileNotes(log))
}
