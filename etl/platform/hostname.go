package platform

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
)

// Hostname returns a name of this machine that does not depend on its network, or "".
var Hostname = sync.OnceValue(func() string {
	name, _ := os.Hostname()
	if runtime.GOOS == "darwin" {
		// A Mac takes its host name from whichever DHCP or DNS server it meets.
		return cmp.Or(localHostName("/usr/sbin/scutil"), name)
	}
	return name
})

// localHostName returns the name that is set in a Mac's Sharing settings, or "".
func localHostName(scutil string) string {
	name, err := exec.Command(scutil, "--get", "LocalHostName").Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(name))
}
