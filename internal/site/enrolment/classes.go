package enrolment

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/site/access"
	"quarry/internal/site/accounts"
	"quarry/internal/site/refusal"
	"quarry/internal/site/roster"
	"quarry/internal/store"
)

// MaxClasses is the most that one file may name.
const MaxClasses = 200

// ClassPlan is what an import does to a class. One with no ID is new.
type ClassPlan struct {
	ID    int64
	Slug  string
	Title string
	// Joining has the usernames that are added, and Staying counts those in the file who are in it already.
	Joining []string
	Staying int
	// Unlisted has the students whom the file does not list. They stay in the class.
	Unlisted []string
}

func (s *Service) planClasses(
	ctx context.Context, actor access.Actor, target store.RosterTarget, people []roster.Person, plan *Plan,
) error {
	known, err := s.placePeople(ctx, actor, target, people, plan)
	if err != nil || plan.Obstacle != nil {
		return err
	}
	if plan.Rows, err = s.Accounts.PlanStudents(ctx, actor, people); err != nil {
		return err
	}
	groups := groupByClass(plan.Rows)
	if len(groups) > MaxClasses {
		plan.Obstacle = refusal.TooLarge("too_many_classes", "Max", MaxClasses)
		return nil
	}
	if plan.Obstacle, err = s.Accounts.QuotaRefusal(ctx, actor, plan.Rows); err != nil {
		return err
	}
	for _, rows := range groups {
		if err := s.planClass(ctx, actor, known, rows, plan); err != nil {
			return err
		}
	}
	return nil
}

// placePeople gives each person the title of their class, and returns the classes that exist, by their titles' keys.
func (s *Service) placePeople(
	ctx context.Context, actor access.Actor, target store.RosterTarget, people []roster.Person, plan *Plan,
) (map[string]access.ClassFacts, error) {
	if !target.ByClass {
		class, err := s.Classes.GetAsTeacher(ctx, actor, target.Class)
		if err != nil {
			return nil, err
		}
		placeInOne(people, class.Title, plan)
		return map[string]access.ClassFacts{access.UsernameKey(class.Title): class.ClassFacts}, nil
	}
	placeByFile(people, plan)
	taught, err := s.Store.ClassesTaughtBy(ctx, actor.ID)
	if err != nil {
		return nil, err
	}
	known := map[string]access.ClassFacts{}
	for _, class := range taught {
		if key := access.UsernameKey(class.Title); known[key].ID == 0 {
			known[key] = class
		}
	}
	return known, nil
}

func placeInOne(people []roster.Person, title string, plan *Plan) {
	named := map[string]bool{}
	for i, person := range people {
		if person.Class != "" && person.NoPerson == nil {
			named[person.Class] = true
		}
		people[i].Class = title
	}
	if len(named) > 1 {
		plan.Warnings = append(plan.Warnings, refusal.Invalid("several_classes", "N", len(named)))
	}
}

// placeByFile takes the names of a workbook's sheets for its classes, if it has no column of them.
func placeByFile(people []roster.Person, plan *Plan) {
	hasColumn := plan.Roster.Has(roster.Class)
	if !hasColumn && (len(people) == 0 || people[0].Sheet == "") {
		plan.Obstacle = refusal.Invalid("no_class_column")
		return
	}
	for i := range people {
		person := &people[i]
		if !hasColumn {
			person.Class = strings.TrimSpace(person.Sheet)
		}
		if person.NoPerson != nil {
			continue
		}
		if person.Class == "" {
			person.NoPerson = refusal.Invalid("classless_row")
		} else {
			person.NoPerson, _ = errors.AsType[*refusal.Error](refusal.CheckLine("class", person.Class))
		}
	}
}

// groupByClass leaves out the rows that are skipped, and keeps the file's order.
func groupByClass(rows []accounts.ImportRow) (groups [][]*accounts.ImportRow) {
	places := map[string]int{}
	for i := range rows {
		if rows[i].Action == accounts.Skip {
			continue
		}
		key := access.UsernameKey(rows[i].Class)
		if _, isKnown := places[key]; !isKnown {
			places[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], &rows[i])
	}
	return groups
}

func (s *Service) planClass(
	ctx context.Context, actor access.Actor, known map[string]access.ClassFacts, rows []*accounts.ImportRow, plan *Plan,
) (err error) {
	class := ClassPlan{Title: rows[0].Class}
	members := []store.ClassMember{{Account: store.Account{User: store.User{Username: actor.Username}}}}
	if facts, exists := known[access.UsernameKey(class.Title)]; exists {
		class = ClassPlan{ID: facts.ID, Slug: facts.Slug, Title: facts.Title}
		members, err = s.Store.ClassMembers(ctx, class.ID)
	} else {
		class.Slug, err = s.freeSlug(ctx, actor, class.Title, plan.Classes)
	}
	if err != nil {
		return err
	}
	class.compare(members, rows)
	if len(members)+len(class.Joining) > store.MaxClassMembers {
		plan.Obstacle = refusal.Conflict("class_overfull", "Title", class.Title, "Max", store.MaxClassMembers)
	}
	plan.Classes = append(plan.Classes, class)
	return nil
}

// compare finds who is new to the class, and whom the file leaves out.
func (class *ClassPlan) compare(members []store.ClassMember, rows []*accounts.ImportRow) {
	isMember, isListed := map[string]bool{}, map[string]bool{}
	for _, member := range members {
		isMember[access.UsernameKey(member.Username)] = true
	}
	for _, row := range rows {
		key := access.UsernameKey(row.Username)
		isListed[key] = true
		row.Class = class.Title
		row.Joins = !isMember[key]
		if row.Joins {
			class.Joining = append(class.Joining, row.Username)
		} else {
			class.Staying++
		}
	}
	for _, member := range members {
		if member.ClassRole == access.Student && !isListed[access.UsernameKey(member.Username)] {
			class.Unlisted = append(class.Unlisted, member.Username)
		}
	}
}

var slugWord = regexp.MustCompile(`[a-z0-9]+`)

// freeSlug is the same at each preview. It always ends in a few characters that come from the teacher and the title,
// since many teachers have a class "1", and a Chinese title may give no letters at all.
func (s *Service) freeSlug(ctx context.Context, actor access.Actor, title string, planned []ClassPlan) (string, error) {
	const longestStem = 40
	key := access.UsernameKey(title)
	stem := strings.Join(slugWord.FindAllString(key, -1), "-")
	if stem == "" || stem[0] <= '9' {
		stem = "class-" + stem
	}
	stem = strings.TrimRight(stem[:min(len(stem), longestStem)], "-")
	for try := 0; ; try++ {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", actor.ID, try, key))
		slug := fmt.Sprintf("%s-%x", stem, sum[:2])
		if slices.ContainsFunc(planned, func(class ClassPlan) bool { return class.Slug == slug }) {
			continue
		}
		_, err := s.Store.Class(ctx, actor.ID, slug)
		if errors.Is(err, store.ErrNotFound) {
			return slug, nil
		}
		if err != nil {
			return "", err
		}
	}
}
