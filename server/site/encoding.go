package site

import (
	"bytes"
	"compress/gzip"
	"io"
	"mime"
	"strconv"
	"strings"

	"github.com/andybalholm/brotli"
)

// encoding is one kind of compressed copy that lies beside a file.
type encoding struct {
	name, suffix string
	newWriter    func(io.Writer) io.WriteCloser
}

// encodings has the smallest first. Browsers ask for Brotli only over HTTPS and on localhost.
var encodings = []encoding{
	{"br", ".br", func(w io.Writer) io.WriteCloser { return brotli.NewWriter(w) }},
	{"gzip", ".gz", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }},
}

func (e encoding) compress(content []byte) ([]byte, error) {
	var compressed bytes.Buffer
	writer := e.newWriter(&compressed)
	if _, err := writer.Write(content); err != nil {
		return nil, err
	}
	err := writer.Close()
	return compressed.Bytes(), err
}

// acceptedBy reports whether an Accept-Encoding header names e with a weight above zero.
func (e encoding) acceptedBy(header string) bool {
	for item := range strings.SplitSeq(header, ",") {
		if name, params, err := mime.ParseMediaType(item); err == nil && name == e.name {
			weight, err := strconv.ParseFloat(params["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}
