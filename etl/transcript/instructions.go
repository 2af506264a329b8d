package transcript

import (
	"bytes"
	"encoding/json"
)

// section is the text from one Markdown heading to the next.
type section struct {
	Heading string `json:"heading"`
	Level   int    `json:"level"` // 0 before the first heading
	Size
}

// DescribeInstructions returns an event with the size, hash and sections of an
// instruction file.
func DescribeInstructions(content []byte) Event {
	event := Event{ContentHash: keyOf(content).hex()}
	sections, isInFence := []section{{}}, false
	for text := range bytes.Lines(content) {
		if hasAnyPrefix(bytes.TrimLeft(text, " "), "```", "~~~") {
			isInFence = !isInFence
		}
		title := bytes.TrimLeft(text, "#")
		if level := len(text) - len(title); !isInFence && level >= 1 && level <= 6 && hasAnyPrefix(title, " ", "\t") {
			sections = append(sections, section{Heading: label(bytes.TrimSpace(title)), Level: level})
		}
		sections[len(sections)-1].add(text)
	}
	if sections[0].Bytes == 0 {
		sections = sections[1:]
	}
	for _, s := range sections {
		event.Chars, event.Bytes = event.Chars+s.Chars, event.Bytes+s.Bytes
	}
	encoded, _ := json.Marshal(sections) // of strings and numbers, so it cannot fail
	event.Sections = string(encoded)
	return event
}
