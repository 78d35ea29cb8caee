//go:build unix

package firstbuild_test

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/fleplay/fleplay/server/firstbuild"
)

var self = debug.Module{Path: "example.com/Fork", Version: "v1.0.0", Sum: "h1:one"}

const working = "mkdir -p web/dist && echo built > web/dist/index.html"

// install puts a module whose `make site` runs recipe into an empty module cache, and gives the user an empty cache.
func install(t *testing.T, recipe string) (source string) {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "GOMODCACHE"} {
		t.Setenv(name, home)
	}
	t.Setenv("GOPROXY", "off")
	source = filepath.Join(home, "example.com", "!fork@v1.0.0")
	if err := os.MkdirAll(source, 0o777); err != nil {
		t.Fatal(err)
	}
	setRecipe(t, source, recipe)
	return source
}

func setRecipe(t *testing.T, source, recipe string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(source, "Makefile"), []byte("site:\n\t"+recipe+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
}

func wantPage(t *testing.T) {
	t.Helper()
	files, err := firstbuild.Page(t.Context(), self, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if page, err := fs.ReadFile(files, "index.html"); string(page) != "built\n" {
		t.Errorf("got %q, %v", page, err)
	}
}

func wantError(t *testing.T, module debug.Module, cause string) {
	t.Helper()
	if _, err := firstbuild.Page(t.Context(), module, io.Discard); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func TestThePageIsBuiltOnceForEachVersion(t *testing.T) {
	install(t, working)
	wantPage(t)
	t.Setenv("PATH", "")
	wantPage(t)
	other := self
	other.Sum = "h1:another"
	wantError(t, other, "PATH: go, make, node, npm")
}

func TestOnlyTheMissingToolsAreNamed(t *testing.T) {
	install(t, working)
	tools := t.TempDir()
	for _, name := range []string{"go", "make"} {
		path, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(path, filepath.Join(tools, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", tools)
	wantError(t, self, "PATH: node, npm")
}

func TestAFailedBuildIsNotKept(t *testing.T) {
	source := install(t, "mkdir -p web/dist && echo half > web/dist/index.html && false")
	wantError(t, self, "make site")
	setRecipe(t, source, working)
	wantPage(t)
}

func TestACleanedModuleCacheIsExplained(t *testing.T) {
	if err := os.RemoveAll(install(t, working)); err != nil {
		t.Fatal(err)
	}
	wantError(t, self, "run `go install` again")
}
