package contests

import (
	"context"
	"errors"

	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// Outlook is what a contest's staff should know before they act on it.
type Outlook struct {
	Warnings       []*refusal.Error
	Steps          []Step // for an organiser
	Later          []store.LaterRound
	HasSubmissions bool
}

// Step is one of the Actions that the contest has yet to take.
type Step struct {
	Name string
	// Obstacle is why the actor cannot take it now, or nil.
	Obstacle *refusal.Error
}

// Outlook is for staff.
func (s *Service) Outlook(ctx context.Context, c access.Contest) (outlook Outlook, err error) {
	if err := c.CheckStaff(); err != nil {
		return Outlook{}, err
	}
	if outlook.Warnings, err = s.AllWarnings(ctx, c); err != nil {
		return Outlook{}, err
	}
	if outlook.Steps, err = s.steps(ctx, c); err != nil {
		return Outlook{}, err
	}
	if outlook.Later, err = s.LaterRounds(ctx, c); err != nil {
		return Outlook{}, err
	}
	if outlook.HasSubmissions, err = s.Store.HasSubmissions(ctx, c.ID); err != nil {
		return Outlook{}, err
	}
	return outlook, nil
}

func (s *Service) steps(ctx context.Context, c access.Contest) ([]Step, error) {
	if !c.IsOrganiser() {
		return nil, nil
	}
	var steps []Step
	for _, action := range s.Actions() {
		if !action.applies(c.Contest) {
			continue
		}
		step := Step{Name: action.Name}
		if err := action.check(ctx, c); err != nil && !errors.As(err, &step.Obstacle) {
			return nil, err
		}
		steps = append(steps, step)
	}
	return steps, nil
}
