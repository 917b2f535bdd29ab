package live

import (
	"slices"
	"testing"

	"quarry/internal/store"
	"quarry/internal/worker/queue"
)

func TestASealedSubmissionIsDoneOnceItHasCompiled(t *testing.T) {
	subject := store.Subject{SubmissionID: 1}
	sealed := &follower{steps: make(chan Step, 1), onlyCompiling: true}
	usual := &follower{steps: make(chan Step, 1)}
	p := &Progress{followers: map[store.Subject]map[*follower]bool{subject: {sealed: true, usual: true}}}

	p.hear(subject, queue.Progress{Stage: queue.Compiling})
	got := []Step{<-sealed.steps}
	p.hear(subject, queue.Progress{Stage: queue.Testing, Total: 20})
	if p.followers[subject][sealed] {
		t.Fatal("it is still followed while its tests run")
	}
	for step := range sealed.steps {
		got = append(got, step)
	}
	if want := []Step{{Status: store.Judging, Stage: queue.Compiling}, {Status: store.Done}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if step := <-usual.steps; step.Stage != queue.Testing || !p.followers[subject][usual] {
		t.Errorf("another follower got %v, and should go on to hear of the tests", step)
	}
}
