package lessons_test

// claims checks, for each lesson, what its expect lines cannot: the right answers, what its words say of
// the run, and the what-if that it suggests.
var claims = map[string]func(*run){
	"tour":           tour,
	"four-states":    fourStates,
	"three-in-order": threeInOrder,
	"five-in-order":  fiveInOrder,
	"newest-data":    newestData,
	"epoch-first":    epochFirst,
	"three-numbers":  threeNumbers,
	"the-wait":       theWait,
	"joining-late":   joiningLate,
	"observers":      observers,
	"four-servers":   fourServers,
	"partition":      partition,
	"long-pause":     longPause,
	"lost-write":     lostWrite,
	"late-joiner":    lateJoiner,
	"dead-link":      deadLink,
	"late-votes":     lateVotes,
	"groups":         groups,
	"highest-id":     highestID,
	"weight":         weight,
	"vote-pile":      votePile,
	"who-dials":      whoDials,
	"stale-vote":     staleVote,
	"peer-epoch":     peerEpoch,
	"no-crash":       noCrash,
	"two-leaders":    twoLeaders,
	"lowest-id":      lowestID,
}
