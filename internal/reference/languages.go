package reference

import (
	"errors"
	"maps"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/lang"
)

// warnOfLanguages names the languages that the package mentions in vain.
func (b *builder) warnOfLanguages() {
	included := slices.Sorted(maps.Keys(b.Includes))
	b.warnOfUnknownLanguages("problem.yaml", b.Languages)
	b.warnOfUnknownLanguages("quarry.yaml", slices.Sorted(maps.Keys(b.Limits.TimeFactors)))
	b.warnOfUnknownLanguages("quarry.yaml", b.Wrapped)
	b.warnOfUnknownLanguages("include", included)
	b.warnOfUnknownLanguages("attachments/templates", slices.Sorted(maps.Keys(b.Templates)))
	if len(b.Languages) > 0 && !slices.ContainsFunc(b.Languages, b.knowsLanguage) {
		b.warnings.Add("problem.yaml", i18n.Say("reference.no_known_language"))
	}
	for _, id := range included {
		if id != anyLanguage && b.knowsLanguage(id) && !b.Takes(id) {
			b.warnings.Add(b.Includes[id], i18n.Say("reference.language_not_taken"))
		}
	}
}

func (b *builder) warnOfUnknownLanguages(file string, ids []string) {
	for _, id := range ids {
		if !b.knowsLanguage(id) {
			b.warnings.Add(file, i18n.Say("reference.unknown_language", "language", id))
		}
	}
}

// anyLanguage names the folder for the languages that have none of their own.
const anyLanguage = "default"

func (b *builder) knowsLanguage(id string) bool {
	_, known := b.slot.Languages.Find(id)
	return known || id == anyLanguage
}

// LacksToolchain reports whether an error means that this host has no toolchain for a program.
func LacksToolchain(err error) bool {
	return errors.Is(err, lang.ErrUnknown) || errors.Is(err, lang.ErrNotInstalled)
}
