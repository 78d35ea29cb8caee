package sim_test

import (
	"fmt"
	"log"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
)

func Example() {
	sc, err := scenario.Parse(`
		servers 1-3
		running leader=3
		at 5s crash 3
	`)
	if err != nil {
		log.Fatal(err)
	}
	run := sim.New(sc, func(e *fle.Event) {
		if e.Kind == fle.KindEstablished && e.State == fle.Leading {
			fmt.Println("server", sc.Ensemble.ID(e.Server), "leads epoch", e.Epoch)
		}
	})
	if err := run.Finish(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(run.Outcome().Violations), "violations")
	// Output:
	// server 3 leads epoch 1
	// server 2 leads epoch 2
	// 0 violations
}
