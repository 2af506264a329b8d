package cli

import "github.com/spf13/pflag"

// ccusageCommands are the names that users of ccusage know a command by.
var ccusageCommands = map[string][]string{"sessions": {"session"}}

// ccusageFlags says what to do in place of a flag that only ccusage has.
var ccusageFlags = map[string]string{
	"order":     "use --sort COLUMN, or --sort COLUMN:asc",
	"instances": "use `cclake projects`, or --project for one project",
	"offline":   "leave it out, as cclake never uses the network",
	"recent":    "use --since 3d",
	"live":      "use `watch cclake blocks --active --fresh`",
}

// AcceptTimezone makes --timezone another spelling of --tz.
func AcceptTimezone(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	if name == "timezone" {
		return "tz"
	}
	return pflag.NormalizedName(name)
}
