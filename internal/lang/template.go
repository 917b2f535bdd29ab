package lang

import (
	"strings"
	"text/template"
)

// runFacts is what the templates in a language's run and run_env can use.
type runFacts struct {
	Home, Prepared, Entry string
	MemoryMB              int
}

var templateFuncs = template.FuncMap{
	"add":     func(a, b int) int { return a + b },
	"mul":     func(a, b int) int { return a * b },
	"min":     func(a, b int) int { return min(a, b) },
	"percent": func(a, b int) int { return a * b / 100 },
}

// expand fills in each word as a template.
func expand(words []string, facts runFacts) ([]string, error) {
	expanded := make([]string, len(words))
	for i, word := range words {
		t, err := template.New(word).Funcs(templateFuncs).Parse(word)
		if err != nil {
			return nil, err
		}
		var out strings.Builder
		if err := t.Execute(&out, facts); err != nil {
			return nil, err
		}
		expanded[i] = out.String()
	}
	return expanded, nil
}
