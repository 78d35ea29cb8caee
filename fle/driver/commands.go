package driver

import (
	"time"

	"github.com/fleplay/fleplay/fle"
)

// Start boots the server from its disk.
func (d *Driver) Start() {
	if !d.Up() {
		d.peer.Start(d.step())
		d.finish()
	}
}

// StartRunning boots the server straight into its role in an established ensemble; see [fle.Peer.StartRunning].
func (d *Driver) StartRunning(running fle.Running, links []fle.Link) {
	d.peer.StartRunning(running, links, d.step())
	d.finish()
}

// Crash kills the process.
func (d *Driver) Crash() {
	if d.Up() {
		d.peer.Crash(d.step())
		d.finish()
	}
}

// Pause freezes the process. Its machine still accepts calls and data, which wait.
func (d *Driver) Pause() {
	if d.Up() && !d.paused {
		d.paused = true
		d.tell(fle.KindPaused, 0)
	}
}

// Resume thaws the process.
func (d *Driver) Resume() {
	if !d.paused {
		return
	}
	d.paused = false
	d.tell(fle.KindResumed, 0)
	// An election's wait ends before votes can get through two more threads. A blocked read, in contrast,
	// returns the data that is there before it times out.
	if d.peer.Phase() == fle.PhaseElecting {
		d.peer.Wake(d.step())
		d.finish()
	}
	for len(d.backlog) > 0 {
		held := d.backlog[0]
		d.backlog = d.backlog[1:]
		d.step()
		held()
		d.finish()
	}
	d.step()
	d.finish()
}

// Write sends the server one client write.
func (d *Driver) Write() {
	if d.paused {
		d.backlog = append(d.backlog, func() { d.peer.Write(d.out) })
		return
	}
	d.peer.Write(d.step())
	d.finish()
}

// SetDisk replaces the disk of a server that is down.
func (d *Driver) SetDisk(disk fle.Disk) {
	if !d.Up() {
		d.peer.SetDisk(disk, d.step())
		d.finish()
	}
}

// SetSlow makes the server take this long over each notification, so that others wait in its inbox.
func (d *Driver) SetSlow(each time.Duration) {
	d.slow, d.handleAt = each, fle.Never
	d.tell(fle.KindSlowed, each)
	d.step()
	d.finish()
}

// SetManual leaves notifications in the inbox until [Driver.HandleNext], or stops doing so.
func (d *Driver) SetManual(manual bool) {
	d.manual = manual
	d.step()
	d.finish()
}

// HandleNext deals with the oldest notification in the inbox.
func (d *Driver) HandleNext() {
	if len(d.peer.Inbox()) > 0 && !d.paused {
		d.peer.Handle(d.step())
		d.finish()
	}
}

func (d *Driver) tell(kind fle.Kind, duration time.Duration) {
	d.observe(&fle.Event{At: d.clock.Now(), Kind: kind, Server: d.seat, Duration: duration})
}
