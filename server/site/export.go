package site

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

const (
	// manifestName is the file in which an export lists what it wrote, for the next export to replace.
	manifestName    = ".fleplay-export.json"
	manifestVersion = 1
)

type manifest struct {
	Version int `json:"version"`
	// Digests has the SHA-256 of each file, by its path.
	Digests map[string]string `json:"sha256"`
}

// Export writes the site into folder, and removes the files of an earlier export that it no longer has.
// If that would replace a file that someone else wrote or changed, it fails before it writes anything.
func (s *Site) Export(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	earlier, err := readManifest(root)
	if err != nil {
		return err
	}
	next := manifest{Version: manifestVersion, Digests: map[string]string{}}
	changed := map[string][]byte{}
	var inTheWay []string
	for name, file := range s.files {
		content, err := file.read()
		if err != nil {
			return err
		}
		next.Digests[name] = digest(content)
		switch present, err := digestOnDisk(root, name); {
		case err != nil:
			return fmt.Errorf("nothing was written to %s: %w", folder, err)
		case present == next.Digests[name]:
		case present == absent || present == earlier.Digests[name]:
			changed[name] = content
		default:
			inTheWay = append(inTheWay, name)
		}
	}
	if len(inTheWay) > 0 {
		slices.Sort(inTheWay)
		return fmt.Errorf("nothing was written: %s has files that fleplay did not write, or that were changed since: %s; move them away, or export to a folder of its own",
			folder, strings.Join(inTheWay, ", "))
	}
	return update(root, changed, earlier, next)
}

func update(root *os.Root, changed map[string][]byte, earlier, next manifest) error {
	// Sorted, assets come before the pages and scripts that name them, so a live site keeps working.
	for _, name := range slices.Sorted(maps.Keys(changed)) {
		if err := replace(root, name, changed[name]); err != nil {
			return err
		}
	}
	for name, written := range earlier.Digests {
		if _, kept := next.Digests[name]; kept {
			continue
		}
		if present, err := digestOnDisk(root, name); err == nil && present == written {
			if err := root.Remove(name); err != nil {
				return err
			}
		}
	}
	text, err := json.MarshalIndent(next, "", "  ")
	if err != nil {
		return err
	}
	return replace(root, manifestName, append(text, '\n'))
}

func readManifest(root *os.Root) (manifest, error) {
	var earlier manifest
	text, err := root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return earlier, nil
	}
	if err != nil {
		return earlier, err
	}
	if json.Unmarshal(text, &earlier) != nil || earlier.Version != manifestVersion {
		return earlier, fmt.Errorf("nothing was written: %s in %s is damaged, or comes from a later fleplay", manifestName, root.Name())
	}
	return earlier, nil
}

// What digestOnDisk returns in place of a digest.
const (
	absent   = "absent"
	notAFile = "a folder or a link"
)

func digestOnDisk(root *os.Root, name string) (string, error) {
	info, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return absent, nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return notAFile, nil
	}
	content, err := root.ReadFile(name)
	return digest(content), err
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func (f file) read() ([]byte, error) {
	content, err := f.open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	whole := make([]byte, f.size)
	_, err = io.ReadFull(content, whole)
	return whole, err
}

// replace never leaves half a file, which the next export would take for someone else's.
func replace(root *os.Root, name string, content []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	partial := name + ".part-" + rand.Text()
	err := root.WriteFile(partial, content, 0o666)
	if err == nil {
		err = root.Rename(partial, name)
	}
	if err != nil {
		_ = root.Remove(partial)
	}
	return err
}
