// Package clics serves the ICPC Contest API, CLICS 2023-06, whose rules are in package contestapi.
package clics

import (
	"io"
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/i18n"
	"quarry/internal/site"
	"quarry/internal/site/accounts"
	"quarry/internal/site/contestapi"
	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
)

const (
	// Base is where the API is.
	Base = "/clics"
	// ResolverBase is where it is again, as a resolver needs it.
	ResolverBase = Base + "/resolver"
)

// Covers reports whether a path is the API's.
func Covers(path string) bool { return path == Base || strings.HasPrefix(path, Base+"/") }

type server struct {
	site        *site.Site
	forResolver bool
}

// Register adds the routes.
func Register(router gin.IRouter, s *site.Site) {
	plain := server{site: s}
	routes := router.Group(Base, allowAnyOrigin)
	plain.register(routes)
	routes.GET("/contests/:contest/:endpoint/:id/files", plain.inContest(plain.sendFiles))
	routes.GET("/contests/:contest/package.zip", plain.inContest(plain.sendPackage))
	routes.OPTIONS("/contests", answerPreflight)
	routes.OPTIONS("/contests/*rest", answerPreflight)
	server{site: s, forResolver: true}.register(router.Group(ResolverBase, allowAnyOrigin))
}

func (s server) register(routes gin.IRouter) {
	routes.GET("", s.handle(sendInformation))
	routes.GET("/", s.handle(sendInformation))
	routes.GET("/contests", s.handle(s.sendContests))
	routes.GET("/contests/:contest", s.inContest(s.sendContest))
	routes.GET("/contests/:contest/", s.inContest(s.sendContest))
	routes.GET("/contests/:contest/event-feed", s.inContest(s.sendFeed))
	routes.GET("/contests/:contest/:endpoint", s.inContest(s.sendEndpoint))
	routes.GET("/contests/:contest/:endpoint/:id", s.inContest(s.sendMember))
}

// allowAnyOrigin is safe, since no cookie counts here.
func allowAnyOrigin(c *gin.Context) { c.Header("Access-Control-Allow-Origin", "*") }

func answerPreflight(c *gin.Context) {
	c.Header("Access-Control-Allow-Headers", "Authorization")
	c.Header("Access-Control-Max-Age", "3600")
	c.Status(http.StatusNoContent)
}

// Fail answers with an error, in the API's own form.
func Fail(c *gin.Context, err error) {
	status, refused := httpx.Refuse(c.Writer, c.Request, err)
	allowAnyOrigin(c)
	if status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", `Basic realm="Quarry", charset="UTF-8"`)
	}
	c.AbortWithStatusJSON(status, gin.H{"code": status, "message": refused.In(localeOf(c))})
}

func localeOf(c *gin.Context) i18n.Locale { return i18n.Match(c.GetHeader("Accept-Language")) }

func (s server) handle(serve func(*gin.Context, contestapi.Request) error) gin.HandlerFunc {
	return func(c *gin.Context) {
		caller, err := s.identify(c)
		if err != nil {
			Fail(c, err)
			return
		}
		request := contestapi.Request{Caller: caller, Locale: localeOf(c), ForResolver: s.forResolver}
		if err := serve(c, request); err != nil {
			Fail(c, err)
		}
	}
}

func (s server) inContest(serve func(*gin.Context, contestapi.Reader) error) gin.HandlerFunc {
	return s.handle(func(c *gin.Context, request contestapi.Request) error {
		reader, err := s.site.ContestAPI.Open(c.Request.Context(), request, c.Param("contest"))
		if err != nil {
			return err
		}
		return serve(c, reader)
	})
}

// identify refuses bad credentials, and never takes their sender for a stranger.
func (s server) identify(c *gin.Context) (accounts.Caller, error) {
	header := c.GetHeader("Authorization")
	if header == "" || header == "Bearer" { // which is how a script with no token asks
		return accounts.Caller{}, nil
	}
	if username, secret, isBasic := c.Request.BasicAuth(); isBasic {
		return s.site.Basic.Identify(c.Request.Context(), username, secret)
	}
	if token, isBearer := strings.CutPrefix(header, "Bearer "); isBearer {
		return s.site.Basic.IdentifyToken(c.Request.Context(), token)
	}
	return accounts.Caller{}, refusal.Unauthenticated("clics_bad_authorization")
}

func sendInformation(c *gin.Context, _ contestapi.Request) error {
	c.JSON(http.StatusOK, contestapi.About())
	return nil
}

func (s server) sendContests(c *gin.Context, request contestapi.Request) error {
	return send(c, jsonType, func(out io.Writer) error {
		return s.site.ContestAPI.WriteContests(c.Request.Context(), request, out)
	})
}

func (s server) sendContest(c *gin.Context, r contestapi.Reader) error {
	return send(c, jsonType, func(out io.Writer) error { return s.site.ContestAPI.WriteContest(r, out) })
}

func (s server) sendEndpoint(c *gin.Context, r contestapi.Reader) error {
	filters := contestapi.Filters{}
	for name, values := range c.Request.URL.Query() {
		if len(values) > 1 {
			return refusal.Malformed("clics_repeated_filter", "Filter", refusal.Quote(name))
		}
		filters[name] = values[0]
	}
	return send(c, jsonType, func(out io.Writer) error {
		return s.site.ContestAPI.WriteEndpoint(c.Request.Context(), r, c.Param("endpoint"), filters, out)
	})
}

func (s server) sendMember(c *gin.Context, r contestapi.Reader) error {
	return send(c, jsonType, func(out io.Writer) error {
		return s.site.ContestAPI.WriteMember(c.Request.Context(), r, c.Param("endpoint"), c.Param("id"), out)
	})
}

func (s server) sendFeed(c *gin.Context, r contestapi.Reader) error {
	if c.Query("since_token") != "" {
		return refusal.Malformed("clics_no_tokens")
	}
	write := s.site.ContestAPI.Follow
	if c.Query("stream") == "false" {
		write = s.site.ContestAPI.WriteEvents
	}
	return send(c, feedType, func(out io.Writer) error { return write(c.Request.Context(), r, out) })
}

func (s server) sendFiles(c *gin.Context, r contestapi.Reader) error {
	if c.Param("endpoint") != "submissions" {
		return refusal.NotFound("no_page")
	}
	file, err := s.site.ContestAPI.SubmissionFiles(c.Request.Context(), r, c.Param("id"))
	if err != nil {
		return err
	}
	return httpx.Send(c, file, httpx.Save)
}

func (s server) sendPackage(c *gin.Context, r contestapi.Reader) error {
	file, err := s.site.ContestAPI.ExportPackage(c.Request.Context(), r.Caller.Actor, r.Locale, r.Slug())
	if err != nil {
		return err
	}
	return httpx.Send(c, file, httpx.Save)
}
