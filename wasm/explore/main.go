//go:build js && wasm

// Command explore is the page's explorer. Each worker runs one instance, and one more adds up their runs.
// web/src/features/explore/methods.ts describes its methods.
package main

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"time"

	"github.com/fleplay/fleplay/fle/chaos"
	"github.com/fleplay/fleplay/fle/explore"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/wasm/bridge"
)

func main() {
	var e explorer
	bridge.Serve(map[string]bridge.Method{
		"begin":    e.begin,
		"play":     e.play,
		"add":      e.add,
		"survey":   func(*bridge.Args) (any, error) { return asJSON(e.surveyor.Survey()) },
		"conclude": func(*bridge.Args) (any, error) { return asJSON(e.surveyor.Conclude(context.Background())) },
		"scenario": func(args *bridge.Args) (any, error) {
			return e.runner(args.Int()).Scenario(int64(args.Int())).String(), nil
		},
		"shrink": e.shrink,
		"unleash": func(args *bridge.Args) (any, error) {
			return chaos.Unleash(args.String(), args.Time(), uint64(args.Int()))
		},
		"calm": func(args *bridge.Args) (any, error) { return chaos.Calm(args.String(), args.Time()) },
	})
}

type explorer struct {
	points   []explore.Point
	runners  map[int]*explore.Runner
	surveyor *explore.Surveyor
}

func (e *explorer) begin(args *bridge.Args) (any, error) {
	var request struct {
		Text, Sweep  string
		Runs, Spread int
		Chaos        bool
		Rule         scenario.BrokenRule
	}
	err := json.Unmarshal([]byte(args.String()), &request)
	if err != nil {
		return nil, err
	}
	plan := explore.Plan{
		Runs: request.Runs, Seed: scenario.DefaultSeed, Spread: time.Duration(request.Spread) * time.Microsecond,
		Chaos: request.Chaos, Break: request.Rule,
	}
	if request.Text != "" {
		if plan.Scenario, err = scenario.Parse(request.Text); err != nil {
			return nil, err
		}
		plan.Seed = plan.Scenario.Seed
	}
	setting, points, err := plan.Sweep(request.Sweep)
	*e = explorer{points, map[int]*explore.Runner{}, explore.NewSurveyor(setting, points)}
	return len(points), err
}

func (e *explorer) runner(point int) *explore.Runner {
	if e.runners[point] == nil {
		e.runners = map[int]*explore.Runner{point: explore.NewRunner(e.points[point].Plan)}
	}
	return e.runners[point]
}

func (e *explorer) play(args *bridge.Args) (any, error) {
	runner, first, runs := e.runner(args.Int()), args.Int(), make([]explore.Run, args.Int())
	for i := range runs {
		runs[i] = runner.Run(int64(first + i))
	}
	return binary.Append(nil, binary.LittleEndian, runs)
}

func (e *explorer) add(args *bridge.Args) (any, error) {
	point, data := args.Int(), args.Bytes()
	runs := make([]explore.Run, len(data)/binary.Size(explore.Run{}))
	if _, err := binary.Decode(data, binary.LittleEndian, runs); err != nil {
		return nil, err
	}
	for _, run := range runs {
		e.surveyor.Add(point, run)
	}
	return nil, nil
}

func (e *explorer) shrink(args *bridge.Args) (any, error) {
	plan, number := e.points[args.Int()].Plan, int64(args.Int())
	var finding explore.Finding
	if err := finding.UnmarshalText([]byte(args.String())); err != nil {
		return nil, err
	}
	return plan.Shrink(context.Background(), number, finding).String(), nil
}

func asJSON(survey *explore.Survey) (any, error) {
	text, err := json.Marshal(survey)
	return string(text), err
}
