package replica

import (
	"time"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/transport/relay"
)

// Op says what an input is.
type Op uint8

// The inputs, each with the fields of [Input] that it uses.
const (
	// OpBoot is the first input of every journal. Data is a [Boot].
	OpBoot Op = iota
	// OpTick only moves the clock.
	OpTick
	// OpNetwork has in Data an event that a [relay.Line] wrote.
	OpNetwork
	OpStart
	OpCrash
	OpPause
	OpResume
	// OpWrite sends Number client writes.
	OpWrite
	// OpSlow makes each notification take Number nanoseconds.
	OpSlow
	// OpDisk has a disk in Data, as [AppendDisk] writes it.
	OpDisk
	// OpAsk turns questions on if Number is 1, and off if it is 0.
	OpAsk
	// OpChoose answers the question Number with the [Choice] in Data.
	OpChoose
	// OpMoveOn answers the rest of this election's questions automatically.
	OpMoveOn
	opCount
)

// Input is the body of one step.
type Input struct {
	// At is the time on the server's own clock.
	At     time.Duration
	Op     Op
	Number uint64
	Data   []byte
}

// Append writes in.
func (in Input) Append(to []byte) []byte {
	return append(relay.AppendNumbers(to, uint64(in.At), uint64(in.Op), in.Number), in.Data...)
}

// ReadInput reads what [Input.Append] wrote.
func ReadInput(data []byte) (Input, error) {
	r := relay.NewReader(data)
	return Input{time.Duration(r.Below(1 << 62)), Op(r.Below(uint64(opCount))), r.Number(), r.Rest()}, r.Err()
}

// Boot is all that a replica is made from.
type Boot struct {
	// Run names the journal.
	Run uint64
	// Scenario is .fle text that gives the ensemble, its settings and its rules.
	Scenario string
	Seat     fle.Seat
	Disk     fle.Disk
}

// Bytes writes b.
func (b Boot) Bytes() []byte {
	return AppendDisk(relay.AppendBytes(relay.AppendNumbers(nil, b.Run, uint64(b.Seat)), []byte(b.Scenario)), b.Disk)
}

// ReadBoot reads what [Boot.Bytes] wrote.
func ReadBoot(data []byte) (Boot, error) {
	r := relay.NewReader(data)
	return Boot{Run: r.Number(), Seat: fle.Seat(r.Below(fle.MaxMembers)), Scenario: string(r.Bytes()), Disk: readDisk(r)}, r.Err()
}

// AppendDisk writes a disk.
func AppendDisk(to []byte, disk fle.Disk) []byte {
	to = relay.AppendNumbers(to, uint64(disk.AcceptedEpoch), uint64(disk.CurrentEpoch), uint64(disk.SnapshotZxid))
	for _, history := range []fle.History{disk.Snapshot, disk.Log} {
		to = relay.AppendNumbers(to, uint64(len(history)))
		for _, run := range history {
			to = relay.AppendNumbers(to, uint64(run.First), uint64(run.Last))
		}
	}
	return to
}

func readDisk(r *relay.Reader) fle.Disk {
	disk := fle.Disk{AcceptedEpoch: int64(r.Number()), CurrentEpoch: int64(r.Number()), SnapshotZxid: fle.Zxid(r.Number())}
	for _, history := range []*fle.History{&disk.Snapshot, &disk.Log} {
		for runs := r.Number(); runs > 0 && r.Err() == nil; runs-- {
			*history = append(*history, fle.Run{First: fle.Zxid(r.Number()), Last: fle.Zxid(r.Number())})
		}
	}
	return disk
}
