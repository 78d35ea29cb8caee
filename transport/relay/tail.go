package relay

import "bytes"

// tail remembers the shared part of the last frame in one direction. Nearly every frame that has
// one has the same, and it is most of their size, so it crosses the socket only when it changes.
type tail []byte

const (
	tailNone = iota
	tailSame
	tailNew
)

// shortestTail keeps a short shared part, which goes with the data, from pushing out the long one.
const shortestTail = 64

// append writes a frame's data and its tail.
func (t *tail) append(to, data, shared []byte) []byte {
	if len(shared) < shortestTail {
		to = AppendNumbers(to, uint64(len(data)+len(shared)))
		return append(append(append(to, data...), shared...), tailNone)
	}
	if to = AppendBytes(to, data); bytes.Equal(shared, *t) {
		return append(to, tailSame)
	}
	*t = shared
	return AppendBytes(append(to, tailNew), shared)
}

func (t *tail) read(r *Reader) []byte {
	switch r.Below(tailNew + 1) {
	case tailNone:
		return nil
	case tailNew:
		*t = bytes.Clone(r.Bytes())
	}
	return *t
}
