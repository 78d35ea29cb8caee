package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestTheTarballHoldsOnlyWhatTheElementLoads(t *testing.T) {
	got, err := reachable(fstest.MapFS{
		"fle-playground.js":       {Data: []byte(`import "./assets/element-A.js"`)},
		"assets/element-A.js":     {Data: []byte(`import("./panel-B.js")`)},
		"assets/panel-B.js":       {Data: []byte(`import "./element-A.js"; new URL("./engine-C.wasm", import.meta.url)`)},
		"assets/engine-C.wasm":    {},
		"assets/engine-C.wasm.br": {},
		"assets/index-D.js":       {Data: []byte(`import "./element-A.js"`)},
	}, "fle-playground.js")
	want := []string{"fle-playground.js", "assets/element-A.js", "assets/panel-B.js", "assets/engine-C.wasm"}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestNoticesQuoteEachShippedPackageOnce(t *testing.T) {
	project := t.TempDir()
	err := os.CopyFS(project, fstest.MapFS{
		"package-lock.json": {Data: []byte(`{"packages": {"": {},
			"node_modules/a": {"version": "1.0.0"},
			"node_modules/a/node_modules/b": {"version": "2.0.0", "license": "MIT"},
			"node_modules/linter": {"dev": true}}}`)},
		"node_modules/a/LICENSE.md":              {Data: []byte("Terms of a\n")},
		"node_modules/a/license.js":              {Data: []byte("code")},
		"node_modules/a/node_modules/b/index.js": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	dependencies, err := npmDependencies(project)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(project, "notices")
	if err := writeNotices(file, append(dependencies, dependencies...)); err != nil {
		t.Fatal(err)
	}
	notices, err := os.ReadFile(file)
	for text, want := range map[string]int{"\na 1.0.0\n": 1, "Terms of a": 1, "\nb 2.0.0\n": 1, "Licence: MIT": 1, "linter": 0, "code": 0} {
		if got := strings.Count(string(notices), text); got != want {
			t.Errorf("%q is there %d times, want %d (%v)", text, got, want, err)
		}
	}
}

func TestADependencyWithoutALicenceStopsTheRelease(t *testing.T) {
	folder := t.TempDir()
	err := writeNotices(filepath.Join(folder, "notices"), []dependency{{name: "example.com/bare", folder: folder}})
	if err == nil || !strings.Contains(err.Error(), "example.com/bare") {
		t.Errorf("got %v", err)
	}
}
