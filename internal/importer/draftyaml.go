package importer

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/safeyaml"
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// readYAML reads a file as plain data. A file that is missing or faulty has none.
func (d *Draft) readYAML(file string) (data map[string]any, err error) {
	err = d.decodeYAML(file, &data)
	return data, err
}

// decodeYAML fills in as much as it can.
func (d *Draft) decodeYAML(file string, into any) error {
	text, err := d.readTextOrEmpty(d.Files[file])
	if err != nil {
		return err
	}
	_ = safeyaml.Unmarshal([]byte(text), into) // Loading the package reports the fault.
	return nil
}

// asWritten is a value that YAML is to have as its setter typed it. A number is not put in quotes.
type asWritten string

func (text asWritten) MarshalYAML() (any, error) {
	value := strings.TrimSpace(string(text))
	if _, isNumber := unit.ParseDecimal(value); isNumber {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: value}, nil
	}
	return value, nil
}

// setting is a key of a YAML file, which may be like limits.memory, and its value. Nil removes the key.
type setting struct {
	key   string
	value any
}

func (d *Draft) setAll(file string, settings []setting) error {
	for _, s := range settings {
		if err := d.set(file, s.key, s.value); err != nil {
			return err
		}
	}
	return nil
}

// set changes one setting of a YAML file, and keeps the file's comments and order.
func (d *Draft) set(file, key string, value any) error {
	return d.setNested(file, strings.Split(key, "."), value)
}

// setNested is set for keys that may have dots of their own.
func (d *Draft) setNested(file string, keys []string, value any) error {
	text, err := d.readTextOrEmpty(d.Files[file])
	if err != nil {
		return err
	}
	if text == "" && d.has(file) && d.Files[file] != blob.Sum(nil) {
		return result.Fault(file, i18n.Say("problem.not_text"))
	}
	var document yaml.Node
	if err := safeyaml.Unmarshal([]byte(text), &document); err != nil {
		return result.Fault(file, i18n.MessageOf(err))
	}
	if len(document.Content) == 0 {
		document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{}}}
	}
	root := document.Content[0]
	if value == nil {
		if !removeKey(root, keys) {
			return nil
		}
		return d.writeYAML(file, &document)
	}
	node := ensureKey(root, keys)
	comment := node.LineComment
	if err := node.Encode(value); err != nil {
		return err
	}
	if node.Kind == yaml.ScalarNode {
		node.LineComment = comment
	}
	return d.writeYAML(file, &document)
}

func (d *Draft) writeYAML(file string, document any) error {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(document); err != nil {
		return err
	}
	return d.write(file, text.String())
}

// keyIndex returns where a key is in a mapping's content, which has keys and values by turns, or -1.
func keyIndex(node *yaml.Node, key string) int {
	if node.Kind != yaml.MappingNode {
		return -1
	}
	for i := 0; i < len(node.Content); i += 2 {
		if node.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// ensureKey returns the value that nested keys lead to, and makes the mappings on the way to it.
func ensureKey(node *yaml.Node, keys []string) *yaml.Node {
	for _, key := range keys {
		if node.Kind != yaml.MappingNode {
			*node = yaml.Node{Kind: yaml.MappingNode}
		}
		i := keyIndex(node, key)
		if i < 0 {
			i = len(node.Content)
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{})
		}
		node = node.Content[i+1]
	}
	return node
}

// removeKey removes the last of nested keys, and reports whether it was there.
func removeKey(node *yaml.Node, keys []string) bool {
	i := keyIndex(node, keys[0])
	if i < 0 {
		return false
	}
	if len(keys) > 1 {
		return removeKey(node.Content[i+1], keys[1:])
	}
	node.Content = slices.Delete(node.Content, i, i+2)
	return true
}
