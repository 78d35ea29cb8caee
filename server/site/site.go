// Package site serves the built page over HTTP, and exports it as static files.
package site

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

// ErrNotBuilt reports files that hold no page, as on a fresh clone.
var ErrNotBuilt = errors.New("the page has not been built")

const (
	indexPage = "index.html"
	// A file in this folder has a hash of its content in its name.
	hashedFolder = "assets/"
)

// Site is the build's output, with a deployment's settings written into its pages.
type Site struct {
	files map[string]file
}

type file struct {
	// etag is empty where the name already stands for the content.
	etag string
	size int64
	open func() (io.ReadSeekCloser, error)
}

// Load reads the output of web/build.mjs. Assets stay in built, which must not change afterwards.
func Load(built fs.FS, settings Settings) (*Site, error) {
	if _, err := fs.Stat(built, indexPage); errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotBuilt
	}
	s := &Site{files: map[string]file{}}
	err := fs.WalkDir(built, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		if strings.HasPrefix(name, hashedFolder) {
			return s.addAsset(built, name)
		}
		return s.addStable(built, name, settings)
	})
	if err != nil {
		return nil, fmt.Errorf("reading the built page: %w", err)
	}
	return s, nil
}

func (s *Site) addAsset(built fs.FS, name string) error {
	info, err := fs.Stat(built, name)
	if err != nil {
		return err
	}
	s.files[name] = file{size: info.Size(), open: func() (io.ReadSeekCloser, error) {
		opened, err := built.Open(name)
		if err != nil {
			return nil, err
		}
		if seeker, ok := opened.(io.ReadSeekCloser); ok {
			return seeker, nil
		}
		return nil, errors.Join(fmt.Errorf("%s cannot seek", name), opened.Close())
	}}
	return nil
}

// addStable keeps in memory a file whose name is the same in every release.
func (s *Site) addStable(built fs.FS, name string, settings Settings) error {
	if _, done := s.files[name]; done {
		return nil // A page sorts before its compressed copies, and has replaced them.
	}
	content, err := fs.ReadFile(built, name)
	if err != nil {
		return err
	}
	if path.Ext(name) == ".html" {
		content = settings.apply(content)
		for _, coding := range encodings {
			compressed, err := coding.compress(content)
			if err != nil {
				return err
			}
			s.files[name+coding.suffix] = inMemory(compressed)
		}
	}
	s.files[name] = inMemory(content)
	return nil
}

type memoryReader struct{ *bytes.Reader }

func (memoryReader) Close() error { return nil }

func inMemory(content []byte) file {
	return file{
		etag: `"` + digest(content)[:24] + `"`,
		size: int64(len(content)),
		open: func() (io.ReadSeekCloser, error) { return memoryReader{bytes.NewReader(content)}, nil },
	}
}
