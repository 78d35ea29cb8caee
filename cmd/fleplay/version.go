package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by `make dist`, through the linker.
var release string

func init() { commands = append(commands, versionCommand) }

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), "fleplay version", version())
			return err
		},
	}
}

func version() string {
	var ofModule string
	if info, ok := debug.ReadBuildInfo(); ok {
		ofModule = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", cmp.Or(release, ofModule, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
