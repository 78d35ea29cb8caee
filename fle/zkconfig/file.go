package zkconfig

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fleplay/fleplay/fle/zkconfig/finding"
)

// Limits on what is read.
const (
	MaxFileBytes = 1 << 20
	MaxFiles     = 512
	// MaxExpandedBytes bounds all the files together, with every alias, variable and shared file written out.
	MaxExpandedBytes = 16 << 20
)

// File is one of an operator's files.
type File struct {
	// Name is its path, with forward slashes.
	Name string
	Data []byte
}

// Kind is what a file holds.
type Kind string

// The kinds of file.
const (
	// Properties is a zoo.cfg or a dynamic configuration file.
	Properties Kind = "properties"
	Compose    Kind = "compose"
	MyID       Kind = "myid"
	// Variables is a .env file, or one that env_file names.
	Variables Kind = "variables"
	Log       Kind = "log"
	Unknown   Kind = "unknown"
)

var (
	logLine       = regexp.MustCompile(`(?m)^([^#!=\n]*\d\d:\d\d:\d\d.*\b(TRACE|DEBUG|INFO|WARN|ERROR)\b|[^#!\n]*(Notification: |QuorumPeer\[))`)
	composeLine   = regexp.MustCompile(`(?m)^[ \t{]*"?(services|image)"?[ \t]*:`)
	propertyLine  = regexp.MustCompile(`(?mi)^[ \t]*(server\.\d+|tickTime|initLimit|syncLimit|dataDir|clientPort|dynamicConfigFile)[ \t=:]`)
	variablesName = regexp.MustCompile(`(^|\.)env($|\.)`)
)

// Kind tells from its content, and failing that its name, what the file holds.
func (f File) Kind() Kind {
	return newSource(f).kind
}

// source is a file as text.
type source struct {
	File
	text string
	kind Kind
	// used is set once the file has played a part.
	used bool
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func newSource(f File) *source {
	// The decoder replaces what it cannot read, so it has no error to give.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), f.Data[:min(len(f.Data), MaxFileBytes)])
	s := &source{File: f, text: lineEnds.Replace(string(text)), kind: Unknown}
	name := strings.ToLower(path.Base(f.Name))
	switch {
	case strings.Contains(s.text, "\x00"):
	case logLine.MatchString(s.text):
		s.kind = Log
	case composeLine.MatchString(s.text):
		s.kind = Compose
	case propertyLine.MatchString(s.text):
		s.kind = Properties
	case strings.Contains(name, "myid"):
		s.kind = MyID
	case variablesName.MatchString(name):
		s.kind = Variables
	}
	return s
}

func (s *source) line(number int) finding.Place { return finding.Place{File: s.Name, Line: number} }

func (s *source) hasUTF8Mark() bool { return bytes.HasPrefix(s.Data, []byte("\uFEFF")) }

func (s *source) isUTF16() bool {
	return bytes.HasPrefix(s.Data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(s.Data, []byte{0xFE, 0xFF})
}

// find returns the file that from refers to by this name, or nil.
func (r *reader) find(from *source, name string) *source {
	full := path.Join(path.Dir(from.Name), name)
	for _, wanted := range []string{full, path.Clean(name)} {
		if i := slices.IndexFunc(r.sources, func(s *source) bool { return path.Clean(s.Name) == wanted }); i >= 0 {
			return r.sources[i].use()
		}
	}
	if r.Open != nil && !path.IsAbs(name) && len(r.sources) < MaxFiles && r.refusal == nil {
		if data, ok := r.Open(full); ok {
			return r.add(File{Name: full, Data: data}).use()
		}
	}
	return nil
}

// locate is find, but failing the path it takes a file of the same name: files dropped on a page come
// without their folders.
func (r *reader) locate(from *source, name string) *source {
	if found := r.find(from, name); found != nil {
		return found
	}
	namesakes := r.filter(func(s *source) bool { return s != from && s.baseName() == path.Base(name) })
	if found := nearest(from, namesakes); found != nil {
		return found.use()
	}
	return nil
}

// require is locate for a file that cannot be done without.
func (r *reader) require(from *source, name string, at finding.Place) *source {
	if found := r.locate(from, name); found != nil {
		return found
	}
	r.refuse(finding.NeedsFile, at, "name", name)
	return newSource(File{Name: name})
}

func (r *reader) add(f File) *source {
	s := newSource(f)
	if s.kind == Log {
		r.refuse(finding.IsLog, s.line(0))
	} else if len(f.Data) > MaxFileBytes {
		r.refuse(finding.TooLarge, s.line(0), "limit", MaxFileBytes>>20)
	}
	r.spend(len(f.Data), s.line(0))
	r.sources = append(r.sources, s)
	return s
}

func (r *reader) filter(keep func(*source) bool) []*source {
	return slices.DeleteFunc(slices.Clone(r.sources), func(s *source) bool { return !keep(s) })
}

func (s *source) use() *source {
	s.used = true
	return s
}

// nearest picks the candidate that shares most folders with from, and among those the first that is unused.
func nearest(from *source, candidates []*source) *source {
	var best *source
	bestScore := -1
	for _, candidate := range candidates {
		a, b := strings.Split(path.Dir(from.Name), "/"), strings.Split(path.Dir(candidate.Name), "/")
		score := 0
		for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
			score += 2
		}
		if !candidate.used {
			score++
		}
		if score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

func (s *source) baseName() string { return path.Base(s.Name) }
