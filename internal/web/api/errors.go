package api

import (
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"

	"quarry/internal/app"
	"quarry/internal/web/httpx"
)

// ProblemError is an RFC 9457 problem document.
type ProblemError struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail" doc:"The cause, for a person to read."`
	Code   string `json:"code" doc:"The cause, for a program to test." example:"unknown_language"`
}

const problemType = "application/problem+json"

func newProblem(status int, code, detail string) *ProblemError {
	return &ProblemError{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail, Code: code}
}

func (p *ProblemError) Error() string { return p.Detail }

// GetStatus is for huma.
func (p *ProblemError) GetStatus() int { return p.Status }

// ContentType is for huma.
func (p *ProblemError) ContentType(string) string { return problemType }

// huma's own refusals take the same form. They echo the offending value, which may be a password,
// so only its place and the complaint are kept.
func init() {
	huma.NewError = func(status int, message string, errs ...error) huma.StatusError {
		var causes []string
		for _, err := range errs {
			if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
				causes = append(causes, detail.Location+": "+detail.Message)
			}
		}
		if status == http.StatusBadRequest && len(causes) > 0 {
			return newProblem(status, "bad_json", app.Refuse(app.Malformed, "bad_json", "Cause", strings.Join(causes, "; ")).Error())
		}
		if len(causes) > 0 {
			message = strings.Join(causes, "; ")
		}
		return newProblem(status, "bad_request", message)
	}
}

func describe(c *gin.Context, err error) *ProblemError {
	status, refusal := httpx.Refusal(c.Writer, c.Request, err)
	if status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	return newProblem(status, refusal.Code, refusal.In(locale(c)))
}

// Fail answers with a problem document.
func Fail(c *gin.Context, err error) {
	problem := describe(c, err)
	c.Header("Content-Type", problemType)
	c.AbortWithStatusJSON(problem.Status, problem)
}
