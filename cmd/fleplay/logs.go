package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/fleplay/fleplay/fle/replay"
	"github.com/fleplay/fleplay/fle/zklog"
)

func init() { commands = append(commands, logsCommand) }

type logsFlags struct {
	json         bool
	whatIf, save string
}

func logsCommand() *cobra.Command {
	var flags logsFlags
	command := &cobra.Command{
		Use:   "logs PATH...",
		Short: "Tell what happened in the elections that ZooKeeper logged",
		Long: `Tell the story in the logs of ZooKeeper 3.4 to 3.9: each election, who won and on which field,
how long there was no leader, and what a stuck server heard and lacked.

A PATH is a log, which may be gzipped, a folder of them, or - for standard input. Logs do not
say who votes or which groups there are, so add the zoo.cfg, Compose file or scenario if you have it.
The exit code is 0 if the logs hold an election, 1 if they do not, and 2 if they cannot be read.`,
		Example: `  fleplay logs zk1/ zk2/ zk3/ zoo.cfg
  docker compose logs | fleplay logs -
  fleplay logs zk*/ --what-if 18:34:43.9 > then.fle`,
		RunE: func(command *cobra.Command, paths []string) error { return tellLogs(command, paths, flags) },
	}
	command.Flags().BoolVar(&flags.json, "json", false, "print the story as JSON")
	command.Flags().StringVar(&flags.whatIf, "what-if", "", "print a scenario that begins at `TIME`, written as in the story")
	command.Flags().StringVar(&flags.save, "save", "", "also write a recording, which the page opens, to `FILE`")
	command.MarkFlagsMutuallyExclusive("json", "what-if")
	return command
}

func tellLogs(command *cobra.Command, paths []string, flags logsFlags) error {
	log, known, err := readLogs(command, paths)
	if err != nil {
		return err
	}
	played, err := replay.Build(log, known)
	if errors.Is(err, replay.ErrNoElection) {
		return tellNoElection(command, log, flags)
	} else if err != nil {
		return err
	}
	if flags.save != "" {
		if err := os.WriteFile(flags.save, played.Recording().Bytes(), 0o666); err != nil {
			return err
		}
	}
	switch {
	case flags.whatIf != "":
		return printWhatIf(command, played, flags.whatIf)
	case flags.json:
		return printStoryAsJSON(command, played.Story, log)
	}
	_, err = fmt.Fprint(command.OutOrStdout(), played.String())
	return err
}

func tellNoElection(command *cobra.Command, log *zklog.Log, flags logsFlags) error {
	notes := replay.FileNotes(log)
	command.PrintErrf("fleplay: %v\n%s", replay.ErrNoElection, replay.List(notes, ""))
	if flags.json {
		if err := printStoryAsJSON(command, replay.NewStory(notes), log); err != nil {
			return err
		}
	}
	return errNotSo
}

func printStoryAsJSON(command *cobra.Command, story replay.Story, log *zklog.Log) error {
	return printJSON(command.OutOrStdout(), struct {
		replay.Story
		Files []zklog.File `json:"files"`
	}{story, log.Files})
}

func printWhatIf(command *cobra.Command, played *replay.Replay, when string) error {
	at, err := played.Find(when)
	if err != nil {
		return err
	}
	sc, assumed := played.WhatIf(at)
	_, err = fmt.Fprintf(command.OutOrStdout(), "# The ensemble at %s. Assumed:\n%s%s",
		played.Origin.Add(at).Format(time.DateTime+".000"), replay.List(assumed, "# - "), sc)
	return err
}
