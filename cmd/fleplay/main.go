// Command fleplay serves the playground, and runs its scenarios in a terminal.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// commands holds a constructor for each subcommand; the file that defines one adds it.
var commands []func() *cobra.Command

// errNotSo ends a command that worked, has printed its result, and whose answer is no.
var errNotSo = errors.New("the answer is no")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal kills a command that is slow to stop.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// execute returns the exit code: 0 for yes, 1 for no, 2 for bad input or any other failure.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "fleplay",
		Short:         "See ZooKeeper's leader election happen",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	if serve, _, err := root.Find([]string{"serve"}); err == nil {
		root.Long = root.Short + ". Without a command, it serves the playground."
		root.RunE = serve.RunE
		root.Flags().AddFlagSet(serve.Flags())
	}
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errNotSo):
		return 1
	default:
		fmt.Fprintln(stderr, "fleplay:", err)
		return 2
	}
}
