package team

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/cclake/cclake/etl/archive"
)

// secretName is the file in the archive from which project keys and the default
// member name come. It lies outside raw/, so a merge never shares it.
const secretName = "export.secret"

// secretOf makes the secret on first use. The caller holds the archive's lock.
func secretOf(a *archive.Archive) (string, error) {
	content, err := os.ReadFile(a.Path(secretName))
	if secret := strings.TrimSpace(string(content)); secret != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return secret, err
	}
	secret, scratch := rand.Text(), a.Scratch()
	if err := a.WriteNew(scratch, func(w io.Writer) error { _, err := fmt.Fprintln(w, secret); return err }); err != nil {
		return "", err
	}
	return secret, a.Publish(scratch, a.Path(secretName))
}

func defaultMember(secret string) string {
	digest := sha256.Sum256([]byte("member " + secret))
	return fmt.Sprintf("m-%x", digest[:5])
}

// A name is a folder's on every system, and needs no escaping, on which engines differ.
var memberName = regexp.MustCompile(`^[\pL\pN]([\pL\pM\pN ._@-]*[\pL\pM\pN])?$`)

// CheckMember refuses a name that cannot be the value of a partition.
func CheckMember(name string) error {
	if !memberName.MatchString(name) || utf8.RuneCountInString(name) > 60 || strings.EqualFold(name, "null") {
		return fmt.Errorf("%q cannot be a member's name: use up to 60 letters and digits, with spaces or . _ @ - between them", name)
	}
	return nil
}
