package finding

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the page's English catalogue from codes.go")

func catalogue(t *testing.T, language string) map[Code]string {
	t.Helper()
	data, err := os.ReadFile("../../../web/locales/" + language + "/finding.json")
	if err != nil {
		t.Fatal(err)
	}
	var words map[Code]string
	if err := json.Unmarshal(data, &words); err != nil {
		t.Fatal(err)
	}
	return words
}

// sentence is a wording as the page has it, where it does not follow a file name.
func sentence(wording string) string {
	if !strings.HasPrefix(wording, "peerType") && !strings.HasPrefix(wording, "fleplay") {
		wording = strings.ToUpper(wording[:1]) + wording[1:]
	}
	return wording + "."
}

func TestThePageWordsEveryCode(t *testing.T) {
	sentences := map[Code]string{}
	for code, wording := range english {
		sentences[code] = sentence(wording)
	}
	if *update {
		data, _ := json.MarshalIndent(sentences, "", "  ")
		if err := os.WriteFile("../../../web/locales/en/finding.json", append(data, '\n'), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	holes := func(wording string) []string {
		return slices.Compact(slices.Sorted(slices.Values(hole.FindAllString(wording, -1))))
	}
	page, chinese := catalogue(t, "en"), catalogue(t, "zh-Hans")
	for code, want := range sentences {
		if page[code] != want {
			t.Errorf("%s: the page says %q; run this test with -update", code, page[code])
		}
		if chinese[code] == "" || !slices.Equal(holes(chinese[code]), holes(want)) {
			t.Errorf("%s: the Chinese %q does not have the values %v", code, chinese[code], holes(want))
		}
	}
}

func TestValuesStayText(t *testing.T) {
	f := New(Error, BadNumber, Place{"zoo.cfg", 3}, "key", "{value}", "value", "\x1b[2J\u00a0")
	want := `zoo.cfg:3: error: ZooKeeper will not start: {value} must be a whole number, not "\x1b[2J\u00a0"`
	if f.String() != want {
		t.Errorf("got %s", f)
	}
}

func TestIDs(t *testing.T) {
	if got := IDs([]int64{0, 1, 3, 4, 5, 9}); got != "0, 1, 3–5, 9" {
		t.Errorf("got %s", got)
	}
}
