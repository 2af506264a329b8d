package transcript

import (
	"bytes"
	"strings"
)

var (
	// preludes set the scene for the command that matters.
	preludes = setOf("cd pushd export set source . unset")
	// launchers run the rest of their line.
	launchers = setOf("sudo time env nohup exec command nice timeout !")
	// subcommands lists, for programs that have them, the second words that are
	// the program's own. Any other word could be the user's.
	subcommands = map[string]map[string]bool{
		"git": setOf("add am apply bisect blame branch checkout cherry-pick clean clone commit config describe diff fetch grep init " +
			"log ls-files ls-tree merge merge-base mv pull push rebase reflog remote reset restore rev-list rev-parse revert rm " +
			"show stash status submodule switch tag worktree"),
		"gh":        setOf("api auth browse gist issue label pr release repo run search workflow"),
		"go":        setOf("build clean doc env fix fmt generate get install list mod run test tool version vet work"),
		"cargo":     setOf("add bench build check clean clippy doc fmt install nextest run test tree update"),
		"docker":    setOf("build compose exec images inspect logs ps pull push rm run stop"),
		"kubectl":   setOf("apply delete describe exec get logs rollout top"),
		"terraform": setOf("apply destroy fmt init output plan state validate"),
		"dotnet":    setOf("add build format publish restore run test"),
		"swift":     setOf("build package run test"),
		"brew":      setOf("info install list services update upgrade"),
		"npm":       packageCommands, "pnpm": packageCommands, "yarn": packageCommands, "bun": packageCommands,
		"pip": packageCommands, "pip3": packageCommands, "uv": packageCommands, "poetry": packageCommands, "bundle": packageCommands,
	}
	packageCommands = setOf("add audit build ci exec install lint list lock ls pip publish remove run show start sync test uninstall update view")
)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// programOf returns the program that a shell command runs, such as `curl` or
// `go test`, or "" if that is not plain to see.
func programOf(command []byte) string {
	words := shellWords{rest: command}
	isLaunched := false
	for len(words.rest) > 0 {
		word := words.next()
		switch {
		case len(word) == 0, isAssignment(word):
		case preludes[string(word)]:
			words.skipCommand()
		case launchers[string(word)]:
			isLaunched = true
		case isLaunched && word[0] >= '0' && word[0] <= '9': // the seconds of a timeout
		default:
			return withSubcommand(word, &words)
		}
	}
	return ""
}

func withSubcommand(path []byte, words *shellWords) string {
	const longestName = 64
	path = bytes.Trim(path, `"'`)
	name := path[bytes.LastIndexAny(path, `/\`)+1:]
	isPlain := len(name) > 0 && len(name) <= longestName && name[0] != '-' && consistsOf(name, "_.+-")
	// The end of an address or a redirection is no program.
	if !isPlain || bytes.ContainsAny(path, "=<>") || bytes.Contains(path, []byte("//")) {
		return ""
	}
	program, second := string(name), words.next()
	for program == "git" && (string(second) == "-C" || string(second) == "-c") {
		words.next()
		second = words.next()
	}
	if subcommands[program][string(second)] {
		return program + " " + string(second)
	}
	return program
}

func isAssignment(word []byte) bool {
	name, _, found := bytes.Cut(word, []byte{'='})
	return found && consistsOf(name, "_+")
}

// consistsOf reports whether text has only ASCII letters, digits and the given others.
func consistsOf(text []byte, others string) bool {
	return !bytes.ContainsFunc(text, func(char rune) bool {
		isAlphanumeric := char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z' || char >= '0' && char <= '9'
		return !isAlphanumeric && !strings.ContainsRune(others, char)
	})
}
