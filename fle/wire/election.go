package wire

import (
	"encoding/binary"

	"github.com/fleplay/fleplay/fle"
)

// MaxFrameBytes is the longest notification that ZooKeeper reads.
const MaxFrameBytes = 512 << 10

const (
	formatVersion = 2
	// The lengths of a notification's body in successive releases.
	bodyWithoutEpoch  = 28
	bodyWithoutConfig = 40
	bodyBeforeConfig  = 44

	// Hello versions: with one address, and with several.
	protocolV1      = -65536
	protocolV2      = -65535
	helloHeader     = 20
	maxAddressBytes = 2048
)

func appendNotification(buffer []byte, m *fle.Message, configLength int) []byte {
	var head [4 + bodyBeforeConfig]byte
	binary.BigEndian.PutUint32(head[0:], uint32(bodyBeforeConfig+configLength))
	binary.BigEndian.PutUint32(head[4:], uint32(m.State))
	binary.BigEndian.PutUint64(head[8:], uint64(m.Leader))
	binary.BigEndian.PutUint64(head[16:], uint64(m.Zxid))
	binary.BigEndian.PutUint64(head[24:], uint64(m.Round))
	binary.BigEndian.PutUint64(head[32:], uint64(m.PeerEpoch))
	binary.BigEndian.PutUint32(head[40:], formatVersion)
	binary.BigEndian.PutUint32(head[44:], uint32(configLength))
	return append(buffer, head[:]...)
}

// readNotification needs only the fixed fields in data: an ensemble never changes, so the configuration is not read.
func readNotification(m *fle.Message, data []byte, size int) error {
	if len(data) < 4 {
		return ErrMalformed
	}
	length, body := readInt(data), data[4:]
	if length <= 0 || length > MaxFrameBytes || length != size-4 {
		return ErrMalformed
	}
	m.Type = fle.MessageGarbled
	if len(body) < bodyWithoutEpoch || length != bodyWithoutEpoch && len(body) < bodyWithoutConfig {
		return nil
	}
	vote := fle.Vote{Leader: fle.ID(readLong(body[4:])), Zxid: fle.Zxid(readLong(body[12:])), Round: readLong(body[20:])}
	vote.PeerEpoch = vote.Zxid.Epoch()
	if length > bodyWithoutEpoch {
		vote.PeerEpoch = readLong(body[28:])
	}
	version := 0
	if length > bodyWithoutConfig {
		version = readInt(body[36:])
	}
	if version > 1 {
		if len(body) < bodyBeforeConfig {
			return nil
		}
		if configLength := readInt(body[40:]); configLength < 0 || configLength > length-bodyBeforeConfig {
			return nil
		}
	}
	// Any state past OBSERVING is unknown. It is still passed on, since a non-voter gets its answer first.
	state := min(uint32(readInt(body)), uint32(fle.Observing)+1)
	m.Type, m.State, m.Vote, m.Legacy = fle.MessageNotification, fle.State(state), vote, version <= 0
	return nil
}

func appendHello(buffer []byte, id fle.ID, addressLength int) []byte {
	return appendInt(appendLong(appendLong(buffer, int64(protocolV1)), id), addressLength)
}

func readHello(m *fle.Message, data []byte, size int) error {
	if len(data) < 8 {
		return ErrMalformed
	}
	// Before there were versions, a caller sent its id alone.
	id := readLong(data)
	if id < 0 {
		if len(data) < helloHeader || id != protocolV1 && id != protocolV2 {
			return ErrMalformed
		}
		if length := readInt(data[16:]); length <= 0 || length > maxAddressBytes || length != size-helloHeader {
			return ErrMalformed
		}
		id = readLong(data[8:])
	}
	m.Type, m.Leader = fle.MessageHello, fle.ID(id)
	return nil
}
