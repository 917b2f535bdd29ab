package contestant

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"quarry/internal/cli/client"
	"quarry/internal/cli/console"
	"quarry/internal/cli/remote"
	"quarry/internal/judge/answers"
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

// readProgram finds the problem that a path is for, and then reads what that problem takes.
func (o *submitOptions) readProgram(ctx context.Context, s *remote.Session, path string) (program, error) {
	m, err := readMarker(s.Console, folderOf(path))
	if err != nil {
		return program{}, err
	}
	p, err := guessProblem(ctx, s, path, o.want, m)
	if isFolder(path) && (err != nil || !p.OutputOnly) {
		return program{}, explainFolder(s, path, err)
	}
	if err != nil {
		return program{}, err
	}
	rules, err := readRules(ctx, &s.Client, p)
	if err != nil {
		return program{}, err
	}
	prog := program{problem: p, starsEarnPoints: rules.starsEarnPoints}
	if p.OutputOnly {
		if o.onlyTry && len(p.SampleFiles) == 0 {
			return program{}, remote.Fail("no_samples", s.Say("error.no_samples"))
		}
		prog.language = wire.Language{ID: answers.Language, Name: s.Say("answer_form.title")}
		prog.source, err = packAnswers(s.Console, answerForm(p, o.onlyTry), path)
		return prog, err
	}

	raw, err := readFile(s.Console, path)
	if err != nil {
		return program{}, err
	}
	prog.source, err = o.encoding.Source(s.Console, path, raw)
	if err != nil {
		return program{}, err
	}
	prog.language, err = sourceLanguage(s.Console, rules.languages, path, o.want, m)
	return prog, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// explainFolder takes the failure to find the folder's problem, if there was one.
func explainFolder(s *remote.Session, path string, cause error) error {
	unguessed, ok := errors.AsType[*remote.Error](cause)
	if cause == nil || ok && unguessed.Code == "no_problem" {
		return remote.Fail("file", s.Say("cli.is_folder", "Path", path))
	}
	return cause
}

// folderOf is where a path's marker would be: in the path itself if that has one, and otherwise beside it.
func folderOf(path string) string {
	if _, err := os.Stat(filepath.Join(path, markerName)); err == nil {
		return path
	}
	return filepath.Join(path, "..")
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
	options := submitOptions{want: target{problem: slug}}
	p, err := options.readProgram(ctx, s, path)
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
