package config

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// homeWith makes a scratch home with the given config.toml, and clears the environment.
func homeWith(t *testing.T, toml string) string {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "CLAUDE_CONFIG_DIR", "CCLAKE_ARCHIVE", "CCLAKE_TZ", "CCLAKE_MACHINE"} {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Chdir(home)
	if err := os.MkdirAll(Dir(), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(Dir(), "config.toml"), []byte(toml), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func expectSettings(t *testing.T, flags, want Settings) {
	t.Helper()
	want.Dir = Dir()
	if got, err := Load(flags); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v, %v\nwant %+v", got, err, want)
	}
}

func TestFlagsBeatEnvironmentBeatsFile(t *testing.T) {
	home := homeWith(t, `archive = "~/file"
sources = "beside"
excludes = ["secret"]
time_zone = "Asia/Tokyo"
machine = "file"`)
	in := func(name string) string { return filepath.Join(home, name) }
	listed, client := []string{in(".config/cclake/beside")}, []string{in("a"), in("b")}
	expectSettings(t, Settings{}, Settings{
		Archive: in("file"), ListedSources: listed, ListedExcludes: []string{"secret"}, TimeZone: "Asia/Tokyo", Machine: "file",
	})

	t.Setenv("CCLAKE_ARCHIVE", "env")
	t.Setenv("CLAUDE_CONFIG_DIR", "a, b,")
	t.Setenv("CCLAKE_TZ", "UTC")
	t.Setenv("CCLAKE_MACHINE", "env")
	expectSettings(t, Settings{}, Settings{
		Archive: in("env"), ClientSources: client, ListedSources: listed, ListedExcludes: []string{"secret"}, TimeZone: "UTC", Machine: "env",
	})

	expectSettings(t,
		Settings{Archive: "flag", Sources: []string{"c"}, Excludes: []string{"more"}, TimeZone: "local", Machine: "flag"},
		Settings{
			Archive: in("flag"), Sources: []string{in("c")}, ClientSources: client, ListedSources: listed,
			Excludes: []string{"more"}, ListedExcludes: []string{"secret"}, TimeZone: "local", Machine: "flag",
		})
}

func TestConfigAsWindowsSavesIt(t *testing.T) {
	const text = "# 設定\r\nmachine = \"机\"\r\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		home := homeWith(t, saved)
		expectSettings(t, Settings{}, Settings{Archive: filepath.Join(home, ".local", "share", "cclake"), Machine: "机"})
	}
}

func TestMistakesInConfigAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`exclude = ["x"]`:         `unknown setting "exclude"`,
		`archive = "C:\Users\me"`: "single quotes",
		`archive = "D:\backup"`:   "single quotes",
		"\nmachine = laptop":      "line 2",
		"excludes = 'caf\xe9'":    "UTF-8",
		`excludes = [""]`:         "want a list of names",
	} {
		homeWith(t, text)
		if _, err := Load(Settings{}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "config.toml") {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestARelativeExcludeStartsWhereItIsWritten(t *testing.T) {
	home := homeWith(t, `excludes = ["./acme", "../up"]`)
	got, err := Load(Settings{Excludes: []string{"./here"}})
	want := []string{filepath.Join(Dir(), "acme") + "/", filepath.Join(home, ".config", "up") + "/", filepath.Join(home, "here") + "/"}
	if all := slices.Concat(got.ListedExcludes, got.Excludes); err != nil || !reflect.DeepEqual(all, want) {
		t.Errorf("got %q, %v; want %q", all, err, want)
	}
}
