package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
)

// Limits on labels. Lengths are in characters.
const (
	MaxTags      = 30
	MaxTagLength = 50
	// MaxDifficulty is the hardest; the easiest is 1.
	MaxDifficulty   = 10
	maxSourceLength = 200
)

// Labels are what a problem is found by in a bank. They bear on no verdict.
type Labels struct {
	Tags       []string `json:"tags,omitempty"`
	Difficulty int      `json:"difficulty,omitempty"` // 0 if it is not rated
	Source     string   `json:"source,omitempty"`
}

// tagSeparators are in no tag.
const tagSeparators = ",，、;；\n"

// SplitTags reads texts that may each have several tags, as people type them. It drops repeats and spare spaces.
func SplitTags(texts ...string) []string {
	isSeparator := func(r rune) bool { return strings.ContainsRune(tagSeparators, r) }
	var tags []string
	seen := map[string]bool{"": true}
	for _, text := range texts {
		for part := range strings.FieldsFuncSeq(text, isSeparator) {
			if tag := onOneLine(part); !seen[tag] {
				seen[tag] = true
				tags = append(tags, tag)
			}
		}
	}
	return tags
}

// IsTooLongForTag reports whether a text passes MaxTagLength.
func IsTooLongForTag(text string) bool { return utf8.RuneCountInString(text) > MaxTagLength }

func onOneLine(text string) string { return strings.Join(strings.Fields(textenc.Printable(text)), " ") }

// readTags only ever warns, since a package is sound without them.
func (l *loader) readTags(keywords yaml.Node) {
	var given words
	switch {
	case keywords.IsZero():
	case keywords.Kind == yaml.ScalarNode && strings.ContainsAny(keywords.Value, tagSeparators):
		given = words{keywords.Value}
	case keywords.Decode(&given) != nil:
		l.warnOfKey(metadataFile, "keywords")
	}
	tags := SplitTags(given...)
	kept := slices.DeleteFunc(slices.Clone(tags), IsTooLongForTag)
	l.Labels.Tags = kept[:min(len(kept), MaxTags)]
	if len(l.Labels.Tags) < len(tags) {
		l.warnings.Add(metadataFile, i18n.Say("problem.tags_not_shown", "limit", MaxTags, "length", MaxTagLength))
	}
}

// readSource takes a name, a map that has one, or a list of either.
func (l *loader) readSource(source yaml.Node) {
	entries := []*yaml.Node{&source}
	if source.Kind == yaml.SequenceNode {
		entries = source.Content
	}
	var sourceNames []string
	for _, entry := range entries {
		var named struct{ Name string }
		switch {
		case entry.IsZero():
		case entry.Decode(&named.Name) != nil && entry.Decode(&named) != nil:
			l.warnOfKey(metadataFile, "source")
		case named.Name != "":
			sourceNames = append(sourceNames, named.Name)
		}
	}
	l.Labels.Source = onOneLine(strings.Join(sourceNames, "; "))
	if utf8.RuneCountInString(l.Labels.Source) > maxSourceLength {
		l.Labels.Source = fmt.Sprintf("%.*s…", maxSourceLength-1, l.Labels.Source)
	}
}

// LabelEdits are what setters have changed on a site. They are kept apart from the package, so that changing
// a thousand problems builds none, and so that a new version loses neither these nor its own.
type LabelEdits struct {
	AddedTags   []string `json:"added_tags,omitempty"`
	RemovedTags []string `json:"removed_tags,omitempty"`
	Difficulty  int      `json:"difficulty,omitempty"` // 0 leaves the package's
}

// Apply returns a package's labels as they are with the edits.
func (e LabelEdits) Apply(packaged Labels) Labels {
	return Labels{
		Tags:       withTags(withoutTags(packaged.Tags, e.RemovedTags), e.AddedTags),
		Difficulty: cmp.Or(e.Difficulty, packaged.Difficulty),
		Source:     packaged.Source,
	}
}

// Retagged returns the edits that also remove some tags from a package's labels, and then add others.
func (e LabelEdits) Retagged(packaged Labels, remove, add []string) LabelEdits {
	notPackaged := withoutTags(remove, packaged.Tags)
	e.RemovedTags = withoutTags(withTags(e.RemovedTags, withoutTags(remove, notPackaged)), add)
	e.AddedTags = withTags(withoutTags(e.AddedTags, remove), add)
	return e
}

func withoutTags(tags, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return slices.Contains(unwanted, tag) })
}

func withTags(tags, more []string) []string { return slices.Concat(tags, withoutTags(more, tags)) }
