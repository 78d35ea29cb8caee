package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fleplay/fleplay/fle/scenario"
	"github.com/fleplay/fleplay/fle/zklog"
)

// logInputs are the files that the paths of `fleplay logs` stand for.
type logInputs struct {
	logs, configurations []string
	// bytes is the size of the logs, or -1 if one of them is a stream.
	bytes int64
}

func (in *logInputs) addLog(path string, info fs.FileInfo) {
	if in.logs = append(in.logs, path); info == nil || !info.Mode().IsRegular() {
		in.bytes = -1
	} else if in.bytes >= 0 {
		in.bytes += info.Size()
	}
}

func (in *logInputs) add(path string) error {
	if path == "-" {
		in.addLog(path, nil)
		return nil
	}
	switch info, err := os.Stat(path); {
	case err != nil:
		return err
	case info.IsDir():
		return in.addFolder(path)
	case slices.Contains([]string{".cfg", ".dynamic", ".yml", ".yaml", ".fle"}, filepath.Ext(path)):
		in.configurations = append(in.configurations, path)
	default:
		in.addLog(path, info)
	}
	return nil
}

func (in *logInputs) addFolder(folder string) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "version-2":
			// These are snapshots and transaction logs.
			return fs.SkipDir
		case entry.Name() == "zoo.cfg":
			in.configurations = append(in.configurations, path)
		default:
			// Kubernetes keeps a node's logs as links.
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				in.addLog(path, info)
			}
		}
		return nil
	})
}

// readLogs streams the logs among paths, and reads the ensemble from the others, if there are any.
func readLogs(command *cobra.Command, paths []string) (*zklog.Log, *scenario.Scenario, error) {
	if len(paths) == 0 {
		if isTerminal(command.InOrStdin()) {
			return nil, nil, errors.New("logs takes at least one file or folder, as in `fleplay logs /var/log/zookeeper`")
		}
		paths = []string{"-"}
	}
	var in logInputs
	for _, path := range paths {
		if err := in.add(path); err != nil {
			return nil, nil, err
		}
	}
	known, err := readKnownEnsemble(command, in.configurations)
	if err != nil {
		return nil, nil, err
	}
	progress := progressbar.NewOptions64(cmp.Or(in.bytes, -1),
		progressbar.OptionSetWriter(command.ErrOrStderr()), progressbar.OptionSetVisibility(isTerminal(command.ErrOrStderr())),
		progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	defer func() { _ = progress.Finish() }()
	var reader zklog.Reader
	for _, path := range in.logs {
		if err := readLog(command, &reader, path, progress); err != nil {
			return nil, nil, err
		}
	}
	return reader.Log(), known, nil
}

func readLog(command *cobra.Command, reader *zklog.Reader, path string, progress *progressbar.ProgressBar) error {
	if path == "-" {
		return reader.Read("stdin", watchedLog{command.Context(), command.InOrStdin(), progress})
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return reader.Read(path, watchedLog{command.Context(), file, progress})
}

// watchedLog shows how far a file has been read, and stops when the user does.
type watchedLog struct {
	ctx      context.Context
	file     io.Reader
	progress *progressbar.ProgressBar
}

func (w watchedLog) Read(into []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	size, err := w.file.Read(into)
	// A log that is still being written outgrows the bar, which is no reason to stop.
	_ = w.progress.Add(size)
	return size, err
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func readKnownEnsemble(command *cobra.Command, paths []string) (*scenario.Scenario, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	if filepath.Ext(paths[0]) == ".fle" {
		return loadScenario(command, paths[0])
	}
	deployment, err := readDeployment(command, paths)
	if err != nil {
		return nil, err
	}
	if deployment.Ensemble == nil {
		command.PrintErrf("%s gives no ensemble, so only the logs are used. `fleplay check` says why.\n", paths[0])
	}
	return deployment.Scenario(), nil
}
