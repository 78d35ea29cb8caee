package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const configSamples = "../../fle/zkconfig/testdata/configs/"

func TestCheckExitCodes(t *testing.T) {
	for name, want := range map[string]struct {
		code int
		says string
	}{
		"three-sites.cfg":         {0, "  1, 7 [1]"},
		"mixed-spellings.cfg":     {0, "Observers: 41"},
		"four-voters.cfg":         {0, "four-voters.cfg:9: warning: an even number of voters"},
		"self-as-any-address.yml": {0, "No findings."},
		"confluent.yml":           {0, "tickTime 3000, initLimit 5, syncLimit 2"},
		"trailing-space.cfg":      {1, "trailing-space.cfg:7: error:"},
		"voter-without-group.cfg": {1, "server 3 is in no group"},
		"duplicate-id.yml":        {1, "zk-b and zk-c both have id 2"},
		"../../doc.missing":       {2, "doc.missing"},
		"../../../../go.sum":      {2, "Expected a zoo.cfg"},
	} {
		if code, stdout, stderr := runCommand(t, "", "check", configSamples+name); code != want.code || !strings.Contains(stdout+stderr, want.says) {
			t.Errorf("%s: exit %d\n%s%s", name, code, stdout, stderr)
		}
	}
}

func TestCheckShowsScenariosAndJSON(t *testing.T) {
	if code, stdout, _ := runCommand(t, "", "check", "--show", "1", configSamples+"three-sites.cfg"); code != 0 || !strings.Contains(stdout, "crash 1 7") {
		t.Errorf("exit %d\n%s", code, stdout)
	}
	code, stdout, _ := runCommand(t, "", "check", "--json", configSamples+"trailing-space.cfg")
	var report struct {
		Findings []struct {
			Code string
			Line int
		}
	}
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || code != 1 || report.Findings[0].Code != "trailing-space" || report.Findings[0].Line != 7 {
		t.Errorf("exit %d, %v\n%s", code, err, stdout)
	}
}

func TestSecretsStayOutOfEveryOutput(t *testing.T) {
	const list = "server.1=a:2888:3888;2181 server.2=b:2888:3888;2181"
	for _, input := range []string{
		"# hunter2\ndataDir=/hunter2\ninitLimit=1\nsyncLimit=1\nssl.keyStore.password=hunter2\n" + strings.ReplaceAll(list, " ", "\n"),
		"services:\n  a:\n    image: zookeeper\n    environment:\n      KEY: hunter2\n      ZOO_CFG_EXTRA: ssl.keyStore.password=hunter2\n      ZOO_SERVERS: " + list,
	} {
		for _, args := range [][]string{{"import", "-"}, {"check", "--json", "-"}} {
			if _, stdout, stderr := runCommand(t, input, args...); !strings.Contains(stdout, "name 2 b") || strings.Contains(stdout+stderr, "hunter2") {
				t.Errorf("%v printed\n%s%s", args, stdout, stderr)
			}
		}
	}
}

func TestImportReadsTheEnvFileBesideAComposeFile(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"compose.yaml": "services: {a: {image: zookeeper, environment: [ZOO_SERVERS, ZOO_TICK_TIME=$FLE_TICK]}}",
		".env":         "FLE_TICK=1\nZOO_SERVERS=server.1=a:2888:3888 server.5=b.example.com:2888:3888",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("FLE_TICK", "750")
	code, stdout, stderr := runCommand(t, "", "import", filepath.Join(folder, "compose.yaml"))
	if code != 0 || !strings.Contains(stdout, "servers 1 5") || !strings.Contains(stdout, "tickTime=750") {
		t.Errorf("exit %d\n%s%s", code, stdout, stderr)
	}
}

func TestConfigRoundTripsAndKeepsWhatIsThere(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "real")
	zooCfg, compose := filepath.Join(folder, "zoo.cfg"), filepath.Join(folder, "compose.yaml")
	_, imported, _ := runCommand(t, "", "import", configSamples+"three-sites.cfg")
	for range 2 {
		if code, _, stderr := runCommand(t, imported, "config", "-", folder); code != 0 {
			t.Fatal(stderr)
		}
	}
	if code, _, stderr := runCommand(t, "servers 1-3", "config", "-", folder); code != 2 || !strings.Contains(stderr, "--force") {
		t.Errorf("exit %d: %s", code, stderr)
	}
	for _, files := range [][]string{{zooCfg}, {compose}, {zooCfg, compose}} {
		if _, again, stderr := runCommand(t, "", append([]string{"import"}, files...)...); again != imported || stderr != "" {
			t.Errorf("%v gives\n%s%s", files, again, stderr)
		}
	}
	runCommand(t, "servers 1-3", "config", "--force", "-", folder)
	if _, replaced, _ := runCommand(t, "", "import", zooCfg); !strings.Contains(replaced, "servers 1-3") {
		t.Errorf("after --force: %s", replaced)
	}
}
