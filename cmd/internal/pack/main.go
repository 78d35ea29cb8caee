// Command pack makes the release files from a checkout whose page is built. The Makefile runs it from the top folder.
//
//	pack notices FILE            writes the licence notices of everything in the page
//	pack dist DIR OS/ARCH...     writes an archive for each platform, the npm tarball and their checksums
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if err := pack(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(1)
	}
}

func pack(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "notices":
		dependencies, err := pageDependencies()
		if err != nil {
			return err
		}
		return writeNotices(args[1], dependencies)
	case len(args) >= 2 && args[0] == "dist":
		return dist(args[1], args[2:])
	default:
		return errors.New("want `notices FILE` or `dist DIR OS/ARCH...`")
	}
}

func dist(folder string, platforms []string) error {
	project, err := readManifest("web")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	stage, err := os.MkdirTemp("", "fleplay-dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)

	var checksums strings.Builder
	record := func(name string, err error) error {
		if err != nil {
			return err
		}
		fmt.Println(filepath.Join(folder, name))
		content, err := os.ReadFile(filepath.Join(folder, name))
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(content), name)
		return err
	}
	if err := record(packNpm(project, filepath.Join(stage, "npm"), folder)); err != nil {
		return err
	}
	for _, platform := range platforms {
		if err := record(packProgram(project.Version, platform, filepath.Join(stage, platform), folder)); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(checksums.String()), 0o666)
}

// output runs a program with env added to the environment.
func output(env []string, name string, args ...string) ([]byte, error) {
	child := exec.Command(name, args...)
	child.Env = append(os.Environ(), env...)
	child.Stderr = os.Stderr
	printed, err := child.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", name, strings.Join(args, " "), err)
	}
	return printed, nil
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o666)
}

// addPapers puts the notices, a README and the project's own licence into a package's folder.
func addPapers(folder, readme string, dependencies []dependency) error {
	if err := copyFile(readme, filepath.Join(folder, "README.md")); err != nil {
		return err
	}
	own, err := licenceFiles(".")
	if err != nil {
		return err
	}
	for _, name := range own {
		if err := copyFile(name, filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return writeNotices(filepath.Join(folder, "THIRD-PARTY-NOTICES.txt"), dependencies)
}
