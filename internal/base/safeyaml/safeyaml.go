// Package safeyaml reads users' YAML in time and memory that grow no faster than the text.
//
// The library parses in linear time, but its decoding is not so. It compares each key of a map with every other,
// words an error for each pair that is the same, and does all that again for each alias of the map. Its own guard
// against aliases starts afresh in each UnmarshalYAML method. So a text is parsed and measured before it is decoded.
package safeyaml

import (
	"go.yaml.in/yaml/v3"

	"quarry/internal/base/i18n"
)

// The limits on one text, in which an alias counts as all that it stands for.
const (
	maxDepth = 100
	// A map is large if it has more than largeMap keys. There is room for a key for each of a problem's tests.
	largeMap        = 500
	maxLargeMapKeys = 12_000 // in all
	maxRepeatedKeys = 100
	// Aliases may make a text maxGrowth times as long, up to maxExpanded bytes.
	maxGrowth   = 100
	maxExpanded = 4 << 20
)

// Unmarshal is the library's, for a text that is within the limits.
func Unmarshal(text []byte, into any) error {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil {
		return err
	}
	if err := check(&document, len(text)); err != nil {
		return err
	}
	if document.IsZero() {
		return nil
	}
	return document.Decode(into)
}

// Check names the limit that a text passes, if any. It is for a caller who needs a decoder of their own, and leaves
// mistakes of syntax for that to find.
func Check(text []byte) error {
	var document yaml.Node
	_ = yaml.Unmarshal(text, &document) // After a mistake it is empty.
	return check(&document, len(text))
}

// allowance is what is left of the limits.
type allowance struct {
	bytes        int
	largeMapKeys int
	repeatedKeys int
}

func check(document *yaml.Node, length int) error {
	// With no alias, a value and its node never count for more than thrice their text.
	left := allowance{
		bytes:        max(3*length+1, min(maxGrowth*length, maxExpanded)),
		largeMapKeys: maxLargeMapKeys,
		repeatedKeys: maxRepeatedKeys,
	}
	return left.spend(document, 0)
}

func (a *allowance) spend(node *yaml.Node, depth int) error {
	if node.Alias != nil {
		node = node.Alias
	}
	if depth > maxDepth {
		return i18n.Say("yaml.too_deep", "line", node.Line, "limit", maxDepth).AsError()
	}
	a.bytes -= 1 + len(node.Value)
	if a.bytes < 0 {
		return i18n.Say("yaml.too_many_aliases", "times", maxGrowth, "mib", maxExpanded>>20).AsError()
	}
	if node.Kind == yaml.MappingNode {
		if err := a.spendOnKeys(node); err != nil {
			return err
		}
	}
	for _, child := range node.Content {
		if err := a.spend(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// spendOnKeys leaves a few repeated keys for the decoder to report, beside the text's other faults.
func (a *allowance) spendOnKeys(mapping *yaml.Node) error {
	if keys := len(mapping.Content) / 2; keys > largeMap {
		a.largeMapKeys -= keys
	}
	if a.largeMapKeys < 0 {
		tooMany := i18n.Say("yaml.too_many_keys", "line", mapping.Line, "large", largeMap, "limit", maxLargeMapKeys)
		return tooMany.AsError()
	}
	seen := map[string]bool{}
	for i := 0; i < len(mapping.Content); i += 2 {
		key := mapping.Content[i]
		if seen[key.Value] {
			a.repeatedKeys--
		}
		if a.repeatedKeys < 0 {
			return i18n.Say("yaml.repeated_keys", "line", key.Line, "key", key.Value).AsError()
		}
		seen[key.Value] = true
	}
	return nil
}
