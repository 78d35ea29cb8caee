// Package web holds the built page, so that the command is one file.
package web

import (
	"embed"
	"io/fs"
)

// The prefix all: lets the pattern match on a fresh clone, where dist holds only .gitkeep.
//
//go:embed all:dist
var dist embed.FS

// Files returns what `make site` had put in web/dist when this program was compiled.
func Files() (fs.FS, error) {
	return fs.Sub(dist, "dist")
}
