package worker

import (
	"context"

	"quarry/internal/judge"
	"quarry/internal/store"
)

// handlers is where each kind of job is registered. Each has a file of its own.
var handlers = map[store.JobKind]handler{
	store.JudgeJob:   judgeHandler{},
	store.RejudgeJob: judgeHandler{silent: true},
	store.RunJob:     trialHandler{try: tryRun},
	store.ProbeJob:   trialHandler{try: tryProbe},
	store.StressJob:  trialHandler{try: tryStress},
	store.LineJob:    trialHandler{try: tryFailingLine},
	store.BuildJob:   buildHandler{},
	store.MutantsJob: mutantsHandler{},
	store.DraftJob:   draftHandler{},

	store.SimilarityJob: similarityHandler{},
}

// handler does one kind of job. Leases, retries and outages are seen to around it, in job.go.
//
// It stores no outcome itself, but returns a commit. The work is then done once, however often the commit
// must be tried.
type handler interface {
	// do does the work. An error is a failure of ours, after which the job is tried again.
	do(ctx context.Context, job heldJob, slot *judge.Slot) (commit, error)
	// giveUp ends a job that has failed too often, in a way that tells whoever is waiting for it.
	giveUp(job heldJob, cause string) commit
}

// commit stores a job's outcome and ends the job. It is called again if Postgres cannot be reached.
type commit func(context.Context) error
