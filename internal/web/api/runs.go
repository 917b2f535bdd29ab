package api

import (
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"quarry/internal/result"
	"quarry/internal/store"
)

// RunRequest is a program to try.
type RunRequest struct {
	Draft
	Own *result.OwnTest `json:"test,omitempty" doc:"Without it, the samples are run."`
}

// Run has its result once it is done.
type Run struct {
	Trial
	Result *result.Tryout `json:"result,omitempty"`
}

func runAnswer(t store.Trial, err error) (*answer[Run], error) {
	return &answer[Run]{Run{newTrial(t), orZero(t.Result).Tryout.Served()}}, err
}

func (s server) registerRuns() {
	route(s, guarded(send(http.MethodPost, "/runs", "run", http.StatusAccepted)),
		func(r request, _ *struct{}) (*answer[Run], error) {
			var body RunRequest
			if err := readJSON(r.Request, &body); err != nil {
				return nil, err
			}
			return runAnswer(s.app.Run(r.ctx, r.caller, body.draft(), body.Own))
		})
	s.OpenAPI().Paths["/runs"].Post.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"application/json": {Schema: s.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[RunRequest](), true, "")},
	}}
	route(s, guarded(get("/runs/{id}", "get-run")), func(r request, in *idPath) (*answer[Run], error) {
		return runAnswer(s.app.Trial(r.ctx, r.caller, store.RunTrial, in.ID))
	})
}
