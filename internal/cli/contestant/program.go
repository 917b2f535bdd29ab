package contestant

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"quarry/internal/cli/client"
	"quarry/internal/cli/console"
	"quarry/internal/cli/remote"
	"quarry/internal/problem"
	"quarry/internal/web/wire"
)

// program is a source, with the problem and the language that it is to be judged in.
type program struct {
	source          []byte
	problem         wire.Problem
	language        wire.Language
	starsEarnPoints bool
}

func (p program) draft() client.Draft {
	return client.Draft{
		Problem:  p.problem.Slug,
		Contest:  p.problem.Contest,
		Language: p.language.ID,
		Source:   p.source,
	}
}

// identifyProgram finds the problem and the language of the source that was read from a path.
func identifyProgram(ctx context.Context, s *remote.Session, path string, source []byte, want target) (program, error) {
	m, err := readMarker(s.Console, filepath.Dir(path))
	if err != nil {
		return program{}, err
	}
	p, err := guessProblem(ctx, s, path, want, m)
	if err != nil {
		return program{}, err
	}
	rules, err := readRules(ctx, &s.Client, p)
	if err != nil {
		return program{}, err
	}
	language, err := sourceLanguage(s.Console, rules.languages, path, want, m)
	if err != nil {
		return program{}, err
	}
	return program{source: source, problem: p, language: language, starsEarnPoints: rules.starsEarnPoints}, nil
}

func sourceLanguage(
	out *console.Console, allowed []wire.Language, path string, want target, m marker,
) (wire.Language, error) {
	if len(allowed) == 0 {
		return wire.Language{}, remote.Fail("unknown_language", out.Say("cli.no_languages"))
	}
	if want.language != "" {
		return namedLanguage(out, allowed, want.language)
	}
	language, ok := guessLanguage(allowed, path, m.Language)
	if !ok {
		cannotTell := out.Say("cli.which_language", "Path", path, "Known", listIDs(allowed))
		return wire.Language{}, remote.Fail("unknown_language", cannotTell)
	}
	return language, nil
}

// FileDraft is what `quarry submit` would send of a file for a problem.
func FileDraft(ctx context.Context, s *remote.Session, slug, path string) (client.Draft, error) {
	source, err := readFile(s.Console, path)
	if err != nil {
		return client.Draft{}, err
	}
	p, err := identifyProgram(ctx, s, path, source, target{problem: slug})
	if err != nil {
		return client.Draft{}, err
	}
	return p.draft(), nil
}

// StarterDraft is a problem's starter code in a language, which is named as for --lang.
func StarterDraft(ctx context.Context, s *remote.Session, slug, languageName string) (client.Draft, error) {
	p, err := s.Client.Problem(ctx, slug, "")
	if err != nil {
		return client.Draft{}, err
	}
	rules, err := readRules(ctx, &s.Client, p)
	if err != nil {
		return client.Draft{}, err
	}
	language, err := namedLanguage(s.Console, rules.languages, languageName)
	if err != nil {
		return client.Draft{}, err
	}
	starter := program{source: []byte(p.Starters[language.Syntax]), problem: p, language: language}
	return starter.draft(), nil
}

func readFile(out *console.Console, path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readBounded(out, path, f)
}

// readBounded refuses only what no problem would take. The site applies the problem's own limit.
func readBounded(out *console.Console, name string, from io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(from, int64(problem.MaxSource)+1))
	if err != nil {
		return nil, err
	}
	if len(text) > int(problem.MaxSource) {
		return nil, remote.Fail("file", out.Say("cli.too_large", "Path", name, "Limit", problem.MaxSource))
	}
	return text, nil
}
