//go:build js && wasm

// Command wasm is the playground's engine. web/src/engine/methods.ts describes its methods.
package main

import (
	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/wasm/bridge"
)

func main() {
	simulations := runs{open: map[int]*run{}}
	bridge.Serve(map[string]bridge.Method{
		"open":    simulations.begin,
		"advance": simulations.advance,
		"close":   simulations.end,
		"describe": func(args *bridge.Args) (any, error) {
			sc, err := scenario.Parse(args.String())
			if err != nil {
				return nil, err
			}
			return setup(sc), nil
		},
		"branch": func(args *bridge.Args) (any, error) {
			return scenario.Branch(args.String(), args.Time(), args.String())
		},
		"readRecording": readRecording,
		"writeRecording": func(args *bridge.Args) (any, error) {
			return stream.Recording{Scenario: args.String(), Events: args.Bytes()}.Bytes(), nil
		},
		"frameLayout": frameLayout,
	})
}

func readRecording(args *bridge.Args) (any, error) {
	recording, err := stream.ReadRecording(args.Bytes())
	if err != nil {
		return nil, err
	}
	sc, err := scenario.Parse(recording.Scenario)
	if err != nil {
		return nil, err
	}
	if err := recording.Each(sc.Ensemble.Size(), func(*fle.Event) {}); err != nil {
		return nil, err
	}
	return map[string]any{"text": recording.Scenario, "setup": setup(sc), "events": recording.Events}, nil
}
