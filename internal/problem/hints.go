package problem

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
)

// Limits on a puzzle's hints.
const (
	MaxHints         = 20
	maxHint          = 4096 // bytes in one language
	MaxHintLanguages = 10
)

// Hint is one of a puzzle's hints, as plain text by language tag.
type Hint map[string]string

var languageTag = regexp.MustCompile(`^[a-zA-Z]{2,3}([-_]\w{2,8}){0,3}$`)

// readHints takes pointers, since the YAML library drops an empty item from a list of anything else.
func (l *loader) readHints(hints []*names) {
	if len(hints) > MaxHints {
		l.puzzleFault(i18n.Say("problem.too_many_hints", "limit", MaxHints, "count", len(hints)))
		return
	}
	for i, given := range hints {
		hint := Hint(valueOr(given, nil))
		if cause := hint.fault(); !cause.IsZero() {
			l.puzzleFault(i18n.Say("problem.in_hint", "index", i, "cause", cause))
		}
		l.Hints = append(l.Hints, hint)
	}
}

// fault is zero if the hint is sound.
func (h Hint) fault() i18n.Message {
	if len(h) == 0 {
		return i18n.Say("problem.bad_hint_text", "limit", maxHint)
	}
	if len(h) > MaxHintLanguages {
		return i18n.Say("problem.too_many_hint_languages", "limit", MaxHintLanguages)
	}
	for _, tag := range slices.Sorted(maps.Keys(h)) {
		if !languageTag.MatchString(tag) {
			return i18n.Say("problem.bad_hint_language", "value", tag)
		}
		if text := h[tag]; strings.TrimSpace(text) == "" || len(text) > maxHint || strings.Contains(text, "\x00") {
			return i18n.Say("problem.bad_hint_text", "limit", maxHint)
		}
	}
	return i18n.Message{}
}
