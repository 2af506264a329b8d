// Package notice words the caveats of an answer for a person.
package notice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cclake/cclake/internal/ask"
	"github.com/cclake/cclake/internal/render"
	"github.com/cclake/cclake/internal/table"
	"github.com/cclake/cclake/notebooks/prose"
	"github.com/cclake/cclake/queries"
)

// leastShare is what would print as 0.1%.
const leastShare = 0.0005

// Answer says what qualifies the rows of a query, to be printed as one line.
func Answer(query *queries.Query, arguments queries.Arguments, caveats ask.Caveats, printed render.Summary) []string {
	sentences := Period(caveats)
	if printed.Rows > 0 {
		sentences = slices.Concat(sentences, Costs(caveats), Hidden(printed))
	} else {
		sentences = append(NoRows(query, arguments, caveats), sentences...)
	}
	sentences = append(sentences, Delegations(caveats.Delegations)...)
	if caveats.Archive != nil {
		sentences = append(sentences, Archive(*caveats.Archive)...)
	}
	return sentences
}

// Period says which days an answer covers, where the query chose them.
func Period(caveats ask.Caveats) []string {
	var first, last any
	switch period, covered := caveats.Period, caveats.Narrowed; {
	case len(caveats.Misses) > 0, caveats.Archive != nil && !caveats.Archive.Exists:
	case period != nil && period.First != table.Day{}:
		first, last = period.First, period.Last
	case covered != nil:
		first, last = covered.FirstDay, covered.LastDay
	}
	if first == nil || last == nil {
		return nil
	}
	return []string{fmt.Sprintf("This covers %v to %v.", first, last)}
}

// Matches counts the messages that a search has found, which stops once it has the newest.
func Matches(findings ask.Findings, noun string) string {
	if findings.CutAt.IsZero() {
		return render.Counted(findings.Total, noun)
	}
	return "at least " + render.Counted(findings.Total, noun)
}

// Hidden says that a table had no room for some columns.
func Hidden(printed render.Summary) []string {
	if len(printed.Dropped) == 0 {
		return nil
	}
	return []string{"--wide shows " + render.Counted(len(printed.Dropped), "more column") + "."}
}

// Costs says why the costs in some rows are too low or in doubt, if they are. What is
// known only of all that the filters select is not said of rows that cover less.
func Costs(caveats ask.Caveats) (sentences []string) {
	const effect = "costs and ~shares leave those out; see `cclake prices --help`."
	c, covered := caveats.Costs, caveats.Narrowed
	say := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if covered != nil {
		if covered.HasUnpriced {
			say("No price for some of these requests: " + effect)
		}
		return sentences
	}
	if caveats.IsFloor() {
		say("No price for %s (%s): "+effect, strings.Join(c.UnpricedModels, ", "), render.Counted(c.UnpricedRequests, "request"))
	}
	if c.UnloggedShare >= leastShare {
		say("Output that Claude Code did not log probably adds %s.", render.Cell("usd", c.UnloggedUSD))
	}
	if len(c.LearnedModels) > 0 {
		say("The price of %s is learned from Claude Code's own totals: see `cclake prices`.", strings.Join(c.LearnedModels, ", "))
	}
	if len(c.UnmatchedPrices) > 0 {
		say("In prices.csv, %s matches no model and prices nothing: see `cclake prices`.", strings.Join(c.UnmatchedPrices, ", "))
	}
	return sentences
}

// Delegations says that the cost of some subagents is not known, if that is so.
func Delegations(count ask.DelegationCount) []string {
	if count.Unrecorded == 0 {
		return nil
	}
	return []string{fmt.Sprintf("No transcript, and so no cost, for %d of %s.", count.Unrecorded, render.Counted(count.Calls, "delegation"))}
}

// Misses says which filters nothing passes, and what may have been meant.
func Misses(misses []ask.Miss) (sentences []string) {
	for _, miss := range misses {
		sentence := "Nothing in the archive matches " + prose.Command("--"+miss.Flag, miss.Typed)
		if len(miss.Nearest) > 0 {
			sentence += "; nearest: " + strings.Join(miss.Nearest, ", ")
		}
		sentences = append(sentences, sentence+".")
	}
	return sentences
}

// NoRows says why a query gave none, unless Warnings will.
func NoRows(query *queries.Query, arguments queries.Arguments, caveats ask.Caveats) []string {
	if len(caveats.Misses) > 0 {
		return Misses(caveats.Misses)
	}
	subject := "the archive"
	if caveats.Archive == nil {
		subject = "the exports"
	} else if !caveats.Archive.Exists {
		return nil
	}
	sentences := []string{prose.Sentence(cmp.Or(query.Empty, "nothing in "+subject+" matches"))}
	narrowing := slices.DeleteFunc(query.Parameters(), func(p queries.Param) bool { return !p.IsFilter() || p.Type == queries.Day })
	if words := arguments.Words(narrowing); len(words) > 0 {
		sentences = append(sentences, "That is with "+prose.Command(words...)+".")
	}
	return sentences
}

// Warnings says why the catalog may lack what the user expects in it.
func Warnings(state ask.ArchiveState) (sentences []string) {
	if !state.Exists {
		return []string{"There is no archive in " + state.Dir + " yet: run `cclake snapshot`."}
	}
	if state.SkippedSegments > 0 {
		sentences = append(sentences, "This leaves out "+render.Counted(state.SkippedSegments, "segment")+
			" that cannot be read, damaged or of a newer format: run `cclake verify`.")
	}
	if state.IsOfAnotherRelease {
		sentences = append(sentences, prose.Sentence(ask.ErrOtherRelease.Error()))
	}
	return sentences
}

// Archive adds the archive's age to its warnings, unless it is new.
func Archive(state ask.ArchiveState) []string {
	age := time.Since(state.SnapshotAt)
	if state.SnapshotAt.IsZero() || age < time.Minute {
		return Warnings(state)
	}
	return append(Warnings(state), "Last snapshot: "+render.Age(age)+" ago; --fresh takes one.")
}
