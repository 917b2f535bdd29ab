package pages

import (
	"path"
	"slices"
	"strings"

	"quarry/internal/base/unit"
	"quarry/internal/importer"
	"quarry/internal/result"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
)

// testRow is a test with its sizes, and its texts if they are short.
type testRow struct {
	importer.Test
	Sides [2]testSide
}

// testSide is a test's input or its answer. It has no path if a program writes it.
type testSide struct {
	Field string // input or answer
	Path  string
	Size  unit.Bytes
	Text  setting.Text
}

// IsTypable reports whether a text area can stand for it.
func (s testSide) IsTypable() bool { return s.Text.IsEditable() && s.Text.IsUTF8 }

// OwnName has no folder.
func (t testRow) OwnName() string { return path.Base(t.Name) }

// readTests reads up to a limit of each file that is no larger than another.
func (s *Server) readTests(v *visit, e *editor, tests []importer.Test, limit, largest unit.Bytes) ([]testRow, error) {
	var paths []string
	for _, test := range tests {
		paths = append(paths, test.Input, test.Answer)
	}
	sizes, err := s.site.Setting.Sizes(v.ctx, e.Draft, paths)
	if err != nil {
		return nil, err
	}
	rows := make([]testRow, len(tests))
	for i, test := range tests {
		rows[i].Test = test
		rows[i].Sides = [2]testSide{{Field: "input", Path: test.Input}, {Field: "answer", Path: test.Answer}}
		for k := range rows[i].Sides {
			side := &rows[i].Sides[k]
			if side.Size = sizes[side.Path]; side.Size > largest {
				continue
			}
			if side.Text, err = s.site.Setting.Text(v.ctx, e.Draft.Files[side.Path], limit); err != nil {
				return nil, err
			}
		}
	}
	return rows, nil
}

type testsPage struct {
	rowRange
	Rows      []testRow
	Ungrouped int // secret tests, where the problem has groups
	// Added is the test that has just been typed, and Run the solver's on it.
	Added string
	Run   shownRun
	// NextGroup is a name that no group has.
	NextGroup string
}

// Place is where the last test was added, which is likely where the next is wanted.
func (p testsPage) Place() string { return path.Dir(p.Added) }

func (s *Server) showTests(v *visit, e *editor) (_ any, err error) {
	const glimpse, largestGlimpsed = 40, 16 * unit.KiB
	page := testsPage{rowRange: newRowRange(v, len(e.Tests)), Added: v.Query("added"), NextGroup: e.nextGroup()}
	if page.Rows, err = s.readTests(v, e, e.Tests[page.From:page.To], glimpse, largestGlimpsed); err != nil {
		return nil, err
	}
	for _, test := range e.Tests {
		if e.HasGroups() && test.Place() == importer.SecretPlace {
			page.Ungrouped++
		}
	}
	page.Run, err = s.findRun(v, e, solves(page.Added))
	return page, err
}

func solves(test string) func(result.DraftRequest) bool {
	return func(asked result.DraftRequest) bool { return test != "" && asked.Test == test && asked.Program == "" }
}

// HasGroups reports whether every secret test must be in one.
func (e *editor) HasGroups() bool { return len(e.Groups) > 0 && e.Package.Scored }

// PlaceName is where a test is, in words.
func (v view) PlaceName(place string) string {
	if group, isGroup := strings.CutPrefix(place, importer.SecretPlace+"/"); isGroup {
		return group
	}
	if place == importer.SamplePlace || place == importer.SecretPlace {
		return v.Named("place", place)
	}
	return place
}

func (s *Server) saveTests(v *visit, e *editor) error {
	var edit importer.Edit
	ticked := v.PostFormArray("test")
	switch deed := v.PostForm("do"); {
	case deed == "add":
		return s.addTest(v, e)
	case deed == "groups":
		edit.Groups = new(groupsOfForm(v))
	case deed == "generators":
		edit.Generators = new(generatorsOfForm(v, e))
	case len(ticked) == 0:
		return refusal.Invalid("nothing_ticked")
	case deed == "remove":
		edit.Tests.Remove = ticked
	default:
		edit.Tests.Move = []importer.TestMove{{Names: ticked, Place: v.PostForm("place")}}
	}
	return s.editAndReturn(v, edit, e.Path("tests", "from", v.Query("from")))
}

func (s *Server) addTest(v *visit, e *editor) error {
	test := importer.NewTest{
		Place:  v.PostForm("place"),
		Name:   v.PostForm("name"),
		Input:  v.typedText("input"),
		Answer: v.typedText("answer"),
	}
	if test.Input == "" && test.Answer == "" {
		return refusal.Invalid("empty_test")
	}
	saved, err := s.edit(v, importer.Edit{Tests: importer.TestEdits{Add: []importer.NewTest{test}}})
	if err != nil {
		return err
	}
	if test.Answer == "" && e.HasSolver() {
		if err := s.startRun(v, result.DraftRequest{Test: saved.Made[0]}); err != nil {
			return err
		}
	}
	return v.redirect(e.Path("tests", "added", saved.Made[0]) + "#add")
}

// HasSolver reports whether something writes the answers that tests lack.
func (e *editor) HasSolver() bool { return e.Package.Reference != "" && !e.Package.IsDialogue() }

type testPage struct {
	testRow
	Run shownRun
}

func (s *Server) readTest(v *visit, e *editor) (testRow, error) {
	test := e.FindTest(v.Query("name"))
	if test == nil {
		return testRow{}, refusal.NotFound("no_test")
	}
	rows, err := s.readTests(v, e, []importer.Test{*test}, setting.MaxTyped, unit.GiB)
	if err != nil {
		return testRow{}, err
	}
	return rows[0], nil
}

func (s *Server) showTest(v *visit, e *editor) (any, error) {
	row, err := s.readTest(v, e)
	if err != nil {
		return nil, err
	}
	run, err := s.findRun(v, e, solves(row.Name))
	return testPage{testRow: row, Run: run}, err
}

// saveTest changes only the sides that read otherwise now, and then has the solver answer the test.
func (s *Server) saveTest(v *visit, e *editor) error {
	row, err := s.readTest(v, e)
	if err != nil {
		return err
	}
	typed := func(side testSide) *string {
		if text := v.typedText(side.Field); v.Request.PostForm.Has(side.Field) && text != side.Text.Content {
			return &text
		}
		return nil
	}
	change := importer.TestChange{Name: row.Name, Input: typed(row.Sides[0]), Answer: typed(row.Sides[1])}
	var edit importer.Edit
	if change.Input != nil || change.Answer != nil {
		if change.Answer == nil { // The setter has seen it, and left it.
			change.AnswerFile = e.Draft.Files[row.Answer]
		}
		edit.Tests.Change = []importer.TestChange{change}
	}
	saved, err := s.edit(v, edit)
	if err != nil {
		return err
	}
	if e.HasSolver() || row.Generator != "" {
		if err := s.startRun(v, result.DraftRequest{Test: row.Name}); err != nil {
			return err
		}
	}
	if len(edit.Tests.Change) == 0 {
		return v.redirect(e.Path("test", "name", row.Name))
	}
	return v.redirectSaved(e.Path("test", "name", row.Name), saved)
}

// NewPlaces are where a new test can go: the samples, and each group or else among the secret tests.
func (e *editor) NewPlaces() []string {
	return slices.DeleteFunc(slices.Clone(e.Places), func(place string) bool {
		return place == importer.SecretPlace && e.HasGroups()
	})
}

// SecretPlaces are where generated tests can be.
func (e *editor) SecretPlaces() []string {
	return slices.DeleteFunc(slices.Clone(e.Places), func(place string) bool {
		return !strings.HasPrefix(place, importer.SecretPlace)
	})
}

// placeChoice is what the template draft-places is given.
type placeChoice struct {
	Places []string
	Chosen string
}

func newPlaceChoice(places []string, chosen string) placeChoice {
	return placeChoice{Places: places, Chosen: chosen}
}
