package logtext

import "github.com/fleplay/fleplay/fle"

const (
	leader    logger = "QuorumPeer[myid=#]:Leader"
	follower  logger = "QuorumPeer[myid=#]:Follower"
	observer  logger = "QuorumPeer[myid=#]:Observer"
	learner   logger = "QuorumPeer[myid=#]:Learner"
	connector logger = "LeaderConnector:Learner"
	handler   logger = "LearnerHandler:LearnerHandler"
)

var (
	roleNames  = [...]string{fle.Looking: "looking", fle.Following: "following", fle.Leading: "leading", fle.Observing: "observing"}
	stageNames = map[fle.Phase]string{fle.PhaseDiscovery: "discovery", fle.PhaseSync: "synchronization"}
)

func (w *Writer) writeRole(e *fle.Event, s *server) {
	switch e.Kind {
	case fle.KindSettled:
		s.state, s.leader, s.supporters = e.State, w.scenario.Ensemble.Seat(e.Vote.Leader), fle.SeatSet{}
		w.writeSettled(e, s)
	case fle.KindPhase:
		if s.stage = e.Phase; stageNames[e.Phase] != "" {
			w.log(info, quorumPeer, "Peer state changed: ", roleNames[s.state], " - ", stageNames[e.Phase])
		}
	case fle.KindStage:
		s.supporters = e.Seats
	case fle.KindEstablished:
		if e.State == fle.Leading {
			w.log(info, leader, "Have quorum of supporters, sids: [[", s.supporters,
				"]]; starting up and setting last processed zxid: ", hex(fle.MakeZxid(e.Epoch, 0)))
		} else {
			w.log(info, learner, "Learner received UPTODATE message")
		}
		w.log(info, quorumPeer, "Peer state changed: ", roleNames[e.State], " - broadcast")
	default:
		switch {
		case e.Peer == fle.NoSeat || e.Port != fle.QuorumPort && e.Kind != fle.KindSync:
		case s.state == fle.Leading:
			w.writeHandler(e, s)
		case e.Peer == s.leader:
			w.writeLearner(e, s)
		}
	}
}

func (w *Writer) writeSettled(e *fle.Event, s *server) {
	w.log(info, quorumPeer, "Peer state changed: ", roleNames[e.State])
	w.log(info, quorumPeer, e.State)
	switch {
	case e.State == fle.Leading:
		w.log(info, leader, "LEADING - LEADER ELECTION TOOK - ", e.At-s.lookedAt, " MS")
	case e.State == fle.Following:
		w.log(info, follower, "FOLLOWING - LEADER ELECTION TOOK - ", e.At-s.lookedAt, " MS")
	case s.leader != fle.NoSeat:
		w.log(info, observer, "Observing new leader sid=", s.leader, " addr=", host(s.leader), ":2888")
	}
}

func (w *Writer) writeHandler(e *fle.Event, s *server) {
	switch e.Kind {
	case fle.KindConnected:
		role := ":2888:3888:participant"
		if !w.scenario.Ensemble.Votes(e.Peer) {
			role = ":2888:3888:observer"
		}
		w.log(info, handler, "Follower sid: ", e.Peer, " : info : ", host(e.Peer), role)
	case fle.KindSync:
		w.log(info, handler, "Synchronizing with Learner sid: ", e.Peer, " lastProcessedZxid=", hex(s.zxid), " peerLastZxid=", hex(e.Mine.Zxid))
		switch e.Message {
		case fle.MessageSnap:
			w.log(info, handler, "Sending snapshot last zxid of peer is ", hex(e.Mine.Zxid), ", send zxid of db as ", hex(e.Zxid))
		case fle.MessageTrunc:
			w.log(info, handler, "Sending TRUNC zxid=", hex(e.Zxid), " for peer sid: ", e.Peer)
		default:
			w.log(info, handler, "Sending DIFF zxid=", hex(e.Zxid), " for peer sid: ", e.Peer)
		}
	case fle.KindDisconnected:
		w.log(fatal, handler, "Unexpected exception in LearnerHandler: ")
		if w.threwOnRead(e.Reason); e.Reason == fle.ReasonFollowerAhead {
			w.threw("java.io.IOException: Follower is ahead of the leader")
		}
		w.log(info, handler, "Synchronously closing socket to learner ", e.Peer, ".")
		w.log(warn, handler, "******* GOODBYE ", host(e.Peer), " ********")
	default:
	}
}

func (w *Writer) writeLearner(e *fle.Event, s *server) {
	switch {
	case e.Kind == fle.KindDialFailed:
		w.log(warn, connector, "Unexpected exception, tries=", int64(s.dials), ", connecting to ", host(e.Peer), ":2888")
		w.threwOnDial(e.Reason)
		s.dials++
	case e.Kind == fle.KindConnected:
		w.log(info, connector, "Successfully connected to leader, using address: ", host(e.Peer), ":2888")
	case e.Kind != fle.KindArrived:
	case e.Message == fle.MessageLeaderInfo:
		s.offered = e.Vote.Zxid.Epoch()
	case e.Message == fle.MessageDiff:
		w.log(info, learner, "Getting a diff from the leader ", hex(e.Vote.Zxid))
	case e.Message == fle.MessageSnap:
		w.log(info, learner, "Getting a snapshot from leader ", hex(e.Vote.Zxid))
	case e.Message == fle.MessageTrunc:
		w.log(warn, learner, "Truncating log to get in sync with the leader ", hex(e.Vote.Zxid))
	case e.Message == fle.MessageNewLeader:
		w.log(info, learner, "Learner received NEWLEADER message")
	}
}

// writeLeaving logs why a server gives up its role, just before it looks again.
func (w *Writer) writeLeaving(e *fle.Event, s *server) {
	switch s.state {
	case fle.Looking:
		return
	case fle.Leading:
		w.writeSteppingDown(e, s)
	case fle.Following:
		w.log(warn, follower, "Exception when following the leader")
	case fle.Observing:
		w.log(warn, observer, "Exception when observing the leader")
	}
	switch {
	case s.state == fle.Leading:
	case e.Reason == fle.ReasonLeaderEpochOld:
		w.threw("java.io.IOException: Leaders epoch, ", s.offered, " is less than accepted epoch, ", s.acceptedEpoch)
	case e.Reason == fle.ReasonLeaderUnreachable && s.leader != fle.NoSeat:
		w.threw("java.io.IOException: Failed connect to ", host(s.leader), ":2888")
	default:
		w.threwOnRead(e.Reason)
	}
	w.log(info, quorumPeer, "Peer state changed: looking")
}

func (w *Writer) writeSteppingDown(e *fle.Event, s *server) {
	const shutdown = "Shutdown called. For the reason "
	switch {
	case e.Reason == fle.ReasonQuorumLost:
		w.log(info, leader, shutdown, "Not sufficient followers synced")
	case e.Reason != fle.ReasonInitLimit:
		w.log(info, leader, "Shutting down")
	case s.stage == fle.PhaseSync:
		w.log(info, leader, shutdown, "Waiting for a quorum of followers, only synced with sids: [ [", s.supporters, "] ]")
	case s.stage == fle.PhaseEpochAck:
		w.log(warn, quorumPeer, "Unexpected exception")
		w.threw("java.lang.InterruptedException: Timeout while waiting for epoch to be acked by quorum")
	default:
		w.log(warn, quorumPeer, "Unexpected exception")
		w.threw("java.lang.InterruptedException: Timeout while waiting for epoch from quorum")
	}
}
