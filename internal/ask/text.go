package ask

import (
	"context"
	"sync"
	"time"

	"github.com/cclake/cclake/etl"
	"github.com/cclake/cclake/etl/conversation"
	"github.com/cclake/cclake/etl/transcript"
)

// sharedText is the index of raw/, kept until a segment or the catalog changes.
type sharedText struct {
	mutex        sync.Mutex
	reader       *etl.Reader
	raw, catalog version
	wasAsked     bool
	// openings are those read so far. Each costs the decompression of megabytes.
	openings map[transcript.Address]string
}

// Text opens raw/ for reading.
func (r *Reader) Text(ctx context.Context) (*etl.Reader, error) { return r.textOf(ctx, nil) }

// textOf opens at least a part of raw/.
func (r *Reader) textOf(ctx context.Context, part etl.Part) (*etl.Reader, error) {
	r.text.mutex.Lock()
	defer r.text.mutex.Unlock()
	return r.openText(ctx, part)
}

func (r *Reader) openText(ctx context.Context, part etl.Part) (*etl.Reader, error) {
	if r.HidesText {
		return nil, ErrTextHidden
	}
	s, raw, catalog := &r.text, versionOf(r.Lake.RawDir()), versionOf(r.Lake.CatalogPath())
	// A command asks once, and needs only its part. A server asks again, and keeps the whole.
	if !s.wasAsked && part != nil {
		s.wasAsked, s.openings = true, map[transcript.Address]string{}
		return etl.OpenPart(ctx, r.Lake.Archive, part)
	}
	s.wasAsked = true
	if s.reader == nil || !s.raw.is(raw) || !s.catalog.is(catalog) {
		reader, err := etl.OpenReader(ctx, r.Lake.Archive)
		if err != nil {
			return nil, err
		}
		s.reader, s.raw, s.catalog, s.openings = reader, raw, catalog, map[transcript.Address]string{}
	}
	return s.reader, nil
}

// Openings returns the beginning of the prompt at each address. It is empty where
// there is none to be read, and with HidesText.
func (r *Reader) Openings(ctx context.Context, lines ...transcript.Address) ([]string, error) {
	openings := make([]string, len(lines))
	if r.HidesText || len(lines) == 0 {
		return openings, nil
	}
	hasLine := map[int64]bool{}
	for _, line := range lines {
		hasLine[line.Version] = true
	}
	r.text.mutex.Lock()
	defer r.text.mutex.Unlock()
	reader, err := r.openText(ctx, func(_ string, versionAt time.Time) bool { return hasLine[versionAt.UnixMicro()] })
	if err != nil {
		return nil, err
	}
	var unread []transcript.Address
	for _, line := range lines {
		if _, isRead := r.text.openings[line]; !isRead {
			unread = append(unread, line)
		}
	}
	texts, err := conversation.Openings(ctx, reader, unread)
	if err != nil {
		return nil, err
	}
	for i, line := range unread {
		r.text.openings[line] = texts[i]
	}
	for i, line := range lines {
		openings[i] = r.text.openings[line]
	}
	return openings, nil
}

// entitle gives each session without a title the opening of its first prompt.
func (r *Reader) entitle(ctx context.Context, sessions ...*conversation.Session) error {
	var untitled []*conversation.Session
	var lines []transcript.Address
	for _, s := range sessions {
		if s.Title == "" {
			untitled, lines = append(untitled, s), append(lines, s.TitleAddress)
		}
	}
	openings, err := r.Openings(ctx, lines...)
	for i, opening := range openings {
		untitled[i].Title = opening
	}
	return err
}
