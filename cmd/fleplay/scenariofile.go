package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/story"
)

// loadScenario reads a .fle file, or standard input for "-".
func loadScenario(cmd *cobra.Command, path string) (*scenario.Scenario, error) {
	input := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		input = file
	}
	decoded := transform.NewReader(input, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, scenario.MaxTextBytes+1))
	if err != nil {
		return nil, err
	}
	sc, err := scenario.Parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %s", path, story.Printable(err.Error()))
	}
	return sc, nil
}
