package fle

// These methods turn what a peer does into events. They decide nothing.

// TellArrival narrates that a frame has reached this server's machine. It is apart from [Peer.Receive]
// because frames reach a paused server too.
func (p *Peer) TellArrival(link Link, frame FrameID, m *Message, out *Output) {
	p.tellFrame(KindArrived, link, frame, m, out)
}

func (p *Peer) tellFrame(kind Kind, link Link, frame FrameID, m *Message, out *Output) {
	if out.Narrate {
		event := out.event(kind, p.me, ReasonNone)
		event.Peer, event.Port, event.Frame, event.Message, event.Vote = link.Peer, link.Port, frame, m.Type, m.Vote
		if m.State <= Observing {
			event.State = m.State
		}
	}
}

func (p *Peer) tellLink(kind Kind, link Link, why Reason, out *Output) {
	if out.Narrate {
		event := out.event(kind, p.me, why)
		event.Peer, event.Port = link.Peer, link.Port
	}
}

func (p *Peer) tellDisk(why Reason, out *Output) {
	event := out.event(KindDisk, p.me, why)
	event.Zxid, event.Epoch, event.Have = p.store.last(), p.store.disk.CurrentEpoch, p.store.disk.AcceptedEpoch
}

// tellData narrates a change that may have touched any of the writes.
func (p *Peer) tellData(why Reason, out *Output) {
	p.tellDisk(why, out)
	p.tellWrites(0, out)
}

func (p *Peer) tellLogged(out *Output) {
	if out.Narrate {
		p.tellDisk(ReasonLogged, out)
		p.tellWrites(len(p.store.writes)-1, out)
	}
}

func (p *Peer) tellWrites(fromRun int, out *Output) {
	if !out.Narrate {
		return
	}
	writes := p.store.writes
	if len(writes) == 0 {
		out.event(KindWrites, p.me, ReasonNone)
	}
	for i := max(fromRun, 0); i < len(writes); i++ {
		event := out.event(KindWrites, p.me, ReasonNone)
		event.Index, event.Need, event.Mine.Zxid, event.Zxid = int32(i), int64(len(writes)), writes[i].First, writes[i].Last
	}
}

func (p *Peer) tellCommitted(out *Output) {
	if out.Narrate {
		out.event(KindCommitted, p.me, ReasonNone).Zxid = p.store.applied
	}
}
