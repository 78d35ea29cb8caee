package site_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/fleplay/fleplay/server/site"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, folder, name, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
	must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	found := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var content []byte
			content, err = os.ReadFile(filepath.Join(folder, name))
			found[name] = string(content)
		}
		return err
	}))
	return found
}

func nextRelease() fstest.MapFS {
	files := built()
	files["fle-playground.js"].Data = []byte("new script")
	files["assets/engine-2.wasm"] = &fstest.MapFile{Data: []byte("new engine")}
	delete(files, "assets/engine-1.wasm")
	delete(files, "lessons/first.fle")
	return files
}

func TestExportUpdatesItsOwnFilesAndLeavesTheRest(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "not", "there")
	must(t, load(t, built(), site.Settings{}).Export(folder))
	put(t, folder, "assets/theme.css", "mine")
	put(t, folder, "lessons/first.fle", "edited")
	must(t, os.Remove(filepath.Join(folder, "workshop.html")))
	must(t, load(t, nextRelease(), site.Settings{}).Export(folder))

	got := contents(t, folder)
	for name, want := range map[string]string{
		"index.html": page, "workshop.html": "workshop", "fle-playground.js": "new script", "assets/engine-2.wasm": "new engine",
		"assets/engine-1.wasm": "", "assets/theme.css": "mine", "lessons/first.fle": "edited",
	} {
		if got[name] != want {
			t.Errorf("%s holds %q, want %q", name, got[name], want)
		}
	}
}

func TestExportWritesNothingIfAFileIsInTheWay(t *testing.T) {
	for name, test := range map[string]struct {
		prepare func(t *testing.T, folder string)
		names   string
	}{
		"someone else's page": {func(t *testing.T, folder string) { put(t, folder, "index.html", "my blog") }, "index.html"},
		"an edited export": {func(t *testing.T, folder string) {
			must(t, load(t, built(), site.Settings{}).Export(folder))
			put(t, folder, "workshop.html", "edited")
		}, "workshop.html"},
		"a folder for a file": {func(t *testing.T, folder string) { put(t, folder, "workshop.html/notes", "mine") }, "workshop.html"},
		"a file for a folder": {func(t *testing.T, folder string) { put(t, folder, "post", "mine") }, "post"},
		"a link": {func(t *testing.T, folder string) {
			must(t, os.Symlink("home.html", filepath.Join(folder, "index.html")))
		}, "index.html"},
		"a later manifest": {func(t *testing.T, folder string) { put(t, folder, ".fleplay-export.json", `{"version":2}`) }, "later fleplay"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			test.prepare(t, folder)
			before := contents(t, folder)
			if err := load(t, nextRelease(), site.Settings{}).Export(folder); err == nil || !strings.Contains(err.Error(), test.names) {
				t.Errorf("got %v, want an error that names %s", err, test.names)
			}
			if diff := cmp.Diff(before, contents(t, folder)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestExportRemovesNothingOutsideItsFolder(t *testing.T) {
	parent := t.TempDir()
	put(t, parent, "notes", "mine")
	put(t, parent, "site/.fleplay-export.json", fmt.Sprintf(`{"version":1,"sha256":{"../notes":"%x"}}`, sha256.Sum256([]byte("mine"))))
	must(t, load(t, built(), site.Settings{}).Export(filepath.Join(parent, "site")))
	if contents(t, parent)["notes"] != "mine" {
		t.Error("the file beside the folder is gone")
	}
}

func TestAnInterruptedExportCanBeRepeated(t *testing.T) {
	folder := t.TempDir()
	exported := load(t, built(), site.Settings{})
	must(t, exported.Export(folder))
	whole := contents(t, folder)
	must(t, os.Remove(filepath.Join(folder, ".fleplay-export.json")))
	must(t, os.Remove(filepath.Join(folder, "workshop.html")))
	must(t, exported.Export(folder))
	if diff := cmp.Diff(whole, contents(t, folder)); diff != "" {
		t.Error(diff)
	}
}
