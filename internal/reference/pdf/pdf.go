// Package pdf draws the pages of a setter's PDF as pictures. A PDF is not trusted, so poppler reads it in the
// sandbox, and what poppler makes of it is decoded and encoded again before it is kept.
package pdf

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

const (
	// MaxPages is how many of a PDF's pages are drawn.
	MaxPages = 20
	// longSide is that of every page as it is drawn, in pixels, whatever size the PDF claims.
	longSide = 2000
	// maxPicture is more than a page of noise takes.
	maxPicture = 16 * unit.MiB
)

var limits = sandbox.Limits{
	CPU:       30 * time.Second,
	Wall:      90 * time.Second,
	Memory:    512 * unit.MiB,
	Output:    4 * unit.MiB,
	FileSize:  maxPicture,
	Processes: 16,
}

// Drawing is what has been made of a PDF.
type Drawing struct {
	Pages    []Page
	Warnings []i18n.Message
}

// Error says why a PDF cannot be drawn, when trying again would not help.
type Error struct{ Cause i18n.Message }

func (e *Error) Error() string { return e.Cause.String() }

const (
	pdfPath = sandbox.ProgramDir + "/document.pdf"
	// fontSettings let poppler find a font that a PDF does not embed, since a container has no /etc/fonts.
	fontSettings = `<fontconfig>
		<dir>/usr/share/fonts</dir>
		<cachedir>/tmp/fonts</cachedir>
		<include ignore_missing="yes">/usr/share/fontconfig/conf.avail/30-metric-aliases.conf</include>
		<include ignore_missing="yes">/usr/share/fontconfig/conf.avail/45-latin.conf</include>
		<include ignore_missing="yes">/usr/share/fontconfig/conf.avail/49-sansserif.conf</include>
		<include ignore_missing="yes">/usr/share/fontconfig/conf.avail/60-latin.conf</include>
	</fontconfig>`
)

var missingFont = regexp.MustCompile(`(Missing language pack|Couldn't find a font|No display font).*`)

// Draw returns an *Error if the PDF is to blame or poppler is missing. Any other error is a failure of ours.
func Draw(ctx context.Context, box *sandbox.Box, content []byte) (Drawing, error) {
	if err := box.Load(sandbox.Files{"document.pdf": content, "fonts.conf": []byte(fontSettings)}); err != nil {
		return Drawing{}, err
	}
	facts, err := readFacts(ctx, box)
	if err != nil {
		return Drawing{}, err
	}
	pages, complaints, err := drawPages(ctx, box, facts)
	if err != nil {
		return Drawing{}, err
	}
	drawing := Drawing{Pages: pages}
	if facts.pages > MaxPages {
		warning := i18n.Say("statement.pdf_cut_short", "pages", facts.pages, "limit", MaxPages)
		drawing.Warnings = append(drawing.Warnings, warning)
	}
	if complaint := missingFont.FindString(complaints); complaint != "" {
		drawing.Warnings = append(drawing.Warnings, i18n.Say("statement.pdf_font_missing", "stderr", complaint))
	}
	return drawing, nil
}

type facts struct {
	pages int
	// longSide is the first page's, in points.
	longSide float64
}

// factLines takes the last such lines, since the PDF's own title is printed before them.
var factLines = regexp.MustCompile(`(?s).*\bPages: +(\d+)\n.*?Page size: +([\d.]+) x ([\d.]+) pts`)

func readFacts(ctx context.Context, box *sandbox.Box) (facts, error) {
	stdout := &textenc.Excerpt{Keep: 2048}
	if _, err := run(ctx, box, "pdfinfo", sandbox.Spec{Argv: []string{pdfPath}, Stdout: stdout}); err != nil {
		return facts{}, err
	}
	match := factLines.FindStringSubmatch(stdout.String())
	if match == nil {
		return facts{}, &Error{Cause: i18n.Say("statement.no_picture", "program", "pdfinfo")}
	}
	// A number that is out of range only makes a picture the wrong size.
	pages, _ := strconv.Atoi(match[1])
	width, _ := strconv.ParseFloat(match[2], 64)
	height, _ := strconv.ParseFloat(match[3], 64)
	return facts{pages: pages, longSide: max(width, height)}, nil
}

func drawPages(ctx context.Context, box *sandbox.Box, facts facts) (pages []Page, complaints string, err error) {
	byName := map[string]Page{} // The names have the pages' numbers, padded to one length.
	noPicture := &Error{Cause: i18n.Say("statement.no_picture", "program", "pdftoppm")}
	collect := func(name string, _ unit.Bytes, content io.Reader) error {
		page, ok := readPage(content, facts.longSide)
		if !ok || len(byName) == MaxPages {
			return noPicture
		}
		byName[name] = page
		return nil
	}
	arguments := []string{
		"-cropbox", "-l", strconv.Itoa(MaxPages), "-scale-to", strconv.Itoa(longSide),
		pdfPath, sandbox.OutDir + "/page",
	}
	complaints, err = run(ctx, box, "pdftoppm", sandbox.Spec{Argv: arguments, Collect: collect})
	if err != nil {
		return nil, "", err
	}
	if len(byName) == 0 {
		return nil, "", noPicture
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		pages = append(pages, byName[name])
	}
	return pages, complaints, nil
}

// run takes a spec whose Argv has only the arguments.
func run(ctx context.Context, box *sandbox.Box, program string, spec sandbox.Spec) (stderr string, err error) {
	path := locate(program)
	if path == "" {
		return "", &Error{Cause: i18n.Say("statement.no_poppler", "program", program)}
	}
	complaints := &textenc.Excerpt{Keep: 1024}
	spec.Argv = append([]string{path}, spec.Argv...)
	spec.Env = []string{"FONTCONFIG_FILE=" + sandbox.ProgramDir + "/fonts.conf"}
	spec.Limits = limits
	spec.Stderr = complaints
	usage, err := box.Run(ctx, spec)
	if err != nil {
		return "", err
	}
	if usage.WasStarved() {
		return "", errors.New("the host is too busy to draw a PDF")
	}
	stderr = strings.TrimSpace(complaints.String())
	if !usage.OK() {
		outcome := usage.Outcome()
		cause := i18n.Say("statement.poppler_failed", "program", program, "outcome", outcome, "stderr", stderr)
		return "", &Error{Cause: cause}
	}
	return stderr, nil
}

// locate finds a program on the PATH, in a folder that containers can see. It is "" if there is none.
func locate(program string) string {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path := filepath.Join(dir, program)
		if _, err := os.Stat(path); err == nil && sandbox.Shows(path) {
			return path
		}
	}
	return ""
}
