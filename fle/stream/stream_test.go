package stream_test

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/stream"
)

func TestEveryFieldOfAnEventSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[fle.Event]().Draw(t, "event")
		want.At, want.Duration = want.At.Truncate(time.Microsecond), want.Duration.Truncate(time.Microsecond)
		batch := stream.Append(nil, &want)
		var got fle.Event
		if rest, err := stream.Next(batch, &got); err != nil || len(rest) != 0 || got != want {
			t.Fatalf("got %+v, %v", got, err)
		}
		if _, err := stream.Next(batch[:len(batch)-1], &got); !errors.Is(err, stream.ErrDamaged) {
			t.Fatalf("cut short, it gives %v", err)
		}
	})
}

func read(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// Saved recordings hold these numbers. Names may be added at the end of a list, and never moved.
func TestTheNumbersOfFormat1KeepTheirMeaning(t *testing.T) {
	var released map[string][]string
	if err := json.Unmarshal(read(t, "v1-names.json"), &released); err != nil || len(released) == 0 {
		t.Fatal(err)
	}
	now := fle.EnumNames()
	now["Column"] = stream.Columns[:]
	for enum, names := range released {
		if len(now[enum]) < len(names) || !slices.Equal(now[enum][:len(names)], names) {
			t.Errorf("%s was %v\nand is now %v", enum, names, now[enum])
		}
	}
}

func open(file []byte, visit func(*fle.Event)) error {
	recording, err := stream.ReadRecording(file)
	if err != nil {
		return err
	}
	sc, err := scenario.Parse(recording.Scenario)
	if err != nil {
		return err
	}
	return recording.Each(sc.Ensemble.Size(), visit)
}

func TestARecordingOfFormat1Opens(t *testing.T) {
	file := read(t, "v1.flerec")
	var leaders []fle.Seat
	err := open(file, func(e *fle.Event) {
		if e.Kind == fle.KindEstablished && e.State == fle.Leading {
			leaders = append(leaders, e.Server)
		}
	})
	if err != nil || !slices.Equal(leaders, []fle.Seat{2, 1}) {
		t.Fatalf("leaders %v, %v", leaders, err)
	}
	if err := open(file[:len(file)-1], func(*fle.Event) {}); !errors.Is(err, stream.ErrDamaged) {
		t.Fatalf("cut short, it gives %v", err)
	}
}

func FuzzRecording(f *testing.F) {
	f.Add(read(f, "v1.flerec")[:600])
	f.Fuzz(func(t *testing.T, file []byte) {
		_ = open(file, func(e *fle.Event) {
			if !e.Known() || int(e.Server) >= fle.MaxMembers {
				t.Fatalf("let through %+v", e)
			}
		})
	})
}
