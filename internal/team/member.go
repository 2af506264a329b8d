package team

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

func defaultMember(secret string) string {
	digest := sha256.Sum256([]byte("member " + secret))
	return fmt.Sprintf("m-%x", digest[:5])
}

// A name is a folder's on every system, and needs no escaping, on which engines differ.
const memberName = `^[\pL\pN]([\pL\pM\pN ._@-]*[\pL\pM\pN])?$`

// CheckMember refuses a name that cannot be the value of a partition.
func CheckMember(name string) error {
	isPlain := regexp.MustCompile(memberName).MatchString(name) // compiled here, since that takes milliseconds
	if !isPlain || utf8.RuneCountInString(name) > 60 || strings.EqualFold(name, "null") {
		return fmt.Errorf("%q cannot be a member's name: use up to 60 letters and digits, with spaces or . _ @ - between them", name)
	}
	return nil
}
