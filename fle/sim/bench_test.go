package sim_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/sim"
)

// bareElection is the baseline: elections that hand each other notifications through one slice, with no
// transport, encoding, connections, clock or checks.
type bareElection struct {
	ensemble  *fle.Ensemble
	elections []*fle.Election
	mail      []letter
	out       fle.Output
}

type letter struct {
	to fle.Seat
	fle.Notification
}

func newBareElection(t testing.TB, size int) *bareElection {
	t.Helper()
	b := &bareElection{ensemble: parse(t, fmt.Sprint("servers 1-", size)).Ensemble}
	for seat := range fle.Seat(size) {
		b.elections = append(b.elections, fle.NewElection(b.ensemble, seat, fle.ZooKeeperRules(b.ensemble)))
	}
	return b
}

func (b *bareElection) post(from fle.Seat) {
	for _, n := range b.out.Notifications {
		to := b.ensemble.Seat(n.Peer)
		n.Peer = b.ensemble.ID(from)
		b.mail = append(b.mail, letter{to, n})
	}
	b.out.Clear()
}

// run holds one election, and returns how many steps it took.
func (b *bareElection) run() int {
	b.mail = b.mail[:0]
	for seat, election := range b.elections {
		election.Look(0, 0, fle.ReasonStarted, &b.out)
		b.post(fle.Seat(seat))
	}
	for i := 0; i != len(b.mail); i++ {
		to := b.mail[i].to
		b.elections[to].Receive(&b.mail[i].Notification, &b.out)
		b.post(to)
	}
	for _, election := range b.elections {
		election.Timeout(true, &b.out)
		b.out.Clear()
	}
	return len(b.mail) + 2*len(b.elections)
}

func TestAnElectionStepAllocatesNothing(t *testing.T) {
	bare := newBareElection(t, 5)
	if allocations := testing.AllocsPerRun(10, func() { bare.run() }); allocations != 0 || bare.elections[4].State() != fle.Leading {
		t.Fatalf("%v allocations; server 5 is %v", allocations, bare.elections[4].State())
	}
}

// coldStart returns a function that simulates one start of an ensemble, until it is at rest, and counts its messages.
func coldStart(b *testing.B, size int) func() int {
	b.Helper()
	run := sim.New(parse(b, fmt.Sprintf("servers 1-%d; at 0s start all", size)), nil)
	var seed uint64
	return func() int {
		seed++
		run.Reset(seed)
		if err := run.Finish(); err != nil || run.Outcome().Leader == fle.NoSeat {
			b.Fatalf("seed %d: no leader (%v)", seed, err)
		}
		return int(run.Outcome().Messages)
	}
}

// meter keeps the best of several short timings, which is the one that the machine disturbed least.
type meter struct {
	work                func() int
	nsPerUnit, nsPerRun float64
}

func (m *meter) sample() {
	start, units, runs := time.Now(), 0, 0
	for ; time.Since(start) < 20*time.Millisecond; runs++ {
		units += m.work()
	}
	if ns := float64(time.Since(start)); m.nsPerUnit == 0 || ns/float64(units) < m.nsPerUnit {
		m.nsPerUnit, m.nsPerRun = ns/float64(units), ns/float64(runs)
	}
}

func BenchmarkRatioMessageToBareStep(b *testing.B) {
	bare, simulated := meter{work: newBareElection(b, 5).run}, meter{work: coldStart(b, 5)}
	for b.Loop() {
		bare.sample()
		simulated.sample()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bare.nsPerUnit, "ns/step")
	b.ReportMetric(simulated.nsPerUnit, "ns/message")
	b.ReportMetric(simulated.nsPerUnit/bare.nsPerUnit, "steps/message")
	b.ReportMetric(1e9/simulated.nsPerRun, "elections/s")
}

func BenchmarkRatioMessageAt101ServersTo5(b *testing.B) {
	small, large := meter{work: coldStart(b, 5)}, meter{work: coldStart(b, 101)}
	for b.Loop() {
		small.sample()
		large.sample()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(small.nsPerUnit, "ns/message@5")
	b.ReportMetric(large.nsPerUnit, "ns/message@101")
	b.ReportMetric(large.nsPerUnit/small.nsPerUnit, "ratio")
}
