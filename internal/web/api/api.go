// Package api is the JSON interface under /api/v1. Each file has the routes of one subject, in a method that
// registers them, and a handler for each. A handler parses, calls a service, and converts what it returns to
// a type of package wire. huma derives the OpenAPI document from those types.
package api

import (
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"quarry/internal/base/unit"
	"quarry/internal/site"
	"quarry/internal/site/refusal"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

const prefix = "/api/v1"

type server struct {
	huma.API
	site *site.Site
}

// Register adds the API's routes, and describes them.
func Register(router *gin.Engine, services *site.Site) Reference {
	s := server{API: humagin.NewWithGroup(router, router.Group(prefix), newConfig()), site: services}
	s.UseMiddleware(s.identify)

	var operations []*huma.Operation
	var section string
	s.OpenAPI().OnAddOperation = append(s.OpenAPI().OnAddOperation, func(_ *huma.OpenAPI, op *huma.Operation) {
		op.Tags = []string{section}
		operations = append(operations, op)
	})
	addSection := func(name string, subjects ...func()) {
		section = name
		for _, register := range subjects {
			register()
		}
	}
	addSection("users", s.registerUsers, s.registerSignIn)
	addSection("problems", s.registerCatalogue, s.registerProblems, s.registerLists)
	addSection("submissions", s.registerSubmissions, s.registerTrials, s.registerHints, s.registerSizes)
	addSection("setting",
		s.registerSetting, s.registerDrafts, s.registerImports, s.registerRejudges, s.registerProblemDeletion)
	addSection("contests",
		s.registerContests, s.registerOrganising, s.registerEntries, s.registerTeams, s.registerErrands,
		s.registerMessages, s.registerSimilarity, s.registerBoards, s.registerContestDeletion)
	addSection("classes",
		s.registerClasses, s.registerAssignments, s.registerGrades, s.registerComments, s.registerProgress,
		s.registerRosters, s.registerClassDeletion)
	addSection("admin",
		s.registerAdmin, s.registerAppearance, s.registerOthersSignIn, s.registerSecrets, s.registerAccountDeletion)
	return newReference(s.OpenAPI(), operations)
}

func newConfig() huma.Config {
	config := huma.DefaultConfig("Quarry", "1")
	config.Info.Description = "An online judge that rates correct programs for brevity. " +
		"Titles, statements and errors follow Accept-Language."
	config.Servers = []*huma.Server{{URL: prefix}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[unit.Score](), reflect.TypeFor[float64]())
	// The built-in reference page loads from a CDN, and the hook adds $schema to every answer.
	config.DocsPath = ""
	config.SchemasPath = ""
	config.CreateHooks = nil
	return config
}

// identify runs before a body is read, so a stranger cannot make us buffer one for a guarded route.
func (s server) identify(hc huma.Context, next func(huma.Context)) {
	c := humagin.Unwrap(hc)
	if c.ContentType() == gin.MIMEPOSTForm { // which is how curl -d labels JSON
		c.Request.Header.Set("Content-Type", gin.MIMEJSON)
	}
	actor, err := s.site.Accounts.Identify(hc.Context(), store.APIToken, bearerToken(c))
	if err != nil {
		Fail(c, err)
		return
	}
	if isGuarded(hc.Operation()) && !actor.SignedIn() {
		Fail(c, refusal.Unauthenticated("bad_token"))
		return
	}
	httpx.MeterBody(c, s.site.Limiter, actor.ID)
	ctx := secrets.WithCredential(hc.Context(), bearerToken(c))
	next(huma.WithValue(hc, requestKey{}, request{Context: c, ctx: ctx, actor: actor}))
}

// bearerToken is "" if the request has none.
func bearerToken(c *gin.Context) string {
	scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
