package pprof_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/pprof"
)

func TestStacksKeepTheirOrderAndTheirTotal(t *testing.T) {
	var written pprof.Profile
	written.Add(ask.Stack{Project: "/shop", Session: "s1", Thread: "main", Source: "tool_result", Name: "Read", Label: "a.go", Tokens: 7, CostUSD: 1.5})
	for range 10 {
		written.Add(ask.Stack{Project: "/shop", Session: "s1", Thread: "main", Source: "prompt", CostUSD: 0.4e-6})
	}
	var file bytes.Buffer
	if err := written.Write(&file); err != nil {
		t.Fatal(err)
	}
	read, err := profile.Parse(&file)
	if err != nil {
		t.Fatal(err)
	}

	var frames []string
	for _, location := range read.Sample[0].Location {
		frames = append(frames, location.Line[0].Function.Name)
	}
	var total int64
	for _, sample := range read.Sample {
		total += sample.Value[0]
	}
	if !slices.Equal(frames, []string{"a.go", "Read", "tool_result", "main", "s1", "/shop"}) || total != 1_500_004 ||
		read.Sample[0].Value[1] != 7 || read.DefaultSampleType != "dollars" {
		t.Errorf("got %v", read)
	}
}
