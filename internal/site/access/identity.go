package access

// Provenance is what decides whether a provider's word is enough to let someone into an account.
type Provenance struct {
	// MadeByImport is false of an account that someone registered, even once an import has taken it over.
	MadeByImport bool
	// HasDuties says that it is of the staff of some problem, contest or class.
	HasDuties   bool
	WasUnlinked bool
}

// MayLinkByClaim reports whether an account may go to whoever a provider gives its name to. Any other is linked only
// by someone who knows its password.
func (p Provenance) MayLinkByClaim(role Role) bool {
	return p.MadeByImport && role == Contestant && !p.HasDuties && !p.WasUnlinked
}
