package pages

import (
	"path"
	"regexp"
	"strings"

	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/result"
)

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

var namedTest = regexp.MustCompile(`(?:sample|secret)/[^\s:,;()"]+`)

// TestNamedBy is the test on which a program was found at fault, or "". The fault may be the test's.
func (e *editor) TestNamedBy(finding result.Finding) string {
	if name := namedTest.FindString(finding.String()); e.FindTest(name) != nil {
		return name
	}
	return ""
}
