package replay

import (
	"slices"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/zklog"
)

// leadership follows the ensemble as a whole: who stands, who leads, and since when nobody does.
type leadership struct {
	terms []*term
	// lostAt is when the ensemble was last left without a leader, or never while it has one.
	lostAt time.Duration
	// candidates holds the latest vote for each server that has stood since the last term began.
	candidates map[fle.ID]fle.Vote
	// stood holds every candidacy, less its round.
	stood map[fle.Vote]bool
	// winner is the vote of the last election, until its leader is established.
	winner *fle.Vote
	rivals []rivals
}

// term is one leader's time in one epoch.
type term struct {
	// leader is fle.NoSeat, and epoch 0, if the logs do not tell. Unless sure is set, epoch is the lowest that fits.
	leader fle.Seat
	epoch  int64
	sure   bool
	// confirmed is set once the leader's own log has it, and over once the leader has left its role.
	confirmed, over bool
	serving         bool
	// inStep are the servers that may be with the leader, for all that the logs say.
	inStep fle.SeatSet
	// doubtedAt is when a follower lost the leader, unless there has been word of it since.
	doubtedAt time.Duration
	// told is its line of the story, and election the one that led to it, or none.
	told, election int
	at             time.Duration
	leaderless     time.Duration
	// fellSilent is set if the last follower to lose this leader timed out, and afterSilence if that held for the leader before.
	fellSilent, afterSilence bool
}

// rivals are two servers that both say LEADING.
type rivals struct {
	old, new *server
	since    time.Duration
	line     *zklog.Entry
}

func (l *leadership) term() *term {
	if len(l.terms) == 0 {
		return nil
	}
	return l.terms[len(l.terms)-1]
}

func (p *player) noteLooking() {
	if p.term() == nil && p.lostAt == never {
		p.lostAt = p.now
	}
}

func (p *player) noteCandidate(vote fle.Vote) {
	if p.candidates == nil {
		p.candidates, p.stood = map[fle.ID]fle.Vote{}, map[fle.Vote]bool{}
	}
	if seat := p.cast.Seat(vote.Leader); seat != fle.NoSeat {
		p.candidates[vote.Leader] = vote
		vote.Round = 0
		p.stood[vote] = true
	}
}

// noteWinner tells of an election when its first voter settles.
func (p *player) noteWinner(s *server) {
	won := s.vote
	if t := p.term(); s.leader == fle.NoSeat || p.winner != nil && *p.winner == won ||
		t != nil && !t.over && t.leader == s.leader && won.PeerEpoch < t.epoch {
		return
	}
	p.winner = &won
	var runnerUp, better *fle.Vote
	for _, member := range p.cast.Members() {
		rival, stands := p.candidates[member.ID]
		switch {
		case !stands || rival.Leader == won.Leader:
		case outranks(rival, &won):
			if rival.Round == won.Round && outranks(rival, better) {
				better = &rival
			}
		case outranks(rival, runnerUp):
			runnerUp = &rival
		}
	}
	p.tellElection(won, runnerUp, better)
}

func outranks(a fle.Vote, b *fle.Vote) bool {
	if b == nil {
		return true
	}
	better, _ := fle.RankByData(a, *b)
	return better
}

// noteReport learns of a leader from a settled vote, whose epoch is the new one once its sender is established.
func (p *player) noteReport(s *server, vote fle.Vote) {
	t := p.term()
	if t != nil && t.leader == s.seat {
		t.doubtedAt = never
	}
	vote.Round = 0
	if s.serving || s.leader == fle.NoSeat || vote.PeerEpoch <= vote.Zxid.Epoch() || p.stood[vote] {
		return
	}
	// An observer is never sent a candidacy, so it cannot tell a new epoch from the one that a candidate stood with.
	beginsTerm := p.cast.Votes(p.cast.Seat(p.line.Server)) && !p.cast.servers[s.leader].logging() && (t == nil || vote.PeerEpoch > t.epoch)
	if t != nil && t.leader == s.leader && !t.over || beginsTerm {
		p.establish(s, vote.PeerEpoch, true, true)
	}
}

// establish has a settled server serve, in a new term if it must be one.
func (p *player) establish(s *server, epoch int64, sure, inferred bool) {
	confirms := s.state == fle.Leading && !inferred
	t := p.term()
	begins := t == nil || !t.admits(s.leader, epoch, sure) || confirms && t.confirmed
	if begins && t != nil && !confirms && epoch > 0 && epoch <= t.epoch && t.sure {
		// It has joined a leader that is already past.
		p.emitEstablished(s, epoch, inferred)
		return
	}
	if begins {
		t = p.beginTerm(s, epoch)
	}
	if t.leader == fle.NoSeat {
		t.leader = s.leader
	}
	if sure || t.epoch == 0 {
		t.epoch, t.sure = epoch, sure
	}
	if confirms {
		t.confirm(p.cast, p.line)
	}
	t.inStep.Add(s.seat)
	t.doubtedAt, t.fellSilent = never, false
	if t.leader != fle.NoSeat && !t.over {
		p.establishUnloggedLeader(s, t)
	}
	p.emitEstablished(s, t.epoch, inferred)
	if !begins && s.state != fle.Leading && (!inferred || s.logging()) && !s.joinedWithLeader(p.now, t) {
		p.tellJoining(s)
	}
	if !t.serving && !t.over && (begins || p.cast.Quorum().Contains(t.inStep)) {
		p.beginService(t, begins)
	}
}

// joinedWithLeader reports whether a server took part in the election, and so needs no line of its own in the story.
func (s *server) joinedWithLeader(now time.Duration, t *term) bool {
	return s.stint == nil || s.stint.midRole() || !s.stint.joinedByReports() && now-t.at < threadLag
}

func (t *term) admits(leader fle.Seat, epoch int64, sure bool) bool {
	switch {
	case leader != t.leader && leader != fle.NoSeat && t.leader != fle.NoSeat:
		return false
	case sure && t.sure || t.over:
		return epoch == t.epoch
	}
	return t.leader != fle.NoSeat || t.serving && t.doubtedAt == never
}

func (t *term) confirm(c *cast, line *zklog.Entry) {
	t.confirmed = true
	if ids := idsIn(line.Word); len(ids) > 0 {
		t.inStep = fle.SeatSet{}
		for _, s := range c.servers {
			if slices.Contains(ids, s.id) || s.serving && s.leader == t.leader {
				t.inStep.Add(s.seat)
			}
		}
	}
}

func (p *player) beginTerm(s *server, epoch int64) *term {
	t := &term{leader: s.leader, epoch: epoch, at: p.now, election: none, leaderless: never, doubtedAt: never, told: len(p.Lines)}
	if old := p.term(); old != nil {
		p.endService(old)
		t.afterSilence = old.fellSilent
	}
	for _, member := range p.cast.servers {
		t.inStep.Add(member.seat)
	}
	if p.winner != nil && p.winner.Leader == s.vote.Leader {
		t.election = len(p.Elections) - 1
		if p.lostAt != never {
			t.leaderless = p.now - p.lostAt
		}
	}
	// The epoch may yet be corrected, so the words come at the end.
	p.tell(Line{})
	p.terms, p.winner = append(p.terms, t), nil
	clear(p.candidates)
	return t
}

// establishUnloggedLeader shows the leader as serving, if s is its learner and there is no log of its own to say so.
func (p *player) establishUnloggedLeader(s *server, t *term) {
	if leader := p.cast.servers[t.leader]; leader != s && !leader.logging() && (!leader.serving || leader.state != fle.Leading) {
		if leader.state != fle.Leading {
			p.settleUnlogged(leader, fle.Leading, s.vote)
			t.inStep.Add(leader.seat)
		}
		p.emitEstablished(leader, t.epoch, true)
	}
}

func (p *player) emitEstablished(s *server, epoch int64, inferred bool) {
	s.serving, s.awaitsLeader, s.vote.PeerEpoch = true, false, epoch
	if s.state == fle.Leading {
		s.zxid = fle.MakeZxid(epoch, 0)
	}
	if epoch > 0 && (s.state == fle.Leading || s.stint != nil && s.stint.sync != none) {
		p.setDisk(s, s.zxid, epoch, fle.ReasonEpochEntered)
	}
	p.emit(s, fle.Event{
		Kind: fle.KindEstablished, Phase: fle.PhaseServing, State: s.state, Peer: s.leader, Epoch: epoch, Vote: s.vote, Inferred: inferred,
	})
}

func (p *player) beginService(t *term, first bool) {
	if !first && p.lostAt != never && t.leader != fle.NoSeat {
		p.tell(say("restored", "leader", p.cast.ID(t.leader), "duration", p.now-p.lostAt).inferred())
	}
	t.serving, p.lostAt = true, never
	if t.leader != fle.NoSeat {
		p.infer(p.cast.servers[t.leader], fle.Event{Kind: fle.KindService})
	}
}

func (p *player) endService(t *term) {
	if !t.serving {
		return
	}
	t.serving, p.lostAt = false, p.now
	// Without the leader's log, the first sign of its loss is all there is to go by.
	if t.doubtedAt != never && p.now-t.doubtedAt < p.Scenario.Settings.InitTimeout() && !t.confirmed {
		p.lostAt = t.doubtedAt
	}
	p.infer(nil, fle.Event{Kind: fle.KindService})
}

// lose notes that a server is no longer with the present leader.
func (p *player) lose(s *server) {
	s.serving, s.awaitsLeader = false, false
	t := p.term()
	if t == nil {
		return
	}
	if p.line.Kind == zklog.LeaderLost && p.line.Server == s.id && s.state == fle.Following && t.inStep.Has(s.seat) {
		t.doubtedAt, t.fellSilent = min(t.doubtedAt, p.now), s.left == fle.ReasonSyncLimit
	}
	t.inStep.Remove(s.seat)
	t.over = t.over || s.seat == t.leader && s.state == fle.Leading
	if t.over || !p.cast.hiddenGroups && !p.cast.Quorum().Contains(t.inStep) {
		p.endService(t)
	}
}

// leave ends whatever role a server had.
func (p *player) leave(s *server) {
	p.lose(s)
	p.rivals = slices.DeleteFunc(p.rivals, func(r rivals) bool {
		if r.old == s || r.new == s {
			p.tellRivals(r)
		}
		return r.old == s || r.new == s
	})
	if p.winner != nil && p.winner.Leader == s.id && s.state == fle.Leading {
		p.winner = nil
	}
	s.state, s.leader = fle.Looking, fle.NoSeat
}

func (p *player) noteRivalLeaders(s *server) {
	for _, other := range p.cast.logged {
		if s.state == fle.Leading && other != s && other.state == fle.Leading && other.logging() && !other.restartsNext() {
			p.rivals = append(p.rivals, rivals{other, s, p.now, p.line})
		}
	}
}
