package sim_test

import (
	"testing"

	"github.com/fleplay/fleplay/fle"
)

// Each check is shown to fail with a rule broken or a disk made up, and to pass on the same run without that.
func TestEachSafetyCheckCanFail(t *testing.T) {
	for name, test := range map[string]struct {
		scenario, fault string
		want            fle.Reason
	}{
		"two leaders": {
			"servers 1-4; at 0s partition 1 2 | 3 4; at 0s start all", "break half-quorum", fle.ReasonTwoLeaders,
		},
		"a write lost with a disk": {
			"servers 1-3; running leader=1; at 1s crash 3; at 2s write; at 3s crash all; at 5s start 2 3",
			"at 4s disk 2 epoch=1", fle.ReasonWriteLost,
		},
		"a write lost from before the run": {
			"servers 1-3; running leader=1; disk 1 2 zxid=1:4; at 1s crash 1 2; at 5s start 2", "at 4s disk 2 zxid=1:1", fle.ReasonWriteLost,
		},
		"an old leader commits behind its successor": {
			"servers 1-4; running leader=1; at 1s partition 1 2 | 3 4; at 30s write 1", "break half-quorum", fle.ReasonWriteLost,
		},
		"an epoch goes back": {
			"servers 1-3; at 0s start 1 2; at 2s crash 1; at 3s start 1", "break forget-epoch", fle.ReasonEpochWentBack,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, sound := play(t, test.scenario); len(sound.Violations) > 0 {
				t.Fatalf("without the fault: %+v", sound.Violations)
			}
			all, _ := play(t, test.scenario+"\n"+test.fault)
			if len(all.of(fle.KindViolation, test.want)) == 0 {
				t.Fatalf("no %v among %+v", test.want, all.of(fle.KindViolation))
			}
		})
	}
}
