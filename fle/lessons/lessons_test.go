package lessons_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fleplay/fleplay/fle/scenario"
)

const web = "../../web"

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(web, filepath.Join(path...)))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func eachLesson(t *testing.T, test func(t *testing.T, name, text string)) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(web, "lessons", "*.fle"))
	if err != nil || len(paths) != len(claims) {
		t.Fatalf("%d lessons, and claims for %d: %v", len(paths), len(claims), err)
	}
	for _, path := range paths {
		file := filepath.Base(path)
		name := strings.TrimSuffix(file, ".fle")
		t.Run(name, func(t *testing.T) { test(t, name, read(t, "lessons", file)) })
	}
}

// The page plays seed 1. The others show that no lesson rests on luck.
func TestEveryClaimHolds(t *testing.T) {
	eachLesson(t, func(t *testing.T, name, text string) {
		for seed := 1; seed <= 10; seed++ {
			r := play(t, fmt.Sprintf("seed %d\n%s", seed, text))
			claims[name](r)
			for _, a := range r.scenario.Actions {
				if a.Verb == scenario.Ask && !r.answered[strings.Trim(a.Text, "{}")] {
					t.Errorf("nothing checks the answer to %s", a.Text)
				}
			}
			if t.Failed() {
				t.Fatalf("with seed %d", seed)
			}
		}
	})
}

// The build checks that every language has what English has.
func TestHolesAndWordsMatch(t *testing.T) {
	hole := regexp.MustCompile(`\{(@?)([\w.-]+)(?::\d+)?\}`)
	section := func(t *testing.T, name string) map[string]any {
		t.Helper()
		var entries map[string]any
		if err := json.Unmarshal([]byte(read(t, "locales", "en", name+".json")), &entries); err != nil {
			t.Fatal(err)
		}
		return entries
	}
	shared := section(t, "lessons")
	titles, _ := shared["title"].(map[string]any)
	eachLesson(t, func(t *testing.T, name, text string) {
		shared["title."+name] = titles[name]
		used := map[string]bool{}
		for _, match := range hole.FindAllStringSubmatch(text, -1) {
			if match[1] == "" {
				used[match[2]] = true
			} else if shared[match[2]] == nil {
				t.Errorf("no words for %s", match[0])
			}
		}
		holes, words := slices.Sorted(maps.Keys(used)), slices.Sorted(maps.Keys(section(t, "lesson-"+name)))
		if !slices.Equal(holes, words) {
			t.Errorf("holes %v, words %v", holes, words)
		}
	})
}
