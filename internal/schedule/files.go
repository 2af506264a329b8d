package schedule

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// files are those of a job, by path. Empty content stands for no file.
type files map[string]string

// install writes the files and activates them. If that fails it puts back and
// activates what was there, so the user is left with the job that they had.
func (f files) install(activate func() error) error {
	before := files{}
	for path := range f {
		content, err := readIfThere(path)
		if err != nil {
			return err
		}
		before[path] = content
	}
	err := f.write()
	if err == nil {
		err = activate()
	}
	if err == nil {
		return nil
	}
	err = errors.Join(err, before.write())
	if slices.ContainsFunc(slices.Collect(maps.Values(before)), func(content string) bool { return content != "" }) && activate() != nil {
		return fmt.Errorf("%w; the earlier job is back in its file, and runs again from the next login", err)
	}
	return err
}

func (f files) write() (err error) {
	for path, content := range f {
		if content == "" {
			err = errors.Join(err, os.RemoveAll(path))
		} else {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
		}
	}
	return err
}

func readIfThere(path string) (string, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(content), err
}

func belowHome(parts ...string) string {
	home, _ := os.UserHomeDir() // the caller has put it in the job
	return filepath.Join(home, filepath.Join(parts...))
}
