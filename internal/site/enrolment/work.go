package enrolment

import (
	"context"
	"fmt"

	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/refusal"
	"quarry/internal/site/secrets"
	"quarry/internal/store"
)

func (s *Service) workOnPeople(
	ctx context.Context, actor access.Actor, target store.RosterTarget, request Request, digest string,
) (work, error) {
	plan, err := s.plan(ctx, actor, target, request)
	if err != nil {
		return work{}, err
	}
	if plan.Obstacle != nil {
		return work{}, plan.Obstacle
	}
	if digest != "" && digest != plan.Digest() {
		return work{}, refusal.Conflict("preview_outdated")
	}
	return work{
		total: accounts.CountNew(plan.Rows),
		prepare: func(ctx context.Context, hashed func()) (store.PeopleImport, []secrets.Login, error) {
			defer accounts.HidePasswords(plan.Rows)
			return s.Accounts.PrepareImport(ctx, actor, plan.Rows, hashed)
		},
		commit: func(ctx context.Context, people store.PeopleImport) error {
			return s.commitPeople(ctx, actor, target, plan, people)
		},
		outcome: func() Plan { return plan },
	}, nil
}

// commitPeople asks again whether the actor may change each contest and class, since minutes may have passed.
func (s *Service) commitPeople(
	ctx context.Context, actor access.Actor, target store.RosterTarget, plan Plan, people store.PeopleImport,
) (err error) {
	if len(target.Contests) > 0 {
		if people.ContestIDs, err = s.Accounts.ContestsToEnter(ctx, actor, target.Contests); err != nil {
			return err
		}
	}
	for _, class := range plan.Classes {
		if class.ID != 0 {
			if _, err := s.Classes.GetAsTeacher(ctx, actor, class.Slug); err != nil {
				return err
			}
		}
		people.Classes = append(people.Classes,
			store.ClassIntake{ID: class.ID, Slug: class.Slug, Title: class.Title, Usernames: class.Joining})
	}
	if err := s.Store.ImportPeople(ctx, people); err != nil {
		return err
	}
	s.Accounts.RecordImport(ctx, actor, people, fmt.Sprint(target.Contests))
	for _, class := range plan.Classes {
		if class.ID == 0 {
			s.Accounts.Audit.Record(ctx, actor, "class", class.Slug, "")
		}
		if len(class.Joining) > 0 {
			s.Accounts.Audit.Record(ctx, actor, "import students", class.Slug, fmt.Sprint(len(class.Joining)))
		}
	}
	return nil
}

func (s *Service) workOnTeams(ctx context.Context, actor access.Actor, slug string, request Request) (work, error) {
	plan, err := s.Teams.Plan(ctx, actor, slug, request.Teams)
	if err != nil {
		return work{}, err
	}
	return work{
		total: accounts.CountNew(plan.People()),
		prepare: func(ctx context.Context, hashed func()) (store.PeopleImport, []secrets.Login, error) {
			return s.Teams.Prepare(ctx, plan, hashed)
		},
		commit: func(ctx context.Context, people store.PeopleImport) error {
			return s.Teams.Commit(ctx, plan, people)
		},
		outcome: func() (outcome Plan) {
			for _, row := range plan.Rows {
				outcome.Teams = append(outcome.Teams, Team{
					Sheet:  row.Sheet,
					Line:   row.Line,
					Name:   row.Name,
					Action: string(row.Action),
					Fault:  row.Fault,
				})
			}
			return outcome
		},
	}, nil
}
