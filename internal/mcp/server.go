// Package mcp serves an archive to a language model, over the Model Context Protocol.
// It is a thin layer on package ask, and so can change nothing. A model pays for each
// definition in every request, so the tools are few, and the rest is looked up.
package mcp

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/queries"
)

// Server answers from a reader. One that HidesText gets no tool that reads conversations.
type Server struct {
	Reader *ask.Reader
	// Zone decides where days begin. Nil is the local zone.
	Zone *time.Location
	// Defaults are the arguments that the user's settings give.
	Defaults queries.Arguments
	Version  string
}

// timeLimit bounds one call.
const timeLimit = time.Minute

const instructions = "What the user's Claude Code sessions cost and why, from their local cclake archive. " +
	"Dollars are list prices. Prefer saved questions to SQL."

// Serve answers one client, until it closes in or ctx ends.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	server := sdk.NewServer(&sdk.Implementation{Name: "cclake", Version: s.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}},
	})
	add(server, "questions", "List the saved queries, or give the arguments and help of one.", s.questions)
	add(server, "query", "Run a saved query, such as daily, sessions, profile (cost by cause), changes or savings.", s.query)
	add(server, "explain", "Say why one session cost what it did.", s.explain)
	add(server, "views", "List the views and macros that SQL can use, or give the columns of one.", s.views)
	add(server, "sql", "Run one DuckDB SELECT on the views, such as requests, threads and sessions.", s.sql)
	if !s.Reader.HidesText {
		add(server, "search", "Find a text in archived prompts and replies, newest first.", s.search)
		add(server, "conversation", "Read an archived conversation.", s.conversation)
	}
	server.AddReceivingMiddleware(s.closeAfter)
	return server.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: keptOpen{out}})
}

// closeAfter lets go of the catalog after each call. A server is idle for hours, in every
// open session, and must not hold memory or, on Windows, keep a snapshot from replacing the file.
func (s *Server) closeAfter(handle sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		defer s.Reader.Close()
		return handle(ctx, method, request)
	}
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

// add makes a tool whose parameters are the fields of In. It decodes them itself,
// since the SDK says what is wrong with a call and not what would be right.
func add[In any](server *sdk.Server, name, description string, answer func(context.Context, In, *page) error) {
	parameters, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err) // In is one of ours, and tested
	}
	parameters.AdditionalProperties = nil // words that teach a model nothing
	tool := &sdk.Tool{Name: name, Description: description, InputSchema: parameters, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}}
	server.AddTool(tool, func(ctx context.Context, call *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		ctx, cancel := context.WithTimeout(ctx, timeLimit)
		defer cancel()
		var in In
		if given := call.Params.Arguments; len(given) > 0 {
			if err := json.Unmarshal(given, &in, json.RejectUnknownMembers(true)); err != nil {
				return failure(misfit(name, parameters, err)), nil
			}
		}
		var p page
		if err := answer(ctx, in, &p); err != nil && !errors.Is(err, errFull) {
			return failure(err), nil
		}
		return textResult(&p), nil
	})
}

// misfit says which parameters a tool takes.
func misfit(tool string, parameters *jsonschema.Schema, err error) error {
	wrong := "the input"
	if failure, ok := errors.AsType[*json.SemanticError](err); ok && failure.JSONPointer != "" {
		wrong = fmt.Sprintf("%q", failure.JSONPointer.LastToken())
	}
	var right []string
	for _, name := range parameters.PropertyOrder {
		right = append(right, name+" ("+parameters.Properties[name].Type+")")
	}
	return fmt.Errorf("%s does not fit: %s takes %s", wrong, tool, strings.Join(right, ", "))
}

func failure(err error) *sdk.CallToolResult {
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("stopped after %v: ask for less", timeLimit)
	}
	var p page
	p.printf("%v", err)
	result := textResult(&p)
	result.IsError = true
	return result
}

// textResult has no structured content, which would take the place of the text and cost more.
func textResult(p *page) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: p.String()}}}
}
