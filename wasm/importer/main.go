//go:build js && wasm

// Command importer is the page's module for ZooKeeper configurations. web/src/features/report/importer.ts
// has the types of its methods.
package main

import (
	"encoding/json"
	"errors"

	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zkconfig"
	"github.com/fleplay/fleplay/fle/zkconfig/check"
	"github.com/fleplay/fleplay/fle/zkconfig/finding"
	"github.com/fleplay/fleplay/fle/zkconfig/generate"
	"github.com/fleplay/fleplay/wasm/bridge"
)

func main() {
	bridge.Serve(map[string]bridge.Method{
		"kind":     func(args *bridge.Args) (any, error) { return string(takeFile(args).Kind()), nil },
		"check":    checkFiles,
		"generate": generateFiles,
	})
}

func takeFile(args *bridge.Args) zkconfig.File {
	return zkconfig.File{Name: args.String(), Data: args.Bytes()}
}

// checkFiles takes a count, and then a name and bytes for each file. It answers in JSON.
func checkFiles(args *bridge.Args) (any, error) {
	files := make([]zkconfig.File, args.Int())
	for i := range files {
		files[i] = takeFile(args)
	}
	var report *check.Report
	deployment, err := zkconfig.Read(files, zkconfig.Surroundings{})
	refusal, refused := errors.AsType[finding.RefusalError](err)
	if err == nil {
		report = check.Run(deployment)
	} else if !refused {
		return nil, err
	}
	answer, err := json.Marshal(map[string]any{"report": report, "refusal": refusal.Finding})
	return string(answer), err
}

func generateFiles(args *bridge.Args) (any, error) {
	parsed, err := scenario.Parse(args.String())
	if err != nil {
		return nil, err
	}
	return []any{
		map[string]any{"name": generate.ComposeName, "text": generate.Compose(parsed)},
		map[string]any{"name": generate.ZooCfgName, "text": generate.ZooCfg(parsed)},
	}, nil
}
