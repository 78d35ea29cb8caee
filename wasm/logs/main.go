//go:build js && wasm

// Command logs is the module that reads ZooKeeper's logs in the page. One instance reads one set of files.
package main

import (
	"encoding/json"
	"errors"

	"github.com/fleplay/fleplay/fle/logtext"
	"github.com/fleplay/fleplay/fle/replay"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zklog"
	"github.com/fleplay/fleplay/wasm/bridge"
)

var reader = zklog.Reader{KeepText: true}

func main() {
	bridge.Serve(map[string]bridge.Method{"read": read, "replay": build, "whatIf": whatIf})
}

func read(args *bridge.Args) (any, error) {
	name := args.String()
	file, err := openFile(args.Value())
	if err != nil {
		return nil, err
	}
	return nil, coded(reader.Read(name, file), nil)
}

func build(args *bridge.Args) (result any, err error) {
	var known *scenario.Scenario
	if text := args.String(); text != "" {
		if known, err = scenario.Parse(text); err != nil {
			return nil, err
		}
	}
	log := reader.Log()
	played, err := replay.Build(log, known)
	if err != nil {
		return nil, coded(err, replay.FileNotes(log))
	}
	var table logtext.Table
	for _, source := range played.Sources {
		row := logtext.Row{
			Event: source.Event, At: source.At, Seat: source.Seat, File: source.File, Line: source.Line, Message: int(source.Message),
		}
		table.Add(row, []byte(source.Text))
	}
	story, err := json.Marshal(struct {
		replay.Story
		Assumed []replay.Line `json:"assumed"`
	}{played.Story, append([]replay.Line{}, played.Assumed...)})
	return map[string]any{
		"text": played.Scenario.String(), "events": played.Events, "story": string(story),
		"lines": map[string]any{"text": table.Text, "rows": table.Rows},
	}, err
}

func whatIf(args *bridge.Args) (any, error) {
	ensemble, err := scenario.Parse(args.String())
	if err != nil {
		return nil, err
	}
	played := replay.Replay{Scenario: ensemble, Events: args.Bytes()}
	sc, assumed := played.WhatIf(args.Time())
	lines, err := json.Marshal(assumed)
	return map[string]any{"text": sc.String(), "assumed": string(lines)}, err
}

// failure is an error that the page can word, with the notes on what was read.
type failure struct {
	error
	code  string
	notes []replay.Line
}

func coded(err error, notes []replay.Line) error {
	codes := map[string]error{"notALog": replay.ErrNotALog, "noElection": replay.ErrNoElection, "tooMany": zklog.ErrTooMany}
	for code, known := range codes {
		if errors.Is(err, known) {
			return failure{err, code, notes}
		}
	}
	return err
}

func (f failure) Details() map[string]any {
	notes, _ := json.Marshal(f.notes)
	return map[string]any{"message": f.Error(), "code": f.code, "values": []any{string(notes)}}
}
