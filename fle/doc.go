// Package fle is ZooKeeper 3.8's leader election, and the life of a server around it, with no I/O.
//
// # Layers
//
// An [Election] is FastLeaderElection: it takes notifications and timeouts, and ends in a settled
// vote. A [Peer] is a whole server. It holds an Election, the connections that carry its votes
// (QuorumCnxManager), a [Disk], and the roles that follow: a leader agrees a new epoch with a quorum,
// brings it to its own history, and then proposes and commits writes.
//
// # Steps
//
// Each method takes one input and appends what must happen next to an [Output], which the caller
// owns and empties: what to dial, send and close, and as [Event] values, why. Nothing here has a
// goroutine, a clock or global randomness, so equal inputs give equal outputs in a page, on a server
// and under test. Package driver joins a Peer to a transport and a clock, and package sim runs
// a whole ensemble.
//
// # Seats and ids
//
// Votes name servers by [ID], as on the wire. Everything else names them by [Seat], their place in
// the [Ensemble]. Seats are in order of id.
package fle
