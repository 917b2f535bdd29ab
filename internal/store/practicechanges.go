package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
)

// A user's standing depends on their own bests and account, and on which problems and contests count. Whoever
// changes the first stamps the user in practice_changes. The second is noticed by its reader, who compares what
// counts now with what counted before, and so it needs no stamps.
//
// Nothing here needs a snapshot. Each revision is read before what it stands for, so a change that comes between
// the two is merely read twice.

// markPracticeChanged raises the board's revision, and stamps some users with it. It holds the board's row until the
// transaction ends, so revisions become visible in order, and it comes after all else.
func markPracticeChanged(ctx context.Context, tx pgx.Tx, userIDs ...int64) error {
	return exec(ctx, tx, `
		WITH raised AS (UPDATE practice_board SET revision = revision + 1 RETURNING revision)
		INSERT INTO practice_changes (user_id, revision)
		SELECT DISTINCT user_id, revision FROM raised, unnest($1::bigint[]) AS user_id
		ON CONFLICT (user_id) DO UPDATE SET revision = excluded.revision`, userIDs)
}

// PracticeMark is how far a copy of the practice board has come. The zero value is that of an empty one.
type PracticeMark struct {
	state PracticeState
	// open has the setters of each open problem. It is never changed.
	open map[int64][]int64
}

// IsZero reports whether nothing has been read yet.
func (m PracticeMark) IsZero() bool { return m.open == nil }

// Covers reports whether the copy has all that had happened when a state was read.
func (m PracticeMark) Covers(state PracticeState) bool {
	return m.hasRulesOf(state) && m.state.revision >= state.revision
}

func (m PracticeMark) hasRulesOf(state PracticeState) bool {
	return !m.IsZero() && m.state.catalogueRevision >= state.catalogueRevision &&
		maps.Equal(m.state.settled, state.settled)
}

// OpenProblems says how many can be practised.
func (m PracticeMark) OpenProblems() int { return len(m.open) }

// counts is what practiceBests says in SQL. contestID is 0 in practice.
func (m PracticeMark) counts(userID, problemID, contestID int64) bool {
	setters, isOpen := m.open[problemID]
	_, isSettled := m.state.settled[contestID]
	return isOpen && (contestID == 0 || isSettled) && !slices.Contains(setters, userID)
}

// PracticeChanges brings a copy of the practice board up to a mark.
type PracticeChanges struct {
	Mark PracticeMark
	// Standings are by user, and have no ranks. One is nil if its user is not on the board.
	Standings map[int64]*contest.Standing
}

// ErrTooManyChanges says that more users' standings may have changed than the caller asked for.
var ErrTooManyChanges = errors.New("too many changes to the practice board")

// PracticeChanges reads the standings that may have changed between a mark and a state, if there are no more than
// most of them. Since the zero mark, it reads all however many they are.
func (s *Store) PracticeChanges(
	ctx context.Context, since PracticeMark, state PracticeState, most int,
) (PracticeChanges, error) {
	mark, err := s.advanceMark(ctx, since, state)
	if err != nil {
		return PracticeChanges{}, err
	}
	if since.IsZero() {
		return s.readStandings(ctx, mark, `SELECT id FROM users`)
	}
	var affected []int64
	if !since.hasRulesOf(mark.state) {
		if affected, err = s.affectedByRules(ctx, since, mark); err != nil {
			return PracticeChanges{}, err
		}
	}
	changed, err := column[int64](ctx, s.pool, `SELECT user_id FROM practice_changes WHERE revision > $1`,
		since.state.revision)
	if err != nil {
		return PracticeChanges{}, err
	}
	changed = slices.Compact(slices.Sorted(slices.Values(append(changed, affected...))))
	if len(changed) > most {
		return PracticeChanges{}, ErrTooManyChanges
	}
	// The subquery hides from the planner how many there are, which lets it keep one plan.
	return s.readStandings(ctx, mark, `SELECT unnest((SELECT $1::bigint[]))`, changed)
}

func (s *Store) advanceMark(ctx context.Context, since PracticeMark, state PracticeState) (PracticeMark, error) {
	mark := since
	if since.hasRulesOf(state) {
		mark.state.revision = max(since.state.revision, state.revision)
		return mark, nil
	}
	// The caller may have waited since it read its state, which would then take the rules back.
	state, err := s.PracticeState(ctx)
	if err != nil {
		return PracticeMark{}, err
	}
	mark.state = state
	if !since.IsZero() && since.state.catalogueRevision == state.catalogueRevision {
		return mark, nil
	}
	mark.open, err = s.settersOfOpenProblems(ctx)
	return mark, err
}

// settersOfOpenProblems has those of whom notBySetter is false.
func (s *Store) settersOfOpenProblems(ctx context.Context) (map[int64][]int64, error) {
	type openProblem struct {
		ID      int64
		Setters []int64
	}
	problems, err := all[openProblem](ctx, s.pool, `
		SELECT p.id, ARRAY (
			SELECT user_id FROM problem_staff WHERE problem_id = p.id AND role <> 'tester'
			UNION ALL SELECT author_id FROM problem_versions WHERE problem_id = p.id AND author_id IS NOT NULL
		) AS setters
		FROM problems p WHERE `+isOpen)
	if err != nil {
		return nil, err
	}
	open := make(map[int64][]int64, len(problems))
	for _, p := range problems {
		open[p.ID] = p.Setters
	}
	return open, nil
}

// affectedByRules lists the users who have a solve that counts at one of two marks and perhaps not at the other.
func (s *Store) affectedByRules(ctx context.Context, a, b PracticeMark) ([]int64, error) {
	var users, problems, contests []int64
	for _, marks := range [][2]PracticeMark{{a, b}, {b, a}} {
		one, other := marks[0], marks[1]
		for id, setters := range one.open {
			otherSetters, isOpenInBoth := other.open[id]
			if !isOpenInBoth {
				problems = append(problems, id)
			} else if !slices.Equal(setters, otherSetters) {
				users = append(users, setters...)
			}
		}
		for id, rulesRevision := range one.state.settled {
			if other.state.settled[id] != rulesRevision {
				contests = append(contests, id)
			}
		}
	}
	if len(problems) == 0 && len(contests) == 0 {
		return users, nil
	}
	// A solve that was rejudged away while its contest hid it has left no best and no stamp, so submissions are asked.
	solvers, err := column[int64](ctx, s.pool, `
		SELECT user_id FROM submissions WHERE problem_id = ANY ($1) AND ranked AND ever_accepted
		UNION SELECT user_id FROM submissions WHERE contest_id = ANY ($2) AND ranked AND ever_accepted`,
		pgx.QueryExecModeCacheDescribe, // A plan that was made for empty tables would outlast their filling.
		problems, contests)
	if err != nil {
		return nil, err
	}
	return append(users, solvers...), nil
}

// readStandings takes a query for the IDs of users, with its arguments.
func (s *Store) readStandings(
	ctx context.Context, mark PracticeMark, users string, args ...any,
) (PracticeChanges, error) {
	// A user who is gone, disabled or has no solves gets one row, for the problem 0. The LIMIT and the OFFSET leave
	// Postgres no plan but to look each user up, which suits any number of them.
	rows, _ := s.pool.Query(ctx, `
		SELECT wanted.id, coalesce(u.username, ''), coalesce(b.problem_id, 0), coalesce(b.contest_id, 0),
			coalesce(b.points, 0), coalesce(b.rating, 0), coalesce(b.submitted_at, 'epoch')
		FROM (`+users+`) AS wanted (id)
		LEFT JOIN LATERAL (SELECT id, username FROM users WHERE id = wanted.id AND NOT disabled LIMIT 1) AS u ON true
		LEFT JOIN LATERAL (SELECT * FROM bests WHERE user_id = u.id AND ranked OFFSET 0) AS b ON true
		ORDER BY wanted.id, b.problem_id, `+bestFirst, args...)
	var (
		userID, problemID, contestID, points int64
		username                             string
		stars                                int
		sentAt                               time.Time
		lastUser, lastProblem                int64 // of the row that was counted last
	)
	standings := map[int64]*contest.Standing{}
	columns := []any{&userID, &username, &problemID, &contestID, &points, &stars, &sentAt}
	_, err := pgx.ForEachRow(rows, columns, func() error {
		standing := standings[userID]
		hasBetter := userID == lastUser && problemID == lastProblem
		if !hasBetter && mark.counts(userID, problemID, contestID) {
			if standing == nil {
				standing = &contest.Standing{User: username}
			}
			standing.Count(points, stars, sentAt)
			lastUser = userID
			lastProblem = problemID
		}
		standings[userID] = standing
		return nil
	})
	if err != nil {
		return PracticeChanges{}, err
	}
	return PracticeChanges{Mark: mark, Standings: standings}, nil
}
