package wire_test

import (
	"encoding/binary"
	"encoding/hex"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/wire"
)

func codec(t testing.TB) *wire.Codec {
	t.Helper()
	ensemble, err := fle.NewEnsemble([]fle.Member{{ID: 1}, {ID: 2, Observer: true}})
	if err != nil {
		t.Fatal(err)
	}
	return wire.NewCodec(ensemble)
}

var notification = fle.Message{
	Type: fle.MessageNotification, State: fle.Leading, Vote: fle.Vote{Leader: 3, Zxid: fle.MakeZxid(4, 5), Round: 6, PeerEpoch: 7},
}

func TestANotificationHasZooKeepersBytes(t *testing.T) {
	const config = "server.1=zoo1:2888:3888:participant\nserver.2=zoo2:2888:3888:observer\nversion=0"
	want := "0000007a 00000002 0000000000000003 0000000400000005 0000000000000006 0000000000000007 00000002 0000004e " +
		hex.EncodeToString([]byte(config))
	var got []string
	for _, part := range codec(t).Layout(notification) {
		got = append(got, hex.EncodeToString(part.Bytes))
	}
	if strings.Join(got, " ") != want {
		t.Fatalf("got  %s\nwant %s", strings.Join(got, " "), want)
	}
}

func TestTheConfigurationIsSharedNotCopied(t *testing.T) {
	c := codec(t)
	_, first := c.Encode(nil, &notification)
	if data, second := c.Encode(nil, &notification); &first[0] != &second[0] || len(data) != 48 {
		t.Fatalf("%d bytes are copied", len(data))
	}
}

func samples() []fle.Message {
	zxid := fle.MakeZxid(2, 9)
	messages := []fle.Message{
		notification,
		{Type: fle.MessageHello, Vote: fle.Vote{Leader: 2}},
		{Type: fle.MessageFollowerInfo, Origin: fle.NoSeat, Vote: fle.Vote{Leader: 1, Zxid: zxid}},
		{Type: fle.MessageObserverInfo, Origin: fle.NoSeat, Vote: fle.Vote{Leader: 2, Zxid: zxid}},
		{Type: fle.MessageAckEpoch, Origin: fle.NoSeat, Vote: fle.Vote{PeerEpoch: -1, Zxid: zxid}},
		{Type: fle.MessageProposal, Origin: 1, Vote: fle.Vote{Zxid: zxid}},
		{Type: fle.MessageInform, Origin: 1, Vote: fle.Vote{Zxid: zxid}},
		{Type: fle.MessageSnap, Origin: fle.NoSeat, Vote: fle.Vote{Zxid: zxid}, Snapshot: &fle.History{{First: 1, Last: 4}, {First: zxid - 8, Last: zxid}}},
	}
	for _, plain := range []fle.MessageType{
		fle.MessageLeaderInfo, fle.MessageDiff, fle.MessageTrunc, fle.MessageNewLeader, fle.MessageAck,
		fle.MessageUpToDate, fle.MessagePing, fle.MessageRequest, fle.MessageCommit,
	} {
		messages = append(messages, fle.Message{Type: plain, Origin: fle.NoSeat, Vote: fle.Vote{Zxid: zxid}})
	}
	return messages
}

func portOf(m fle.Message) fle.Port {
	if m.Type > fle.MessageNotification {
		return fle.QuorumPort
	}
	return fle.ElectionPort
}

func TestEveryMessageIsReadBackWhetherOrNotItsPartsWereJoined(t *testing.T) {
	for _, want := range samples() {
		data, shared := codec(t).Encode(nil, &want)
		for _, parts := range [][2][]byte{{data, shared}, {slices.Concat(data, shared), nil}} {
			var got fle.Message
			if err := wire.Decode(&got, portOf(want), want.Type == fle.MessageHello, parts[0], parts[1]); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, %v\nwant %+v", got, err, want)
			}
		}
	}
}

func TestOddNotificationsGetZooKeepersTreatment(t *testing.T) {
	whole := slices.Concat(codec(t).Encode(nil, &notification))
	cut := func(body int) []byte {
		return append(binary.BigEndian.AppendUint32(nil, uint32(body)), whole[4:4+body]...)
	}
	with := func(offset int, value uint32) []byte {
		frame := slices.Clone(whole)
		binary.BigEndian.PutUint32(frame[offset:], value)
		return frame
	}
	oversize := append(with(0, wire.MaxFrameBytes+1), make([]byte, wire.MaxFrameBytes+5-len(whole))...)
	const closes, skipped = "closes", "skipped"
	for name, test := range map[string]struct {
		frame []byte
		want  any
	}{
		"length 0":               {cut(0), closes},
		"a negative length":      {with(0, 1<<31), closes},
		"over 512 KiB":           {oversize, closes},
		"too short":              {cut(27), skipped},
		"cut inside a field":     {cut(33), skipped},
		"a config past the end":  {with(44, 5000), skipped},
		"a negative config":      {with(44, 1<<31), skipped},
		"28 bytes, epoch absent": {cut(28), int64(4)},
		"40 bytes, as from 3.4":  {cut(40), int64(7)},
	} {
		var m fle.Message
		var got any = closes
		if err := wire.Decode(&m, fle.ElectionPort, false, test.frame, nil); err == nil && m.Type == fle.MessageGarbled {
			got = skipped
		} else if err == nil && m.Legacy && m.Round == 6 {
			got = m.PeerEpoch
		} else if err == nil {
			got = m
		}
		if got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
