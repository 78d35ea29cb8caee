package fle_test

import (
	"fmt"
	"log"

	"github.com/fleplay/fleplay/fle"
)

// Server 3 has the higher id, and gives way to server 1's newer data.
func ExampleElection() {
	ensemble, err := fle.NewEnsemble([]fle.Member{{ID: 1}, {ID: 2}, {ID: 3}})
	if err != nil {
		log.Fatal(err)
	}
	election := fle.NewElection(ensemble, ensemble.Seat(3), fle.ZooKeeperRules(ensemble))
	out := fle.Output{Narrate: true}
	election.Look(fle.MakeZxid(1, 5), 1, fle.ReasonStarted, &out)

	out.Clear()
	vote := fle.Vote{Leader: 1, Zxid: fle.MakeZxid(1, 8), Round: 1, PeerEpoch: 1}
	election.Receive(&fle.Notification{Peer: 1, Vote: vote}, &out)
	fmt.Println(out.Events[0].Reason, "on", out.Events[0].Field, "and sent", len(out.Notifications), "notifications")

	// One of those is to itself, and makes two votes of three.
	election.Receive(&fle.Notification{Peer: 3, Vote: election.Vote()}, &out)
	fmt.Println("waits", out.Wait)
	election.Timeout(true, &out)
	fmt.Println(election.State(), election.Vote().Leader)
	// Output:
	// Adopted on Zxid and sent 3 notifications
	// waits 200ms
	// FOLLOWING 1
}
