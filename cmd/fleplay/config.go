package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/fle/zkconfig/generate"
)

func init() { commands = append(commands, configCommand) }

func configCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:   "config SCENARIO [DIR]",
		Short: "Write the zoo.cfg and Compose file that run a scenario's ensemble for real",
		Long: `Write zoo.cfg and compose.yaml for a scenario's ensemble, in DIR or the current folder.
If either is there already with other content, nothing is written without --force.`,
		Example: `  fleplay config three-sites.fle real
  docker compose -f real/compose.yaml up`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 1 || len(args) > 2 {
				return errors.New("config takes a scenario and perhaps a folder, as in `fleplay config ours.fle real`")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			parsed, err := loadScenario(command, args[0])
			if err != nil {
				return err
			}
			folder := append(args, ".")[1]
			return writeConfigFiles(command, folder, force, []configFile{
				{filepath.Join(folder, generate.ZooCfgName), generate.ZooCfg(parsed)},
				{filepath.Join(folder, generate.ComposeName), generate.Compose(parsed)},
			})
		},
	}
	command.Flags().BoolVarP(&force, "force", "f", false, "replace files that are already there")
	return command
}

type configFile struct{ path, text string }

func writeConfigFiles(command *cobra.Command, folder string, force bool, files []configFile) error {
	for _, file := range files {
		if old, err := os.ReadFile(file.path); !force && !errors.Is(err, fs.ErrNotExist) && string(old) != file.text {
			return fmt.Errorf("%s is already there, so nothing was written; name another folder, or add --force", file.path)
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, file := range files {
		if err := os.WriteFile(file.path, []byte(file.text), 0o666); err != nil {
			return err
		}
		fmt.Fprintln(command.OutOrStdout(), "Wrote", file.path)
	}
	return nil
}
