package transcript

import (
	"bytes"
	"slices"
)

// QueueStep is a message's part in the queue of what is typed while Claude works.
type QueueStep int

// The steps. Absorbed and Released have no text.
const (
	NotQueued QueueStep = iota
	Enqueued
	Absorbed // the running turn takes in all that waits
	Released // what waits is sent as a prompt of its own, or taken back
	Repeated // an attachment, in which newer clients record what was absorbed
)

var queueSteps = map[string]QueueStep{"enqueue": Enqueued, "remove": Absorbed, "dequeue": Released, "popAll": Released}

// QueueMark is in every line that has a QueueStep.
const QueueMark = "queue"

// Queue follows a thread's queue, so that what was typed into it is said once.
type Queue struct{ waiting, absorbed []Message }

// Add takes the thread's next message, whose text it keeps, and returns those that are said at this point.
func (q *Queue) Add(m Message) (said []Message) {
	isSame := func(other Message) bool { return bytes.Equal(other.Text, m.Text) }
	switch m.Queue {
	case NotQueued:
		return []Message{m}
	case Enqueued:
		if m.Voice == UserVoice {
			q.waiting = append(q.waiting, m)
		}
	case Absorbed:
		said, q.waiting = q.waiting, nil
		q.absorbed = append(q.absorbed, said...)
	case Released:
		q.waiting = nil
	case Repeated:
		if i := slices.IndexFunc(q.absorbed, isSame); i >= 0 {
			q.absorbed = slices.Delete(q.absorbed, i, i+1)
			return nil
		}
		q.waiting = slices.DeleteFunc(q.waiting, isSame)
		return []Message{m}
	}
	return said
}
