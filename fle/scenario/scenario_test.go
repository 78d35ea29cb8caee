package scenario_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle/scenario"
)

// everything uses each kind of line, spelled as String writes it.
const everything = `title Every line there is
servers 0-2 7 9
observers 12
group 0-2
group 7 9
weight 2 0
name 7 法兰克福 (A)
disk 1 epoch=2 zxid=0x100000005
set tickTime=500 initLimit=4 syncLimit=3
latency 5ms jitter=0s
seed 18446744073709551615
break no-wait
running leader=1

at 0s latency 0 > 7 1.5ms jitter=0.001ms
at 250ms crash 9 0-2
at 1s start 0 1
at 1s pause 7
at 1s resume 7
at 1s slow 1 2 50ms
at 1s disk 9 epoch=3 zxid=0x300000000
at 2s write
at 2s write 1 12 count=3
at 2s cut 1 2
at 2s cut 1 > 2
at 2s partition 0 1 | 2 | 7 9
at 3s heal 1 > 2
at 3s heal
at 3s latency 30ms jitter=5ms
at 3s drop 1 > 2 nth=2
at 3s delay 2 > 1 500ms
at 4.000001s expect 0 7 following 1
at 5s expect 12 observing 1
at 5s expect 1 epoch 2
at 5s expect 1 zxid 2:3
at 5s expect 9 down
at 6s note "Semicolons; and # signs need quotes"
at 6s step Look, it is 2 > 1.
at 6s ask Who wins? | Server 1 | * Server 2
at 2h goal 0 leading Make server 0 the leader
`

func parse(t testing.TB, text string) *scenario.Scenario {
	t.Helper()
	sc, err := scenario.Parse(text)
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, text)
	}
	return sc
}

func TestEveryKindOfLineIsWrittenAsItWasRead(t *testing.T) {
	if got := parse(t, everything).String(); got != everything {
		t.Fatalf("got:\n%s", got)
	}
}

func TestTextAsPeopleTypeIt(t *testing.T) {
	const clean = "servers 1-3\ndisk 1 epoch=1 zxid=0x10000000a\nset tickTime=500 initLimit=10 syncLimit=5\n\n" +
		"at 0s start 1-3\nat 2s cut 1 > 2\nat 90s partition 1 2 | 3\n"
	for name, text := range map[string]string{
		"CRLF and a byte-order mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                         strings.ReplaceAll(clean, "\n", " # why; not\r"),
		"tabs":                       strings.ReplaceAll(clean, " ", "\t"),
		"no-break spaces":            strings.ReplaceAll(clean, " ", "\u00a0"),
		"upper case":                 strings.ToUpper(clean),
		"minified":                   strings.ReplaceAll(clean, "\n", ";"),
		"out of order": "at 1m30s partition 1,2|3\nat 2000ms cut 1->2\nset ticktime = 500\nat 0 start all\n" +
			"disk 1 zxid=1:10\nservers 3\nservers 1, 2",
		"loose":              "servers 1 - 3\ndisk 1 zxid 4294967306\nset tickTime 500\nat 0 s start 1–3\nat 2 s cut 1 → 2\nat 1.5m partition 1 2 | 3",
		"a Chinese keyboard": "servers　１，２、３；disk 1 zxid＝1：10；set tickTime＝500＃注释\nat 0s start 1-3；at 2s cut 1＞2；at 90s partition 1，2｜3",
	} {
		if got := parse(t, text).String(); got != clean {
			t.Errorf("%s gives:\n%s", name, got)
		}
	}
}

func TestAMistakeHasItsPlaceCauseAndNearestWord(t *testing.T) {
	seen := map[string]bool{}
	for text, want := range map[string]string{
		strings.Repeat("#", scenario.MaxTextBytes+1): "1:1 too-long",
		"# nothing":                                            "1:1 no-servers",
		"sevrers 1-3":                                          "1:1 unknown-line servers",
		"My first election\nservers 1":                         "1:1 unknown-line",
		"servers 1-3\r\n  crash 1":                             "2:3 needs-at",
		"servers 1-3; at 1s crsh 1":                            "1:20 unknown-word crash",
		"servers 1-3; at 1s kill 1":                            "1:20 unknown-word crash",
		"servers 1-3; set synclimt=2":                          "1:18 unknown-word syncLimit",
		"name 1 北京; servers 1; at 1s expect 1 leadng":          "1:38 unknown-word leading",
		"servers 1-3\nat 1s cut 1":                             "2:12 missing",
		"servers 1-3\nat 1s partition 1 2":                     "2:20 missing",
		"servers 1-3\nat 1s cut 1 2 3":                         "2:15 unexpected",
		"servers one":                                          "1:9 bad-id",
		"servers 3-1":                                          "1:9 backward-range",
		"servers 1-999999999":                                  "1:9 too-many-servers",
		"servers 99999999999999999999":                         "1:9 out-of-range",
		"servers 1-3\nobservers 3":                             "2:11 duplicate-server",
		"servers 1-3\nat 0s start 1-7":                         "2:13 unknown-server",
		"servers 1\nobservers 2\nrunning leader=2":             "3:16 not-a-voter",
		"servers 1-3\nweight 1 2":                              "1:9 no-group",
		"servers 1\nat 5 start 1":                              "2:4 bad-time",
		"servers 1\nat 1000000h start 1":                       "2:4 out-of-range",
		"servers 1\nat 99999999999999999999999h start 1":       "2:4 out-of-range",
		"servers 1\nat -1s start 1":                            "2:4 out-of-range",
		"servers 1\nlatency 0ms":                               "2:9 out-of-range",
		"servers 1\nset tickTime=2s":                           "2:14 bad-number",
		"servers 1\ndisk 1 zxid=1:":                            "2:13 bad-zxid",
		"servers 1\nat 0s cut 1 1":                             "2:13 same-ends",
		"servers 1\nat 0s ask Who? | me | you":                 "2:23 no-right-answer",
		"servers 1-2\ngroup 1 2\nweight 1 0\nrunning leader=1": "4:16 weightless",
		"servers 1-2\nrunning leader=1\ndisk 2 zxid=1":         "3:1 ahead-of-leader",
		"servers 1-2\nrunning leader=1\ndisk 1 zxid=1:9999999": "2:1 too-far-behind",
	} {
		_, err := scenario.Parse(text)
		mistake, ok := errors.AsType[*scenario.Error](err)
		if !ok {
			t.Fatalf("%.60q: got %v", text, err)
		}
		seen[mistake.Code] = true
		got := strings.TrimSpace(fmt.Sprintf("%d:%d %s %s", mistake.Line, mistake.Column, mistake.Code, mistake.Suggestion))
		if got != want || strings.Contains(err.Error(), "{") {
			t.Errorf("%.60q: got %s (%v), want %s", text, got, err, want)
		}
	}
	for code := range scenario.Wordings {
		if !seen[code] {
			t.Errorf("nothing gives %s", code)
		}
	}
}

func TestAnyTextStaysText(t *testing.T) {
	awkward := rapid.StringOf(rapid.RuneFrom([]rune("ab *＊#;；|｜\"\\=>-,，\n\r\t\u00a0\ufeff1s")))
	rapid.Check(t, func(rt *rapid.T) {
		text := rapid.OneOf(awkward, rapid.String()).Draw(rt, "text")
		sc := parse(t, "servers 1; at 0s ask x | *y | z")
		sc.Title, sc.Names[0], sc.Actions[0].Text, sc.Actions[0].Choices[0].Text, sc.Actions[0].Choices[1].Text = text, text, text, text, text
		again, err := scenario.Parse(sc.String())
		if err != nil || again.Title != text || again.Names[0] != text || len(again.Actions) != 1 || again.Actions[0].Text != text ||
			!reflect.DeepEqual(again.Actions[0].Choices, sc.Actions[0].Choices) {
			rt.Fatalf("%v, from:\n%s", err, sc)
		}
	})
}

func TestBranchDropsTheFutureAndKeepsTheRest(t *testing.T) {
	for text, want := range map[string]string{
		"# Why\nservers 1-3\nat 9s crash 1 # late\nat 2s start all # early\n\nat 3s heal\n": "# Why\nservers 1-3\nat 2s start all # early\n",
		"servers 1-3; at 9s crash 1; at 1s start 2; at 3s heal":                             "servers 1-3; at 1s start 2\n",
		"servers 1-3\r\n  at 9s crash 1\r\n  name 1 A":                                      "servers 1-3\r\n  name 1 A\n",
	} {
		got, err := scenario.Branch(text, 2*time.Second, "crash 3; cut 1 > 2")
		if want += "at 2s crash 3\nat 2s cut 1 > 2\n"; err != nil || got != want {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
	if _, err := scenario.Branch("servers 1", 0, "crash 2"); err == nil {
		t.Error("an action on an unknown server was taken")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everything)
	for line := range strings.Lines(everything) {
		f.Add("servers 0-12；" + line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sc, err := scenario.Parse(text)
		if err != nil {
			if mistake, ok := errors.AsType[*scenario.Error](err); !ok || mistake.Line < 1 || mistake.Column < 1 {
				t.Fatalf("an error with no place: %v", err)
			}
			return
		}
		if written := sc.String(); parse(t, written).String() != written {
			t.Fatalf("not read back as written:\n%s", written)
		}
		branched, err := scenario.Branch(text, time.Second, "heal")
		if err != nil || parse(t, branched).End() != time.Second {
			t.Fatalf("branched to %q, %v", branched, err)
		}
	})
}
