package main

import "runtime/debug"

// version is the module version that the Go toolchain stamped from the
// repository's tags.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
