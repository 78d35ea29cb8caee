package fle

import (
	"slices"
	"time"
)

// This file sorts what the network tells a peer by who deals with it, and holds the peer's requests to the network.

// Connected reports that a dial succeeded.
func (p *Peer) Connected(link Link, out *Output) {
	if link.Port == ElectionPort {
		p.callAnswered(link, out)
	} else {
		p.registerWithLeader(link, out)
	}
}

// DialFailed reports that a dial was refused or timed out.
func (p *Peer) DialFailed(link Link, why Reason, out *Output) {
	p.tellLink(KindDialFailed, link, why, out)
	if link.Port == ElectionPort {
		p.channels[link.Peer].dialing = false
	} else {
		p.retryLeader(out)
	}
}

// Accepted reports a call from another server. On the election port nothing happens until it says hello.
func (p *Peer) Accepted(link Link, out *Output) {
	switch {
	case link.Port == ElectionPort:
	case p.election.State() == Leading:
		p.acceptLearner(link, out)
	default:
		out.action(OpClose, link)
	}
}

// Receive reports a message. A notification only joins the inbox, for [Peer.Handle].
func (p *Peer) Receive(link Link, frame FrameID, m *Message, out *Output) {
	switch {
	case link.Port == QuorumPort && p.leadsOver(link):
		p.fromLearner(link.Peer, m, out)
	case link.Port == QuorumPort && p.followsOver(link):
		p.fromLeader(m, out)
	case link.Port == QuorumPort:
	case m.Type == MessageHello:
		p.helloReceived(link, out)
	case p.channels[link.Peer].conn == link.Conn:
		p.enqueue(link.Peer, frame, m, out)
	}
}

// Closed reports that the other end closed a connection.
func (p *Peer) Closed(link Link, out *Output) { p.ended(link, ReasonClosed, ReasonLeaderClosed, out) }

// Malformed reports bytes after which nothing on a connection can be trusted. The server closes it.
func (p *Peer) Malformed(link Link, out *Output) {
	out.action(OpClose, link)
	p.ended(link, ReasonGarbled, ReasonGarbled, out)
}

func (p *Peer) ended(link Link, why, whyLook Reason, out *Output) {
	switch {
	case link.Port == ElectionPort:
		p.connectionEnded(link, why, out)
	case p.leadsOver(link):
		p.tellLink(KindDisconnected, link, why, out)
		p.leader.handlers[link.Peer].end()
	case p.followsOver(link):
		p.tellLink(KindDisconnected, link, why, out)
		p.learner.link.Conn = 0
		p.leaveLeader(whyLook, out)
	}
}

// Inbox lists the notifications that wait, oldest first. It is valid until the next step.
func (p *Peer) Inbox() []Notification { return p.inbox.all() }

// Handle deals with the oldest notification in the inbox, which must not be empty.
func (p *Peer) Handle(out *Output) {
	n := p.inbox.pop()
	p.election.Receive(&n, out)
	p.obeyElection(out)
}

// Preview returns the election's events that [Peer.Handle] would give now, and changes nothing.
// They hold the verdict, and for a vote that is counted a ballot, whose Have reaches Need at a quorum.
func (p *Peer) Preview() []Event {
	if p.inbox.len() == 0 {
		return nil
	}
	trial := *p.election
	trial.early = nil
	for _, box := range []*ballotBox{&trial.recvset, &trial.outOfElection} {
		box.ballots, box.tally.weights = slices.Clone(box.ballots), slices.Clone(box.tally.weights)
	}
	out := Output{Narrate: true}
	trial.Receive(&p.Inbox()[0], &out)
	return out.Events
}

func (p *Peer) dial(to Seat, port Port, timeout time.Duration, out *Output) {
	out.action(OpDial, Link{Peer: to, Port: port}).Timeout = timeout
	if out.Narrate {
		event := out.event(KindDialed, p.me, ReasonNone)
		event.Peer, event.Port, event.Duration = to, port, timeout
	}
}

func (p *Peer) send(link Link, m *Message, out *Output) {
	action := out.action(OpSend, link)
	action.Message, action.SentEvent = *m, int32(len(out.Events))
	p.tellFrame(KindSent, link, 0, m, out)
}

// sendPacket sends a message of the quorum port that has only a type and a zxid.
func (p *Peer) sendPacket(link Link, kind MessageType, zxid Zxid, out *Output) {
	p.send(link, &Message{Type: kind, Origin: NoSeat, Vote: Vote{Zxid: zxid}}, out)
}

func (p *Peer) close(link Link, why Reason, out *Output) {
	out.action(OpClose, link)
	p.tellLink(KindDisconnected, link, why, out)
}
