//go:build js && wasm

// Command logtext is the module that writes a run's events as ZooKeeper's log, for the log panel.
package main

import (
	"errors"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/logtext"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/wasm/bridge"
)

type run struct {
	writer       *logtext.Writer
	size, events int
}

var (
	runs   = map[int]*run{}
	opened int
)

func main() {
	bridge.Serve(map[string]bridge.Method{"open": open, "write": write, "close": forget})
}

func open(args *bridge.Args) (any, error) {
	sc, err := scenario.Parse(args.String())
	if err != nil {
		return nil, err
	}
	opened++
	runs[opened] = &run{writer: logtext.NewWriter(sc), size: sc.Ensemble.Size()}
	return opened, nil
}

func write(args *bridge.Args) (any, error) {
	run, batch := runs[args.Int()], args.Bytes()
	if run == nil {
		return nil, errors.New("that log is closed")
	}
	var (
		table logtext.Table
		event fle.Event
		text  []byte
		err   error
	)
	for ; len(batch) > 0; run.events++ {
		if batch, err = stream.Next(batch, &event); err == nil {
			err = stream.Check(&event, run.size)
		}
		if err != nil {
			return nil, err
		}
		text = run.writer.Append(text[:0], &event)
		table.AddWritten(run.events, &event, text)
	}
	return map[string]any{"text": table.Text, "rows": table.Rows}, nil
}

func forget(args *bridge.Args) (any, error) {
	delete(runs, args.Int())
	return nil, nil
}
