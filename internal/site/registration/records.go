package registration

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"quarry/internal/site/refusal"
)

// record is one object of a file. Every value is text as it was written, so an ID of 007 keeps its zeros. Of a list
// it has the first item, and of an object its description.
type record struct {
	line   int // in JSON, its place in the list
	fields map[string]string
}

func (r record) get(key string) string { return strings.Join(strings.Fields(r.fields[key]), " ") }

func (r record) is(key string) bool { return strings.EqualFold(r.get(key), "true") }

// maxValue is in characters.
const maxValue = 500

// keptKeys are those whose values may be stored before any other check has seen them.
var keptKeys = []string{
	"id", "name", "display_name", "formal_name", "label", "location", "room", "group_ids", "organization_id",
	"institution", "short_name", "affiliation", "members",
}

// tooLong names a value that is, or is "".
func (r record) tooLong() string {
	for _, key := range keptKeys {
		if utf8.RuneCountInString(r.fields[key]) > maxValue {
			return key
		}
	}
	return ""
}

// readRecords returns the objects of a file, and what they are.
func readRecords(name, text string) (records []record, of kind, err error) {
	if header := versionLine.FindStringSubmatch(text); header != nil || extensionOf(name) == ".tsv" {
		return readTabbed(name, text, header)
	}
	if isJSON(text) || extensionOf(name) == ".json" {
		records, err = readJSON(text)
	} else {
		records, err = readYAML(text)
	}
	if errors.Is(err, errNotAList) {
		return nil, "", refusal.Invalid("not_a_list_of_objects", "File", refusal.Quote(name))
	}
	if err != nil {
		return nil, "", badFile(name, err)
	}
	if of = kindOfName(name); of == "" {
		of = kindOfRecords(records)
	}
	if of == "" {
		return nil, "", refusal.Invalid("unknown_team_file", "File", refusal.Quote(name))
	}
	return records, of, nil
}

// kindOfRecords goes by the keys that only one kind has, and is "" if there are none.
func kindOfRecords(records []record) kind {
	for _, r := range records {
		switch {
		case r.get("username") != "":
			return accounts
		case r.get("group_ids") != "" || r.get("organization_id") != "":
			return teams
		case r.get("formal_name") != "":
			return organizations
		}
	}
	return ""
}

var errNotAList = errors.New("not a list of objects")

func readJSON(text string) ([]record, error) {
	var objects []map[string]json.RawMessage
	err := json.Unmarshal([]byte(text), &objects)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", 1+strings.Count(text[:min(int(syntax.Offset), len(text))], "\n"), err)
	}
	if err != nil {
		return nil, errNotAList
	}
	records := make([]record, len(objects))
	for i, object := range objects {
		records[i] = record{line: i + 1, fields: map[string]string{}}
		for key, raw := range object {
			records[i].fields[key] = jsonText(raw)
		}
	}
	return records, nil
}

func jsonText(raw json.RawMessage) string {
	decoder := json.NewDecoder(strings.NewReader(string(raw)))
	decoder.UseNumber()
	var value any
	_ = decoder.Decode(&value) // It has been parsed once.
	if list, ok := value.([]any); ok && len(list) > 0 {
		value = list[0]
	}
	if object, ok := value.(map[string]any); ok {
		value = object["description"]
	}
	switch value.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(value)
	default:
		return ""
	}
}

// readYAML walks the nodes itself, which takes time in step with the text whatever its keys and aliases are.
func readYAML(text string) ([]record, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.SequenceNode {
		return nil, errNotAList
	}
	var records []record
	for _, object := range document.Content[0].Content {
		if object.Kind != yaml.MappingNode {
			return nil, errNotAList
		}
		r := record{line: object.Line, fields: map[string]string{}}
		for i := 0; i+1 < len(object.Content); i += 2 {
			key := object.Content[i].Value
			if _, isRepeated := r.fields[key]; isRepeated {
				return nil, fmt.Errorf("line %d: %.40q is given twice", object.Content[i].Line, key)
			}
			r.fields[key] = yamlText(object.Content[i+1])
		}
		records = append(records, r)
	}
	return records, nil
}

func yamlText(node *yaml.Node) string {
	if node.Kind == yaml.SequenceNode && len(node.Content) > 0 {
		node = node.Content[0]
	}
	if node.Kind == yaml.MappingNode {
		for i := 0; i+1 < len(node.Content); i += 2 {
			if node.Content[i].Value == "description" {
				node = node.Content[i+1]
				break
			}
		}
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind != yaml.ScalarNode || node.ShortTag() == "!!null" {
		return ""
	}
	return node.Value
}

// tabbedColumns names those of each tab-separated file by the keys that JSON has. The first four must be there, or
// both of a group's.
var tabbedColumns = map[kind][]string{
	groups:   {"id", "name"},
	teams:    {"id", "icpc_id", "group_ids", "name", "institution", "short_name", "country", "organization_id"},
	accounts: {"type", "name", "username", "password"},
}

// readTabbed takes the submatches of versionLine, or nil.
func readTabbed(name, text string, header []string) ([]record, kind, error) {
	if header == nil {
		return nil, "", refusal.Invalid("no_version_line", "File", refusal.Quote(name))
	}
	of := kindOfTabbed(name, header)
	columns := tabbedColumns[of]
	var records []record
	number := 0
	hasPassedHeader := false
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		if !hasPassedHeader {
			hasPassedHeader = true
			continue
		}
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if least := min(len(columns), 4); len(cells) < least {
			return nil, "", refusal.Invalid("too_few_columns", "File", refusal.Quote(name), "Line", number, "N", least)
		}
		r := record{line: number, fields: map[string]string{}}
		for i, cell := range cells[:min(len(cells), len(columns))] {
			r.fields[columns[i]] = unquoted(strings.TrimSpace(cell))
		}
		records = append(records, r)
	}
	return records, of, nil
}

// unquoted undoes what a spreadsheet does to a cell. The format itself has no quoting, so any other quote is text.
func unquoted(cell string) string {
	if len(cell) < 2 || cell[0] != '"' || cell[len(cell)-1] != '"' {
		return cell
	}
	inner := cell[1 : len(cell)-1]
	if strings.Contains(strings.ReplaceAll(inner, `""`, ""), `"`) {
		return cell
	}
	return strings.ReplaceAll(inner, `""`, `"`)
}

func kindOfTabbed(name string, header []string) kind {
	for _, said := range []kind{kind(strings.ToLower(header[1])), kindOfName(name)} {
		if tabbedColumns[said] != nil {
			return said
		}
	}
	if header[2] == "2" {
		return teams
	}
	return groups
}
