package fle_test

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/fleplay/fleplay/fle"
)

// The format is in docs/fidelity.md. Unknown fields are refused, so that nothing recorded goes unchecked.
type trace struct {
	Seed     int64
	ID       fle.ID
	Ensemble struct {
		Voters, Observers []fle.ID
		Groups            [][]fle.ID
		Weights           map[fle.ID]int64
	}
	Steps []traceStep
}

type traceStep struct {
	Look *struct {
		Zxid  fle.Zxid
		Epoch int64
	}
	Recv        *traceNote
	Timeout     *struct{ HaveDelivered bool }
	Established *struct{ Epoch int64 }
	Want        traceResult
}

type traceNote struct {
	From, To fle.ID
	State    string
	fle.Vote
}

type traceResult struct {
	State      string
	Clock      int64
	Vote       fle.Vote
	Sent       []traceNote
	ConnectAll bool
	WaitMs     int64
}

var states = map[string]fle.State{
	"LOOKING": fle.Looking, "FOLLOWING": fle.Following, "LEADING": fle.Leading, "OBSERVING": fle.Observing,
}

func readTraces(t testing.TB, path string) []trace {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	text, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(text)
	decoder.DisallowUnknownFields()
	var traces []trace
	for {
		var next trace
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			return traces
		} else if err != nil {
			t.Fatal(err)
		}
		traces = append(traces, next)
	}
}

func (tr *trace) election(t testing.TB) *fle.Election {
	t.Helper()
	var members []fle.Member
	for _, id := range tr.Ensemble.Voters {
		group := slices.IndexFunc(tr.Ensemble.Groups, func(ids []fle.ID) bool { return slices.Contains(ids, id) })
		weight, given := tr.Ensemble.Weights[id]
		if !given {
			weight = 1
		}
		members = append(members, fle.Member{ID: id, Group: group + 1, Weight: weight})
	}
	for _, id := range tr.Ensemble.Observers {
		members = append(members, fle.Member{ID: id, Observer: true})
	}
	ensemble, err := fle.NewEnsemble(members)
	if err != nil {
		t.Fatal(err)
	}
	return fle.NewElection(ensemble, ensemble.Seat(tr.ID), fle.ZooKeeperRules(ensemble))
}

func (step *traceStep) play(election *fle.Election, out *fle.Output) traceResult {
	out.Clear()
	switch {
	case step.Look != nil:
		election.Look(step.Look.Zxid, step.Look.Epoch, fle.ReasonStarted, out)
	case step.Recv != nil:
		election.Receive(&fle.Notification{Peer: step.Recv.From, State: states[step.Recv.State], Vote: step.Recv.Vote}, out)
	case step.Timeout != nil:
		election.Timeout(step.Timeout.HaveDelivered, out)
	default:
		election.Establish(step.Established.Epoch)
	}
	got := traceResult{State: election.State().String(), Clock: election.Round(), Vote: election.Vote(), ConnectAll: out.ConnectAll}
	if out.Waits {
		got.WaitMs = out.Wait.Milliseconds()
	}
	for _, n := range out.Notifications {
		got.Sent = append(got.Sent, traceNote{To: n.Peer, State: n.State.String(), Vote: n.Vote})
	}
	slices.SortStableFunc(got.Sent, func(a, b traceNote) int { return cmp.Compare(a.To, b.To) })
	return got
}

func TestConformanceWithRecordedZooKeeper(t *testing.T) {
	const shipped, shippedSteps = "testdata/traces.jsonl.gz", 83_610
	path := cmp.Or(os.Getenv("FLE_TRACES"), shipped)
	steps := 0
	for line, tr := range readTraces(t, path) {
		// Narrating must not change what is decided.
		for _, narrate := range []bool{false, true} {
			election, out := tr.election(t), fle.Output{Narrate: narrate}
			for i, step := range tr.Steps {
				if got := step.play(election, &out); !reflect.DeepEqual(got, step.Want) {
					t.Fatalf("line %d (seed %d, server %d), step %d:\n got %+v\nwant %+v", line+1, tr.Seed, tr.ID, i+1, got, step.Want)
				}
			}
		}
		steps += len(tr.Steps)
	}
	if steps == 0 || path == shipped && steps != shippedSteps {
		t.Fatalf("replayed %d steps of %s", steps, path)
	}
	t.Logf("%d steps match", steps)
}
