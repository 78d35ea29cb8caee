package replay_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
)

var defaultLayout = regexp.MustCompile(`(?m)^(\S+) (\S+),(\d+) \[myid:\d*\] - (\w+) +\[(.*):([\w$]+)@(\d+)\] - (.*)$`)

func (f files) each(change func(name, log string) string) files {
	changed := files{}
	for name, log := range f {
		changed[name] = change(strings.TrimSuffix(name, ".log"), log)
	}
	return changed
}

func (f files) inLayout(layout string) files {
	return f.each(func(_, log string) string { return defaultLayout.ReplaceAllString(log, layout) })
}

// merged puts all logs in one stream in order of time, as a collector does, with each line behind a prefix.
func (f files) merged(prefix string) files {
	type line struct{ at, text string }
	var lines []line
	stamp := regexp.MustCompile(`\d\d:\d\d:\d\d,\d+`)
	for _, name := range f.names() {
		at := ""
		for text := range strings.Lines(f[name]) {
			at = max(at, stamp.FindString(text))
			lines = append(lines, line{at, strings.ReplaceAll(prefix, "NAME", strings.TrimSuffix(name, ".log")) + text})
			if len(lines)%7 == 0 {
				lines = append(lines, line{at, strings.ReplaceAll(prefix, "NAME", "kafka") + "java.net.ConnectException: Connection refused\n"})
			}
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.at, b.at) })
	var stream strings.Builder
	for _, line := range lines {
		stream.WriteString(line.text)
	}
	return files{"all": stream.String()}
}

func (f files) concatenated() files {
	var stream string
	for _, name := range slices.Backward(f.names()) {
		stream += f[name]
	}
	return files{"all": stream}
}

// rotated splits each log in three, named as log4j names them: the oldest has the highest number.
func (f files) rotated() files {
	parts := files{}
	for name, log := range f {
		for _, suffix := range []string{".2", ".1"} {
			cut := len(log) / 2
			cut += regexp.MustCompile(`\n\[?20`).FindStringIndex(log[cut:])[0] + 1
			parts[name+suffix], log = log[:cut], log[cut:]
		}
		parts[name] = log
	}
	return parts
}

const (
	logback   = "$1 $2,$3 [myid:] - $4  [$5:o.a.z.s.q.$6@$7] - $8"
	confluent = "[$1 $2,$3] $4 $8 (org.apache.zookeeper.server.quorum.$6)"
	strimzi   = "$1 $2,$3 $4 $8 (org.apache.zookeeper.server.quorum.$6) [$5]"
)

var layouts = map[string]func(files) files{
	"logback":            func(f files) files { return f.inLayout(logback) },
	"confluent":          func(f files) files { return f.inLayout(confluent) },
	"strimzi":            func(f files) files { return f.inLayout(strimzi) },
	"cloudera":           func(f files) files { return f.inLayout("$1 $2,$3 $4 org.apache.zookeeper.server.quorum.$6: $8") },
	"level first":        func(f files) files { return f.inLayout("$4 [$5] ${1}T$2.${3}+08:00 $6 - $8") },
	"no class":           func(f files) files { return f.inLayout("$1 $2.$3 $4 $8") },
	"compose":            func(f files) files { return f.merged("NAME-1  | ") },
	"compose, coloured":  func(f files) files { return f.merged("\x1b[36mNAME_1  |\x1b[0m ") },
	"compose, with time": func(f files) files { return f.merged("NAME-1  | 2031-05-06T07:08:09.123456789Z ") },
	"compose, confluent": func(f files) files { return f.inLayout(confluent).merged("NAME | ") },
	"kubectl, logback":   func(f files) files { return f.inLayout(logback).merged("[pod/NAME/zookeeper] ") },
	"kubectl, strimzi":   func(f files) files { return f.inLayout(strimzi).merged("[pod/NAME/zookeeper] ") },
	"journal":            func(f files) files { return f.inLayout(confluent).merged("Jan  4 18:34:37 NAME zkServer.sh[812]: ") },
	"cat":                files.concatenated,
	"cat, confluent":     func(f files) files { return f.inLayout(confluent).concatenated() },
	"rotated":            files.rotated,
	"rotated, confluent": func(f files) files { return f.inLayout(confluent).rotated() },
	"windows": func(f files) files {
		return f.each(func(_, log string) string { return "\ufeff" + strings.ReplaceAll(log, "\n", "\r\n") })
	},
	"console and file": func(f files) files {
		both := files{}
		for name, log := range f {
			both[name+".out"], both[name] = log, log
		}
		return both
	},
	"docker json": func(f files) files {
		return f.each(func(_, log string) string {
			return mapLines(log, func(line string) string {
				quoted, _ := json.Marshal(line + "\n")
				return fmt.Sprintf(`{"log":%s,"stream":"stdout","time":"2031-05-06T07:08:09.1Z"}`, quoted)
			})
		})
	},
}

func TestEveryLayoutTellsTheSameStory(t *testing.T) {
	for name := range samples {
		logs := sample(t, name)
		want := logs.play(t, nil)
		for layout, change := range layouts {
			t.Run(name+"/"+layout, func(t *testing.T) {
				got := change(logs).play(t, nil)
				if leaders(got) != leaders(want) {
					t.Errorf("leaders %q, want %q", leaders(got), leaders(want))
				}
				// Without class names nothing says that there are groups, and in one stream only the last line marks an end.
				if layout == "no class" || name == "quorum-lost" && len(change(logs)) == 1 {
					return
				}
				if diff := gocmp.Diff(strings.Split(plot(want), "\n"), strings.Split(plot(got), "\n")); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestSkewedClocksAreAligned(t *testing.T) {
	for name, want := range samples {
		for _, offset := range []time.Duration{-8 * time.Hour, -7300 * time.Millisecond, 400 * time.Millisecond, 95 * time.Second} {
			for _, file := range sample(t, name).names() {
				logs := sample(t, name)
				logs[file] = skewed(logs[file], offset)
				played := logs.play(t, nil)
				if got := leaders(played); got != want {
					t.Errorf("%s with %s off by %v: leaders %q", name, file, offset, got)
				}
				for _, server := range played.Servers {
					var want time.Duration
					if fmt.Sprintf("zoo%d.log", server.ID) == file {
						want = offset
					}
					if got := time.Duration(server.ClockOffset * 1e6); (got - want).Abs() > 15*time.Millisecond {
						t.Errorf("%s with %s off by %v: server %d is found off by %v", name, file, offset, server.ID, got)
					}
				}
			}
		}
	}
}

func TestAClockThatIsSetIsReported(t *testing.T) {
	logs := sample(t, "leader-crash")
	cut := strings.Index(logs["zoo1.log"], "2027-01-04 18:34:43")
	logs["zoo1.log"] = logs["zoo1.log"][:cut] + skewed(logs["zoo1.log"][cut:], time.Second)
	expectInOrder(t, logs.play(t, nil).String(), "2 (epoch 1), 3 (epoch 2)", "No fixed offset aligns the clocks")
}

func TestTheTailOfALogThatNamesNoServer(t *testing.T) {
	log := sample(t, "quorum-lost").inLayout(confluent)["zoo2.log"]
	played := files{"tail": regexp.MustCompile(`(?s)\[2027-01-04 18:36:28,416.*`).FindString(log)}.play(t, nil)
	expectInOrder(t, played.String(), "Server 2 is still LOOKING", "Calls to 1, 3 were refused", "1 of the 2 votes", "taken to be server 2's")
}
