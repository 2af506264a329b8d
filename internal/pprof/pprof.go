// Package pprof writes the ledger as a profile, which `go tool pprof` draws and compares.
package pprof

import (
	"io"
	"math"
	"slices"

	"github.com/google/pprof/profile"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
)

// Profile gathers stacks. The zero value is ready.
type Profile struct {
	profile profile.Profile
	frames  map[string]*profile.Location
	// usd is the exact total, which the samples' whole numbers keep up with.
	usd float64
}

// Add makes a sample of a stack. Its frames are project, session, thread, source, name and label.
func (p *Profile) Add(stack ask.Stack) {
	var locations []*profile.Location
	for _, name := range slices.Backward([]string{stack.Project, stack.Session, stack.Thread, stack.Source, stack.Name, stack.Label}) {
		if name != "" {
			locations = append(locations, p.frame(name))
		}
	}
	before := math.Round(p.usd * 1e6)
	p.usd += stack.CostUSD
	values := []int64{int64(math.Round(p.usd*1e6) - before), int64(math.Round(stack.Tokens))}
	p.profile.Sample = append(p.profile.Sample, &profile.Sample{Location: locations, Value: values})
}

func (p *Profile) frame(name string) *profile.Location {
	if p.frames == nil {
		p.frames = map[string]*profile.Location{}
	}
	if p.frames[name] == nil {
		id := uint64(len(p.frames) + 1)
		function := &profile.Function{ID: id, Name: render.Line(name)} // pprof prints it to a terminal
		p.frames[name] = &profile.Location{ID: id, Line: []profile.Line{{Function: function}}}
		p.profile.Function = append(p.profile.Function, function)
		p.profile.Location = append(p.profile.Location, p.frames[name])
	}
	return p.frames[name]
}

// USD is the total of the stacks.
func (p *Profile) USD() float64 { return p.usd }

// Write writes the profile, compressed. Its values are whole numbers, so dollars are in millionths.
func (p *Profile) Write(w io.Writer) error {
	p.profile.SampleType = []*profile.ValueType{{Type: "dollars", Unit: "microdollars"}, {Type: "tokens", Unit: "count"}}
	p.profile.DefaultSampleType = "dollars"
	return p.profile.Write(w)
}
