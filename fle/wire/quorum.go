package wire

import (
	"encoding/binary"
	"slices"

	"github.com/fleplay/fleplay/fle"
)

// packetTypes holds ZooKeeper's number for each message of the quorum port.
var packetTypes = [...]int{
	fle.MessageRequest: 1, fle.MessageProposal: 2, fle.MessageAck: 3, fle.MessageCommit: 4, fle.MessagePing: 5,
	fle.MessageInform: 8, fle.MessageNewLeader: 10, fle.MessageFollowerInfo: 11, fle.MessageUpToDate: 12,
	fle.MessageDiff: 13, fle.MessageTrunc: 14, fle.MessageSnap: 15, fle.MessageObserverInfo: 16,
	fle.MessageLeaderInfo: 17, fle.MessageAckEpoch: 18,
}

var messageTypes = func() (types [19]fle.MessageType) {
	for message, number := range packetTypes {
		if number != 0 {
			types[number] = fle.MessageType(message)
		}
	}
	return types
}()

const (
	// A packet is its type, a zxid, length-prefixed data, and a list of credentials that is always absent.
	packetHeader    = 16
	packetTrailer   = 4
	absent          = -1
	learnerProtocol = 0x10000
	runBytes        = 16
)

func appendPacket(buffer []byte, m *fle.Message) []byte {
	buffer = appendInt(appendLong(appendInt(buffer, packetTypes[m.Type]), m.Zxid), absent)
	start := len(buffer)
	switch m.Type {
	case fle.MessageFollowerInfo, fle.MessageObserverInfo:
		const configVersion int64 = 0
		buffer = appendLong(appendInt(appendLong(buffer, m.Leader), learnerProtocol), configVersion)
	case fle.MessageLeaderInfo:
		buffer = appendInt(buffer, learnerProtocol)
	case fle.MessageAckEpoch:
		buffer = appendInt(buffer, int(m.PeerEpoch))
	case fle.MessageProposal, fle.MessageInform:
		buffer = appendInt(buffer, int(m.Origin))
	case fle.MessageSnap:
		for _, run := range *m.Snapshot {
			buffer = appendLong(appendLong(buffer, run.First), run.Last)
		}
	default:
	}
	if len(buffer) > start {
		binary.BigEndian.PutUint32(buffer[start-4:], uint32(len(buffer)-start))
	}
	return appendInt(buffer, absent)
}

func readPacket(m *fle.Message, frame []byte) error {
	if len(frame) < packetHeader+packetTrailer {
		return ErrMalformed
	}
	number, data := readInt(frame), frame[packetHeader:len(frame)-packetTrailer]
	if number < 0 || number >= len(messageTypes) || max(readInt(frame[12:]), 0) != len(data) {
		return ErrMalformed
	}
	m.Type, m.Zxid, m.Origin = messageTypes[number], fle.Zxid(readLong(frame[4:])), fle.NoSeat
	switch m.Type {
	case fle.MessageNone:
		// ZooKeeper warns of a packet that it does not know, and reads on.
		m.Type = fle.MessageGarbled
	case fle.MessageFollowerInfo, fle.MessageObserverInfo:
		if len(data) < 8 {
			return ErrMalformed
		}
		m.Leader = fle.ID(readLong(data))
	case fle.MessageAckEpoch, fle.MessageProposal, fle.MessageInform:
		if len(data) < 4 {
			return ErrMalformed
		}
		if m.Type == fle.MessageAckEpoch {
			m.PeerEpoch = int64(readInt(data))
		} else {
			m.Origin = fle.Seat(readInt(data))
		}
	case fle.MessageSnap:
		return readSnapshot(m, data)
	default:
	}
	return nil
}

func readSnapshot(m *fle.Message, data []byte) error {
	var writes fle.History
	for run := range slices.Chunk(data, runBytes) {
		if len(run) < runBytes {
			return ErrMalformed
		}
		first, last := fle.Zxid(readLong(run)), fle.Zxid(readLong(run[8:]))
		if first <= writes.Last() || last < first || first.Epoch() != last.Epoch() {
			return ErrMalformed
		}
		writes = append(writes, fle.Run{First: first, Last: last})
	}
	m.Snapshot = &writes
	return nil
}
