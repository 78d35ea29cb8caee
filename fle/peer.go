package fle

import (
	"math"
	"math/rand/v2"
	"time"
)

// Never is the time of a timer that is not running.
const Never time.Duration = math.MaxInt64

// Config says which server a [Peer] is.
type Config struct {
	Ensemble *Ensemble
	Seat     Seat
	Settings Settings
	// Rules are ZooKeeper's if left empty.
	Rules Rules
	Disk  Disk
	// Seed feeds the one random choice a server makes: an observer's delay.
	Seed uint64
}

// Peer is one server, as ZooKeeper's QuorumPeer: it looks, then leads, follows or observes, and looks again.
// It is down until [Peer.Start]. Its other inputs are for while it is up.
type Peer struct {
	ensemble *Ensemble
	me       Seat
	settings Settings
	random   rand.PCG

	phase Phase
	store store
	// timer is the one wait of ZooKeeper's main thread, which ends at deadline.
	timer    Reason
	deadline time.Duration

	election *Election
	channels []channel
	inbox    queue[Notification]

	leader  leader
	learner learner
	// clients counts this server's writes that are not answered yet.
	clients int
}

// NewPeer returns a server that is down.
func NewPeer(config Config) *Peer {
	if config.Rules.Rank == nil {
		config.Rules = ZooKeeperRules(config.Ensemble)
	}
	p := &Peer{
		ensemble: config.Ensemble, me: config.Seat, settings: config.Settings,
		election: NewElection(config.Ensemble, config.Seat, config.Rules),
		channels: make([]channel, config.Ensemble.Size()),
		leader:   leader{tally: config.Rules.Quorum.Count(SeatSet{})},
	}
	p.Reset(config.Disk, config.Seed)
	return p
}

// Reset makes p as new, with this disk and seed, but keeps its memory for reuse.
func (p *Peer) Reset(disk Disk, seed uint64) {
	p.random.Seed(seed, uint64(p.me))
	p.store.disk = disk.Clone()
	p.forget()
}

func (p *Peer) forget() {
	p.phase, p.deadline, p.leader.nextTimeout, p.clients = PhaseDown, Never, Never, 0
	p.election.forget()
	clear(p.channels)
	p.inbox.clear()
	p.store.load()
}

// Status is a summary of a server.
type Status struct {
	Phase Phase
	// State means nothing while the server is down.
	State State
	// Leader is whom it leads under, follows or observes, or NoSeat.
	Leader Seat
	// Vote is its proposal, or its settled vote.
	Vote Vote
	// Epoch is currentEpoch.
	Epoch int64
	// Zxid is the zxid it would vote with.
	Zxid Zxid
}

// Status sums the server up.
func (p *Peer) Status() Status {
	status := Status{
		Phase: p.phase, State: p.election.State(), Leader: NoSeat, Vote: p.election.Vote(),
		Epoch: p.store.disk.CurrentEpoch, Zxid: p.store.last(),
	}
	if status.State != Looking {
		status.Leader = p.ensemble.Seat(status.Vote.Leader)
	}
	return status
}

// Phase is how far the server is on its way to serving.
func (p *Peer) Phase() Phase { return p.phase }

// Disk returns a copy of what would survive a crash now.
func (p *Peer) Disk() Disk { return p.store.disk.Clone() }

// Writes are the writes that the server holds. They are valid until its next step.
func (p *Peer) Writes() History { return p.store.writes }

// SetDisk replaces the disk of a server that is down.
func (p *Peer) SetDisk(disk Disk, out *Output) {
	p.store.disk = disk.Clone()
	p.store.load()
	p.tellData(ReasonMadeUp, out)
}

// Start boots the server from its disk.
func (p *Peer) Start(out *Output) {
	p.store.disk = p.election.rules.Recall(p.store.disk)
	if p.boot(out) {
		p.look(ReasonStarted, out)
	}
}

func (p *Peer) boot(out *Output) bool {
	out.event(KindStarted, p.me, ReasonNone)
	p.store.load()
	p.tellData(ReasonStarted, out)
	if p.store.applied.Epoch() > p.store.disk.CurrentEpoch {
		p.exit(ReasonEpochBehindZxid, out)
		return false
	}
	out.action(OpListen, Link{Port: ElectionPort})
	return true
}

// Crash kills the server. Only its disk is left.
func (p *Peer) Crash(out *Output) { p.exit(ReasonNone, out) }

func (p *Peer) exit(why Reason, out *Output) {
	p.interruptClients(out)
	out.event(KindCrashed, p.me, why)
	out.action(OpExit, Link{})
	before := p.store.last()
	if p.forget(); p.store.last() != before {
		p.tellData(ReasonMemoryLost, out)
	}
}

func (p *Peer) look(why Reason, out *Output) {
	p.phase = PhaseElecting
	p.election.Look(p.store.applied, p.store.disk.CurrentEpoch, why, out)
	p.obeyElection(out)
}

// obeyElection does what the election's last step asked for.
func (p *Peer) obeyElection(out *Output) {
	for i := range out.Notifications {
		p.toSend(&out.Notifications[i], out)
	}
	if out.ConnectAll {
		p.connectAll(out)
	}
	if out.Waits && p.election.finalizing {
		p.setTimer(ReasonFinalizeWait, out.Wait, out)
	} else if out.Waits {
		p.setTimer(ReasonBackoff, out.Wait, out)
	}
	out.clearElection()
	switch state := p.election.State(); {
	case p.phase != PhaseElecting || state == Looking:
	case state == Leading:
		p.lead(out)
	default:
		p.follow(out)
	}
}

// endRole gives up leading, following or observing, whose connections are closed by now.
func (p *Peer) endRole(why Reason, out *Output) {
	p.interruptClients(out)
	p.store.fastForward()
	if p.election.State() != Observing {
		p.look(why, out)
		return
	}
	// Observers wait a little, so that a crowd of them does not call the voters all at once.
	const longestDelay = 200
	p.phase, p.election.state, p.learner.leftFor = PhaseElecting, Looking, why
	out.event(KindLooking, p.me, why).Vote = p.election.proposal
	p.setTimer(ReasonObserverDelay, time.Duration(p.random.Uint64()%longestDelay)*time.Millisecond, out)
}

// WakeAt is when [Peer.Wake] must next be called, or Never. Calling it earlier does no harm.
func (p *Peer) WakeAt() time.Duration { return min(p.deadline, p.leader.nextTimeout) }

// Wake acts on the timers that have run out by now.
func (p *Peer) Wake(out *Output) {
	if p.leader.nextTimeout <= out.Now {
		p.dropSilentLearners(out)
	}
	if p.deadline > out.Now {
		return
	}
	p.deadline = Never
	switch {
	case p.timer == ReasonObserverDelay:
		p.look(p.learner.leftFor, out)
	case p.phase == PhaseElecting:
		p.election.Timeout(p.haveDelivered(), out)
		p.obeyElection(out)
	case p.timer == ReasonRetry:
		p.dialLeader(out)
	case p.timer == ReasonTick:
		p.halfTick(out)
	case p.election.State() == Leading:
		p.stepDown(p.timer, out)
	default:
		p.leaveLeader(p.timer, out)
	}
}

func (p *Peer) setTimer(timer Reason, wait time.Duration, out *Output) {
	p.timer, p.deadline = timer, out.Now+wait
	if out.Narrate {
		out.event(KindTimer, p.me, timer).Duration = wait
	}
}

func (p *Peer) enterPhase(phase Phase, out *Output) {
	p.phase, p.deadline = phase, Never
	if out.Narrate {
		out.event(KindPhase, p.me, ReasonNone).Phase = phase
	}
}

func (p *Peer) establish(epoch int64, out *Output) {
	p.phase = PhaseServing
	p.election.Establish(epoch)
	event := out.event(KindEstablished, p.me, ReasonNone)
	event.State, event.Vote, event.Epoch = p.election.State(), p.election.Vote(), epoch
	event.Peer, event.Phase = p.ensemble.Seat(event.Vote.Leader), PhaseServing
	p.tellCommitted(out)
}
