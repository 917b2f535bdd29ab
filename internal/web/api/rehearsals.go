package api

import (
	"net/http"

	"quarry/internal/app"
)

// RehearsalRequest says how large one is to be.
type RehearsalRequest struct {
	Problem     string `json:"problem"`
	Contestants int    `json:"contestants" minimum:"1"`
}

func (s server) registerRehearsals() {
	route(s, guarded(send(http.MethodPost, "/rehearsals", "start-rehearsal", http.StatusCreated)),
		func(r request, in *struct{ Body RehearsalRequest }) (*answer[app.Rehearsal], error) {
			made, err := s.app.StartRehearsal(r.ctx, r.caller, in.Body.Problem, in.Body.Contestants)
			return &answer[app.Rehearsal]{made}, err
		})
	route(s, guarded(send(http.MethodDelete, "/rehearsals", "end-rehearsals", http.StatusNoContent)),
		func(r request, in *struct {
			Contest string `query:"contest" doc:"Only this one."`
		},
		) (*struct{}, error) {
			return nil, s.app.EndRehearsals(r.ctx, r.caller, in.Contest)
		})
}
