package render

import (
	"flag"
	"testing"
)

// TestMain seeds the property tests. -rapid.seed on the command line wins.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
