package demo

import (
	"strings"
	"unicode/utf8"
)

type project struct {
	path  string
	tasks []string
	files []string
	// sections gives the parts of CLAUDE.md on a day.
	sections func(day int) []section
}

type section struct {
	heading string
	chars   int
}

var newsroom = project{
	path:  RoutineProject,
	tasks: []string{"Morning brief"},
	files: []string{"feeds.yaml", "briefs/today.md", "briefs/yesterday.md", "scripts/fetch.py", "scripts/rank.py", "style/tone.md"},
	sections: func(day int) []section {
		kept := []section{{"Overview", 1_500}, {"House style", 3_500}, {"Commands", TrimmedChars - 5_000}}
		if day >= TrimDay {
			return kept
		}
		return append(kept, section{"Change log", (PeakChars - TrimmedChars) * (day + 1) / TrimDay})
	},
}

var shop = project{
	path: "/home/dev/shop",
	tasks: []string{
		"Fix coupon rounding", "Add partial refunds", "Speed up the stock page", "Migrate the order schema",
		"Retry failed payments", "Split the invoice module", "Export the ledger", "Repair flaky cart tests",
	},
	files: []string{
		"src/cart.py", "src/coupons.py", "src/orders.py", "src/refunds.py", "src/stock.py", "src/invoice.py",
		"src/ledger.py", "src/payments.py", "src/routes.py", "src/schema.sql", "src/settings.py", "src/mail.py",
		"tests/test_cart.py", "tests/test_orders.py", "tests/test_refunds.py", "tests/test_stock.py",
	},
	sections: func(day int) []section {
		return []section{{"Overview", 1_200}, {"Testing", 2_000}, {"Conventions", 2_800}, {"Past decisions", 2_000 + 2_900*(day/7)}}
	},
}

var blog = project{
	path:     "/home/dev/blog",
	tasks:    []string{"Add a tag index", "Fix the feed dates", "Shrink the images", "Tidy the templates"},
	files:    []string{"site.toml", "build.py", "templates/post.html", "templates/index.html", "static/site.css"},
	sections: func(int) []section { return []section{{"Overview", 600}, {"Publishing", 900}} },
}

// instructions returns the project's CLAUDE.md as it stands on a day.
func (p *project) instructions(day int, words *lexicon) string {
	var file strings.Builder
	for _, s := range p.sections(day) {
		heading := "## " + s.heading + "\n"
		file.WriteString(heading)
		file.WriteString(string(words.japanese[:s.chars-utf8.RuneCountInString(heading)-1]))
		file.WriteString("\n")
	}
	return file.String()
}
