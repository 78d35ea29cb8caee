package check

import (
	"fmt"
	"math/bits"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zkconfig"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

const settings = "tickTime=2000\ninitLimit=10\nsyncLimit=5\ndataDir=/data\nclientPort=2181\n"

func configuration(servers int, more string) string {
	text := settings
	for id := 1; id <= servers; id++ {
		text += fmt.Sprintf("server.%d=zk%[1]d:2888:3888\n", id)
	}
	return text + strings.ReplaceAll(more, " ", "\n")
}

func reportOn(t testing.TB, text string) *Report {
	t.Helper()
	d, err := zkconfig.Read([]zkconfig.File{{Name: "zoo.cfg", Data: []byte(text)}}, zkconfig.Surroundings{})
	if err != nil {
		t.Fatal(err)
	}
	return Run(d)
}

func sample(t *testing.T, name string) *Report {
	t.Helper()
	data, err := os.ReadFile("../testdata/configs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return reportOn(t, string(data))
}

// electsAfter reports whether a scenario has a new leader within a minute of this time.
func electsAfter(t *testing.T, text string, from time.Duration) bool {
	t.Helper()
	s, err := scenario.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	leader, _ := nextLeader(s, from, from+time.Minute)
	return leader != fle.NoSeat
}

func TestThreeSites(t *testing.T) {
	report := sample(t, "three-sites.cfg")
	tolerance := report.Ensemble.Tolerance
	var sets []string
	for _, set := range tolerance.FatalSets {
		sets = append(sets, finding.IDs(set.Servers))
		if electsAfter(t, set.Scenario, faultTime) {
			t.Errorf("a leader is elected without %v", set.Servers)
		}
	}
	if !report.OK || len(report.Findings) > 0 || tolerance.Survives != 1 || tolerance.FatalGroups.Size != 2 || !slices.Equal(sets, []string{"1, 7", "2, 7"}) {
		t.Errorf("got\n%s", report)
	}
}

// Real ZooKeeper with these settings takes about 0.22 s after a crash, and notices silence after about 9.7 s.
func TestFailoverTimes(t *testing.T) {
	e := reportOn(t, configuration(3, "")).Ensemble
	if e.Crash.Outcome != Recovers || e.Crash.Seconds < 0.2 || e.Crash.Seconds > 0.5 || e.Crash.Leader != 3 {
		t.Errorf("after a crash: %+v", e.Crash)
	}
	if e.Partition.Outcome != Recovers || e.Partition.Seconds < 9 || e.Partition.Seconds > 10.5 {
		t.Errorf("after a partition: %+v", e.Partition)
	}
	if quick := reportOn(t, configuration(3, "tickTime=200")).Ensemble.Partition; quick.Seconds < 0.9 || quick.Seconds > 1.5 {
		t.Errorf("with a short tick: %+v", quick)
	}
	if pair := reportOn(t, configuration(2, "")).Ensemble; pair.Crash.Outcome != NoQuorum || pair.Partition.Outcome != NoQuorum {
		t.Errorf("with two voters: %+v", pair.Crash)
	}
}

func TestAdvice(t *testing.T) {
	for text, want := range map[string]string{
		configuration(5, ""):                                        "",
		configuration(1, "standaloneEnabled=false"):                 "",
		configuration(4, ""):                                        "even-voters:9",
		configuration(4, "group.1=1:2:3:4"):                         "even-voters:9",
		configuration(6, "group.1=1:2:3 group.7=4:5:6"):             "group-is-critical:12 group-is-critical:13",
		configuration(4, "group.1=1:2:3 group.2=4 weight.4=0"):      "group-decides:10 weightless-group:11",
		configuration(4, "group.1=1 group.2=2 group.3=3 group.4=4"): "even-groups:13",
		configuration(3, "group.1=1:2:3 weight.2=2"):                "server-is-critical:7",
		configuration(2, "group.1=1:2 weight.1=0 weight.2=0"):       "no-quorum:8",
		configuration(2, "group.1=1:2:9 weight.9=2"):                "no-quorum:8 weight-never-votes:9",
	} {
		report := reportOn(t, text)
		var got []string
		for _, f := range report.Findings {
			got = append(got, fmt.Sprintf("%s:%d", f.Code, f.Line))
			if f.Severity != finding.Note && electsAfter(t, f.Scenario, faultTime) {
				t.Errorf("the scenario for %s elects a new leader:\n%s", f.Code, f.Scenario)
			}
		}
		if strings.Join(got, " ") != want || report.OK == strings.Contains(want, "no-quorum") {
			t.Errorf("%s\ngot\n%s", text, report)
		}
	}
}

func TestAMissingIDIsShownAsAServerThatNeverStarts(t *testing.T) {
	report := sample(t, "duplicate-id.yml")
	for _, f := range report.Findings {
		if !strings.Contains(f.Scenario, "start 1 2\n") && !strings.Contains(f.Scenario, "start 1-2\n") {
			t.Errorf("%s has the scenario\n%s", f.Code, f.Scenario)
		}
	}
	if report.OK || len(report.Findings) != 2 {
		t.Errorf("got\n%s", report)
	}
}

func TestFatalSetsAgreeWithTryingEverySet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		members := make([]fle.Member, rapid.IntRange(1, 9).Draw(t, "size"))
		groups := rapid.IntRange(0, 5).Draw(t, "groups")
		var up fle.SeatSet
		for i := range members {
			members[i] = fle.Member{ID: fle.ID(i), Group: rapid.IntRange(min(groups, 1), groups).Draw(t, "group"), Weight: rapid.Int64Range(0, 4).Draw(t, "weight")}
			if rapid.IntRange(0, 9).Draw(t, "absent") < 9 {
				up.Add(fle.Seat(i))
			}
		}
		e, err := fle.NewEnsemble(members)
		if err != nil {
			t.Fatal(err)
		}
		var want, got []uint64
		for size := 0; len(want) == 0; size++ {
			for lost := range uint64(1) << len(members) {
				if bits.OnesCount64(lost) == size && !e.Quorum().Contains(fle.SeatSet{up[0] &^ lost}) {
					want = append(want, lost)
				}
			}
		}
		for lost := range defencesOf(e, up).fatalSets() {
			got = append(got, lost[0])
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("got %b, want %b", got, want)
		}
	})
}

func largeGroups() string {
	var lines []string
	for group := range 5 {
		var ids []string
		for id := 1 + group; id <= 101; id += 5 {
			ids, lines = append(ids, fmt.Sprint(id)), append(lines, fmt.Sprintf("weight.%d=%d", id, 1+id%3))
		}
		lines = append(lines, fmt.Sprintf("group.%d=%s", group, strings.Join(ids, ":")))
	}
	return configuration(101, strings.Join(lines, " "))
}

func TestALargeEnsembleListsOnlyAFewSets(t *testing.T) {
	tolerance := reportOn(t, largeGroups()).Ensemble.Tolerance
	if len(tolerance.FatalSets) != MaxFatalSets || !tolerance.More || len(tolerance.FatalSets[0].Servers) != tolerance.Survives+1 {
		t.Errorf("got %+v", tolerance)
	}
}

func BenchmarkCheck(b *testing.B) {
	for name, text := range map[string]string{"5": configuration(5, ""), "101": configuration(101, ""), "101-grouped": largeGroups()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				reportOn(b, text)
			}
		})
	}
}
