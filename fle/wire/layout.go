package wire

import (
	"slices"

	"github.com/fleplay/fleplay/fle"
)

// Part is one field of a frame, under its name in ZooKeeper's source.
type Part struct {
	Name  string
	Bytes []byte
}

// Layout encodes m and cuts the frame into its fields, to show to a reader. A SNAP is shown without its snapshot.
func (c *Codec) Layout(m fle.Message) []Part {
	m.Snapshot = new(fle.History)
	frame := slices.Concat(c.Encode(nil, &m))
	var parts []Part
	cut := func(size int, names ...string) {
		for _, name := range names {
			if size > 0 {
				parts, frame = append(parts, Part{name, frame[:size]}), frame[size:]
			}
		}
	}
	switch m.Type {
	case fle.MessageNotification:
		cut(4, "length", "state")
		cut(8, "leader", "zxid", "electionEpoch", "peerEpoch")
		cut(4, "version", "configLength")
		cut(len(frame), "config")
	case fle.MessageHello:
		cut(8, "protocolVersion", "sid")
		cut(4, "addressLength")
		cut(len(frame), "address")
	default:
		cut(4, "type")
		cut(8, "zxid")
		cut(4, "dataLength")
		cut(len(frame)-packetTrailer, "data")
		cut(packetTrailer, "authinfo")
	}
	return parts
}
