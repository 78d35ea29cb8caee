package main

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	builtSite = "web/dist"
	script    = "fle-playground.js"
	types     = "fle-playground.d.ts"
)

// manifest is the part of web/package.json that the tarball shares with it.
type manifest struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Description string `json:"description"`
	License     string `json:"license,omitempty"`
}

func readManifest(folder string) (manifest, error) {
	var project manifest
	err := readJSON(filepath.Join(folder, "package.json"), &project)
	return project, err
}

// entryPoint is a struct because the order of its keys counts: types must come first.
type entryPoint struct {
	Types   string `json:"types"`
	Default string `json:"default"`
}

// packNpm packs the element, which is already bundled and so depends on nothing, and returns the tarball's name.
func packNpm(project manifest, stage, folder string) (string, error) {
	files, err := reachable(os.DirFS(builtSite), script)
	if err != nil {
		return "", err
	}
	for _, name := range append(files, types) {
		if err := copyFile(filepath.Join(builtSite, name), filepath.Join(stage, name)); err != nil {
			return "", err
		}
	}
	dependencies, err := pageDependencies()
	if err != nil {
		return "", err
	}
	if err := addPapers(stage, "web/scripts/npm-readme.md", dependencies); err != nil {
		return "", err
	}
	entry := entryPoint{Types: "./" + types, Default: "./" + script}
	text, err := json.MarshalIndent(struct {
		manifest
		Type        string                `json:"type"`
		Main        string                `json:"main"`
		Types       string                `json:"types"`
		Exports     map[string]entryPoint `json:"exports"`
		SideEffects bool                  `json:"sideEffects"`
	}{project, "module", entry.Default, entry.Types, map[string]entryPoint{".": entry, entry.Default: entry}, true}, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(stage, "package.json"), append(text, '\n'), 0o666); err != nil {
		return "", err
	}
	name, err := output(nil, "npm", "pack", "--loglevel=error", "--pack-destination", folder, stage)
	return strings.TrimSpace(string(name)), err
}

// reachable lists entry and the assets that it leads to, which leaves out the site's own pages.
// An asset's name holds a hash, so a script that spells the name means that file.
func reachable(site fs.FS, entry string) ([]string, error) {
	assets, err := fs.Glob(site, "assets/*")
	if err != nil {
		return nil, err
	}
	found := []string{entry}
	for i := 0; i < len(found); i++ {
		if path.Ext(found[i]) != ".js" {
			continue
		}
		code, err := fs.ReadFile(site, found[i])
		if err != nil {
			return nil, err
		}
		for _, asset := range assets {
			if bytes.Contains(code, []byte(path.Base(asset))) && !slices.Contains(found, asset) {
				found = append(found, asset)
			}
		}
	}
	return found, nil
}
