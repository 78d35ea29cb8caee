//go:build js && wasm

package main

import (
	"bufio"
	"io"

	"github.com/hack-pad/safejs"
)

// sliceSize is how much of a file is in memory at once. Each slice costs a round trip to the browser's own process.
const sliceSize = 4 << 20

// blob reads a File a slice at a time, which a worker may do synchronously, and emits how far it has got.
type blob struct {
	file, reader, uint8Array safejs.Value
	offset                   float64
}

func openFile(file safejs.Value) (io.Reader, error) {
	b := &blob{file: file}
	class, err := safejs.Global().Get("FileReaderSync")
	if err != nil {
		return nil, err
	}
	if b.reader, err = class.New(); err != nil {
		return nil, err
	}
	b.uint8Array, err = safejs.Global().Get("Uint8Array")
	return bufio.NewReaderSize(b, sliceSize), err
}

func (b *blob) Read(into []byte) (int, error) {
	slice, err := b.file.Call("slice", b.offset, b.offset+float64(len(into)))
	if err != nil {
		return 0, err
	}
	buffer, err := b.reader.Call("readAsArrayBuffer", slice)
	if err != nil {
		return 0, err
	}
	array, err := b.uint8Array.New(buffer)
	if err != nil {
		return 0, err
	}
	size, err := safejs.CopyBytesToGo(into, array)
	if err != nil {
		return 0, err
	}
	if size == 0 {
		return 0, io.EOF
	}
	b.offset += float64(size)
	_, err = safejs.Global().Call("emit", b.offset)
	return size, err
}
