package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// packProgram builds the command for a platform such as linux/amd64, and returns the name of its archive.
func packProgram(version, platform, stage, folder string) (string, error) {
	goos, goarch, ok := strings.Cut(platform, "/")
	if !ok {
		return "", fmt.Errorf("a platform is written like linux/amd64, not %q", platform)
	}
	name := strings.Join([]string{"fleplay", version, goos, goarch}, "-")
	top := filepath.Join(stage, name)
	env := []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}
	// With a folder after -o, the go command adds .exe where it belongs.
	if _, err := output(env, "go", "build", "-trimpath", "-ldflags=-s -w -X main.release=v"+version, "-o", top+"/", "./cmd/fleplay"); err != nil {
		return "", err
	}
	linked, err := goDependencies(env, "./cmd/fleplay")
	if err != nil {
		return "", err
	}
	inPage, err := pageDependencies()
	if err != nil {
		return "", err
	}
	if err := addPapers(top, "README.md", append(linked, inPage...)); err != nil {
		return "", err
	}
	// The README links to the manual.
	if err := os.CopyFS(filepath.Join(top, "docs"), os.DirFS("docs")); err != nil {
		return "", err
	}

	write, suffix := writeTarGz, ".tar.gz"
	if goos == "windows" {
		write, suffix = writeZip, ".zip"
	}
	archive, err := os.Create(filepath.Join(folder, name+suffix))
	if err != nil {
		return "", err
	}
	return name + suffix, errors.Join(write(archive, os.DirFS(stage)), archive.Close())
}

func writeTarGz(to io.Writer, files fs.FS) error {
	compressor := gzip.NewWriter(to)
	archive := tar.NewWriter(compressor)
	return errors.Join(archive.AddFS(files), archive.Close(), compressor.Close())
}

func writeZip(to io.Writer, files fs.FS) error {
	archive := zip.NewWriter(to)
	return errors.Join(archive.AddFS(files), archive.Close())
}
