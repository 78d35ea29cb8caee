package zklog

import (
	"encoding/binary"
	"strings"
)

// A sieve finds the phrases of every wording in one pass that looks at one position in four.
// Each phrase has an anchor of 7 bytes. Wherever that lies, one of its four 4-byte grams begins at a
// multiple of 4, so a table of those grams misses nothing.
type sieve struct {
	// slots holds, for a gram's hash, 1 more than the index of its leads, or 0.
	slots [1 << 16]uint16
	leads [][]lead
}

// lead says that a gram may lie at offset in a wording's phrase.
type lead struct {
	wording *wording
	offset  int
}

const (
	gramSize   = 4
	anchorSize = 2*gramSize - 1
)

func hash(gram uint32) uint16 { return uint16(gram * 0x9E3779B1 >> 16) }

func newSieve(wordings []wording) *sieve {
	s := new(sieve)
	for i := range wordings {
		w := &wordings[i]
		for offset := anchor(w.phrase); offset < anchor(w.phrase)+gramSize; offset++ {
			slot := &s.slots[hash(binary.LittleEndian.Uint32([]byte(w.phrase[offset:])))]
			if *slot == 0 {
				s.leads = append(s.leads, nil)
				*slot = uint16(len(s.leads))
			}
			s.leads[*slot-1] = append(s.leads[*slot-1], lead{w, offset})
		}
	}
	return s
}

// everyday holds the words of ZooKeeper's most frequent lines, which would make poor anchors.
const everyday = ` [myid:1] - INFO WARN  [NIOServerCxn.Factory:0.0.0.0/0.0.0.0:2181:NIOServerCnxnFactory] - Accepted socket connection from /
Closed socket connection for client which had sessionid 0x (no session established for client) Client attempting to establish new session at
Established session with negotiated timeout Processing ruok command from Expiring session, timeout of exceeded Processed session termination
Unable to read additional data from client, it probably closed the socket: address = EndOfStreamException: Unexpected exception Close of
Got user-level KeeperException when processing type:create cxid:0x1 zxid:0x1 txntype:-1 reqpath:n/a Error Path:/ Connection request from old
[QuorumPeer[myid=1](plain=0.0.0.0:2181)(secure=disabled):Learner] Revalidating client: LeaderSessionTracker Committing global session
at org.apache.zookeeper.server.quorum.QuorumCnxManager$RecvWorker.run(FastLeaderElection.java: java.base/java.net.Socket FollowerRequest`

// anchor picks the place in phrase where the fewest grams are everyday ones.
func anchor(phrase string) int {
	best, fewest := 0, gramSize+1
	for start := 0; start+anchorSize <= len(phrase); start++ {
		common := 0
		for i := start; i < start+gramSize; i++ {
			if strings.Contains(everyday, phrase[i:i+gramSize]) {
				common++
			}
		}
		if common < fewest {
			best, fewest = start, common
		}
	}
	return best
}

// hit is a phrase, and where it begins.
type hit struct {
	wording *wording
	at      int
}

// sift appends every phrase in text to hits, in the order of their anchors.
func (s *sieve) sift(text []byte, hits []hit) []hit {
	for i := s.skip(text, 0); i+gramSize <= len(text); i = s.skip(text, i+gramSize) {
		slot := s.slots[hash(binary.LittleEndian.Uint32(text[i:]))]
		if slot == 0 {
			continue
		}
		for _, lead := range s.leads[slot-1] {
			start, phrase := i-lead.offset, lead.wording.phrase
			if start >= 0 && start+len(phrase) <= len(text) && string(text[start:start+len(phrase)]) == phrase {
				hits = append(hits, hit{lead.wording, start})
			}
		}
	}
	return hits
}

// skip passes over grams that lead nowhere, four at a time. Nearly all the time of reading is spent here.
func (s *sieve) skip(text []byte, from int) int {
	rest := text[min(from, len(text)):]
	for len(rest) >= 4*gramSize {
		a, b := s.slots[hash(binary.LittleEndian.Uint32(rest))], s.slots[hash(binary.LittleEndian.Uint32(rest[4:]))]
		c, d := s.slots[hash(binary.LittleEndian.Uint32(rest[8:]))], s.slots[hash(binary.LittleEndian.Uint32(rest[12:]))]
		if a|b|c|d != 0 {
			break
		}
		rest = rest[4*gramSize:]
	}
	return len(text) - len(rest)
}
