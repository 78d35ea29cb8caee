package watch

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
)

// Explain words a KindDiagnosis event in English: the cause, and then what would fix it. A withdrawal gives "".
func Explain(sc *scenario.Scenario, e *fle.Event) string {
	w := wording{sc, e}
	switch e.Reason {
	case fle.ReasonTooFewVoters, fle.ReasonTooFewGroups:
		return w.shortfall()
	case fle.ReasonNoCandidate:
		return "Only observers and servers of weight 0 are in reach (" + w.servers(e.Seats) + "), and none of them can win. " +
			"Start, resume or reconnect a quorum of voters."
	case fle.ReasonLeaderOutOfReach:
		return w.outOfReach()
	case fle.ReasonBackingOff:
		return fmt.Sprintf("A quorum is in reach, but nobody is sending. Server %d tries again at %s. "+
			"Wait until then, or restart a server, which votes at once.", w.peer(), moment(e.Duration))
	case fle.ReasonNotEstablished:
		return fmt.Sprintf("Server %d is elected, but %s. Wait: a stage that takes longer than initLimit ticks starts a new election.",
			w.peer(), stages[e.Phase])
	case fle.ReasonVoting:
		return "A quorum is in reach, and an election is under way. Wait for it to end."
	case fle.ReasonStranded:
		return fmt.Sprintf("Server %d has accepted epoch %d, so it refuses leader %d, whose epoch is %d. "+
			"Restart the leader until its epoch is no lower.", sc.Ensemble.ID(e.Server), e.Epoch, w.peer(), e.Have)
	default:
		return ""
	}
}

var stages = [...]string{
	fle.PhaseDown:       "it has not begun to lead",
	fle.PhaseElecting:   "it has not begun to lead",
	fle.PhaseConnecting: "it has not taken this server's call yet",
	fle.PhaseDiscovery:  "its new epoch is not chosen yet",
	fle.PhaseEpochAck:   "its new epoch is not agreed yet",
	fle.PhaseSync:       "its history is still being copied",
}

type wording struct {
	sc *scenario.Scenario
	*fle.Event
}

func (w wording) peer() fle.ID { return w.sc.Ensemble.ID(w.Peer) }

func (w wording) servers(seats fle.SeatSet) string {
	ids := strings.ReplaceAll(w.sc.IDs(slices.Collect(seats.All())), " ", ", ")
	switch seats.Len() {
	case 0:
		return "none"
	case 1:
		return "server " + ids
	}
	return "servers " + ids
}

func moment(t time.Duration) string { return fmt.Sprintf("%.3fs", t.Seconds()) }

func (w wording) shortfall() string {
	var missing fle.SeatSet
	for _, seat := range w.sc.Ensemble.Voters() {
		member := w.sc.Ensemble.Members()[seat]
		helps := member.Weight > 0 && (member.Group == 0 || member.Group == int(w.Index)+1)
		put(&missing, seat, helps && !w.Seats.Has(seat) && seat != w.Server)
	}
	unit, fix := "voters", fmt.Sprintf("%d of %s", w.Need-w.Have, w.servers(missing))
	if w.Reason == fle.ReasonTooFewGroups {
		unit, fix = "groups", fmt.Sprintf("more of group %d (%s)", w.Index+1, w.servers(missing))
	} else if int64(missing.Len()) <= w.Need-w.Have {
		fix = w.servers(missing)
	}
	count := fmt.Sprintf("%d of the %d %s that a quorum needs (%s)", w.Have, w.Need, unit, w.servers(w.Seats))
	switch {
	case w.Peer == fle.NoSeat:
		return "Too few are in reach: " + count + ". Start, resume or reconnect " + fix + "."
	case w.State == fle.Looking:
		return fmt.Sprintf("Server %d leads, but server %d hears so from only %s. Start, resume or reconnect %s.",
			w.peer(), w.sc.Ensemble.ID(w.Server), count, fix)
	}
	return fmt.Sprintf("Server %d still says LEADING, but is left with %s. Start, resume or reconnect %s, or wait until it steps down.",
		w.peer(), count, fix)
}

func (w wording) outOfReach() string {
	waiting := w.Seats
	if w.Server != fle.NoSeat {
		waiting.Add(w.Server)
	}
	text := fmt.Sprintf("The leader, server %d, is out of reach of %s. Start, resume or reconnect it", w.peer(), w.servers(waiting))
	if w.Duration > 0 {
		return text + ", or wait until it is given up at " + moment(w.Duration) + "."
	}
	return text + "."
}
