package fle

import (
	"iter"
	"slices"
)

// Run is an unbroken stretch of one epoch's writes.
type Run struct{ First, Last Zxid }

// History is a set of writes, as runs in order. Its size grows with epochs, not with writes.
type History []Run

// HistoryUpTo is the history made up for a disk that is only known by its last zxid:
// every write of that epoch up to it.
func HistoryUpTo(last Zxid) History {
	if last.Counter() == 0 {
		return nil
	}
	return History{{MakeZxid(last.Epoch(), 1), last}}
}

// Last is the newest write, or 0 if there is none.
func (h History) Last() Zxid {
	if len(h) == 0 {
		return 0
	}
	return h[len(h)-1].Last
}

// Add appends the part of run that is newer than every write in h. Like append, it may reuse h.
func (h History) Add(run Run) History {
	last := h.Last()
	switch {
	case run.Last <= last:
		return h
	case len(h) > 0 && run.First <= last+1:
		h[len(h)-1].Last = run.Last
		return h
	}
	return append(h, run)
}

// Between returns a copy of the writes newer than after and no newer than through.
func (h History) Between(after, through Zxid) History {
	var part History
	for _, run := range h {
		if run = (Run{max(run.First, after+1), min(run.Last, through)}); run.First <= run.Last {
			part = append(part, run)
		}
	}
	return part
}

// Newest returns a copy of the last count writes.
func (h History) Newest(count int64) History {
	for i, run := range slices.Backward(h) {
		if count -= int64(run.Last-run.First) + 1; count <= 0 {
			return h[i:].Between(run.First-Zxid(count)-1, h.Last())
		}
	}
	return slices.Clone(h)
}

// Missing returns the first write of run that h lacks, if there is one.
func (h History) Missing(run Run) (Zxid, bool) {
	next := run.First
	for _, held := range h {
		if held.First <= next && next <= held.Last {
			next = held.Last + 1
		}
	}
	return next, next <= run.Last
}

// All yields each write in order.
func (h History) All() iter.Seq[Zxid] {
	return func(yield func(Zxid) bool) {
		for _, run := range h {
			for zxid := run.First; zxid <= run.Last; zxid++ {
				if !yield(zxid) {
					return
				}
			}
		}
	}
}
