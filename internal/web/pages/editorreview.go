package pages

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"

	"quarry/internal/base/unit"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/site/setting"
	"quarry/internal/store"
)

type reviewPage struct {
	setting.Review
	Files []changedFile
}

// changedFile has no lines if it is not a text of modest size, or if too many files come before it.
type changedFile struct {
	importer.FileChange
	Lines []changedLine
}

// IsSettings is true of a file whose changes the page has put in words already, as far as forms can make them.
func (f changedFile) IsSettings() bool { return path.Ext(f.Path) == ".yaml" }

func (s *Server) showReview(v *visit, e *editor) (any, error) {
	review, err := s.site.Setting.Review(v.ctx, e.Draft)
	if err != nil {
		return nil, err
	}
	page := reviewPage{Review: review}
	v.waiting = review.Checked != nil && review.Checked.Status == store.Building
	if review.Difference != nil {
		page.Files, err = s.readChanges(v, review.Difference.Files)
	}
	return page, err
}

func (s *Server) readChanges(v *visit, changed []importer.FileChange) ([]changedFile, error) {
	const mostCompared, longest = 30, 128 * unit.KiB
	files := make([]changedFile, len(changed))
	for i, change := range changed {
		files[i].FileChange = change
		if i >= mostCompared {
			continue
		}
		before, err := s.site.Setting.Text(v.ctx, change.Old, longest)
		if err != nil {
			return nil, err
		}
		after, err := s.site.Setting.Text(v.ctx, change.New, longest)
		if err != nil {
			return nil, err
		}
		if before.IsEditable() && after.IsEditable() {
			if files[i].Lines, err = changes(before.Content, after.Content); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// checkOrPublish publishes the version that the page showed, whatever has become of the draft since.
func (s *Server) checkOrPublish(v *visit, e *editor) (err error) {
	if visibility := v.PostForm("visibility"); visibility != "" {
		number, _ := strconv.Atoi(v.PostForm("version"))
		_, err = s.site.Setting.Publish(v.ctx, v.actor, v.slug(), cmp.Or(number, -1), visibility)
	} else {
		_, err = s.site.Setting.CheckDraft(v.ctx, e.Draft)
	}
	if err != nil {
		return err
	}
	return v.redirect(e.Path("review"))
}

// findingList is what the template draft-findings is given.
type findingList struct {
	view
	Editor   *editor
	Findings result.Findings
}

func (v view) Findings(e *editor, findings result.Findings) findingList {
	return findingList{view: v, Editor: e, Findings: findings}
}

// namedLine finds a line's number in what Quarry or a compiler says, in English.
var namedLine = regexp.MustCompile(`^line (\d+):|\w\.\w+(?::|", line )(\d+)`)

// PlaceOf is the address at which what a finding is about can be mended.
func (e *editor) PlaceOf(finding result.Finding) string {
	file, generated, _ := strings.Cut(finding.File, " (secret/")
	if generated == "" || e.ProgramOf(file) == nil {
		file = finding.File
	}
	if address := e.PageOf(file); address != "" {
		if match := namedLine.FindStringSubmatch(finding.Message.String()); match != nil {
			return address + "#L" + match[1] + match[2]
		}
		return address
	}
	switch top, _, _ := strings.Cut(file, "/"); top {
	case "statement", "problem_statement":
		return e.Path("statement")
	case "solution":
		return e.Path("write-up")
	case "data":
		return e.Path("tests")
	case "submissions", "input_validators", "output_validator", "output_validators", "generators":
		return e.Path("programs")
	default:
		return e.Path("files")
	}
}

// PageOf is the address of the page that is best for editing a file or a program, or "" if there is no such thing.
func (e *editor) PageOf(file string) string {
	document, isWriteUp, isDocument := importer.ParseDocument(file)
	test, _ := problem.TestOfFile(file)
	switch {
	case e.Puzzle != nil && (file == e.secretPath() || file == "quarry.yaml"):
		return e.Path("puzzle")
	case file == "problem.yaml" || file == "quarry.yaml":
		return e.Path("settings")
	case isWriteUp:
		return e.Path("write-up", "language", document.Language)
	case isDocument:
		return e.Path("statement", "language", document.Language)
	case test != "" && e.FindTest(test) != nil:
		return e.Path("test", "name", test)
	case strings.HasPrefix(file, "data/secret/") && path.Base(file) == "test_group.yaml":
		return e.Path("tests")
	case e.Draft.Files[file] != "":
		return e.Path("file", "path", file)
	}
	if program := e.ProgramOf(file); program != nil && len(program.Files) > 0 {
		return e.Path("file", "path", program.Files[0])
	}
	return ""
}
