package reference_test

import (
	"fmt"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference/pdf"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

const (
	redSquare = "1 0 0 rg 50 50 100 100 re f"
	someText  = "BT /F 20 Tf 20 100 Td (Add two numbers.) Tj ET"
)

func goSlot(t *testing.T) *judge.Slot {
	return testenv.Slot(t, testenv.Engine(t, testenv.OnlyLanguages(t, "go")))
}

// buildDocuments returns only the warnings on the statement and the write-up.
func buildDocuments(t *testing.T, slot *judge.Slot, changes files) (*problem.Problem, string) {
	t.Helper()
	built, warnings, err := build(t, slot, changes)
	testenv.Check(t, err)
	warnings = slices.DeleteFunc(warnings, func(w result.Finding) bool {
		return !strings.HasPrefix(w.File, "statement/") && !strings.HasPrefix(w.File, "solution/")
	})
	return built, fmt.Sprint(warnings)
}

func namesOf(documents problem.Documents) string {
	return strings.Join(slices.Sorted(maps.Keys(documents.Files)), " ")
}

func TestABuildRendersDocumentsAndKeepsOnlyWhatTheyShow(t *testing.T) {
	slot := goSlot(t)
	built, warnings := buildDocuments(t, slot, files{
		"statement/problem.en.tex": "\\input{part} % \\includegraphics{slides}\n\\exmp{1 2}{3}\\includegraphics{gone}",
		"statement/part.tex":       `\includegraphics{Square}`,
		"statement/square.pdf":     testenv.PDF(redSquare, someText),
		"statement/slides.pdf":     testenv.PDF(someText),
		"statement/plan.png":       "png",
		"solution/solution.en.md":  "![](PLAN.png)",
	})
	if got, want := namesOf(built.Statement)+"; "+namesOf(built.WriteUp), "square.pdf square.pdf.page-1.png; plan.png"; got != want {
		t.Errorf("got the files %q, want %q", got, want)
	}
	if html := built.Statement.HTML["en"]; !strings.Contains(html, `square.pdf.page-1.png" alt="" width="154"`) || strings.Contains(html, "1 2") {
		t.Errorf("got %s, want the figure at its size in print, and no second copy of the sample", html)
	}
	if want := `[statement/problem.en.tex: the image "gone" is not shown`; !strings.HasPrefix(warnings, want) {
		t.Errorf("got the warnings %s, want %s", warnings, want)
	}

	picture := testenv.Must(png.Decode(strings.NewReader(read(t, slot, built.Statement.Files["square.pdf.page-1.png"]))))(t)
	size := picture.Bounds().Size()
	if red, green, _, _ := picture.At(size.X/2, size.Y/2).RGBA(); red != 0xffff || green != 0 || max(size.X, size.Y) > 540 {
		t.Errorf("got a picture of %v, with %d red and %d green in its middle; want a red square with no margins", size, red, green)
	}
}

func TestAPDFStatementIsShownAsItsPages(t *testing.T) {
	built, warnings := buildDocuments(t, goSlot(t), files{
		"statement/problem.en.pdf": testenv.PDF(append([]string{someText}, slices.Repeat([]string{""}, pdf.MaxPages)...)...),
	})
	html := built.Statement.HTML["en"]
	// The blank pages are narrower than the first only if its text was drawn, in a font that it does not embed.
	if strings.Count(html, "<img") != pdf.MaxPages || strings.Count(html, `width="100%"`) != 1 || !strings.Contains(html, `(1/20)" width="100%"`) {
		t.Errorf("got %s", html)
	}
	if want := "[statement/problem.en.pdf: has 21 pages, and only the first 20 are shown in the page]"; warnings != want {
		t.Errorf("got the warnings %s, want %s", warnings, want)
	}
}

func TestAPDFThatCannotBeDrawnIsALinkAndAWarning(t *testing.T) {
	slot := goSlot(t)
	wantLink := func(content, cause string) {
		t.Helper()
		built, warnings := buildDocuments(t, slot, files{"statement/problem.en.md": "![](a.pdf)", "statement/a.pdf": content})
		if html := built.Statement.HTML["en"]; !strings.Contains(html, `">a.pdf</a>`) || namesOf(built.Statement) != "a.pdf" {
			t.Errorf("got %s with the files %s", html, namesOf(built.Statement))
		}
		if !strings.HasPrefix(warnings, "[statement/a.pdf: is only a link") || !strings.Contains(warnings, cause) {
			t.Errorf("got the warnings %s, want one with %q", warnings, cause)
		}
	}
	wantLink("%PDF-1.4 and nothing more", "poppler's pdfinfo exited")
	t.Setenv("PATH", t.TempDir())
	wantLink(testenv.PDF(redSquare), "install poppler-utils")
}
