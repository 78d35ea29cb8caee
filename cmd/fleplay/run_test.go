package main

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// runCommand runs fleplay with these arguments and this standard input.
func runCommand(t *testing.T, stdin string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	code = execute(t.Context(), args, strings.NewReader(stdin), &out, &errs)
	return code, out.String(), errs.String()
}

func TestRunTellsTheStoryAndExitsByItsExpectations(t *testing.T) {
	const crash = "servers 1-3; disk 1 3 zxid=1:7; disk 2 zxid=1:5; running leader=3; at 1s crash 3\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crash)
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		text string
		code int
		want string
	}{
		"holds":          {crash + "at 3s expect 1 leading", 0, "Server 2 now votes for 1: zxid 1:7 > 1:5."},
		"fails":          {crash + "at 3s expect 2 leading", 1, "Line 2, at 3s, server 2: expected leading, found following 1."},
		"in UTF-16":      {utf16, 0, "Server 1 is the leader at the end."},
		"no leader":      {"servers 1-5; at 0s start 1 2", 0, "2 of the 3"},
		"a made-up disk": {crash + "at 2s disk 3 epoch=0", 0, "A made-up disk can do this to real ZooKeeper too"},
		"a mistake":      {crash + "at 3s expect 2 leding", 2, `line 2, column 16: "leding" is not known here`},
		"too much":       {"servers 1-9; set tickTime=20; at 0s start all; at 24h heal", 2, "3000000 events"},
		"an escape code": {`servers 1; at 0s note "\x1b[2Jwiped"`, 0, "“ [2Jwiped”"},
	} {
		if code, stdout, stderr := runCommand(t, test.text, "run", "-"); code != test.code || !strings.Contains(stdout+stderr, test.want) {
			t.Errorf("%s: exit %d\n%s%s", name, code, stdout, stderr)
		}
	}
	if code, _, stderr := runCommand(t, "", "run", "absent.fle"); code != 2 || !strings.Contains(stderr, "absent.fle") {
		t.Errorf("a missing file: exit %d, %s", code, stderr)
	}
}

func TestRunAsJSONDependsOnTheSeedAlone(t *testing.T) {
	const path = "../../fle/sim/testdata/zookeeper/leader-crash.fle"
	_, first, _ := runCommand(t, "", "run", path, "--json", "--seed", "7")
	_, again, _ := runCommand(t, "", "run", path, "--json", "--seed", "7")
	var report, other runReport
	_, reseeded, _ := runCommand(t, "", "run", path, "--json")
	if json.Unmarshal([]byte(first), &report) != nil || json.Unmarshal([]byte(reseeded), &other) != nil {
		t.Fatalf("not JSON:\n%s", first)
	}
	if first != again || report.DowntimeMs == other.DowntimeMs || !report.OK || report.Seed != 7 || *report.Leader != 3 || len(report.Leaders) != 2 {
		t.Fatal(first)
	}
}

func TestRunPrintsZooKeepersLog(t *testing.T) {
	code, stdout, stderr := runCommand(t, "servers 1-3; at 0s start 1 2; at 1s expect 1 leading", "run", "-", "--log")
	if code != 1 || !strings.Contains(stdout, "Notification: my state:LOOKING") || !strings.Contains(stderr, "found following 2") {
		t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
	}
}
