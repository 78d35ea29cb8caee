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

func (t *tail) append(to, shared []byte) []byte {
	switch {
	case len(shared) == 0:
		return append(to, tailNone)
	case bytes.Equal(shared, *t):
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
