package archive

import (
	"encoding/hex"
	"io"

	"github.com/zeebo/xxh3"

	"github.com/cclake/cclake/etl/platform"
)

// Hash is a 128-bit XXH3 in hexadecimal, as `xxh128sum` prints it.
type Hash string

// HashOf returns the hash of data.
func HashOf(data []byte) Hash { return format(xxh3.Hash128(data)) }

// HashFile returns the hash of a file's content.
func HashFile(path string) (Hash, error) {
	file, err := platform.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var hasher Hasher
	err = copyAll(&hasher, file)
	return hasher.Sum(), err
}

// copyAll is io.Copy without a new buffer for each of thousands of files.
func copyAll(to io.Writer, from io.Reader) error {
	buffer := readBuffers.Allocate(128 << 10)
	defer readBuffers.Free(buffer)
	_, err := io.CopyBuffer(to, struct{ io.Reader }{from}, buffer) // a file's own WriteTo would make one
	return err
}

// Hasher hashes a stream. The zero value is ready, and a copy goes on from
// where the original stood.
type Hasher struct{ state xxh3.Hasher }

// Write adds to the stream and never fails.
func (h *Hasher) Write(data []byte) (int, error) { return h.state.Write(data) }

// Sum returns the hash of the stream so far.
func (h *Hasher) Sum() Hash { return format(h.state.Sum128()) }

func format(sum xxh3.Uint128) Hash {
	bytes := sum.Bytes()
	return Hash(hex.EncodeToString(bytes[:]))
}
