package platform

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	check(t, MkdirAll(filepath.Dir(path)))
	file, err := Create(path)
	check(t, err)
	_, err = file.WriteString(content)
	check(t, errors.Join(err, file.Close()))
}

func open(t *testing.T, path string) *os.File {
	t.Helper()
	file, err := Open(path)
	check(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestAFileThatIsBeingReadCanGrowMoveAndGo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	write(t, path, "one\n")
	reader := open(t, path)
	writer, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	check(t, err)
	_, err = writer.WriteString("two\n")
	check(t, errors.Join(err, writer.Close()))
	check(t, os.Rename(path, path+".moved"))
	check(t, os.Remove(path+".moved"))
	if got, err := io.ReadAll(reader); string(got) != "one\ntwo\n" {
		t.Errorf("read %q, %v", got, err)
	}
}

func TestReadersKeepTheFileThatIsReplaced(t *testing.T) {
	dir := t.TempDir()
	path, scratch := filepath.Join(dir, "tables", "catalog"), filepath.Join(dir, "tmp")
	readers := map[string]*os.File{}
	for _, version := range []string{"first", "second", "third"} {
		write(t, filepath.Join(scratch, version), version)
		check(t, MkdirAll(filepath.Dir(path)))
		check(t, Seal(filepath.Join(scratch, version)))
		check(t, Rename(filepath.Join(scratch, version), path))
		if err := RemoveAll(scratch); !IsInUse(err) {
			check(t, err)
		}
		readers[version] = open(t, path)
	}
	for version, reader := range readers {
		if got, err := io.ReadAll(reader); string(got) != version {
			t.Errorf("the reader of the %s version read %q, %v", version, got, err)
		}
		check(t, reader.Close())
	}
	check(t, RemoveAll(scratch))
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("left %v", left)
	}
}

func TestWhatIsMadeIsPrivate(t *testing.T) {
	shared := filepath.Join(t.TempDir(), "shared")
	check(t, os.Mkdir(shared, 0o700))
	share(t, shared)
	write(t, filepath.Join(shared, "state"), "")
	write(t, filepath.Join(shared, "raw", "deeper", "segment"), "")
	for name, want := range map[string]bool{".": false, "state": true, "raw": true, "raw/deeper": true, "raw/deeper/segment": true} {
		if got := isPrivate(t, filepath.Join(shared, name)); got != want {
			t.Errorf("%s is private: %v, want %v", name, got, want)
		}
	}
}

func TestErrorsAreThoseOfPackageOS(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if _, err := ReadFile(filepath.Join(path, "below")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a missing file: %v", err)
	}
	write(t, path, "")
	if _, err := Create(path); !errors.Is(err, fs.ErrExist) {
		t.Errorf("creating a file again: %v", err)
	}
	if MkdirAll(path) == nil {
		t.Error("a file passed for a folder")
	}
}

func TestAClosedPipeIsToldFromOtherFailures(t *testing.T) {
	reader, writer, err := os.Pipe()
	check(t, err)
	check(t, reader.Close())
	if _, err := writer.WriteString("x"); !IsClosedPipe(err) {
		t.Errorf("writing without a reader: %v", err)
	}
	check(t, writer.Close())
	if _, err := writer.WriteString("x"); IsClosedPipe(err) {
		t.Errorf("writing to a closed file: %v", err)
	}
}
