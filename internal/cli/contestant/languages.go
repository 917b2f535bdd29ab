package contestant

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"quarry/internal/cli/client"
	"quarry/internal/cli/console"
	"quarry/internal/cli/remote"
	"quarry/internal/lang"
	"quarry/internal/web/wire"
)

// problemRules are what a problem and its contest, if it has one, lay down for a program.
type problemRules struct {
	languages []wire.Language
	// starsEarnPoints is so in practice, and in some formats of contest.
	starsEarnPoints bool
}

func readRules(ctx context.Context, site *client.Client, p wire.Problem) (problemRules, error) {
	languages, err := site.Languages(ctx)
	if err != nil {
		return problemRules{}, err
	}
	languages = slices.DeleteFunc(languages, func(l wire.Language) bool { return !problemTakes(p, l) })
	if p.Contest == "" {
		return problemRules{languages: languages, starsEarnPoints: true}, nil
	}

	c, err := site.Contest(ctx, p.Contest)
	if err != nil {
		return problemRules{}, err
	}
	languages = slices.DeleteFunc(languages, func(l wire.Language) bool { return !contestTakes(c, l) })
	return problemRules{languages: languages, starsEarnPoints: c.Format.Traits().Stars}, nil
}

func problemTakes(p wire.Problem, l wire.Language) bool {
	if p.OutputOnly || p.Puzzle != nil && !l.Puzzles {
		return false
	}
	return len(p.Languages) == 0 || slices.Contains(p.Languages, l.ID) || slices.Contains(p.Languages, l.Syntax)
}

func contestTakes(c wire.Contest, l wire.Language) bool {
	return len(c.Languages) == 0 || slices.Contains(c.Languages, l.ID)
}

type languageTest func(wire.Language) bool

func hasID(id string) languageTest {
	return func(l wire.Language) bool { return l.ID == id }
}

// findLanguage tries the tests in turn, and returns the first language that passes one.
func findLanguage(languages []wire.Language, tests ...languageTest) (wire.Language, bool) {
	for _, test := range tests {
		if i := slices.IndexFunc(languages, test); i >= 0 {
			return languages[i], true
		}
	}
	return wire.Language{}, false
}

func listIDs(languages []wire.Language) string {
	ids := make([]string, len(languages))
	for i, l := range languages {
		ids[i] = l.ID
	}
	return strings.Join(ids, ", ")
}

// namedLanguage takes an ID, and forgives a name or an extension, such as C++ or py.
func namedLanguage(out *console.Console, languages []wire.Language, name string) (wire.Language, error) {
	hasNameOrExtension := func(l wire.Language) bool {
		return strings.EqualFold(l.Name, name) || l.Extension == "."+name
	}
	language, ok := findLanguage(languages, hasID(name), hasNameOrExtension)
	if !ok {
		unknown := out.Say("cli.bad_language", "Name", name, "Known", listIDs(languages))
		return wire.Language{}, remote.Fail("unknown_language", unknown)
	}
	return language, nil
}

// guessLanguage goes by the extension. The site gives one for each language, and the built-in table
// knows the others, such as .cc. Among several that fit, the preferred ID wins.
func guessLanguage(languages []wire.Language, path, preferredID string) (wire.Language, bool) {
	usual, isKnown := builtInLanguage(path)
	hasExtension := func(l wire.Language) bool { return l.Extension == filepath.Ext(path) }
	isUsual := func(l wire.Language) bool { return isKnown && l.ID == usual.ID }
	isDialect := func(l wire.Language) bool {
		return isKnown && l.Syntax == usual.Syntax && l.Extension == usual.Extension
	}
	return findLanguage(languages,
		func(l wire.Language) bool { return l.ID == preferredID && (hasExtension(l) || isDialect(l)) },
		func(l wire.Language) bool { return hasExtension(l) && isUsual(l) },
		hasExtension,
		isUsual,
		isDialect,
	)
}

// builtInLanguage is the one that Quarry's own table takes a file for.
func builtInLanguage(path string) (wire.Language, bool) {
	table, _ := lang.LoadTable("") // With no file of settings, this cannot fail.
	l, ok := table.ForFile(filepath.Base(path))
	if !ok {
		return wire.Language{}, false
	}
	return wire.Language{ID: l.ID, Syntax: l.Syntax, Extension: l.Extension()}, true
}
