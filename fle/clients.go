package fle

// Write asks the server for one client write. KindClientWrite events tell how it ends.
// Unlike other inputs it may be given to a server that is down, which refuses it.
func (p *Peer) Write(out *Output) {
	if p.phase != PhaseServing {
		out.event(KindClientWrite, p.me, ReasonRefused)
		return
	}
	out.event(KindClientWrite, p.me, ReasonAsked)
	p.clients++
	if p.election.State() == Leading {
		p.propose(p.me, out)
	} else {
		p.sendPacket(p.learner.link, MessageRequest, 0, out)
	}
}

func (p *Peer) answerClient(zxid Zxid, out *Output) {
	// A write from before this server last joined has been answered already, as interrupted.
	if p.clients > 0 {
		p.clients--
		out.event(KindClientWrite, p.me, ReasonDone).Zxid = zxid
	}
}

func (p *Peer) interruptClients(out *Output) {
	for ; p.clients > 0; p.clients-- {
		out.event(KindClientWrite, p.me, ReasonInterrupted)
	}
}
