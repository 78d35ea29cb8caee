// Package wire lays messages out in bytes as ZooKeeper does, and reads them back with ZooKeeper's tolerance.
//
// Frames on the election port are ZooKeeper's to the byte. Those on the quorum port have the layout of
// its QuorumPacket, but a write has no payload, and a snapshot is only a list of the writes in it.
package wire

import (
	"encoding/binary"
	"errors"
	"strconv"
	"strings"

	"github.com/fleplay/fleplay/fle"
)

// ErrMalformed is returned for a frame after which ZooKeeper closes the connection.
var ErrMalformed = errors.New("malformed frame")

// Codec encodes and decodes for one ensemble. It never changes, so peers can share it.
type Codec struct {
	ensemble *fle.Ensemble
	// config is the configuration text that ends every notification.
	config []byte
	// addresses are the election addresses that end each member's hello, by seat.
	addresses [][]byte
}

// NewCodec prepares the text that the ensemble's frames share.
func NewCodec(ensemble *fle.Ensemble) *Codec {
	c := &Codec{ensemble: ensemble}
	var servers, weights strings.Builder
	groups := make([][]string, fle.MaxMembers+1)
	for _, member := range ensemble.Members() {
		id := strconv.FormatInt(int64(member.ID), 10)
		role := "participant"
		if member.Observer {
			role = "observer"
		}
		c.addresses = append(c.addresses, []byte("zoo"+id+":3888"))
		servers.WriteString("server." + id + "=zoo" + id + ":2888:3888:" + role + "\n")
		if member.Group != 0 {
			groups[member.Group] = append(groups[member.Group], id)
			weights.WriteString("weight." + id + "=" + strconv.FormatInt(member.Weight, 10) + "\n")
		}
	}
	for number, ids := range groups {
		if len(ids) > 0 {
			servers.WriteString("group." + strconv.Itoa(number) + "=" + strings.Join(ids, ":") + "\n")
		}
	}
	c.config = []byte(servers.String() + weights.String() + "version=0")
	return c
}

// Encode appends the start of m's frame to buffer. The frame ends with shared, which is not copied and must not be changed.
func (c *Codec) Encode(buffer []byte, m *fle.Message) (data, shared []byte) {
	switch m.Type {
	case fle.MessageNotification:
		return appendNotification(buffer, m, len(c.config)), c.config
	case fle.MessageHello:
		address := c.addresses[c.ensemble.Seat(m.Leader)]
		return appendHello(buffer, m.Leader, len(address)), address
	default:
		return appendPacket(buffer, m), nil
	}
}

// Decode reads the frame made of data and shared into m. opening says that it is the first from the end that dialled.
// A notification that ZooKeeper would skip comes back as fle.MessageGarbled, with no error.
func Decode(m *fle.Message, port fle.Port, opening bool, data, shared []byte) error {
	*m = fle.Message{}
	switch {
	case port == fle.QuorumPort:
		return readPacket(m, data)
	case opening:
		return readHello(m, data, len(data)+len(shared))
	default:
		return readNotification(m, data, len(data)+len(shared))
	}
}

func appendInt(buffer []byte, value int) []byte {
	return binary.BigEndian.AppendUint32(buffer, uint32(value))
}

func appendLong[T ~int64](buffer []byte, value T) []byte {
	return binary.BigEndian.AppendUint64(buffer, uint64(value))
}

func readInt(data []byte) int { return int(int32(binary.BigEndian.Uint32(data))) }

func readLong(data []byte) int64 { return int64(binary.BigEndian.Uint64(data)) }
