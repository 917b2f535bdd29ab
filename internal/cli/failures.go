package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"quarry/internal/cli/client"
)

// failureError is why a remote command could not do its job. With --json it is what is printed.
type failureError struct {
	Message string `json:"error"`
	Code    string `json:"code"`
	ID      string `json:"id,omitempty"` // of a submission that is stored all the same
}

func (e *failureError) Error() string { return e.Message }

// asFailure takes any other error for cobra's, as explain leaves none.
func asFailure(err error) *failureError {
	if failure, ok := errors.AsType[*failureError](err); ok {
		return failure
	}
	return &failureError{Message: err.Error(), Code: "usage"}
}

func (r *remote) fail(code string, sentences ...string) *failureError {
	return &failureError{Code: code, Message: strings.Join(sentences, "\n")}
}

// cause drops the operation and the path from a file's error, for a message that names the file itself.
func cause(err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		return path.Err
	}
	return err
}

// explain words an error for the user, with what to do about it.
func (r *remote) explain(ctx context.Context, err error) error {
	if _, said := errors.AsType[exitError](err); said || err == nil {
		return err
	}
	return r.describe(ctx, err)
}

func (r *remote) describe(ctx context.Context, err error) *failureError {
	if failure, ok := errors.AsType[*failureError](err); ok {
		return failure
	} else if ctx.Err() != nil {
		return r.fail("interrupted", r.Say("cli.interrupted"))
	} else if refused, ok := errors.AsType[*client.RefusedError](err); ok {
		return r.fail(refused.Code, r.advise(refused)...)
	} else if away, ok := errors.AsType[*client.UnreachableError](err); ok {
		return r.fail("unreachable", r.Say("cli.unreachable", "Site", r.Site, "Cause", away.Cause))
	} else if foreign, ok := errors.AsType[*client.ForeignError](err); ok && foreign.Location != "" {
		moved, _, _ := strings.Cut(foreign.Location, "/api/v1/")
		return r.fail("not_quarry", r.Say("cli.moved", "Site", r.Site, "To", moved))
	} else if ok {
		return r.fail("not_quarry", r.Say("cli.not_quarry", "Site", r.Site, "Cause", foreign.Cause))
	} else if file, ok := errors.AsType[*fs.PathError](err); ok {
		return r.fail("file", r.Say("cli.bad_file", "Path", file.Path, "Cause", file.Err))
	}
	return r.fail("failed", inline(err.Error()))
}

// advise adds to the site's words what they mean on the command line.
func (r *remote) advise(refused *client.RefusedError) []string {
	detail := inline(refused.Detail)
	switch refused.Code {
	case "bad_token", "sign_in":
		return []string{r.deadToken()}
	case "bad_login":
		return []string{detail, r.Say("cli.register", "URL", r.Page("register"))}
	case "no_problem", "not_in_contest":
		return []string{detail, r.Say("cli.see_problems")}
	case "no_contest", "not_entered":
		return []string{detail, r.Say("cli.see_contests", "URL", r.Page("contests"))}
	case "ended":
		return []string{detail, r.Say("cli.use_practice")}
	}
	return []string{detail}
}

func (r *remote) deadToken() string {
	if r.Token == "" {
		return r.Say("cli.sign_in", "Site", r.Site)
	} else if os.Getenv("QUARRY_TOKEN") != "" {
		return r.Say("cli.bad_env_token", "Site", r.Site)
	}
	return r.Say("cli.expired", "Site", r.Site)
}
