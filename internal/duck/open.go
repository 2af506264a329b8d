// Package duck opens DuckDB and runs SQL on it. It knows none of cclake's tables.
//
// It uses the duckdb-go bindings and their Arrow export, and not the database/sql
// driver, which holds a whole result in memory, loses the order of a struct's
// fields, and keeps a replaced file open under its path.
package duck

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	duckdb "github.com/duckdb/duckdb-go-bindings"
)

// DB is one connection to a catalog. It is not safe for concurrent use, and
// its Rows must be closed before the next statement.
type DB struct {
	database duckdb.Database
	conn     duckdb.Connection
	spillDir string
	settings Settings
	isLocked bool // by RunScript or Confine
}

var errConnect = errors.New("cannot connect to DuckDB")

// Open opens a catalog for reading, or an empty database in memory if path is "".
func Open(path string) (_ *DB, err error) {
	mode := "read_write"
	if path != "" {
		mode = "read_only"
		// DuckDB takes the start of a relative path like md:x for an extension's name.
		if path, err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	db := &DB{}
	// A private folder, since spilled rows can hold transcript text. Where none
	// can be made, the empty name turns spilling off.
	db.spillDir, _ = os.MkdirTemp("", "cclake-")
	if err := db.connect(path, map[string]string{
		"access_mode":                  mode,
		"autoinstall_known_extensions": "false",
		"autoload_known_extensions":    "false",
		"disabled_optimizers":          "projection_pullup", // it took half the time of planning a large query
		"enable_external_file_cache":   "false",             // the system's cache does as well, and is not our memory
		"memory_limit":                 fmt.Sprint(readingMegabytes(path), "MB"),
		"threads":                      fmt.Sprint(Threads()),
		"temp_directory":               db.spillDir,
	}); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return db, nil
}

func (db *DB) connect(path string, settings map[string]string) error {
	var config duckdb.Config
	defer duckdb.DestroyConfig(&config)
	if duckdb.CreateConfig(&config) == duckdb.StateError {
		return errors.New("cannot configure DuckDB")
	}
	for name, value := range settings {
		if duckdb.SetConfig(config, name, value) == duckdb.StateError {
			return fmt.Errorf("DuckDB refuses %s = %q", name, value)
		}
	}
	var message string
	if duckdb.OpenExt(path, &db.database, config, &message) == duckdb.StateError {
		return &Error{message}
	}
	if duckdb.Connect(db.database, &db.conn) == duckdb.StateError {
		return errConnect
	}
	return nil
}

// Twin returns a second connection to the database, with no state of its own yet.
func (db *DB) Twin() (twin *DB, disconnect func(), err error) {
	twin = &DB{isLocked: db.isLocked}
	if duckdb.Connect(db.database, &twin.conn) == duckdb.StateError {
		return nil, nil, errConnect
	}
	return twin, func() { duckdb.Disconnect(&twin.conn) }, nil
}

// Close releases the database. Closing twice is harmless.
func (db *DB) Close() error {
	duckdb.Disconnect(&db.conn)
	duckdb.Close(&db.database)
	return os.RemoveAll(db.spillDir)
}

// CloseInBackground is Close without the wait for DuckDB to free its memory,
// which is a good part of a short run.
func (db *DB) CloseInBackground() {
	_ = os.RemoveAll(db.spillDir) // now, in case the process ends first
	go db.Close()
}

// Location is the time zone of the session, in which timestamps are returned.
func (db *DB) Location() *time.Location {
	if db.settings.Zone == nil {
		return time.Local
	}
	return db.settings.Zone
}
