package archive

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/cclake/cclake/etl/platform"
)

// TableFile is one Parquet file of a derived table. Its name is its hash.
type TableFile struct {
	Table string
	Hash  Hash
	Size  int64
}

// TablePath returns where the file lies.
func (a *Archive) TablePath(f TableFile) string {
	return a.Path(TablesDir, f.Table, string(f.Hash)+".parquet")
}

// WriteTable stores content as a file of the named table.
func (a *Archive) WriteTable(table string, content []byte) (TableFile, error) {
	f := TableFile{Table: table, Hash: HashOf(content), Size: int64(len(content))}
	return f, a.Replace(a.TablePath(f), content)
}

// ReadTable returns the rows of a table file, after checking its hash.
func ReadTable[T any](a *Archive, f TableFile) ([]T, error) {
	content, err := platform.ReadFile(a.TablePath(f))
	if err != nil {
		return nil, err
	}
	if HashOf(content) != f.Hash {
		return nil, fmt.Errorf("%s: %w", a.TablePath(f), errWrongHash)
	}
	reader, err := openParquet(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	groups := make([][]T, reader.NumRowGroups())
	for i := range groups {
		groups[i], err = readRowGroup[T](reader, i)
		if err != nil {
			return nil, err
		}
	}
	if len(groups) == 1 {
		return groups[0], nil
	}
	return slices.Concat(groups...), nil
}

// IsIntact reports whether a table file is there and has its hash.
func (a *Archive) IsIntact(f TableFile) bool {
	hash, err := HashFile(a.TablePath(f))
	return err == nil && hash == f.Hash
}

// KeepOnlyTables removes every table file but those given.
func (a *Archive) KeepOnlyTables(files []TableFile) error {
	keep := map[string]bool{}
	for _, f := range files {
		keep[a.TablePath(f)] = true
	}
	tables, err := readDir(a.Path(TablesDir))
	if err != nil {
		return err
	}
	for _, table := range tables {
		if !table.IsDir() {
			continue
		}
		entries, err := readDir(a.Path(TablesDir, table.Name()))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if path := a.Path(TablesDir, table.Name(), entry.Name()); !keep[path] && tableName.MatchString(entry.Name()) {
				if err := a.FS.RemoveAll(path); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// RemoveDerived removes the table files and the catalog, which may quote raw/.
func (a *Archive) RemoveDerived() error {
	return errors.Join(a.KeepOnlyTables(nil), a.FS.RemoveAll(a.Path(CatalogName)))
}
