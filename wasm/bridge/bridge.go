//go:build js && wasm

// Package bridge offers a Go module's methods to the worker that runs it.
package bridge

import (
	"errors"
	"fmt"

	"github.com/hack-pad/safejs"
)

// Method answers one call. Its result is what safejs.ValueOf takes: nil, booleans, numbers, strings,
// []any and map[string]any, and also []byte, which becomes a Uint8Array.
type Method func(args *Args) (any, error)

// Detailed is an error with fields for the page, such as the line that it is about.
type Detailed interface {
	error
	Details() map[string]any
}

// Serve hands the function (method, ...args) to globalThis.onGoReady, and never returns.
// That function answers {value}, or {error: {message, ...details}}, where fatal: true marks a panic.
func Serve(methods map[string]Method) {
	call, err := safejs.FuncOf(func(_ safejs.Value, values []safejs.Value) any {
		return answer(methods, &Args{values: values})
	})
	if err == nil {
		_, err = safejs.Global().Call("onGoReady", call)
	}
	if err != nil {
		panic(err)
	}
	select {}
}

func answer(methods map[string]Method, args *Args) (reply any) {
	// safejs does not recover inside a callback, and a panic there would end every run on the page.
	defer func() {
		if cause := recover(); cause != nil {
			reply = map[string]any{"error": map[string]any{"message": fmt.Sprint(cause), "fatal": true}}
		}
	}()
	value, err := invoke(methods, args)
	if err == nil {
		return map[string]any{"value": value}
	}
	details := map[string]any{"message": err.Error()}
	if detailed, ok := errors.AsType[Detailed](err); ok {
		details = detailed.Details()
	}
	return map[string]any{"error": details}
}

func invoke(methods map[string]Method, args *Args) (any, error) {
	name := args.String()
	method, ok := methods[name]
	if !ok {
		return nil, fmt.Errorf("no method is named %q", name)
	}
	result, err := method(args)
	if args.err != nil {
		return nil, args.err
	}
	if err != nil {
		return nil, err
	}
	return export(result)
}

// export replaces each []byte in result with a Uint8Array.
func export(result any) (any, error) {
	var err error
	switch value := result.(type) {
	case []byte:
		return exportBytes(value)
	case []any:
		for i := 0; i < len(value) && err == nil; i++ {
			value[i], err = export(value[i])
		}
	case map[string]any:
		for key := range value {
			if value[key], err = export(value[key]); err != nil {
				break
			}
		}
	}
	return result, err
}

func exportBytes(data []byte) (any, error) {
	uint8Array, err := safejs.Global().Get("Uint8Array")
	if err != nil {
		return nil, err
	}
	array, err := uint8Array.New(len(data))
	if err != nil {
		return nil, err
	}
	_, err = safejs.CopyBytesToJS(array, data)
	return array, err
}

// List converts each item of a slice for a result.
func List[T any](items []T, convert func(T) any) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}
