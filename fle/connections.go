package fle

// This file is ZooKeeper's QuorumCnxManager: the connections that carry votes.

// InboxCapacity is how many notifications wait to be handled before the oldest is dropped.
const InboxCapacity = 100

// channel is what a server keeps for each other server's election port.
type channel struct {
	conn    Conn
	dialing bool
	// known is set once there is a send queue, which is from the first message or connection on.
	known bool
	// message is in the send queue if queued is set, and is otherwise the last one sent, if any.
	message Message
	queued  bool
}

// toSend queues a notification, and dials if there is no connection.
func (p *Peer) toSend(n *Notification, out *Output) {
	to := p.ensemble.Seat(n.Peer)
	message := Message{Type: MessageNotification, State: n.State, Vote: n.Vote}
	if to == p.me {
		p.tellFrame(KindArrived, Link{Peer: to}, 0, &message, out)
		p.enqueue(to, 0, &message, out)
		return
	}
	c := &p.channels[to]
	if c.conn == 0 && out.Narrate {
		event := out.event(KindQueued, p.me, ReasonNone)
		event.Peer, event.State, event.Vote = to, n.State, n.Vote
		if c.queued {
			event.Reason, event.Mine = ReasonReplaced, c.message.Vote
		}
	}
	c.known, c.message, c.queued = true, message, c.conn == 0
	if c.queued {
		p.connectOne(to, out)
	} else {
		p.send(Link{to, ElectionPort, c.conn}, &message, out)
	}
}

func (p *Peer) connectOne(to Seat, out *Output) {
	if c := &p.channels[to]; c.conn == 0 && !c.dialing {
		c.dialing = true
		p.dial(to, ElectionPort, DialTimeout, out)
	}
}

func (p *Peer) connectAll(out *Output) {
	for seat := range p.channels {
		if p.channels[seat].known {
			p.connectOne(Seat(seat), out)
		}
	}
}

func (p *Peer) haveDelivered() bool {
	for seat := range p.channels {
		if c := &p.channels[seat]; c.known && !c.queued {
			return true
		}
	}
	return false
}

// callAnswered is startConnection. Only a call from the higher id is kept.
func (p *Peer) callAnswered(link Link, out *Output) {
	p.channels[link.Peer].dialing = false
	hello := Message{Type: MessageHello, Vote: Vote{Leader: p.ensemble.ID(p.me)}}
	p.send(link, &hello, out)
	if link.Peer > p.me {
		p.close(link, ReasonHungUp, out)
	} else {
		p.useConnection(link, ReasonCalled, out)
	}
}

// helloReceived is handleConnection. It goes by who the transport says is calling.
func (p *Peer) helloReceived(link Link, out *Output) {
	if link.Peer > p.me {
		p.useConnection(link, ReasonAnswered, out)
		return
	}
	if c := &p.channels[link.Peer]; c.conn != 0 {
		out.action(OpClose, Link{link.Peer, ElectionPort, c.conn})
		c.conn = 0
	}
	p.close(link, ReasonCallsBack, out)
	p.connectOne(link.Peer, out)
}

func (p *Peer) useConnection(link Link, why Reason, out *Output) {
	c := &p.channels[link.Peer]
	if c.conn != 0 {
		p.close(Link{link.Peer, ElectionPort, c.conn}, ReasonReplaced, out)
	}
	c.conn, c.known = link.Conn, true
	p.tellLink(KindConnected, link, why, out)
	if c.message.Type == MessageNone {
		return
	}
	// The old connection may have died with the last message in it.
	p.send(link, &c.message, out)
	if !c.queued && out.Narrate {
		out.Events[len(out.Events)-1].Reason = ReasonResent
	}
	c.queued = false
}

func (p *Peer) connectionEnded(link Link, why Reason, out *Output) {
	if c := &p.channels[link.Peer]; c.conn == link.Conn {
		c.conn = 0
		p.tellLink(KindDisconnected, link, why, out)
	}
}

func (p *Peer) enqueue(from Seat, frame FrameID, m *Message, out *Output) {
	if p.inbox.len() == InboxCapacity {
		oldest := p.inbox.pop()
		p.election.tellVerdict(&oldest, ReasonInboxFull, out)
	}
	p.inbox.push(Notification{
		Peer: p.ensemble.ID(from), State: m.State, Legacy: m.Legacy, Garbled: m.Type != MessageNotification,
		Frame: frame, Vote: m.Vote,
	})
}
