package api

import (
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/gin-gonic/gin"

	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func init() {
	huma.NewError = describeHumaError
	huma.NewErrorWithContext = describeInContext
}

// describeInContext keeps a refusal of ours that huma has met in reading a body.
func describeInContext(hc huma.Context, status int, message string, errs ...error) huma.StatusError {
	if refused, ok := errors.AsType[*refusal.Error](errors.Join(errs...)); ok {
		return describe(humagin.Unwrap(hc), refused)
	}
	return describeHumaError(status, message, errs...)
}

func problemDocument(status int, code, detail string) *wire.ProblemError {
	return &wire.ProblemError{
		Type:   "about:blank",
		Title:  http.StatusText(status),
		Status: status,
		Detail: detail,
		Code:   code,
	}
}

// describeHumaError gives huma's own refusals the form of ours. They echo the offending value, which may be
// a password, so only its place and the complaint are kept.
func describeHumaError(status int, message string, errs ...error) huma.StatusError {
	var causes []string
	for _, err := range errs {
		if detail, ok := errors.AsType[*huma.ErrorDetail](err); ok {
			causes = append(causes, detail.Location+": "+detail.Message)
		}
	}
	cause := strings.Join(causes, "; ")
	switch {
	case cause == "":
		return problemDocument(status, "bad_request", message)
	case status == http.StatusBadRequest:
		return problemDocument(status, "bad_json", refusal.Malformed("bad_json", "Cause", cause).Error())
	default:
		return problemDocument(status, "bad_request", cause)
	}
}

func describe(c *gin.Context, err error) *wire.ProblemError {
	status, refused := httpx.Refuse(c.Writer, c.Request, err)
	if status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	return problemDocument(status, refused.Code, refused.In(localeOf(c)))
}

// Fail answers with a problem document.
func Fail(c *gin.Context, err error) {
	document := describe(c, err)
	c.Header("Content-Type", wire.ProblemContentType)
	c.AbortWithStatusJSON(document.Status, document)
}
