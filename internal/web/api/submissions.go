package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"quarry/internal/app"
	"quarry/internal/judge"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// Draft is a submission as JSON.
type Draft struct {
	Problem  string `json:"problem" doc:"The problem's slug."`
	Language string `json:"language" example:"cpp"`
	Source   string `json:"source"`
	Contest  string `json:"contest,omitempty" doc:"Without it, the submission is practice."`
}

// Receipt says that a submission is stored.
type Receipt struct {
	ID     string       `json:"id"`
	Status store.Status `json:"status" enum:"queued,judging,done"`
}

// Submission has the report's fields once it is done.
type Submission struct {
	Receipt
	User           string    `json:"user"`
	Problem        string    `json:"problem"`
	Contest        string    `json:"contest,omitempty"`
	ProblemVersion int       `json:"problem_version,omitempty" doc:"The version that it was judged on."`
	Language       string    `json:"language"`
	CreatedAt      time.Time `json:"created_at"`
	*result.Report
}

// TransformSchema tells huma that the report's fields may be absent.
func (Submission) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	s.Required = []string{"id", "status", "user", "problem", "language", "created_at"}
	return s
}

func newSubmission(s store.Submission) Submission {
	if s.Report != nil && s.Report.Tests == nil {
		s.Report.Tests = []result.TestResult{}
	}
	return Submission{Receipt{app.FormatID(s.ID), s.Status}, s.Username, s.Problem, s.Contest, s.Version, s.Language, s.CreatedAt.UTC(), s.Report.Served()}
}

type idPath struct {
	ID string `path:"id"`
}

type accepted struct {
	Location string `header:"Location"`
	Body     Receipt
}

func (s server) registerSubmissions() {
	submit := guarded(send(http.MethodPost, "/submissions", "submit", http.StatusAccepted))
	route(s, submit, func(r request, in *struct {
		Key string `header:"Idempotency-Key" doc:"Sending the same key again returns the first submission."`
	},
	) (*accepted, error) {
		draft, err := readDraft(r.Request)
		if err != nil {
			return nil, err
		}
		draft.IdempotencyKey = in.Key
		stored, err := s.app.Submit(r.ctx, r.caller, draft)
		id := app.FormatID(stored.ID)
		return &accepted{prefix + "/submissions/" + id, Receipt{id, stored.Status}}, err
	})
	s.OpenAPI().Paths[submit.Path].Post.RequestBody = s.draftBody()

	route(s, guarded(get("/submissions", "list-submissions")),
		func(r request, in *struct {
			PageQuery
			SubmissionQuery
		},
		) (*answer[List[Submission]], error) {
			filter := app.SubmissionFilter{User: in.User, Problem: in.Problem, Contest: in.Contest, Language: in.Language, Verdict: in.Verdict}
			page, err := s.app.Submissions(r.ctx, r.caller, filter, in.request())
			return list(page, newSubmission), err
		})
	route(s, guarded(get("/submissions/{id}", "get-submission")),
		func(r request, in *idPath) (*answer[Submission], error) {
			stored, err := s.app.Submission(r.ctx, r.caller, in.ID)
			return &answer[Submission]{newSubmission(stored)}, err
		})
	events := guarded(get("/submissions/{id}/events", "follow-submission"))
	events.Responses = map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{
		"text/event-stream": {Schema: s.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[app.Step](), true, "")},
	}}}
	route(s, events, func(r request, in *idPath) (*huma.StreamResponse, error) {
		steps, err := s.app.FollowSubmission(r.ctx, r.caller, in.ID)
		return &huma.StreamResponse{Body: func(huma.Context) { httpx.Progress(r.Context, locale(r.Context), steps) }}, err
	})
	file(s, guarded(get("/submissions/{id}/source", "get-source")),
		func(r request, in *idPath) (app.Download, error) {
			source, err := s.app.Source(r.ctx, r.caller, in.ID)
			return source.Download(), err
		})
}

// SubmissionQuery is embedded in an input.
type SubmissionQuery struct {
	User     string `query:"user" doc:"For admins: anyone, or * for all."`
	Problem  string `query:"problem"`
	Contest  string `query:"contest"`
	Language string `query:"language"`
	Verdict  string `query:"verdict" doc:"Or pending."`
}

// draftBody documents the two encodings, since huma can derive only one per operation.
func (s server) draftBody() *huma.RequestBody {
	schemas := s.OpenAPI().Components.Schemas
	form := huma.SchemaFromType(schemas, reflect.TypeFor[Draft]())
	form.Properties["source"] = &huma.Schema{Type: huma.TypeString, Format: "binary", Description: "A file, in any common encoding."}
	return &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"application/json":    {Schema: schemas.Schema(reflect.TypeFor[Draft](), true, "")},
		"multipart/form-data": {Schema: form},
	}}
}

func readDraft(r *http.Request) (app.Draft, error) {
	if strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), "multipart/") {
		if err := httpx.ParseForm(r); err != nil {
			return app.Draft{}, err
		}
		return httpx.FormDraft(r)
	}
	var d Draft
	err := readJSON(r, &d)
	return d.draft(), err
}

func (d Draft) draft() app.Draft {
	return app.Draft{Problem: d.Problem, Contest: d.Contest, Submission: judge.Submission{Language: d.Language, Source: []byte(d.Source)}}
}

// readJSON changes only the fields that the body has.
func readJSON(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = decodeStrictly(bytes.TrimPrefix(body, []byte("\ufeff")), into)
	}
	if err != nil {
		return httpx.BodyError(err, "bad_json")
	}
	return nil
}

// decodeStrictly refuses unknown fields: a misspelt contest must not turn an entry into practice.
func decodeStrictly(body []byte, d any) error {
	err := json.Unmarshal(body, d)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf("%s cannot be this %s", wrong.Field, wrong.Value)
	} else if ok {
		return errors.New("it must be an object")
	} else if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(d)
}
