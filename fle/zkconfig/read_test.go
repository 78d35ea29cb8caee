package zkconfig_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"github.com/fleplay/fleplay/fle/zkconfig"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// summary is one line for the ensemble, and one for each finding.
func summary(files ...zkconfig.File) string {
	d, err := zkconfig.Read(files, zkconfig.Surroundings{})
	if refusal, ok := errors.AsType[finding.RefusalError](err); ok {
		return fmt.Sprintln("refused", refusal.Finding.Code, refusal.Finding.Place)
	}
	var out strings.Builder
	if d.Ensemble != nil {
		for seat, member := range d.Ensemble.Members() {
			fmt.Fprintf(&out, "%d=%s", member.ID, d.Servers[seat].Name)
			if member.Observer {
				out.WriteString("/observer")
			} else if member.Group > 0 {
				fmt.Fprintf(&out, "/g%dw%d", member.Group, member.Weight)
			}
			out.WriteString(" ")
		}
		fmt.Fprintln(&out, "ticks", d.Settings.TickTime.Milliseconds(), d.Settings.InitLimit, d.Settings.SyncLimit)
	}
	for _, f := range d.Findings {
		fmt.Fprintln(&out, f.Severity, f.Code, f.Place)
		if strings.Contains(f.Message, "{") {
			fmt.Fprintln(&out, "unfilled:", f.Message)
		}
	}
	return out.String()
}

func sample(t testing.TB, name string) zkconfig.File {
	data, err := os.ReadFile(filepath.Join("testdata/configs", name))
	if err != nil {
		t.Fatal(err)
	}
	return zkconfig.File{Name: name, Data: data}
}

var samples = map[string]string{
	"three-sites.cfg": "1=east-a.example.com/g1w1 2=east-b.example.com/g1w1 3=east-c.example.com/g1w0 4=west-a.example.com/g2w1 " +
		"5=west-b.example.com/g2w1 6=west-c.example.com/g2w1 7=arbiter.example.com/g3w1 ticks 1000 20 4\n",
	"mixed-spellings.cfg": "0=2001:db8::10 12=zk12.example.com 40=zk40-a.example.com 41=zk41.example.com/observer ticks 2000 10 5\n" +
		"warning multi-address mixed-spellings.cfg:9\n",
	"four-voters.cfg":         "1=zk1 2=zk2 3=zk3 4=zk4 ticks 2000 10 5\n",
	"trailing-space.cfg":      "1=zk1 2=zk2 3=zk3 ticks 2000 10 5\nerror trailing-space trailing-space.cfg:7\n",
	"voter-without-group.cfg": "error no-group voter-without-group.cfg:8\n",
	"self-as-any-address.yml": "1=alpha 2=beta 3=gamma ticks 2000 5 2\n",
	"duplicate-id.yml":        "1=zk-a 2=zk-b 3=zk-c ticks 2000 5 2\nerror missing-id duplicate-id.yml:6\nerror duplicate-id duplicate-id.yml:15\n",
	"confluent.yml":           "1=zk1 2=zk2 3=zk3 ticks 3000 5 2\n",
}

func TestSamplesWithAnyLineEnds(t *testing.T) {
	for name, want := range samples {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			file := sample(t, name)
			file.Data = []byte(strings.ReplaceAll(string(file.Data), "\n", end))
			if got := summary(file); got != want {
				t.Errorf("%s with %q:\n%swant\n%s", name, end, got, want)
			}
		}
	}
}

// Each case in testdata/cases is some files, and then one called "want: WHAT IT SHOWS".
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var files []zkconfig.File
		for _, file := range archive.Files {
			title, isWant := strings.CutPrefix(file.Name, "want: ")
			if !isWant {
				files = append(files, zkconfig.File(file))
				continue
			}
			if got := summary(files...); got != string(file.Data) {
				t.Errorf("%s: %s:\n%swant\n%s", path, title, got, file.Data)
			}
			files = nil
		}
	}
}

func TestFilesSavedOnWindows(t *testing.T) {
	const ensemble = "1=zk1 2=zk2 3=zk3 4=zk4 ticks 2000 10 5\n"
	text := string(sample(t, "four-voters.cfg").Data)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for text, want := range map[string]string{
		"\uFEFF# ours\n" + text: "",
		"# \xd6\xd0\n" + text:   "",
		"\uFEFF" + text:         "warning byte-order-mark zoo.cfg:1\n",
		"\uFEFFdataDir=/d\n" + strings.Replace(text, "dataDir", "#", 1): "error byte-order-mark zoo.cfg:1\n",
		wide: "error utf16 zoo.cfg:1\n",
	} {
		if got := summary(zkconfig.File{Name: "zoo.cfg", Data: []byte(text)}); got != ensemble+want {
			t.Errorf("%.20q: got %s", text, got)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := func(count int, format string) string {
		var out strings.Builder
		for i := range count {
			fmt.Fprintf(&out, format, i+1, i)
		}
		return out.String()
	}
	const service = "services: {zk: {image: zookeeper}}\n"
	for want, files := range map[string][]string{
		"too-large zoo.cfg":             {"zoo.cfg", "tickTime=1\n" + strings.Repeat("#\n", zkconfig.MaxFileBytes)},
		"too-many-servers zoo.cfg:1":    {"zoo.cfg", repeat(20_000, "server.%d=zk%d:2888:3888\n")},
		"too-many-keys c.yml:1":         {"c.yml", service + repeat(5000, "x-%d: %d\n")},
		"expands-too-far c.yml":         {"c.yml", service + "x-0: &a0 []\n" + repeat(60, "x-%[1]d: &a%[1]d [*a%[2]d, *a%[2]d]\n")},
		"expands-too-far cycle.yml":     {"cycle.yml", "services: &a {zk: *a}"},
		"expands-too-far .env:24":       {"c.yml", service, ".env", "V0=x\n" + repeat(60, "V%[1]d=$V%[2]d$V%[2]d\n")},
		"too-many-servers many.yml:130": {"many.yml", "services:\n" + repeat(200, "  zk%d: {image: zookeeper} # %d\n")},
	} {
		var input []zkconfig.File
		for i := 0; i < len(files); i += 2 {
			input = append(input, zkconfig.File{Name: files[i], Data: []byte(files[i+1])})
		}
		if got := summary(input...); got != "refused "+want+"\n" {
			t.Errorf("got %.200s, want %s", got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for name := range samples {
		f.Add(sample(f, name).Data, []byte("1"))
	}
	paths, _ := filepath.Glob("testdata/cases/*.txtar")
	for _, path := range paths {
		archive, _ := txtar.ParseFile(path)
		for i, file := range archive.Files[1:] {
			f.Add(archive.Files[i].Data, file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		for _, name := range []string{"", "myid", ".env", "zoo.cfg"} {
			files := []zkconfig.File{{Name: "first", Data: first}, {Name: name, Data: second}}
			if name == "" {
				files = files[:1]
			}
			d, err := zkconfig.Read(files, zkconfig.Surroundings{})
			if _, explained := errors.AsType[finding.RefusalError](err); err != nil && !explained {
				t.Fatalf("an error with no code: %v", err)
			}
			if err == nil && d.Ensemble == nil && !d.Findings.HasError() {
				t.Fatal("no ensemble, and no error that says why")
			}
		}
	})
}
