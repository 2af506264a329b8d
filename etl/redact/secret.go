package redact

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/cclake/cclake/etl/transcript"
)

// The limits of a secret. A shorter text occurs by chance, and its hash hides nothing.
const (
	LeastSecretBytes = 8
	MostSecretBytes  = 64 << 10
)

// Secret finds a text without holding it.
type Secret struct {
	Length int    `json:"length"`
	Salt   string `json:"salt"`
	// Hash is the SHA-256 of the salt and then the text.
	Hash string `json:"hash"`
	// Filter is the top of the text's rolling hash, which spares a search all but
	// one SHA-256 in 65,536. More of it would give the text away.
	Filter uint16 `json:"filter"`

	text []byte // known only to the run that was given it
}

// NewSecret returns the secret of a text, with a new salt.
func NewSecret(text string) (Secret, error) {
	s := Secret{Length: len(text), Salt: rand.Text(), text: []byte(text)}
	switch {
	case s.Length < LeastSecretBytes:
		return s, fmt.Errorf("the text has fewer than %d bytes, and would match by chance: give more of it", LeastSecretBytes)
	case s.Length > MostSecretBytes:
		return s, fmt.Errorf("the text is longer than %d KiB: give one line of it", MostSecretBytes>>10)
	case len(bytes.Trim(s.text, transcript.Fillers+" ")) == 0:
		return s, errors.New("the text is the filler that erased text is replaced by")
	}
	var rolling uint64
	base := s.base()
	for _, b := range s.text {
		rolling = rolling*base + uint64(b)
	}
	s.Hash, s.Filter = s.hashOf(s.text), filterOf(rolling*base)
	return s, nil
}

func (s Secret) base() uint64 {
	sum := sha256.Sum256([]byte(s.Salt))
	return binary.LittleEndian.Uint64(sum[:]) | 1
}

func filterOf(rolling uint64) uint16 { return uint16(rolling >> 48) }

func (s Secret) hashOf(text []byte) string {
	sum := sha256.Sum256(append([]byte(s.Salt), text...))
	return hex.EncodeToString(sum[:])
}

// index returns where the text first occurs in data, or -1. It is a Rabin-Karp search.
func (s Secret) index(data []byte) int {
	if s.text != nil {
		return bytes.Index(data, s.text)
	}
	if len(data) < s.Length {
		return -1
	}
	base, power := s.base(), uint64(1)
	var rolling, rejected uint64
	for _, b := range data[:s.Length] {
		rolling, power = rolling*base+uint64(b), power*base
	}
	for at := 0; ; at++ {
		// A run of one byte repeats its hash, and is rejected once.
		if filterOf(rolling*base) == s.Filter && rolling != rejected {
			if s.hashOf(data[at:at+s.Length]) == s.Hash {
				return at
			}
			rejected = rolling
		}
		if at+s.Length == len(data) {
			return -1
		}
		rolling = rolling*base + (uint64(data[at+s.Length]) - power*uint64(data[at]))
	}
}

// Secrets are several texts to find.
type Secrets []Secret

// In reports whether data holds one of the texts, as it is or JSON-escaped.
func (secrets Secrets) In(data []byte) bool {
	if len(secrets) == 0 {
		return false
	}
	for reading := range Readings(data) {
		if slices.ContainsFunc(secrets, func(s Secret) bool { return s.index(reading) >= 0 }) {
			return true
		}
	}
	return false
}

// Reach returns how many bytes the longest text can take once it is escaped.
func (secrets Secrets) Reach() (reach int) {
	const mostPerByte = len(`\\\\u0000`)
	for _, s := range secrets {
		reach = max(reach, s.Length*mostPerByte)
	}
	return reach
}

// fill replaces each unescaped occurrence by filler, in place.
func (secrets Secrets) fill(data []byte) []byte {
	for _, s := range secrets {
		for rest := data; ; {
			at := s.index(rest)
			if at < 0 {
				break
			}
			transcript.Fill(rest[at : at+s.Length])
			rest = rest[at+s.Length:]
		}
	}
	return data
}
