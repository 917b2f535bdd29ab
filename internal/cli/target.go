package cli

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/cli/client"
	"quarry/internal/lang"
)

// target is what the user has said of where a program belongs. The rest is guessed.
type target struct {
	problem, contest, language string
	practice                   bool
}

func (t *target) addFlags(c *cobra.Command, languageHelp string) {
	c.Flags().StringVarP(&t.language, "lang", "l", "", languageHelp)
	c.Flags().StringVarP(&t.contest, "contest", "c", "", "the `CONTEST` that it is for (default: the folder's)")
	c.Flags().BoolVar(&t.practice, "practice", false, "for practice, even if the folder is a contest's")
	complete(c, "lang", suggest(languageIDs))
	complete(c, "contest", suggest(contestSlugs))
}

// readProblem reads one through the contest that the flags or else the marker name.
func (r *remote) readProblem(ctx context.Context, slug string, want target, m marker) (client.Problem, error) {
	if want.practice && want.contest != "" {
		return client.Problem{}, r.fail("usage", r.Say("cli.either", "A", "--practice", "B", "--contest"))
	} else if want.practice || m.Problem != slug || m.Site != r.Site {
		m.Contest = ""
	}
	p, err := r.Problem(ctx, slug, cmp.Or(want.contest, m.Contest))
	if err == nil && want.practice && p.Contest != "" {
		return p, r.fail("contest_only", r.Say("error.contest_only", "Slug", p.Contest))
	}
	return p, err
}

// guessProblem goes by the flag, the marker beside the file, the file's name, and then its folder's.
func (r *remote) guessProblem(ctx context.Context, path string, want target, m marker) (client.Problem, error) {
	switch {
	case want.problem != "":
		return r.readProblem(ctx, strings.ToLower(want.problem), want, m)
	case m.Problem != "" && m.Site != r.Site:
		return client.Problem{}, r.fail("other_site", r.Say("cli.other_site", "Theirs", m.Site, "Site", r.Site))
	case m.Problem != "":
		return r.readProblem(ctx, m.Problem, want, m)
	}
	names := slices.Compact([]string{slugOf(path), slugOf(filepath.Dir(path))})
	for _, slug := range names {
		if !slugPattern.MatchString(slug) {
			continue
		} else if p, err := r.readProblem(ctx, slug, want, m); client.Code(err) != "no_problem" && client.Code(err) != "not_in_contest" {
			return p, err
		}
	}
	return client.Problem{}, r.fail("no_problem", r.Say("cli.which_problem", "Path", path, "Names", strings.Join(names, ", ")), r.Say("cli.see_problems"))
}

// warnOfContest is for someone who is about to practise what they could be scoring with.
func (r *remote) warnOfContest(ctx context.Context, p client.Problem, want target) {
	if p.Contest != "" || want.practice || r.user == "" {
		return
	}
	contests, _ := r.Contests(ctx) // the command has done its job without them
	for _, c := range contests {
		if c.Awaits(p.Slug) {
			r.notice(r.Say("cli.only_practice", "Slug", c.Slug))
		}
	}
}

func (r *remote) venue(contest string) string {
	if contest == "" {
		return r.Say("cli.practice")
	}
	return r.Say("cli.contest", "Slug", contest)
}

// rulesFor gives the languages that a problem may be solved in, and its contest if it has one.
func (r *remote) rulesFor(ctx context.Context, p client.Problem) (languages []client.Language, c client.Contest, err error) {
	languages, err = r.Languages(ctx)
	if err == nil && p.Contest != "" {
		c, err = r.Contest(ctx, p.Contest)
	}
	return slices.DeleteFunc(languages, func(l client.Language) bool {
		return !p.Takes(l) || len(c.Languages) > 0 && !slices.Contains(c.Languages, l.ID)
	}), c, err
}

func findLanguage(languages []client.Language, match func(client.Language) bool) (client.Language, bool) {
	if i := slices.IndexFunc(languages, match); i >= 0 {
		return languages[i], true
	}
	return client.Language{}, false
}

func idsOf(languages []client.Language) string {
	ids := make([]string, len(languages))
	for i, l := range languages {
		ids[i] = l.ID
	}
	return strings.Join(ids, ", ")
}

// namedLanguage takes an ID, and forgives a name or an extension, such as C++ or py.
func (r *remote) namedLanguage(languages []client.Language, name string) (client.Language, error) {
	l, ok := findLanguage(languages, func(l client.Language) bool { return l.ID == name })
	if !ok {
		l, ok = findLanguage(languages, func(l client.Language) bool { return strings.EqualFold(l.Name, name) || l.Extension == "."+name })
	}
	if !ok {
		return l, r.fail("unknown_language", r.Say("cli.bad_language", "Name", name, "Known", idsOf(languages)))
	}
	return l, nil
}

// guessLanguage goes by the extension. The site gives one for each language, and the built-in table
// knows the others, such as .cc. Among several that fit, the preferred ID wins.
func guessLanguage(languages []client.Language, path, preferred string) (client.Language, bool) {
	var usual, syntax, extension string
	builtIn, _ := lang.LoadTable("") // which is tested
	if l, ok := builtIn.ForFile(filepath.Base(path)); ok {
		usual, syntax, extension = l.ID, l.Syntax, l.Extension()
	}
	exact := func(l client.Language) bool { return l.Extension == filepath.Ext(path) }
	akin := func(l client.Language) bool { return l.ID == usual }
	dialect := func(l client.Language) bool { return syntax != "" && l.Syntax == syntax && l.Extension == extension }
	for _, match := range []func(client.Language) bool{
		func(l client.Language) bool { return l.ID == preferred && (exact(l) || dialect(l)) },
		func(l client.Language) bool { return exact(l) && akin(l) }, exact, akin, dialect,
	} {
		if l, ok := findLanguage(languages, match); ok {
			return l, true
		}
	}
	return client.Language{}, false
}
