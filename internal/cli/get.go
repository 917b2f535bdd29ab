package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/cli/client"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
)

const samplesDir = "samples/"

// fetched is what `quarry get` did. The files are named within the folder.
type fetched struct {
	Problem  string   `json:"problem"`
	Title    string   `json:"title"`
	Contest  string   `json:"contest,omitempty"`
	Language string   `json:"language,omitempty"`
	Folder   string   `json:"folder"`
	Source   string   `json:"source,omitempty"`
	Written  []string `json:"written"`
	Kept     []string `json:"kept"` // as the user has them
}

func getCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "get PROBLEM [FOLDER]", Short: "Fetch a problem's statement, samples and starter code", Args: arguments(1, 2),
		Long: "Fetch a problem's statement, samples, attachments and starter code into a folder, by default one\n" +
			"named after it. A puzzle's statement has its signature, its bounds and the rows that you know.\n\n" +
			"Run it again to bring the folder up to date. A file that you have edited is never replaced.",
		Example: "  quarry get ring --lang cpp\n  quarry get tutorial1 --contest demo --lang python\n  quarry get ring .",
		ValidArgsFunction: func(c *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveFilterDirs
			}
			return suggest(problemSlugs)(c, args, typed)
		},
	}
	var want target
	want.addFlags(c, "the starter code's `LANGUAGE` (default: the one that you last used)")
	return remoteCommand(c, func(ctx context.Context, r *remote, args []string) error {
		if want.problem = strings.ToLower(args[0]); !slugPattern.MatchString(want.problem) {
			return r.fail("no_problem", r.Say("error.no_problem", "Slug", fmt.Sprintf("%q", args[0])), r.Say("cli.see_problems"))
		} else if err := r.connect(ctx, anyone); err != nil {
			return err
		} else if len(args) > 1 {
			return r.get(ctx, want, args[1])
		} else if here, _ := r.readMarker("."); here.Problem == want.problem { // a damaged one is not this problem's
			return r.get(ctx, want, ".")
		}
		return r.get(ctx, want, want.problem)
	})
}

func (r *remote) get(ctx context.Context, want target, dir string) error {
	m, err := r.readMarker(dir)
	if err != nil {
		return err
	} else if m.Problem != "" && m.Problem != want.problem {
		return r.fail("file", r.Say("cli.folder_taken", "Folder", dir, "Slug", m.Problem))
	}
	p, err := r.readProblem(ctx, want.problem, want, m)
	if err != nil {
		return err
	}
	language, err := r.starterLanguage(ctx, p, want.language, m.Language)
	if err != nil {
		return err
	}
	var rows []puzzle.Row
	if p.Puzzle != nil {
		if rows, err = r.Rows(ctx, p); err != nil {
			return err
		}
	}
	m.Site, m.Problem, m.Contest, m.Language = r.Site, want.problem, p.Contest, language.ID
	f, err := openFolder(dir, m)
	if err != nil {
		return err
	}
	result := fetched{Problem: m.Problem, Title: p.Title, Contest: p.Contest, Language: language.ID, Folder: dir, Written: []string{}, Kept: []string{}}
	files := r.problemFiles(ctx, p, language, rows)
	if starter, ok := p.Starters[language.Syntax]; ok && fitName(sourceName(p, language)) {
		result.Source = sourceName(p, language)
		files = slices.Insert(files, 0, textFile(result.Source, starter))
	}
	if err := errors.Join(r.fill(f, files, &result), f.close()); err != nil {
		return err
	}
	defer r.warnOfContest(ctx, p, want)
	return r.finish(result, nil, func() { r.printFetched(p, rows, result) })
}

// starterLanguage is the one named, the folder's, or that of the user's last submission. It may be none.
func (r *remote) starterLanguage(ctx context.Context, p client.Problem, named, last string) (client.Language, error) {
	languages, _, err := r.rulesFor(ctx, p)
	if err != nil {
		return client.Language{}, err
	} else if named != "" {
		return r.namedLanguage(languages, named)
	}
	if last == "" && r.user != "" {
		if submissions, _ := r.Submissions(ctx, "", 1); len(submissions) > 0 { // it is only a guess
			last = submissions[0].Language
		}
	}
	language, _ := findLanguage(languages, func(l client.Language) bool { return l.ID == last || len(languages) == 1 })
	return language, nil
}

// sourceName is the problem's, but Java wants a file to be named after its class.
func sourceName(p client.Problem, l client.Language) string {
	if l.Syntax == "java" && p.Puzzle != nil {
		return "Program" + l.Extension
	} else if l.Syntax == "java" {
		return "Main" + l.Extension
	}
	return p.Slug + l.Extension
}

// problemFile is one to put in the folder.
type problemFile struct {
	name  string
	write func(io.Writer) error
}

func textFile(name, text string) problemFile {
	return problemFile{name, func(w io.Writer) error { _, err := io.WriteString(w, text); return err }}
}

func (r *remote) problemFiles(ctx context.Context, p client.Problem, l client.Language, rows []puzzle.Row) []problemFile {
	files := []problemFile{textFile("statement.md", r.statement(p, l, rows))}
	if p.Document.Format == problem.LaTeX {
		files = append(files, textFile("statement.tex", strings.Join(lines(p.Statement), "\n")+"\n"))
	}
	for i, s := range p.Samples {
		if name := fmt.Sprint(samplesDir, i+1); s.Interaction != "" {
			files = append(files, textFile(name+".interaction", s.Interaction))
		} else if strings.Contains(s.Input+s.Output, cutMark) { // as a test it would mislead
			r.notice(r.Say("cli.long_sample", "N", i+1))
		} else {
			files = append(files, textFile(name+".in", s.Input), textFile(name+".ans", s.Output))
		}
	}
	for _, name := range p.Files() {
		files = append(files, problemFile{name, func(w io.Writer) error { return r.Download(ctx, p, name, w) }})
	}
	return files
}

func (r *remote) fill(f *folder, files []problemFile, result *fetched) error {
	seen := map[string]bool{}
	for i, file := range files {
		if !fitName(file.name) || seen[file.name] {
			r.notice(r.Say("cli.unfit_name", "Name", fmt.Sprintf("%q", file.name)))
			continue
		}
		seen[file.name] = true
		r.progress(file.name, i, len(files))
		if written, err := f.put(file.name, file.write); err != nil {
			return err
		} else if written {
			result.Written = append(result.Written, file.name)
		} else {
			result.Kept = append(result.Kept, file.name)
		}
	}
	return f.dropSamples(func(name string) bool { return seen[name] })
}

func (r *remote) printFetched(p client.Problem, rows []puzzle.Row, result fetched) {
	r.println(r.paint(bold, cmp.Or(p.Title, p.Slug)), r.venue(p.Contest))
	for _, name := range result.Written {
		r.println("", inline(filepath.Join(result.Folder, name)))
	}
	for _, name := range result.Kept {
		r.println("", inline(filepath.Join(result.Folder, name)), r.paint(yellow, r.Say("cli.kept")))
	}
	if r.println(); p.Puzzle != nil {
		r.println(r.paint(bold, p.Puzzle.Signature))
		r.println(inline(cmp.Or(p.Puzzle.Clue, r.Say("puzzle.how"))))
		r.printTable(r.rowsTable(p.Puzzle, rows))
		r.println()
	}
	switch source := quoted(filepath.Join(result.Folder, result.Source)); {
	case result.Source == "":
		r.println(r.Say("cli.no_starter"))
	case p.Puzzle == nil && len(p.Samples) > 0:
		r.println(r.Say("cli.next", "Command", "quarry submit --run "+source))
	default:
		r.println(r.Say("cli.next", "Command", "quarry submit "+source))
	}
}

// quoted keeps a path in one piece when a suggested command is pasted.
func quoted(path string) string {
	if strings.Contains(path, " ") {
		return `"` + path + `"`
	}
	return path
}
