package store

import "context"

// Appearance is what an admin has given the site.
type Appearance struct {
	Revision int64
	Name     string
	Notice   string
	Contact  string
	Logo     []byte // empty if it has none
}

// AppearanceUnless returns ErrNotFound if the appearance still has a revision that the caller knows.
func (s *Store) AppearanceUnless(ctx context.Context, knownRevision int64) (Appearance, error) {
	return one[Appearance](ctx, s.pool, `
		SELECT appearance_revision AS revision, name, notice, contact, logo FROM site WHERE appearance_revision <> $1`,
		knownRevision)
}

// AppearanceChange leaves what is nil as it is.
type AppearanceChange struct {
	Name    *string
	Notice  *string
	Contact *string
	Logo    []byte // an empty one removes it
}

// ChangeAppearance raises its revision.
func (s *Store) ChangeAppearance(ctx context.Context, change AppearanceChange) error {
	return exec(ctx, s.pool, `
		UPDATE site SET appearance_revision = appearance_revision + 1,
			name = coalesce(@name, name),
			notice = coalesce(@notice, notice),
			contact = coalesce(@contact, contact),
			logo = coalesce(@logo, logo)`,
		named{"name": change.Name, "notice": change.Notice, "contact": change.Contact, "logo": change.Logo})
}
