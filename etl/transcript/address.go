package transcript

import (
	"cmp"
	"fmt"
)

// Address says where in an archive a line is. The catalog's macro line_address writes the same text.
type Address struct {
	// Version is when the version of the file was first archived, in microseconds.
	Version  int64
	Position int64
}

const addressLayout = "%d-%d"

// UnmarshalText reads what String wrote.
func (a *Address) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text), addressLayout, &a.Version, &a.Position); err != nil {
		return fmt.Errorf("%q is not the address of a line", text)
	}
	return nil
}

func (a Address) String() string { return fmt.Sprintf(addressLayout, a.Version, a.Position) }

// Compare orders the lines of a thread as they were written.
func (a Address) Compare(b Address) int {
	return cmp.Or(cmp.Compare(a.Version, b.Version), cmp.Compare(a.Position, b.Position))
}
