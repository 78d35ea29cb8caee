// Package firstbuild builds the page for a program that came from `go install`.
// The repository holds no build output, so such a program has only its source to start from.
package firstbuild

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"golang.org/x/mod/module"
)

// Page returns the built page of this version of the module from the user's cache.
// If it is not there yet, Page runs `make site` on a copy of the source, and shows its output on progress.
func Page(ctx context.Context, self debug.Module, progress io.Writer) (fs.FS, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("finding a place for the page: %w", err)
	}
	// Two forks may use one version for different code.
	sum := sha256.Sum256([]byte(self.Sum))
	kept := filepath.Join(cache, "fleplay", fmt.Sprintf("%s-%x", self.Version, sum[:4]))
	if hasPage(kept) {
		return os.DirFS(kept), nil
	}
	if missing := missingTools(); len(missing) > 0 {
		return nil, fmt.Errorf("installed with `go install`, fleplay builds its page once, and that needs a tool which is not on the PATH: %s",
			strings.Join(missing, ", "))
	}
	fmt.Fprintf(progress, "Building the page into %s. This happens once, and takes a few minutes.\n", kept)
	if err := build(ctx, self, kept, progress); err != nil {
		return nil, fmt.Errorf("building the page: %w", err)
	}
	return os.DirFS(kept), nil
}

func hasPage(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "index.html"))
	return err == nil
}

func missingTools() []string {
	var missing []string
	for _, tool := range []string{"go", "make", "node", "npm"} {
		if _, err := exec.LookPath(tool); err != nil {
			missing = append(missing, tool)
		}
	}
	return missing
}

// build moves the page to kept only when it is whole, so a failed or interrupted build is tried afresh.
func build(ctx context.Context, self debug.Module, kept string, progress io.Writer) error {
	if err := os.MkdirAll(filepath.Dir(kept), 0o777); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(kept), "build-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	source, err := findSource(ctx, self, work, progress)
	if err != nil {
		return err
	}
	// The module cache is read-only.
	if err := os.CopyFS(work, os.DirFS(source)); err != nil {
		return err
	}
	maker := command(ctx, work, progress, "make", "site", "QUICK=")
	maker.Stdout = progress
	if err := maker.Run(); err != nil {
		return fmt.Errorf("make site: %w", err)
	}
	// Another fleplay that started at the same time may have finished first.
	if hasPage(kept) {
		return nil
	}
	// A cache cleaner may have left part of an earlier build.
	if err := os.RemoveAll(kept); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(work, "web", "dist"), kept); err != nil && !hasPage(kept) {
		return err
	}
	return nil
}

// findSource looks in the module cache before it asks the go command to download,
// because that would need the GOPRIVATE and git settings with which a fork was installed.
func findSource(ctx context.Context, self debug.Module, work string, progress io.Writer) (string, error) {
	modCache, err := command(ctx, work, progress, "go", "env", "GOMODCACHE").Output()
	if err != nil {
		return "", fmt.Errorf("go env: %w", err)
	}
	path, err := module.EscapePath(self.Path)
	if err != nil {
		return "", err
	}
	version, err := module.EscapeVersion(self.Version)
	if err != nil {
		return "", err
	}
	source := filepath.Join(strings.TrimSpace(string(modCache)), path+"@"+version)
	if _, err := os.Stat(filepath.Join(source, "Makefile")); err == nil {
		return source, nil
	}

	output, err := command(ctx, work, progress, "go", "mod", "download", "-json", self.Path+"@"+self.Version).Output()
	var download struct{ Dir, Error string }
	if json.Unmarshal(output, &download) != nil {
		return "", fmt.Errorf("go mod download: %w", err)
	}
	if download.Dir == "" {
		return "", fmt.Errorf("the source is no longer in Go's module cache, so run `go install` again: %s", download.Error)
	}
	return download.Dir, nil
}

func command(ctx context.Context, folder string, stderr io.Writer, name string, args ...string) *exec.Cmd {
	child := exec.CommandContext(ctx, name, args...)
	child.Dir = folder
	// The copy is no part of a workspace, a repository or a make run that happens to surround it.
	child.Env = append(child.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false", "MAKEFLAGS=")
	child.Stderr = stderr
	// make passes this signal on to what it runs. Windows has no such signal, and kills after the delay.
	child.Cancel = func() error { return child.Process.Signal(syscall.SIGTERM) }
	child.WaitDelay = 3 * time.Second
	return child
}
