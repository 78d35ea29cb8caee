package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/fle/zkconfig/check"
)

func init() { commands = append(commands, checkCommand) }

func checkCommand() *cobra.Command {
	var asJSON bool
	var show int
	command := &cobra.Command{
		Use:   "check FILE...",
		Short: "Say what a zoo.cfg or Compose file survives, and what is wrong with it",
		Long: `Say how many failures an ensemble survives, which losses stop it, how long a failover takes,
and what is wrong with its configuration. The exit code is 0 if it can start and elect as
configured, 1 if it cannot, and 2 if the input cannot be read.

` + configurationHelp,
		Example: `  fleplay check zk1/zoo.cfg zk2/zoo.cfg zk3/zoo.cfg
  fleplay check compose.yaml --show 2 | fleplay run -`,
		Args: needConfiguration,
		RunE: func(command *cobra.Command, args []string) error {
			deployment, err := readDeployment(command, args)
			if err != nil {
				return err
			}
			report, out := check.Run(deployment), command.OutOrStdout()
			switch scenarios := report.Scenarios(); {
			case command.Flags().Changed("show"):
				if show < 1 || show > len(scenarios) {
					return fmt.Errorf("the report has no scenario [%d]; it has %d", show, len(scenarios))
				}
				_, err = fmt.Fprint(out, scenarios[show-1])
				return err
			case asJSON:
				err = printJSON(out, report)
			case len(scenarios) > 0:
				_, err = fmt.Fprintf(out, "%sAdd --show N to print the scenario that shows [N].\n", report)
			default:
				_, err = fmt.Fprint(out, report)
			}
			if err == nil && !report.OK {
				return errNotSo
			}
			return err
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	command.Flags().IntVar(&show, "show", 0, "print the scenario that the report marks [`N`]")
	command.MarkFlagsMutuallyExclusive("json", "show")
	return command
}
