// Package pages is the site that people read: plain HTML forms that work without scripts.
package pages

import (
	"embed"
	"html/template"
	"net/http"

	"github.com/gin-gonic/gin"

	"quarry/internal/app"
)

//go:embed templates static
var files embed.FS

// Site serves the pages.
type Site struct {
	app       *app.App
	templates map[string]*template.Template
}

// New parses the templates.
func New(a *app.App) *Site { return &Site{app: a, templates: parseTemplates()} }

// Register adds the pages' routes.
func (s *Site) Register(router *gin.Engine) {
	for _, name := range []string{"style.css", "icon.svg"} {
		router.GET("/static/"+name, func(c *gin.Context) {
			c.Header("Cache-Control", "max-age=600")
			http.ServeFileFS(c.Writer, c.Request, files, "static/"+name)
		})
	}
	get := func(path string, h handler) { router.GET(path, s.serve(h)) }
	post := func(path string, h handler) { router.POST(path, s.serve(h)) }
	get("/", s.problems)
	get("/problems", s.problems)
	get("/problems/:slug", s.problem)
	post("/problems/:slug", s.submit)
	post("/problems/:slug/probes", s.probe)
	post("/submissions/:id/stress", s.stress)
	get("/submissions", s.submissions)
	get("/submissions/:id", s.submission)
	get("/submissions/:id/source", s.source)
	get("/leaderboard", s.leaderboard)
	get("/languages", s.languages)
	get("/login", s.showCredentials("login"))
	post("/login", s.login)
	get("/register", s.showCredentials("register"))
	post("/register", s.register)
	post("/logout", s.logout)
	get("/account", s.account)
	post("/account/tokens/:id/revoke", s.revokeToken)
	get("/locale/:tag", s.setLocale)
}
