package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"
)

// Each user of a seed has a stream of its own, so that sessions can be played
// in any order.
const (
	calendarStream = iota
	lexiconStream
	firstSessionStream
)

type dice struct{ *rand.Rand }

func newDice(seed, stream uint64) dice {
	return dice{rand.New(rand.NewPCG(seed, stream))}
}

func (d dice) chance(p float64) bool { return d.Float64() < p }

// around draws a positive number from a log-normal distribution, the shape of
// most sizes and waits in real transcripts.
func (d dice) around(median int, spread float64) int {
	return max(1, int(math.Round(float64(median)*math.Exp(spread*d.NormFloat64()))))
}

func (d dice) wait(median time.Duration, spread float64) time.Duration {
	return time.Duration(d.around(int(median.Milliseconds()), spread)) * time.Millisecond
}

func (d dice) uuid() string {
	return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", d.Uint32(), d.IntN(1<<16), d.IntN(1<<12), d.IntN(1<<12), d.Int64N(1<<48))
}

// apiID makes an id of the kind that the API issues, such as msg_01….
func (d dice) apiID(prefix string) string {
	const alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz123456789"
	id := []byte(prefix + "_01")
	for range 22 {
		id = append(id, alphabet[d.IntN(len(alphabet))])
	}
	return string(id)
}

func pick[T any](d dice, choices []T) T { return choices[d.IntN(len(choices))] }
