//go:build js && wasm

package main

import (
	"errors"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/sim"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/wasm/bridge"
)

// runs holds the simulations of every playground on a page.
type runs struct {
	open   map[int]*run
	opened int
	// batch and events are what the run being advanced has given so far.
	batch  []byte
	events int
}

type run struct {
	*sim.Sim
	// rested is set once a batch has stopped at the run's coming to rest.
	rested bool
}

func (r *runs) begin(args *bridge.Args) (any, error) {
	sc, err := scenario.Parse(args.String())
	if err != nil {
		return nil, err
	}
	r.opened++
	r.open[r.opened] = &run{Sim: sim.New(sc, func(e *fle.Event) {
		r.batch, r.events = stream.Append(r.batch, e), r.events+1
	})}
	return map[string]any{"run": r.opened, "setup": setup(sc)}, nil
}

func (r *runs) advance(args *bridge.Args) (any, error) {
	run, until, maxEvents := r.open[args.Int()], args.Time(), args.Int()
	if run == nil {
		return nil, errors.New("that run is closed")
	}
	r.batch, r.events = r.batch[:0], 0
	for r.events < maxEvents {
		limit := until
		if !run.rested {
			limit = min(until, run.RestsAt())
		}
		if !run.Step(limit) {
			// Only an exhausted run fails, and the batch says so.
			_ = run.Advance(limit)
			break
		}
	}
	run.rested = run.rested || run.Now() >= run.RestsAt()
	return map[string]any{
		"events": r.batch, "now": run.Now().Microseconds(), "resting": run.rested,
		"exhausted": run.Exhausted() || run.Now() >= sim.MaxTime,
	}, nil
}

func (r *runs) end(args *bridge.Args) (any, error) {
	delete(r.open, args.Int())
	return nil, nil
}
