package transcript

import (
	"bytes"
	"regexp"
	"slices"
)

// Voice says whose words a message is. The view `messages` tells them apart in
// the same way for the stock shell, and a test holds the two together.
type Voice string

// The voices of a conversation.
const (
	UserVoice     Voice = "prompt"
	ReplyVoice    Voice = "reply"
	SummaryVoice  Voice = "summary" // what a compaction kept
	TeammateVoice Voice = "teammate"
	NoticeVoice   Voice = "notice" // an interruption, a limit or an error
	ThinkingVoice Voice = "thinking"
	CallVoice     Voice = "tool_call"
	ResultVoice   Voice = "tool_result"
	ClientVoice   Voice = "client" // reminders, notifications and output that the client put in
	TitleVoice    Voice = "title"  // of a session; no line has it
)

// Voices lists what was said aloud, and on request what went on around it.
func Voices(withTools, withThinking bool) []Voice {
	voices := slices.Clone(spoken)
	if withTools {
		voices = append(voices, CallVoice, ResultVoice, ClientVoice)
	}
	if withThinking {
		voices = append(voices, ThinkingVoice)
	}
	return voices
}

var spoken = []Voice{UserVoice, ReplyVoice, SummaryVoice, TeammateVoice, NoticeVoice}

const teammateTag = "<teammate-message"

// speakerOf says who wrote a text on a line, and returns it as they wrote it.
func speakerOf(l *line, text []byte) (Voice, []byte) {
	switch {
	case is(l.kind, "assistant"):
		return assistantVoice(l, text), text
	case is(l.kind, "system") && !is(l.Get("subtype"), "local_command"):
		return NoticeVoice, text
	case l.isCompactSummary.GetBool():
		return SummaryVoice, text
	case hasAnyPrefix(text, teammateTag):
		return TeammateVoice, withSenders(text)
	case l.isMeta.GetBool():
		return ClientVoice, text
	case hasAnyPrefix(text, "[Request interrupted"):
		return NoticeVoice, text
	case hasAnyPrefix(text, clientOutput...), hasAnyPrefix(text, "<task-notification>", "<ide_"):
		return ClientVoice, text
	}
	return UserVoice, asTyped(text)
}

// assistantVoice tells the client's own lines from the beginning of an interrupted
// reply, which it logs under the same made-up model.
func assistantVoice(l *line, text []byte) Voice {
	switch {
	case !is(l.message.Get("model"), "<synthetic>"):
		return ReplyVoice
	case l.fail != nil, l.GetBool("isApiErrorMessage"):
		return NoticeVoice
	case string(text) == "No response requested.":
		return ClientVoice
	}
	return ReplyVoice
}

// cutPreamble splits off the elements that the client or an editor puts before the user's words.
func cutPreamble(text []byte) (preamble, rest []byte) {
	rest = text
	for hasAnyPrefix(rest, "<ide_", "<system-reminder>", "<fork-boilerplate>") {
		name, _, _ := bytes.Cut(rest[1:], []byte(">"))
		_, after, isClosed := bytes.Cut(rest, slices.Concat([]byte("</"), name, []byte(">")))
		if !isClosed {
			break
		}
		rest = trim(after)
	}
	return trim(text[:len(text)-len(rest)]), rest
}

// cutRefusal splits the result of a refused call into the client's words and the user's.
func cutRefusal(result []byte) (client, user []byte) {
	first, rest, _ := bytes.Cut(result, []byte("\n"))
	if bytes.HasSuffix(first, []byte("the user said:")) {
		return first, trim(rest)
	}
	return result, nil
}

// asTyped undoes the tags in which the client records a slash or shell command.
func asTyped(text []byte) []byte {
	if name := between(text, "<command-name>", "</command-name>"); name != nil && hasAnyPrefix(text, "<command-") {
		return trim(slices.Concat(name, []byte(" "), between(text, "<command-args>", "</command-args>")))
	}
	if command := between(text, "<bash-input>", "</bash-input>"); command != nil && hasAnyPrefix(text, "<bash-input>") {
		return trim(slices.Concat([]byte("!"), command))
	}
	return text
}

var teammateElement = regexp.MustCompile(`(?s)<teammate-message teammate_id="([^"]*)"(?:[^>"]|"[^"]*")*>\s*(.*?)\s*</teammate-message>`)

// withSenders writes each teammate's message as "name: text".
func withSenders(text []byte) []byte { return teammateElement.ReplaceAll(text, []byte("$1: $2")) }

func trim(text []byte) []byte { return bytes.Trim(text, " \t\r\n") }
