package changes

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"quarry/internal/base/i18n"
)

// Worded is a change as it is read.
type Worded struct {
	Label string
	Old   *Value // nil if it is not known
	New   Value
}

// Value is text, and also a moment if it is one.
type Value struct {
	Text   string
	Moment time.Time
}

// In words a change.
func (c Change) In(locale i18n.Locale) Worded {
	worded := Worded{Label: label(c.Field, locale), New: wordValue(c.Field, c.New, locale)}
	if c.Old != nil {
		worded.Old = new(wordValue(c.Field, c.Old, locale))
	}
	return worded
}

// Sentence has some changes in one line.
func Sentence(all []Change, locale i18n.Locale) string {
	texts := make([]string, len(all))
	for i, change := range all {
		worded := change.In(locale)
		values := worded.New.Text
		if worded.Old != nil {
			values = worded.Old.Text + " → " + values
		}
		texts[i] = locale.Say("change.line", "Label", worded.Label, "Values", values)
	}
	return strings.Join(texts, locale.Say("change.separator"))
}

// label is the one that the field has in its form, unless it has its own.
func label(field string, locale i18n.Locale) string {
	for _, family := range []string{"changed.", "label.", "form."} {
		if locale.Knows(family + field) {
			return locale.Say(family + field)
		}
	}
	return strings.ReplaceAll(field, "_", " ")
}

// typedFields have users' own text, which is never the name of a choice.
var typedFields = []string{
	"name", "school", "student_number", "title", "slug", "user", "text", "asked", "answer", "reason",
}

// familyOfChoices begins the IDs of the words for a field's values.
func familyOfChoices(field string) string {
	if field == "board" {
		return "readers"
	}
	return field
}

func wordValue(field string, encoded json.RawMessage, locale i18n.Locale) Value {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return Value{Text: string(encoded)}
	}
	if text, isText := value.(string); isText && !slices.Contains(typedFields, field) {
		if moment, err := time.Parse(time.RFC3339, text); err == nil {
			return Value{Text: moment.UTC().Format("2006-01-02 15:04:05 UTC"), Moment: moment}
		}
		if choice := familyOfChoices(field) + "." + text; locale.Knows(choice) {
			return Value{Text: locale.Say(choice)}
		}
	}
	if text := flatten(value, locale); text != "" {
		return Value{Text: text}
	}
	return Value{Text: locale.Say("change.none")}
}

// flatten puts a list within an object, such as a sector's problems, in brackets.
func flatten(value any, locale i18n.Locale) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return ""
	case bool:
		return locale.Say(fmt.Sprint("change.", value))
	case []any:
		for _, item := range value {
			parts = append(parts, flatten(item, locale))
		}
		return strings.Join(parts, ", ")
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			text := flatten(value[key], locale)
			if _, isList := value[key].([]any); isList && len(parts) > 0 {
				text = "(" + text + ")"
			}
			if _, isNumber := value[key].(json.Number); isNumber {
				text = label(key, locale) + " " + text
			}
			if text != "" {
				parts = append(parts, text)
			}
		}
		return strings.Join(parts, " ")
	default:
		return fmt.Sprint(value)
	}
}
