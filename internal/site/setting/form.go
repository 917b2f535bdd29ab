package setting

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/importer/archive"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
)

// Form names the fields of a kind of upload. Setters may send it, unless it is for admins.
type Form struct {
	Texts []string
	Files []string
	// Unopened are those of Files in which an archive is a file like any other.
	Unopened   []string
	AdminsOnly bool
}

func (f Form) checkSender(actor access.Actor) error {
	if f.AdminsOnly {
		return actor.RequireAdmin()
	}
	return actor.RequireSetter()
}

// Upload is a setter's form as it streams in. Close it when done.
type Upload struct {
	actor   access.Actor
	form    Form
	scratch scratch
	texts   map[string]string             // by field
	files   map[string]*archive.Collector // by field
	// packageName is that of the first file or folder in the field package.
	packageName string
	release     func()
}

// BeginUpload waits for one of the few places that bound the disk which uploads take.
func (s *Service) BeginUpload(ctx context.Context, actor access.Actor, form Form) (*Upload, error) {
	if err := form.checkSender(actor); err != nil {
		return nil, err
	}
	select {
	case s.uploading <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	release := func() { <-s.uploading }
	scratch, err := s.newScratch()
	if err != nil {
		release()
		return nil, err
	}
	return &Upload{
		actor:   actor,
		form:    form,
		scratch: scratch,
		texts:   map[string]string{},
		files:   map[string]*archive.Collector{},
		release: release,
	}, nil
}

// Close removes what was received.
func (u *Upload) Close() {
	u.scratch.remove()
	u.release()
}

// SetText takes a text field. One that is empty is as if it had not been sent.
func (u *Upload) SetText(field, value string) error {
	if value == "" {
		return nil
	}
	if !slices.Contains(u.form.Texts, field) {
		return refusal.Invalid("unknown_field", "Name", refusal.Quote(field))
	}
	u.texts[field] = textenc.Printable(value)
	return nil
}

// AddFile takes a file field. It unpacks an archive, unless that is one of the files of a folder.
func (u *Upload) AddFile(field, name string, content io.Reader) error {
	if !slices.Contains(u.form.Files, field) {
		return refusal.Invalid("unknown_field", "Name", refusal.Quote(field))
	}
	if u.files[field] == nil {
		u.files[field] = archive.NewCollector(u.scratch.Cache)
	}
	top, _, isInFolder := strings.Cut(name, "/")
	if field == packageField && u.packageName == "" {
		u.packageName = top
	}
	if isInFolder || slices.Contains(u.form.Unopened, field) {
		return refuseBadPackage(u.files[field].Add(name, content))
	}
	return refuseBadPackage(u.files[field].AddAny(name, content))
}

// tree returns the files of a field that must have been sent.
func (u *Upload) tree(field string) (blob.Tree, error) {
	if u.files[field] == nil {
		return nil, refusal.MissingField(field)
	}
	return u.files[field].Tree()
}

// trees returns the files of each field that was sent.
func (u *Upload) trees() (map[string]blob.Tree, error) {
	trees := map[string]blob.Tree{}
	for field, collector := range u.files {
		tree, err := collector.Tree()
		if err != nil {
			return nil, err
		}
		trees[field] = tree
	}
	return trees, nil
}

// number is 0 for a field that was not sent.
func (u *Upload) number(field string) (int, error) {
	number, err := strconv.ParseUint(cmp.Or(u.texts[field], "0"), 10, 31)
	if err != nil {
		return 0, refusal.Invalid("bad_number", "Name", field, "Max", math.MaxInt32)
	}
	return int(number), nil
}
