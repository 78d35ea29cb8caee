package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// dependency is someone else's code that a package holds.
type dependency struct {
	name, version string
	// source is where to get the code, which the Mozilla Public License obliges us to say.
	source string
	folder string
	// declared is the licence that package.json names. It stands in where a package ships no text.
	declared string
}

// pageDependencies lists what is bundled into the scripts or linked into the WebAssembly modules.
func pageDependencies() ([]dependency, error) {
	linked, err := goDependencies([]string{"GOOS=js", "GOARCH=wasm"}, "./wasm/...")
	if err != nil {
		return nil, err
	}
	bundled, err := npmDependencies("web")
	return append(linked, bundled...), err
}

func goDependencies(env []string, pattern string) ([]dependency, error) {
	toolchain, err := output(nil, "go", "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(string(toolchain)), "\n")
	found := []dependency{{name: "Go", version: version, source: "https://go.dev/dl/", folder: root, declared: "BSD-3-Clause"}}
	modules, err := output(env, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}", pattern)
	for line := range strings.Lines(string(modules)) {
		if fields := strings.SplitN(strings.TrimSpace(line), " ", 3); len(fields) == 3 {
			found = append(found, dependency{name: fields[0], version: fields[1], source: "https://pkg.go.dev/" + fields[0] + "@" + fields[1], folder: fields[2]})
		}
	}
	return found, err
}

func npmDependencies(project string) ([]dependency, error) {
	var lock struct {
		Packages map[string]struct {
			Version, License string
			Dev, DevOptional bool
		}
	}
	if err := readJSON(filepath.Join(project, "package-lock.json"), &lock); err != nil {
		return nil, err
	}
	var found []dependency
	for folder, entry := range lock.Packages {
		parents := strings.Split(folder, "node_modules/")
		name := parents[len(parents)-1]
		if name != "" && !entry.Dev && !entry.DevOptional && !strings.HasPrefix(name, "@types/") {
			source := "https://www.npmjs.com/package/" + name + "/v/" + entry.Version
			found = append(found, dependency{name, entry.Version, source, filepath.Join(project, folder), entry.License})
		}
	}
	return found, nil
}

func readJSON(name string, into any) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_]\w+)?(\.md|\.txt)?$`)

func licenceFiles(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && licenceName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func writeNotices(name string, dependencies []dependency) error {
	slices.SortFunc(dependencies, func(a, b dependency) int { return strings.Compare(a.name+" "+a.version, b.name+" "+b.version) })
	var notices strings.Builder
	notices.WriteString("fleplay includes the following software, unchanged.\n")
	for _, used := range slices.Compact(dependencies) {
		text, err := used.licence()
		if err != nil {
			return err
		}
		fmt.Fprintf(&notices, "\n%s\n%s %s\nSource: %s\n\n%s\n", strings.Repeat("=", 80), used.name, used.version, used.source, text)
	}
	return os.WriteFile(name, []byte(notices.String()), 0o666)
}

func (d dependency) licence() (string, error) {
	names, err := licenceFiles(d.folder)
	switch {
	case err != nil:
		return "", err
	case len(names) == 0 && d.declared == "":
		return "", fmt.Errorf("%s %s states no licence, so it cannot be shipped", d.name, d.version)
	case len(names) == 0:
		return "Licence: " + d.declared, nil
	}
	texts := make([]string, len(names))
	for i, name := range names {
		text, err := os.ReadFile(filepath.Join(d.folder, name))
		if err != nil {
			return "", err
		}
		texts[i] = strings.Trim(string(text), "\r\n")
	}
	return strings.Join(texts, "\n\n"), nil
}
