package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/server/site"
)

func init() { commands = append(commands, exportCommand) }

func exportCommand() *cobra.Command {
	var publicURL publicURLFlag
	command := &cobra.Command{
		Use:   "export DIR",
		Short: "Write the playground as static files, for any web host",
		Long: `Write the playground as static files, with index.html and fle-playground.js at the top.
Everything but workshops works from there.

Exporting to the same folder again updates it. A file that fleplay did not write,
or that was changed since, is never replaced or removed.`,
		Example: `  fleplay export public
  fleplay export static/fleplay --public-url https://example.com/fleplay/`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("export takes one folder, as in `fleplay export public`, and got %d", len(args))
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			page, err := loadSite(command, site.Settings{PublicURL: publicURL.URL, Static: true})
			if err != nil {
				return err
			}
			if err := page.Export(args[0]); err != nil {
				return err
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "The playground is in %s. Put that folder on a web host: browsers do not run it from a file:// address.\n", args[0])
			return err
		},
	}
	publicURL.addTo(command)
	return command
}
