package pages

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
	"quarry/internal/web/httpx"
)

var funcs = template.FuncMap{
	"add":     func(a, b int) int { return a + b },
	"mul":     func(a, b int) int { return a * b },
	"seconds": seconds,
	"cell":    cell,
	"format":  puzzle.Format,
	"mib":     func(kib int64) string { return fmt.Sprintf("%.1f MiB", float64(kib)/1024) },
	"when": func(t time.Time) template.HTML {
		return template.HTML(t.UTC().Format(`<time datetime="2006-01-02T15:04:05Z">2006-01-02 15:04:05 UTC</time>`))
	},
	"differences":   differences,
	"places":        places,
	"words":         strings.Fields,
	"join":          strings.Join,
	"trimPrefix":    strings.TrimPrefix,
	"withoutAdvice": result.WithoutAdvice,
	"hasPrefix":     strings.HasPrefix,
	"lines":         func(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") },
}

func seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + " s" }

func parseTemplates() map[string]*template.Template {
	const layout = "templates/layout.html"
	names, _ := fs.Glob(files, "templates/*.html") // the pattern is valid
	templates := map[string]*template.Template{}
	for _, name := range names {
		templates[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.New(path.Base(layout)).Funcs(funcs).ParseFS(files, layout, "templates/parts/*.html", name))
	}
	return templates
}

// view is what every template is given.
type view struct {
	visit   *visit
	Name    string // of the template
	Title   string
	Problem string // why a form was refused
	Page    any
	Nonce   string // that lets the editor add its styles
}

func (v view) Caller() app.Caller                   { return v.visit.caller }
func (v view) Locale() i18n.Locale                  { return v.visit.locale }
func (v view) T(id string, pairs ...any) string     { return v.visit.locale.Say(id, pairs...) }
func (v view) Named(prefix string, name any) string { return v.T(fmt.Sprint(prefix, ".", name)) }
func (v view) FormToken() string                    { return v.visit.formToken() }

// About is the view with another page, for a template that is part of several.
func (v view) About(page any) view {
	v.Page = page
	return v
}

// Here is this page's address, to come back to.
func (v view) Here() string {
	if v.Name == "error" || v.visit.Request.Method == http.MethodPost {
		return "/"
	}
	return v.visit.Request.URL.RequestURI()
}

// With is this page's address with one parameter changed.
func (v view) With(name, value string) string {
	query := v.visit.Request.URL.Query()
	query.Set(name, value)
	return v.visit.Request.URL.Path + "?" + query.Encode()
}

func (v view) Query(name string) string { return v.visit.Query(name) }
func (v view) Contest() *app.Contest    { return v.visit.contest }
func (v view) Waiting() bool            { return v.visit.waiting }

// Current reports whether this page belongs to the section of the site at a path.
func (v view) Current(path string) bool {
	if v.visit.contest != nil {
		return path == "/contests"
	} else if slices.Contains([]string{"manage-problem", "version", "rejudge", "rejudges"}, v.Name) {
		return path == "/setting"
	}
	return strings.HasPrefix(v.visit.Request.URL.Path, path)
}

// At reports whether this page is at a path.
func (v view) At(path string) bool { return v.visit.Request.URL.Path == path }

func (v view) Theme() string {
	chosen, _ := v.visit.Cookie(themeCookie)
	return theme(chosen)
}

func (v view) TitleOf(titles map[string]string, slug string) string {
	return app.Title(v.visit.locale, titles, slug)
}

// stars is what the template of that name is given.
type stars struct{ Won, Missed, Label string }

func (v view) Stars(n int) stars {
	return stars{strings.Repeat("★", n), strings.Repeat("☆", 3-n), v.T("stars.count", "N", n)}
}

func (s *Site) show(v *visit, name, title string, page any) error {
	return s.render(http.StatusOK, view{visit: v, Name: name, Title: title, Page: page})
}

func (s *Site) showUnless(err error, v *visit, name, title string, page any) error {
	if err != nil {
		return err
	}
	return s.show(v, name, title, page)
}

// refuse shows a page with the reason why its form was not taken.
func (s *Site) refuse(v *visit, err error, name, title string, page any) error {
	status, refusal := httpx.Refusal(v.Writer, v.Request, err)
	return s.render(status, view{visit: v, Name: name, Title: title, Page: page, Problem: refusal.In(v.locale)})
}

func (s *Site) render(status int, v view) error {
	var html bytes.Buffer
	if v.visit.styled {
		v.Nonce = rand.Text()
		policy := v.visit.Writer.Header().Get("Content-Security-Policy")
		v.visit.Header("Content-Security-Policy", strings.Replace(policy, "style-src ", "style-src 'nonce-"+v.Nonce+"' ", 1))
	}
	if v.Caller().SignedIn() { // or the next person at a shared computer could go back to it
		v.visit.Header("Cache-Control", "no-store")
	}
	if v.Waiting() && !v.Bundled() {
		v.visit.Header("Refresh", v.Refresh())
	}
	if err := s.templates[v.Name].Execute(&html, v); err != nil {
		return err
	}
	v.visit.Data(status, "text/html; charset=utf-8", html.Bytes())
	return nil
}

// Refresh names the page, since a browser that is at a fragment would otherwise only scroll to it.
func (v view) Refresh() string { return "1; url=" + v.visit.Request.URL.RequestURI() }
