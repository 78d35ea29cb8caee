package zklog

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits. The size of a file has none.
const (
	// MaxEntries is the most election lines in all files together.
	MaxEntries = 5_000_000
	// MaxProblems is how many unreadable lines are kept. All are counted.
	MaxProblems = 100
	// blockSize is how much is sifted at once. A longer line is skipped.
	blockSize = 256 << 10
	// maxLineSize is how much of an election line is read. The longest that ZooKeeper writes has about 400 bytes.
	maxLineSize = 2048
)

// ErrTooMany is returned past [MaxEntries].
var ErrTooMany = fmt.Errorf("the logs have more than %d election lines; give only the files around the time in question", MaxEntries)

var sharedSieve = sync.OnceValue(func() *sieve { return newSieve(wordings) })

// Reader gathers the election lines of files. The zero value is ready to use.
type Reader struct {
	// KeepText keeps each election line in [Entry.Text].
	KeepText bool

	log     Log
	runs    []*run
	entries int
	block   []byte
	hits    []hit
	// zone is that of the first time that had one. Others are converted to it.
	zone stamp
}

// Read streams one file, which may be gzipped.
func (r *Reader) Read(name string, file io.Reader) error {
	if r.block == nil {
		r.block = make([]byte, blockSize)
	}
	r.log.Files = append(r.log.Files, File{Name: name})
	f := &fileReader{Reader: r, file: &r.log.Files[len(r.log.Files)-1], index: int32(len(r.log.Files) - 1), sources: map[string]*run{}}
	text, err := decode(file)
	if err == nil {
		err = f.readBlocks(text)
	}
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	f.file.Damaged = corrupt || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader)
	if err != nil && !f.file.Damaged {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func decode(file io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(file, 64<<10)
	file = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if file, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop)), nil
}

func (f *fileReader) readBlocks(text io.Reader) error {
	defer f.markEnd()
	for held := 0; ; {
		size, err := fillBlock(f.block[held:], text)
		block := f.block[:held+size]
		whole := bytes.LastIndexByte(block, '\n') + 1
		if whole == 0 {
			copy(block, bytes.ReplaceAll(block, []byte("\r"), []byte("\n")))
			whole = bytes.LastIndexByte(block, '\n') + 1
		}
		if err != nil || whole == 0 {
			whole = len(block)
		}
		f.readBlock(block[:whole])
		switch {
		case f.entries > MaxEntries:
			return ErrTooMany
		case err == nil:
			held = copy(f.block, block[whole:])
			continue
		case whole > 0 && block[whole-1] != '\n':
			f.file.Lines++
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	}
}

// fillBlock is io.ReadFull, except that it keeps the end of a file apart from a gzip stream that is cut short.
func fillBlock(block []byte, text io.Reader) (size int, err error) {
	for size < len(block) && err == nil {
		var more int
		more, err = text.Read(block[size:])
		size += more
	}
	return size, err
}

var newline = []byte("\n")

// readBlock reads the lines that hold a phrase, and only counts the others.
func (f *fileReader) readBlock(block []byte) {
	f.hits = sharedSieve().sift(block, f.hits[:0])
	counted := 0
	for hits := f.hits; len(hits) > 0; {
		start := bytes.LastIndexByte(block[:hits[0].at], '\n') + 1
		line, _, _ := bytes.Cut(block[start:], newline)
		inLine := 0
		for ; inLine < len(hits) && hits[inLine].at < start+len(line); inLine++ {
			hits[inLine].at -= start
		}
		f.file.Lines += bytes.Count(block[counted:start], newline)
		counted = start
		f.readLine(line, hits[:inLine])
		hits = hits[inLine:]
	}
	f.file.Lines += bytes.Count(block[counted:], newline)
	f.keepLastLine(block)
}
