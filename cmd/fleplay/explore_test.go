package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const fiveTogether = "servers 1-5\nat 0s start 1-5\n"

func exploreWith(t *testing.T, input string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	return runCommand(t, input, append([]string{"explore"}, args...)...)
}

func TestExploreCountsLeadersInJSON(t *testing.T) {
	code, out, _ := exploreWith(t, "servers 10 20 30; running leader=30; at 1s crash 30", "-", "--runs", "50", "--json")
	var got struct {
		Runs, Violations *int
		Leaders          map[string]int
	}
	if err := json.Unmarshal([]byte(out), &got); err != nil || code != 0 {
		t.Fatal(code, err, out)
	}
	if *got.Runs != 50 || *got.Violations != 0 || len(got.Leaders) != 1 || got.Leaders["20"] != 50 {
		t.Error(out)
	}
}

func TestExploreSavesAFailureThatRunPlays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "worst.fle")
	args := []string{"--break", "half-quorum", "--runs", "100", "--out", path}
	code, out, _ := exploreWith(t, "", args...)
	saved, err := os.ReadFile(path)
	if code != 1 || err != nil || !strings.HasPrefix(out, "This is not ZooKeeper") || !strings.HasSuffix(out, string(saved)) {
		t.Fatal(code, err, out)
	}
	_, played, _ := runCommand(t, "", "run", path, "--json")
	var result struct{ Violations []any }
	if err := json.Unmarshal([]byte(played), &result); err != nil || len(result.Violations) == 0 {
		t.Error(err, played)
	}
	if code, _, complaint := exploreWith(t, "", args...); code != 2 || !strings.Contains(complaint, "is there already") {
		t.Error(code, complaint)
	}
}

func TestExploreAnswers(t *testing.T) {
	for _, c := range []struct {
		input, args string
		code        int
		want        string
	}{
		{fiveTogether, "- --runs 20", 0, "server 5           20    100%"},
		{"servers 1-3; at 0s start 1", "- --runs 2", 0, "none               2     100%"},
		{fiveTogether + "at 1s expect 1 leading", "- --runs 2", 1, "an expectation failed"},
		{fiveTogether, "- --runs 20 --chaos", 0, ": the slowest.\nservers 1-5"},
		{fiveTogether, "- --runs 5 --sweep size=3,7", 0, "7     server 7 (100%)"},
		{fiveTogether + "seed 40", "- --show 3", 0, "seed 42"},
		{fiveTogether, "- --runs 20 --break half-quorum", 0, "a majority anyway"},
		{"", "--runs 200 --break ids-only", 1, "Later safeguard: a new leader turned away"},
		{"", "", 2, "name a .fle file"},
		{"", "--chaos --runs 0", 2, "from 1 to"},
		{"", "--break all", 2, "the rules are"},
		{fiveTogether, "- --sweep size --show 1", 2, "one value"},
		{"servers", "-", 2, "line 1"},
	} {
		code, out, complaint := exploreWith(t, c.input, strings.Fields(c.args)...)
		if code != c.code || !strings.Contains(out+complaint, c.want) {
			t.Errorf("explore %s: exit %d, want %d with %q in\n%s%s", c.args, code, c.code, c.want, out, complaint)
		}
	}
}
