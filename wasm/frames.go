//go:build js && wasm

package main

import (
	"errors"

	"github.com/fleplay/fleplay/fle"
	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/stream"
	"github.com/fleplay/fleplay/fle/wire"
	"github.com/fleplay/fleplay/wasm/bridge"
)

func frameLayout(args *bridge.Args) (any, error) {
	sc, err := scenario.Parse(args.String())
	if err != nil {
		return nil, err
	}
	var e fle.Event
	if _, err := stream.Next(args.Bytes(), &e); err != nil {
		return nil, err
	}
	if e.Message < fle.MessageHello || e.Message == fle.MessageHello && sc.Ensemble.Seat(e.Vote.Leader) == fle.NoSeat {
		return nil, errors.New("that event has no frame")
	}
	parts := wire.NewCodec(sc.Ensemble).Layout(fle.Message{Type: e.Message, State: e.State, Vote: e.Vote, Origin: fle.NoSeat})
	return bridge.List(parts, func(part wire.Part) any { return map[string]any{"name": part.Name, "bytes": part.Bytes} }), nil
}
