package mcp

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/queries"
)

// arguments are a query's flags as JSON: a string, number or boolean each, or a list of them.
type arguments map[string]any

// request takes a flag's name in any spelling that a model may use: agent-type, agent_type, --agent-type.
func (s *Server) request(query string, given arguments) (ask.Request, error) {
	request := ask.Request{Query: query, Arguments: queries.Arguments{}, Defaults: s.Defaults, Zone: s.Zone}
	for name, value := range given {
		flag := strings.ReplaceAll(strings.TrimLeft(name, "-"), "_", "-")
		values, isList := value.([]any)
		if !isList {
			values = []any{value}
		}
		for _, value := range values {
			switch v := value.(type) {
			case nil:
			case string, bool:
				request.Arguments[flag] = append(request.Arguments[flag], fmt.Sprint(v))
			case float64:
				request.Arguments[flag] = append(request.Arguments[flag], strconv.FormatFloat(v, 'f', -1, 64))
			default:
				return request, fmt.Errorf("the argument %q must be a string, a number, a boolean or a list of those", name)
			}
		}
	}
	return request, nil
}
