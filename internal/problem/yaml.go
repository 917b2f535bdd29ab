package problem

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// words is a YAML list of strings, or one string of words.
type words []string

func (w *words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.Fields(node.Value)
		return nil
	}
	return node.Decode((*[]string)(w))
}

// names is a YAML map by language, or one English name.
type names map[string]string

func (n *names) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*n = names{"en": node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(n))
}

// rewording is a pattern and what to say in its place.
type rewording struct {
	pattern *regexp.Regexp
	words   string
}

// plainWords stand in for the names of Go types in the YAML library's messages.
var plainWords = []rewording{
	{regexp.MustCompile(` in type .*`), ""},
	{regexp.MustCompile("cannot unmarshal !!str (`[-\\d.]+`) into (float|u?int).*"), "write $1 as a plain number, with no quotes"},
	{regexp.MustCompile(`cannot unmarshal !!\w+( .*)? into u?int.*`), "want a whole number in place of$1"},
	{regexp.MustCompile(`cannot unmarshal !!\w+( .*)? into float.*`), "want a number in place of$1"},
	{regexp.MustCompile(` into (problem\.|struct ).*`), ""},
	{regexp.MustCompile(`in place of$`), "here"},
}

// typingSlips are causes that the library's messages do not name, and that an editor hardly shows.
var typingSlips = []rewording{
	{regexp.MustCompile(`^ *\t\s*[^\s#]`), "is indented with a tab; use spaces"},
	{regexp.MustCompile(`^ *(\w+:|-)?[\x{a0}\x{3000}]`), "has a no-break or wide space; use a plain one"},
	{regexp.MustCompile(`^ *\w+：`), "has a full-width colon; use a plain one, and a space"},
	{regexp.MustCompile("^```"), "is a Markdown fence; remove it"},
}

// decode reads a YAML file, if it exists, into out.
func (l *loader) decode(name string, out any, refuseUnknownKeys bool) {
	text := l.fillConstants(l.text(name))
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(refuseUnknownKeys)
	err := decoder.Decode(out)
	if err == nil || errors.Is(err, io.EOF) {
		return
	}
	for i, line := range strings.Split(text, "\n") {
		if slip := slices.IndexFunc(typingSlips, func(r rewording) bool { return r.pattern.MatchString(line) }); slip >= 0 {
			l.faults.AddTempProse(name, "line %d %s", i+1, typingSlips[slip].words)
			break
		}
	}
	messages := []string{strings.TrimPrefix(err.Error(), "yaml: ")}
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = typeErr.Errors
	}
	for _, message := range messages {
		for _, r := range plainWords {
			message = r.pattern.ReplaceAllString(message, r.words)
		}
		l.faults.AddTempProse(name, "%s", message)
	}
}
