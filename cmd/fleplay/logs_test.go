package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fleplay/fleplay/fle/stream"
)

const logSamples = "../../fle/replay/testdata/"

func runLogs(t *testing.T, stdin string, args ...string) (code int, stdout, stderr string) {
	return runCommand(t, stdin, append([]string{"logs"}, args...)...)
}

func TestLogsAsJSON(t *testing.T) {
	gzipped, err := os.ReadFile(logSamples + "leader-crash/zoo3.log.gz")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{logSamples + "leader-crash", "-"} {
		code, stdout, stderr := runLogs(t, string(gzipped), path, "--json")
		var story struct{ Leaders json.RawMessage }
		if err := json.Unmarshal([]byte(stdout), &story); err != nil || code != 0 || stderr != "" {
			t.Fatalf("exit %d, %v\n%s", code, err, stderr)
		}
		if got := strings.Join(strings.Fields(string(story.Leaders)), ""); got != `[{"id":2,"epoch":1},{"id":3,"epoch":2}]` {
			t.Errorf("%s: leaders %s", path, got)
		}
	}
}

func TestLogsExitCodes(t *testing.T) {
	config := filepath.Join(t.TempDir(), "zoo.cfg")
	text := "dataDir=/d\ntickTime=2000\ninitLimit=10\nsyncLimit=5\nclientPort=2181\ngroup.1=1:2:3\ngroup.2=4\ngroup.3=5\n"
	for _, id := range "12345" {
		text += strings.ReplaceAll("server.N=zooN:2888:3888\n", "N", string(id))
	}
	if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	const quiet = "2027-01-04 18:34:38,003 [myid:1] - INFO  [main:ZooKeeperServer@365] - Expiring session 0x1\n"
	for _, c := range []struct {
		stdin string
		args  []string
		code  int
		says  string
	}{
		{"", []string{logSamples + "quorum-lost"}, 0, "Leader 2 steps down"},
		{"", []string{logSamples + "agreement-without-quorum", config}, 0, "1 of the 2 groups"},
		{"", []string{logSamples + "agreement-without-quorum", filepath.Dir(config)}, 0, "1 of the 2 groups"},
		{"", []string{logSamples + "leader-crash", "--what-if", "18:34:42"}, 0, "running leader=2"},
		{"", []string{logSamples + "leader-crash", "--what-if", "noon"}, 2, `run from "2027-01-04 18:34:37`},
		{quiet, nil, 1, "no election in these logs"},
		{quiet, []string{"--json"}, 1, `"leaders": []`},
		{quiet + "Notification: my state:LOO\x1b[2J\a\n", nil, 1, "[stdin:2]"},
		{"Dear diary\n", []string{"-"}, 2, "expected text or gzip"},
		{"", []string{"missing.log"}, 2, "missing.log"},
	} {
		code, stdout, stderr := runLogs(t, c.stdin, c.args...)
		if said := stdout + stderr; code != c.code || !strings.Contains(said, c.says) || strings.ContainsAny(said, "\x1b\a") {
			t.Errorf("%v: exit %d\n%s", c.args, code, said)
		}
	}
}

func TestLogsSavesARecording(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saved")
	runLogs(t, "", logSamples+"leader-crash", "--save", path)
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if recording, err := stream.ReadRecording(file); err != nil || !strings.Contains(recording.Scenario, "zoo3") || len(recording.Events) == 0 {
		t.Errorf("%v, %q", err, recording.Scenario)
	}
}
