package api

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"quarry/internal/problem/puzzle"
	"quarry/internal/store"
	"quarry/internal/web/wire"
)

func (s server) registerTrials() {
	run := guarded(post("/runs", "run", http.StatusAccepted))
	route(s, run, s.run)
	s.describeBody(run, gin.MIMEJSON, schemaRef[wire.RunRequest](s))
	route(s, guarded(get("/runs/{id}", "get-run")), s.getRun)
	route(s, get("/problems/{slug}/rows", "list-rows"), s.listRows)
	route(s, guarded(post("/problems/{slug}/probes", "probe", http.StatusAccepted)), s.probe)
	route(s, guarded(get("/probes/{id}", "get-probe")), s.getProbe)
	route(s, guarded(post("/submissions/{id}/stress", "stress", http.StatusAccepted)), s.stress)
	route(s, guarded(get("/submissions/{id}/stress", "get-stress")), s.getStress)
}

func newTrial(trial store.Trial) wire.Trial {
	return wire.Trial{Receipt: newReceipt(trial.ID, trial.Status), Error: orZero(trial.Result).Error}
}

func (s server) run(r request, _ *noInput) (wire.Run, error) {
	var body wire.RunRequest
	if err := readJSON(r.Request, &body); err != nil {
		return wire.Run{}, err
	}
	trial, err := s.site.Trials.Run(r.ctx, r.actor, draftOf(body.Draft), body.OwnTest())
	if err != nil {
		return wire.Run{}, err
	}
	return newRun(trial), nil
}

func (s server) getRun(r request, in *IDPath) (wire.Run, error) {
	trial, err := s.site.Trials.Get(r.ctx, r.actor, store.RunTrial, in.id())
	if err != nil {
		return wire.Run{}, err
	}
	return newRun(trial), nil
}

func newRun(trial store.Trial) wire.Run {
	run := wire.Run{Trial: newTrial(trial)}
	if tryout := orZero(trial.Result).Tryout; tryout != nil {
		run.Result = new(wire.NewTryout(*tryout))
	}
	return run
}

func (s server) listRows(r request, in *problemInput) (wire.List[puzzle.Row], error) {
	p, err := s.site.Problems.Get(r.ctx, r.actor, in.Slug, in.Contest)
	if err != nil {
		return wire.List[puzzle.Row]{}, err
	}
	rows, err := s.site.Problems.KnownRows(r.ctx, p, nil)
	if err != nil {
		return wire.List[puzzle.Row]{}, err
	}
	return wire.List[puzzle.Row]{Items: rows}, nil
}

type probeInput struct {
	SlugPath
	Contest string `query:"contest"`
	Body    wire.ProbeRequest
}

func (s server) probe(r request, in *probeInput) (wire.Probe, error) {
	trial, err := s.site.Trials.Probe(r.ctx, r.actor, in.Slug, in.Contest, in.Body.Args)
	if err != nil {
		return wire.Probe{}, err
	}
	return newProbe(trial), nil
}

func (s server) getProbe(r request, in *IDPath) (wire.Probe, error) {
	trial, err := s.site.Trials.Get(r.ctx, r.actor, store.ProbeTrial, in.id())
	if err != nil {
		return wire.Probe{}, err
	}
	return newProbe(trial), nil
}

func newProbe(trial store.Trial) wire.Probe {
	outcome := orZero(trial.Result)
	probe := wire.Probe{Trial: newTrial(trial), Args: trial.Request.Args, Invalid: outcome.Invalid}
	if outcome.Row != nil && !outcome.Invalid {
		probe.Expected = outcome.Row.Expected
		probe.Cut = outcome.Row.IsCut("expected")
	}
	return probe
}

func (s server) stress(r request, in *IDPath) (wire.StressSearch, error) {
	trial, err := s.site.Trials.Stress(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.StressSearch{}, err
	}
	return newStressSearch(trial), nil
}

func (s server) getStress(r request, in *IDPath) (wire.StressSearch, error) {
	submission, err := s.site.Submissions.Get(r.ctx, r.actor, in.id())
	if err != nil {
		return wire.StressSearch{}, err
	}
	trial, err := s.site.Trials.StressOf(r.ctx, r.actor, submission)
	if err != nil {
		return wire.StressSearch{}, err
	}
	return newStressSearch(trial), nil
}

func newStressSearch(trial store.Trial) wire.StressSearch {
	search := wire.StressSearch{Trial: newTrial(trial)}
	if stress := orZero(trial.Result).Stress; stress != nil {
		search.Result = new(wire.NewStress(*stress))
	}
	return search
}
