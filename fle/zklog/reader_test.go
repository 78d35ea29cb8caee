package zklog

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/fleplay/fleplay/fle"
)

const (
	head    = "2027-01-04 18:34:38,092 [myid:1] - INFO  [main:QuorumPeer@1] - "
	looking = head + "New election. My id = 1, proposed zxid=0x5\n"
)

func read(t *testing.T, text string) *Log {
	t.Helper()
	var reader Reader
	if err := reader.Read("log", strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	return reader.Log()
}

func entries(t *testing.T, text string, count int) []Entry {
	t.Helper()
	log := read(t, text)
	if len(log.Servers) != 1 || len(log.Servers[0].Entries) != count {
		t.Fatalf("want %d entries of one server, got %+v", count, log)
	}
	return log.Servers[0].Entries
}

func TestEachReleasesWording(t *testing.T) {
	vote := Fact{Kind: Notified, Peer: 3, State: fle.Following, Own: fle.Looking, Vote: fle.Vote{Leader: 2, Zxid: 0x10000001a, Round: 17, PeerEpoch: 11}}
	terse, versioned, both := vote, vote, vote
	terse.Terse, versioned.Number, both.Terse, both.Number = true, 2, true, 1
	const old = "2 (n.leader), 0x10000001a (n.zxid), 0x11 (n.round), FOLLOWING (n.state), 3 (n.sid), 0xb "
	for message, want := range map[string]Fact{
		"Notification: 2 (n.leader), 4294967322 (n.zxid), 17 (n.round), FOLLOWING (n.state), 3 (n.sid), 11 (n.peerEPoch), LOOKING (my state)": terse,
		"Notification: " + old + "(n.peerEPoch), LOOKING (my state)":                                                                          terse,
		"Notification: 1 (message format version), " + old + "(n.peerEpoch) LOOKING (my state)":                                               both,
		"Notification: 2 (message format version), " + old + "(n.peerEPoch), LOOKING (my state)0 (n.config version)":                          versioned,
		"Notification: my state:LOOKING; n.sid:3, n.state:FOLLOWING, n.leader:2, n.round:0x11, n.peerEpoch:0xb, n.zxid:0x10000001a, message":  vote,

		"New election. My id =  1, Proposed zxid = 26":                                       {Kind: Looking, Peer: NoID, Vote: fle.Vote{Zxid: 26}},
		"New election. My id = 1, proposed zxid=0x8000000000000000":                          {Kind: Looking, Peer: NoID, Vote: fle.Vote{Zxid: fle.Zxid(fle.Nobody)}},
		"Notification time out: 400":                                                         {Kind: TimedOut, Peer: NoID, Number: 400},
		"Have smaller server identifier, so dropping the connection: (3, 1)":                 {Kind: HungUp, Peer: 3},
		"Have smaller server identifier, so dropping the connection: (myId:1 --> sid:3)":     {Kind: HungUp, Peer: 3},
		"Have quorum of supporters; starting up and setting last processed zxid: 8589934592": {Kind: Confirmed, Peer: NoID, Vote: fle.Vote{Zxid: 2 << 32}},
		"Getting a snapshot from leader":                                                     {Kind: Syncing, Peer: NoID, Sync: fle.MessageSnap},
		"LEADING - LEADER ELECTION TOOK - 206":                                               {Kind: Settled, Peer: NoID, Own: fle.Leading},
		"Cannot open channel to 2 at election address b/<unresolved>:3888\njava.net.UnknownHostException: b": {
			Kind: DialFailed, Peer: 2, Word: "b/<unresolved>:3888", Cause: UnknownHost,
		},
	} {
		got := entries(t, head+message, 1)[0].Fact
		if want.At, want.Server = got.At, 1; got != want {
			t.Errorf("%s\n%s", message, cmp.Diff(want, got))
		}
	}
}

func TestTimes(t *testing.T) {
	want := time.Duration(time.Date(2027, 1, 4, 18, 34, 38, 92e6, time.UTC).UnixNano())
	for _, layout := range []string{
		"2027-01-04 18:34:38,092", "[2027-01-04T18:34:38.092000000Z]", "2027/01/04 18:34:38.092", "04 Jan 2027 18:34:38,092",
		"27/01/04 18:34:38.092", "Jan  4 01:02:03 host java[1]: 2027-01-04 18:34:38,092", "2027-01-04 18:34:38:092 [/[fe80:10:20:30::1]:2181]",
	} {
		if got := entries(t, layout+" INFO New election. My id = 1, proposed zxid=0x5", 1)[0].At; got != want {
			t.Errorf("%s: off by %v", layout, got-want)
		}
	}
	for text, want := range map[string]time.Duration{
		"23:59:59.900 X\n00:00:00.100 X\n":                                  200 * time.Millisecond,
		"2027-01-04T18:00:00.000+08:00 X\n2027-01-04T05:00:01.000-0500 X\n": time.Second,
	} {
		if got := entries(t, strings.ReplaceAll(text, "X", "INFO New election. My id = 1, proposed zxid=0x5"), 2); got[1].At-got[0].At != want {
			t.Errorf("%q: %v apart", text, got[1].At-got[0].At)
		}
	}
}

func TestOtherLinesAreSkippedAndBadOnesReported(t *testing.T) {
	log := read(t, looking+
		head+"PeerState set to LOOKING\n"+
		"2027-01-04 18:34:39,000 INFO mailer - Notification: sent to 3 people\n"+
		"2027-01-04 18:34:39,000 INFO raft - now LEADING\n"+
		head+"Sending Notification: 1 (n.leader), 0x0 (n.zxid), 0x1 (n.round), 2 (recipient)\n"+
		head+"Notification: my state:LOOKING; n.sid:2, n.state:LOOKING, n.leader:2, n.round:0x1, n.peerEpoch:0x0, n.zxid:0x1\n"+
		"n.leader:2, n.round:0x1, n.peerEpoch:0x0, n.zxid:0x1, message format version:0x2\n"+
		"Notification time out: 400 ms\n"+
		"other | 2027-01-04 18:34:39,000 INFO Notification time out: 400 ms")
	if want := (File{Name: "log", Lines: 9, Used: 1, Unreadable: 4, Dated: true}); log.Files[0] != want {
		t.Errorf("got %+v", log.Files[0])
	}
	got := map[int32]Flaw{}
	for _, problem := range log.Unreadable {
		got[problem.Line] = problem.Flaw
	}
	if diff := cmp.Diff(map[int32]Flaw{6: BadWording, 7: BadWording, 8: NoTime, 9: NoServer}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLinesKeepTheirNumbersAcrossBlocks(t *testing.T) {
	for _, size := range []int{blockSize - 70, blockSize - 1, blockSize, 3 * blockSize} {
		for _, filler := range []string{"x", "\n", "0123456\r\n"} {
			before := strings.Repeat(filler, size/len(filler)) + "\n"
			if got := entries(t, before+looking, 1)[0].Line; int(got) != strings.Count(before, "\n")+1 {
				t.Errorf("after %d bytes of %q, it is on line %d", size, filler, got)
			}
		}
	}
}

func TestEncodings(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(looking + looking)
	if err != nil {
		t.Fatal(err)
	}
	entries(t, utf16, 2)
	entries(t, strings.ReplaceAll(looking+looking, "\n", "\r"), 2)

	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(writer, looking); errors.Join(err, writer.Close()) != nil {
		t.Fatal(err)
	}
	entries(t, zipped.String()+zipped.String(), 2)
	if log := read(t, zipped.String()[:zipped.Len()-3]); !log.Files[0].Damaged || len(log.Servers) != 1 {
		t.Errorf("a gzip file that is cut short gives %+v", log)
	}
}

func TestAFailedReadIsAnError(t *testing.T) {
	if err := new(Reader).Read("log", iotest.ErrReader(os.ErrPermission)); !errors.Is(err, os.ErrPermission) {
		t.Errorf("got %v", err)
	}
}

func TestPastTheLimit(t *testing.T) {
	reader := Reader{entries: MaxEntries}
	if err := reader.Read("log", strings.NewReader(looking)); !errors.Is(err, ErrTooMany) {
		t.Errorf("got %v", err)
	}
}

func TestTheSieveFindsWhatASearchWould(t *testing.T) {
	var phrases []string
	for _, w := range wordings {
		phrases = append(phrases, w.phrase, w.phrase[1:], "a", "bc")
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(phrases)).Draw(t, "parts"), "")
		got, want := map[string]int{}, map[string]int{}
		for _, hit := range sharedSieve().sift([]byte(text), nil) {
			got[hit.wording.phrase]++
		}
		for _, w := range wordings {
			if count := strings.Count(text, w.phrase); count > 0 {
				want[w.phrase] = count
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}
