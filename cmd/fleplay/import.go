package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/fle/zkconfig"
)

func init() { commands = append(commands, importCommand) }

const configurationHelp = `A FILE is a zoo.cfg, a dynamic configuration file, a myid file, or a Compose file for the
official, Bitnami or Confluent image. Several servers' files are compared. - is standard input.
Files that these refer to, such as .env or a mounted zoo.cfg, are read too.`

func importCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE...",
		Short: "Print a scenario for the ensemble in a zoo.cfg or Compose file",
		Long: `Print a scenario for the ensemble that the files describe, with host names as labels.
Findings go to standard error. The exit code is 1 if they leave the ensemble unclear.

` + configurationHelp,
		Example: `  fleplay import zoo.cfg > ours.fle
  fleplay import compose.yaml | fleplay run -`,
		Args: needConfiguration,
		RunE: func(command *cobra.Command, args []string) error {
			deployment, err := readDeployment(command, args)
			if err != nil {
				return err
			}
			for _, finding := range deployment.Findings {
				command.PrintErrln(finding.String())
			}
			if deployment.Ensemble == nil {
				command.PrintErrln("There is no scenario: the files describe no ensemble that ZooKeeper would run.")
				return errNotSo
			}
			_, err = fmt.Fprint(command.OutOrStdout(), deployment.Scenario())
			return err
		},
	}
}

func needConfiguration(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%[1]s takes at least one file, as in `fleplay %[1]s zoo.cfg`", command.Name())
	}
	return nil
}

func readDeployment(command *cobra.Command, paths []string) (*zkconfig.Deployment, error) {
	var files []zkconfig.File
	for i, path := range paths {
		if slices.Contains(paths[:i], path) {
			continue // named twice, it is still one server's file
		}
		data, err := readAtMost(command, path, zkconfig.MaxFileBytes+1)
		if err != nil {
			return nil, err
		}
		if path == "-" {
			path = "stdin"
		}
		files = append(files, zkconfig.File{Name: filepath.ToSlash(path), Data: data})
	}
	return zkconfig.Read(files, zkconfig.Surroundings{
		Variable: os.LookupEnv,
		Open: func(name string) ([]byte, bool) {
			if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
				return nil, false
			}
			data, err := readAtMost(command, name, zkconfig.MaxFileBytes+1)
			return data, err == nil
		},
	})
}

// readAtMost reads the beginning of a file, or for "-" of standard input.
func readAtMost(command *cobra.Command, path string, limit int64) ([]byte, error) {
	in := command.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	return io.ReadAll(io.LimitReader(in, limit))
}
