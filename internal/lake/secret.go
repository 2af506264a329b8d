package lake

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/cclake/cclake/etl/archive"
)

// secretName is the file in the archive from which project keys and the default
// member name come. It lies outside raw/, so a merge never shares it.
const secretName = "export.secret"

// WithExportSecret runs an export under the archive's lock, so that two never overlap.
func (l *Lake) WithExportSecret(ctx context.Context, export func(secret string) error) error {
	unlock, err := l.Archive.Lock(ctx, l.Waiting)
	if err != nil {
		return err
	}
	defer unlock()
	secret, err := secretOf(l.Archive)
	if err != nil {
		return fmt.Errorf("keep the secret of project keys: %w", err)
	}
	return export(secret)
}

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
