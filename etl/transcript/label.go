package transcript

import (
	"net/url"

	"github.com/valyala/fastjson"
)

// callLabel says what a call without a file was about: a program, a host, a
// type of agent or a skill. It never holds an argument, which may be a secret.
func callLabel(call ToolUse, input *fastjson.Value) string {
	switch call.Name {
	case "Bash", "PowerShell", "Monitor":
		return programOf(input.GetStringBytes("command"))
	case "Agent", "Task":
		return call.SubagentType
	case "Skill":
		return call.Skill
	}
	if address := textOf(input.Get("url")); address != "" {
		if parsed, err := url.Parse(address); err == nil {
			return label([]byte(parsed.Hostname()))
		}
	}
	return ""
}
