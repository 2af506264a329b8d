package render

// Width is the number of terminal cells that text takes.
func Width(text string) int { return width(text) }

// CutEnd makes text one safe line of at most room cells.
func CutEnd(text string, room int) string { return cutRight.lines(Line(text), max(room, 1))[0] }

// CutStart is CutEnd for a path, whose end says most.
func CutStart(text string, room int) string { return cutLeft.lines(Line(text), max(room, 1))[0] }
