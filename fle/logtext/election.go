package logtext

import "github.com/fleplay/fleplay/fle"

const (
	mainClass  logger = "main:QuorumPeerMain"
	mainPeer   logger = "main:QuorumPeer"
	quorumPeer logger = "QuorumPeer[myid=#]:QuorumPeer"
	election   logger = "QuorumPeer[myid=#]:FastLeaderElection"
	receiver   logger = "WorkerReceiver[myid=#]:FastLeaderElection"
	dialer     logger = "QuorumConnectionThread-[myid=#]:QuorumCnxManager"
	listener   logger = "ListenerHandler:QuorumCnxManager"
	recvWorker logger = "RecvWorker:QuorumCnxManager"
)

func (w *Writer) writeElection(e *fle.Event, s *server) {
	switch e.Kind {
	case fle.KindStarted:
		*s = server{leader: fle.NoSeat}
		w.writeStart(e)
	case fle.KindDisk:
		s.zxid, s.acceptedEpoch = e.Zxid, e.Have
	case fle.KindCrashed:
		switch e.Reason {
		case fle.ReasonEpochBehindZxid:
			w.log(fatal, mainPeer, "Unable to load database on disk")
		case fle.ReasonCannotTruncate:
			w.log(fatal, learner, "Not able to truncate the log")
		default:
		}
	case fle.KindLooking:
		w.writeLeaving(e, s)
		// An observer is LOOKING during its delay, and begins its election after it.
		if s.state != fle.Observing {
			w.log(info, quorumPeer, fle.Looking)
			w.log(info, election, "New election. My id = ", e.Server, ", proposed zxid=", hex(e.Vote.Zxid))
		}
		s.state, s.leader, s.lookedAt, s.dials = fle.Looking, fle.NoSeat, e.At, 0
	case fle.KindVerdict:
		w.writeNotification(e, s)
	case fle.KindSilence:
		w.log(info, election, "Notification time out: ", e.Duration, " ms")
	default:
	}
}

func (w *Writer) writeStart(e *fle.Event) {
	settings := w.scenario.Settings
	if w.scenario.Ensemble.Grouped() {
		voters, quorum := int64(len(w.scenario.Ensemble.Voters())), w.scenario.Ensemble.Quorum().Count(fle.SeatSet{})
		w.log(info, "main:QuorumHierarchical", voters, ", ", voters, ", ", int64(quorum.Groups()))
	}
	w.log(info, mainClass, "Starting quorum peer, myid=", e.Server)
	w.log(info, mainPeer, "tickTime set to ", settings.TickTime)
	w.log(info, mainPeer, "initLimit set to ", settings.InitLimit)
	w.log(info, mainPeer, "syncLimit set to ", settings.SyncLimit)
	w.log(info, listener, e.Server, " is accepting connections now, my election bind port: ", host(e.Server), ":3888")
}

// writeNotification logs a voter's notification once, as WorkerReceiver does before the election sees it.
func (w *Writer) writeNotification(e *fle.Event, s *server) {
	switch e.Reason {
	case fle.ReasonAnsweredNonVoter, fle.ReasonInboxFull, fle.ReasonCancelsWait, fle.ReasonGarbled:
		return
	default:
	}
	if e.Peer == fle.NoSeat {
		return
	}
	w.log(info, receiver, "Notification: my state:", s.state, "; n.sid:", e.Peer, ", n.state:", e.State, ", n.leader:", e.Vote.Leader,
		", n.round:", hex(e.Vote.Round), ", n.peerEpoch:", hex(e.Vote.PeerEpoch), ", n.zxid:", hex(e.Vote.Zxid),
		", message format version:0x2, n.config version:0x0")
	if e.Reason == fle.ReasonNotCandidate {
		w.log(warn, election, "Ignoring notification for non-cluster member sid ", e.Vote.Leader, " from sid ", e.Peer)
	}
}

func (w *Writer) writeConnection(e *fle.Event) {
	switch {
	case e.Kind == fle.KindDialFailed:
		w.log(warn, dialer, "Cannot open channel to ", e.Peer, " at election address ", host(e.Peer), ":3888")
		w.threwOnDial(e.Reason)
	case e.Kind == fle.KindConnected && e.Reason == fle.ReasonAnswered, e.Kind == fle.KindDisconnected && e.Reason == fle.ReasonCallsBack:
		w.log(info, listener, "Received connection request from ", host(e.Peer))
	case e.Kind != fle.KindDisconnected:
	case e.Reason == fle.ReasonHungUp:
		w.log(info, dialer, "Have smaller server identifier, so dropping the connection: (myId:", e.Server, " --> sid:", e.Peer, ")")
	default:
		w.log(warn, recvWorker, "Connection broken for id ", e.Peer, ", my id = ", e.Server)
		w.threwOnRead(e.Reason)
	}
}

func (w *Writer) threwOnDial(why fle.Reason) {
	switch why {
	case fle.ReasonRefused:
		w.threw("java.net.ConnectException: Connection refused")
	case fle.ReasonTimedOut:
		w.threw("java.net.SocketTimeoutException: Connect timed out")
	default:
	}
}

func (w *Writer) threwOnRead(why fle.Reason) {
	switch why {
	case fle.ReasonClosed, fle.ReasonLeaderClosed:
		w.threw("java.io.EOFException")
	case fle.ReasonSyncLimit, fle.ReasonInitLimit:
		w.threw("java.net.SocketTimeoutException: Read timed out")
	case fle.ReasonReplaced, fle.ReasonLeftRole:
		w.threw("java.net.SocketException: Socket closed")
	default:
	}
}
