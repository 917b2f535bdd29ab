package pages

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
	"quarry/internal/result"
	"quarry/internal/site/catalogue"
	"quarry/internal/site/live"
	"quarry/internal/web/httpx"
)

const htmlType = "text/html; charset=utf-8"

var funcs = template.FuncMap{
	"add":           func(a, b int) int { return a + b },
	"mul":           func(a, b int) int { return a * b },
	"percent":       percent,
	"seconds":       seconds,
	"timeLimit":     timeLimit,
	"memoryLimit":   memoryLimit,
	"mib":           func(kib int64) string { return fmt.Sprintf("%.1f MiB", float64(kib)/1024) },
	"when":          timeElement,
	"cell":          puzzleCell,
	"format":        puzzle.Format,
	"points":        rating.Points,
	"formats":       contest.Formats,
	"orders":        catalogue.Orders,
	"difficulties":  difficulties,
	"stamp":         live.Stamp,
	"encodings":     encodingChoices,
	"differences":   differences,
	"places":        places,
	"withoutAdvice": result.WithoutAdvice,
	"size":          roundedSize,
	"languageName":  languageName,
	"usualVersion":  usualVersion,
	"placeChoice":   newPlaceChoice,
	"rejudgeNotice": newRejudgeNotice,
	"isRole":        func(role string) bool { return slices.Contains(importer.Roles, role) },
	"words":         strings.Fields,
	"lines":         numberedLines,
	"countLines":    countLines,
	"join":          strings.Join,
	"hasPrefix":     strings.HasPrefix,
	"trimPrefix":    strings.TrimPrefix,
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + " s" }

// percent takes a share of 1.
func percent(share unit.Score) string { return (100 * share).String() }

// roundedSize is for a file, where a limit must be exact.
func roundedSize(size unit.Bytes) string {
	switch {
	case size < unit.KiB:
		return fmt.Sprintf("%d B", int64(size))
	case size < unit.MiB:
		return fmt.Sprintf("%.1f KiB", float64(size)/float64(unit.KiB))
	default:
		return fmt.Sprintf("%.1f MiB", float64(size)/float64(unit.MiB))
	}
}

// timeLimit is a range if a problem's tests differ in it. The language may be "".
func timeLimit(facts problem.Facts, language string) string {
	limits := facts.LimitRange()
	least := facts.Limits.Scaled(limits.Least.Time, language)
	most := facts.Limits.Scaled(limits.Most.Time, language)
	return unit.Span(seconds(least), seconds(most))
}

func memoryLimit(facts problem.Facts) string {
	limits := facts.LimitRange()
	return unit.Span(limits.Least.Memory.String(), limits.Most.Memory.String())
}

// timeElement is in UTC. The scripts put it in the reader's zone.
func timeElement(t time.Time) template.HTML {
	return template.HTML(t.UTC().Format(`<time datetime="2006-01-02T15:04:05Z">2006-01-02 15:04:05 UTC</time>`))
}

// show answers with the template of a name.
func (s *Server) show(v *visit, name, title string, page any) error {
	return s.render(http.StatusOK, view{visit: v, Name: name, Title: title, Page: page})
}

// showRefused is show with the reason why the page's form was not taken.
func (s *Server) showRefused(v *visit, reason error, name, title string, page any) error {
	status, refused := httpx.Refuse(v.Writer, v.Request, reason)
	return s.render(status, view{visit: v, Name: name, Title: title, Page: page, Refused: refused.In(v.locale)})
}

// showForm is show if the reason is nil, and otherwise showRefused.
func (s *Server) showForm(v *visit, reason error, name, title string, page any) error {
	if reason == nil {
		return s.show(v, name, title, page)
	}
	return s.showRefused(v, reason, name, title, page)
}

// render writes to a buffer first, so that a template that fails sends no half of a page.
func (s *Server) render(status int, page view) error {
	v := page.visit
	if v.hasEditor {
		page.Nonce = rand.Text()
		policy := v.Writer.Header().Get("Content-Security-Policy")
		policy = strings.Replace(policy, "style-src ", "style-src 'nonce-"+page.Nonce+"' ", 1)
		v.Header("Content-Security-Policy", policy)
	}
	if v.actor.SignedIn() { // or the next person at a shared computer could go back to it
		v.Header("Cache-Control", "no-store")
	}
	if !v.wantsWholePage() { // or going back to its address could show it as the page
		v.Header("Cache-Control", "no-store")
	}
	if v.waiting && !page.Bundled() {
		v.Header("Refresh", page.Refresh())
	}
	page.Unanswered = s.countUnanswered(v)
	if page.Refused == "" {
		page.Done = v.takeConfirmation()
	}
	var html bytes.Buffer
	if err := s.templates[page.Name].Execute(&html, page); err != nil {
		return err
	}
	v.drawnPage = html.Bytes()
	v.Data(status, htmlType, v.drawnPage)
	return nil
}
