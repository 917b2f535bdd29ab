package enrolment

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/store"
)

// Plan is what an import would do, or has done.
type Plan struct {
	// Roster is how the file was read. Its people are in Rows.
	Roster   roster.Roster
	Rows     []accounts.ImportRow
	Classes  []ClassPlan
	Warnings []*refusal.Error
	// Obstacle says why it cannot be imported as it is, or is nil.
	Obstacle *refusal.Error
	// Teams stands in for all the rest, in an import of teams.
	Teams []Team
}

// Team is what has become of one.
type Team struct {
	Sheet  string
	Line   int
	Name   string
	Action string
	Fault  *refusal.Error
}

// Counts has the number of rows, or of teams, with each action.
func (p Plan) Counts() map[string]int {
	counts := map[string]int{}
	for _, row := range p.Rows {
		counts[string(row.Action)]++
	}
	for _, team := range p.Teams {
		counts[team.Action]++
	}
	return counts
}

// Digest changes with anything that the plan would do, and with each of its doubts.
func (p Plan) Digest() string {
	sum := sha256.New()
	for _, column := range p.Roster.Columns {
		fmt.Fprintln(sum, column.Key, column.Field)
	}
	for _, class := range p.Classes {
		fmt.Fprintln(sum, class.ID, class.Slug)
	}
	for _, row := range p.Rows {
		fmt.Fprintf(sum, "%s %t %q %q %q %q", row.Action, row.Joins, row.Username, row.Name, row.School, row.Class)
		for _, doubt := range row.Doubts {
			fmt.Fprintln(sum, doubt.Code)
		}
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// plan leaves the file's passwords in the rows.
func (s *Service) plan(
	ctx context.Context, actor access.Actor, target store.RosterTarget, request Request,
) (Plan, error) {
	read, err := roster.Read(request.File, request.Options)
	if err != nil {
		return Plan{}, err
	}
	people := read.People
	read.People = nil
	plan := Plan{Roster: read}
	if target.Class == "" && !target.ByClass {
		err = s.planAccounts(ctx, actor, target.Contests, people, &plan)
	} else {
		err = s.planClasses(ctx, actor, target, people, &plan)
	}
	if err != nil {
		return Plan{}, err
	}
	switch {
	case !read.HasUsernames():
		plan.Obstacle = refusal.Invalid("name_a_column")
	case plan.Obstacle == nil && plan.Counts()[string(accounts.Skip)] == len(plan.Rows):
		plan.Obstacle = refusal.Invalid("nobody_to_import")
	}
	return plan, nil
}

func (s *Service) planAccounts(
	ctx context.Context, actor access.Actor, contests []string, people []roster.Person, plan *Plan,
) (err error) {
	if plan.Rows, err = s.Accounts.PlanImport(ctx, actor, people); err != nil {
		return err
	}
	if _, err := s.Accounts.ContestsToEnter(ctx, actor, contests); err != nil {
		return err
	}
	plan.Warnings, err = s.Accounts.WarnOfPublicNumbers(ctx, actor, contests, plan.Rows)
	if plan.Roster.Has(roster.Class) {
		plan.Warnings = append(plan.Warnings, refusal.Invalid("classes_not_made"))
	}
	if plan.Roster.NamesTeams() {
		plan.Warnings = append(plan.Warnings, refusal.Invalid("teams_not_made"))
	}
	return err
}
