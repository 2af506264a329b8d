package web

import (
	"cmp"
	"fmt"
	"strconv"
)

// A pager leads from one page of several to the others.
type pager struct {
	Page, Pages int
	// Links are to the first, previous, next and last page, where there is one.
	Before, After []link
}

// pageNumber reads the number of the page. One past the end is the last, since rows can go away.
func (v *visit) pageNumber(pages int) (int, error) {
	number, err := strconv.Atoi(cmp.Or(v.param(pageParam), "1"))
	if err != nil || number < 1 {
		return 0, badAddress{fmt.Errorf("pages are numbered from 1, and %q is no such number", v.param(pageParam))}
	}
	return min(number, max(pages, 1)), nil
}

// newPager returns nil if there is only one page.
func newPager(at address, page, pages int) *pager {
	if pages < 2 {
		return nil
	}
	to := func(text string, page int) link {
		return link{Text: text, Address: at.With(pageParam, strconv.Itoa(page))}
	}
	p := &pager{Page: page, Pages: pages}
	if page > 1 {
		p.Before = []link{to("First", 1), to("Previous", page-1)}
	}
	if page < pages {
		p.After = []link{to("Next", page+1), to("Last", pages)}
	}
	return p
}
