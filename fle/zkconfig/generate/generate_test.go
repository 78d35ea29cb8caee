package generate_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zkconfig"
	"github.com/fleplay/fleplay/fle/zkconfig/generate"
)

var labels = []string{"", "", "east.example.com", "EAST.example.com", "zk2", "zk7", "no", "localhost", "x-ray", "10.0.0.1", "2001:db8::1", "0.0.0.0", "北京", "a b", "${HOME}", "a\"\n  b: c"}

func drawScenario(t *rapid.T) *scenario.Scenario {
	ids := rapid.SliceOfNDistinct(rapid.OneOf(rapid.Int64Range(0, 9), rapid.Int64Range(0, scenario.MaxID)), 1, 9, rapid.ID).Draw(t, "ids")
	grouped, groups := rapid.Bool().Draw(t, "grouped"), 0
	members := make([]fle.Member, len(ids))
	for i, id := range ids {
		members[i] = fle.Member{ID: fle.ID(id), Observer: i > 0 && rapid.IntRange(0, 3).Draw(t, "role") == 0}
		if grouped && !members[i].Observer {
			members[i].Group, members[i].Weight = rapid.IntRange(1, groups+1).Draw(t, "group"), rapid.Int64Range(0, 3).Draw(t, "weight")
			groups = max(groups, members[i].Group)
		}
	}
	ensemble, err := fle.NewEnsemble(members)
	if err != nil {
		t.Fatal(err)
	}
	s := scenario.New(ensemble)
	limit := rapid.Int64Range(1, 50)
	s.Settings = fle.Settings{TickTime: time.Duration(limit.Draw(t, "tick")) * 100 * time.Millisecond, InitLimit: limit.Draw(t, "init"), SyncLimit: limit.Draw(t, "sync")}
	for i := range s.Names {
		s.Names[i] = rapid.SampledFrom(labels).Draw(t, "label")
	}
	return s
}

func read(t rapid.TB, text string) *zkconfig.Deployment {
	d, err := zkconfig.Read([]zkconfig.File{{Name: "file", Data: []byte(text)}}, zkconfig.Surroundings{})
	if err != nil || len(d.Findings) > 0 {
		t.Fatalf("%s\n%v %v", text, err, d)
	}
	return d
}

func TestImportingGivesTheSameEnsemble(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScenario(t)
		for _, text := range []string{generate.ZooCfg(s), generate.Compose(s)} {
			if d := read(t, text); !slices.Equal(d.Ensemble.Members(), s.Ensemble.Members()) || d.Settings != s.Settings {
				t.Fatalf("%s\ngives %v %v", text, d.Ensemble.Members(), d.Settings)
			}
		}
	})
}

func TestLabelsBecomeHostsWhereTheyCan(t *testing.T) {
	ensemble, _ := fle.NewEnsemble([]fle.Member{{ID: 1}, {ID: 2}, {ID: 3}, {ID: 4}})
	s := scenario.New(ensemble)
	s.Names = []string{"east.example.com", "2001:db8::1", "zk4", "the arbiter"}
	for text, want := range map[string][]string{
		generate.ZooCfg(s):  {"east.example.com", "2001:db8::1", "zk3", "zk4"},
		generate.Compose(s): {"east.example.com", "zk2", "zk3", "zk4"},
	} {
		if got := read(t, text).Scenario().Names; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
