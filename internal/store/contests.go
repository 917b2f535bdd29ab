package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
)

// ContestSettings is what an admin sets.
type ContestSettings struct {
	Slug, Title      string
	Format           contest.Format
	StartsAt, EndsAt time.Time
	FreezeAt         *time.Time
	Qualify, Base    int
	Open             bool     // anyone may join
	Languages        []string // none means all
	TimeFactors      bool
	FullFeedback     bool
	// Excludes names rounds whose qualifiers take no qualifying place. If Admits names any, only their
	// qualifiers may join.
	Excludes, Admits []string
	Demo             bool
	Problems         []ContestProblem
}

// ContestProblem is a problem as a contest uses it. Saving reads only its ID, sector and GivenWeight.
type ContestProblem struct {
	ID          int64             `json:"id"`
	Slug        string            `json:"slug"`
	VersionID   int64             `json:"version_id"`
	Titles      map[string]string `json:"titles"`
	Sector      int               `json:"sector"`
	SectorName  string            `json:"sector_name"`
	GivenWeight *int              `json:"given_weight"`
	Weight      int               `json:"weight"`
	MaxScore    unit.Score        `json:"max_score"`
	Public      bool              `json:"public"`
}

// Contest is a contest at some moment, and how a reader stands to it.
type Contest struct {
	ID int64
	ContestSettings
	Unfrozen, Finalised     bool
	Revision, RulesRevision int64
	Now                     time.Time // by the database's clock, which times submissions
	Entry                   *Entry    // the reader's, or nil
}

// Entry is someone's part in a contest.
type Entry struct {
	Official     bool    `json:"official"`
	Disqualified bool    `json:"disqualified"`
	Solved       []int64 `json:"solved"` // the problems that have ever been accepted
}

// Started reports whether the start has come.
func (c *Contest) Started() bool { return !c.Now.Before(c.StartsAt) }

// Ended reports whether the end has come.
func (c *Contest) Ended() bool { return !c.Now.Before(c.EndsAt) }

// Freezes reports whether the board that the public sees is held still, or is going to be.
func (c *Contest) Freezes() bool {
	return c.FreezeAt != nil && c.FreezeAt.Before(c.EndsAt) && !c.Unfrozen
}

// Frozen reports whether it is held still now.
func (c *Contest) Frozen() bool { return c.Freezes() && !c.Now.Before(*c.FreezeAt) }

// Rules are those of its board.
func (c *Contest) Rules() *contest.Rules {
	r := &contest.Rules{Format: c.Format, Start: c.StartsAt, End: c.EndsAt, Base: c.Base, Qualify: c.Qualify, Final: c.Finalised}
	if c.Freezes() {
		r.Freeze = *c.FreezeAt
	}
	for _, p := range c.Problems {
		r.Problems = append(r.Problems, contest.Problem{ID: p.ID, Sector: p.Sector, Weight: p.Weight, MaxScore: p.MaxScore})
	}
	return r
}

// entryOf selects a user's Entry in a contest c.
func entryOf(user string) string {
	return `(SELECT jsonb_build_object('official', e.official, 'disqualified', e.disqualified, 'solved', ARRAY (
			SELECT DISTINCT problem_id FROM submissions WHERE contest_id = c.id AND user_id = e.user_id AND ever_accepted AND created_at >= c.starts_at))
		FROM entries e WHERE e.contest_id = c.id AND e.user_id = ` + user + `)`
}

// selectContests takes the reader as $1.
var selectContests = `
	SELECT c.id, c.slug, c.title, c.format, c.starts_at, c.ends_at, c.freeze_at, c.qualify, c.base, c.open, c.languages, c.time_factors, c.full_feedback,
		ARRAY (SELECT slug FROM contests WHERE id = ANY (c.excludes) ORDER BY id), ARRAY (SELECT slug FROM contests WHERE id = ANY (c.admits) ORDER BY id), c.demo,
		(SELECT jsonb_agg(jsonb_build_object('id', p.id, 'slug', p.slug, 'version_id', v.id, 'titles', v.titles, 'sector', cp.sector,
				'sector_name', cp.sector_name, 'given_weight', cp.weight, 'weight', coalesce(cp.weight, v.weight), 'max_score', v.max_score / 1e6,
				'public', p.public AND p.version_id IS NOT NULL) ORDER BY cp.position)
			FROM contest_problems cp JOIN problems p ON p.id = cp.problem_id JOIN problem_versions v ON v.id = cp.version_id WHERE cp.contest_id = c.id),
		c.unfrozen, c.finalised, c.revision, c.rules_revision, now(), ` + entryOf(`$1`) + `
	FROM contests c `

// unlessRehearsal hides one from all but admins and its entrants, since it may use a private problem.
const unlessRehearsal = ` AND (c.id NOT IN (SELECT contest_id FROM rehearsals) OR EXISTS (SELECT FROM users WHERE id = $1 AND role = 'admin')
	OR EXISTS (SELECT FROM entries WHERE contest_id = c.id AND user_id = $1)) `

// Contest finds one.
func (s *Store) Contest(ctx context.Context, readerID int64, slug string) (Contest, error) {
	return one[Contest](ctx, s.pool, selectContests+`WHERE c.slug = $2`+unlessRehearsal, readerID, slug)
}

// ContestByID is Contest for no reader.
func (s *Store) ContestByID(ctx context.Context, id int64) (Contest, error) {
	return one[Contest](ctx, s.pool, selectContests+`WHERE c.id = $2`, 0, id)
}

// Contests lists those with IDs below before, newest first.
func (s *Store) Contests(ctx context.Context, readerID, before int64, limit int) ([]Contest, error) {
	return all[Contest](ctx, s.pool, selectContests+`WHERE c.id < $2`+unlessRehearsal+`ORDER BY c.id DESC LIMIT $3`, readerID, before, limit)
}

// ContestsWith lists those that a reader has entered and that use a problem, the latest to end first.
func (s *Store) ContestsWith(ctx context.Context, readerID, problemID int64) ([]Contest, error) {
	return all[Contest](ctx, s.pool, selectContests+`
		WHERE c.id IN (SELECT contest_id FROM entries JOIN contest_problems USING (contest_id) WHERE user_id = $1 AND problem_id = $2)
		ORDER BY c.ends_at DESC`, readerID, problemID)
}

// changeRules is continued with a condition on contests.
const changeRules = `UPDATE contests SET revision = revision + 1, rules_revision = revision + 1 WHERE `

// ErrChanged means that someone else changed a contest after the caller read it.
var ErrChanged = errors.New("the contest has changed")

// SaveContest creates one if old is nil, and returns ErrExists if the slug is taken. A problem that
// the contest had keeps its version, unless the contest has not started. Moving the freeze freezes again.
func (s *Store) SaveContest(ctx context.Context, old *Contest, c ContestSettings) error {
	return s.inPracticeTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, contestsLock); err != nil {
			return err
		}
		const columns = `(slug, title, format, starts_at, ends_at, freeze_at, qualify, base, open, languages, time_factors, full_feedback, excludes, admits, demo)`
		const values = `($1, $2, $3, $4, $5, $6, $7, $8, $9, coalesce($10::text[], '{}'), $11, $12,
			ARRAY (SELECT id FROM contests WHERE slug = ANY ($13)), ARRAY (SELECT id FROM contests WHERE slug = ANY ($14)), $15)`
		statement, args := `INSERT INTO contests `+columns+` VALUES `+values, []any{
			c.Slug, c.Title, c.Format, c.StartsAt, c.EndsAt, c.FreezeAt, c.Qualify, c.Base, c.Open, c.Languages, c.TimeFactors, c.FullFeedback, c.Excludes, c.Admits, c.Demo,
		}
		if old != nil {
			statement, args = `UPDATE contests SET `+columns+` = `+values+`, unfrozen = unfrozen AND freeze_at IS NOT DISTINCT FROM $6,
				revision = revision + 1, rules_revision = revision + 1 WHERE id = $16 AND rules_revision = $17`, append(args, old.ID, old.RulesRevision)
		}
		id, err := value[int64](ctx, tx, statement+` RETURNING id`, args...)
		if errors.Is(err, ErrNotFound) {
			return ErrChanged
		} else if err != nil {
			return err
		}
		batch, kept, had := &pgx.Batch{}, []int64{}, []int64{}
		for i := 0; old != nil && i < len(old.Problems); i++ {
			had = append(had, old.Problems[i].ID)
		}
		for i, p := range c.Problems {
			kept = append(kept, p.ID)
			batch.Queue(`
				INSERT INTO contest_problems SELECT $1, id, coalesce(version_id, latest_id), $3, $4, $5, $6 FROM problems WHERE id = $2
				ON CONFLICT (contest_id, problem_id) DO UPDATE SET position = $3, sector = $4, sector_name = $5, weight = $6`,
				id, p.ID, i, p.Sector, p.SectorName, p.GivenWeight)
		}
		batch.Queue(`DELETE FROM contest_problems WHERE contest_id = $1 AND problem_id <> ALL ($2)`, id, kept)
		if err := tx.SendBatch(ctx, batch).Close(); err != nil {
			return err
		}
		if err := unrankStaff(ctx, tx, `c.id = $1 AND cp.problem_id <> ALL ($2)`, id, had); err != nil {
			return err
		}
		return moveVersions(ctx, tx, `c.id = $1 AND now() < c.starts_at`, id)
	})
}

// HasDemo reports whether the demonstration has been made, whatever has become of it.
func (s *Store) HasDemo(ctx context.Context) (bool, error) {
	return value[bool](ctx, s.pool, `SELECT EXISTS (SELECT FROM contests WHERE demo)`)
}

// Unfreeze shows the true board to all.
func (s *Store) Unfreeze(ctx context.Context, id int64) error {
	_, err := s.pool.Exec(ctx, `UPDATE contests SET unfrozen = true, revision = revision + 1, rules_revision = revision + 1 WHERE id = $1`, id)
	return err
}

// Release publishes a contest's problems for practice, all or none. It returns ErrInContest if some
// contest, this one included, still needs one to stay hidden.
func (s *Store) Release(ctx context.Context, c Contest) error {
	return s.inPracticeTx(ctx, func(tx pgx.Tx) error {
		for _, p := range c.Problems {
			if err := publish(ctx, tx, p.ID, 0, new(true)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Unsettled is what keeps a contest from being finalised.
type Unsettled struct {
	Unjudged, JudgeErrors, Rejudges int
	OpenRounds                      int // among those that it excludes
	// FirstErrors names the first ten submissions with a judge error, as in "#7 (ann, ring)".
	FirstErrors string
}

func unsettledIn(ctx context.Context, q querier, id int64) (Unsettled, error) {
	return one[Unsettled](ctx, q, `
		SELECT count(*) FILTER (WHERE s.verdict IS NULL), count(*) FILTER (WHERE s.verdict = 'judge_error'),
			(SELECT count(*) FROM rejudges j WHERE (j.state = 'held' OR EXISTS (SELECT FROM jobs WHERE rejudge_id = j.id)) AND (
				EXISTS (SELECT FROM jobs JOIN submissions s ON s.id = submission_id WHERE rejudge_id = j.id AND s.contest_id = $1) OR
				j.state = 'held' AND EXISTS (SELECT FROM results JOIN submissions s ON s.id = submission_id WHERE rejudge_id = j.id AND s.contest_id = $1))),
			(SELECT count(*) FROM contests c JOIN contests earlier ON earlier.id = ANY (c.excludes)
				WHERE c.id = $1 AND NOT earlier.finalised),
			coalesce(array_to_string((array_agg(format('#%s (%s, %s)', s.id,
				(SELECT username FROM users WHERE id = s.user_id), (SELECT slug FROM problems WHERE id = s.problem_id)
			) ORDER BY s.id) FILTER (WHERE s.verdict = 'judge_error'))[:10], ', '), '')
		FROM submissions s JOIN contests c ON c.id = s.contest_id JOIN contest_problems cp ON (cp.contest_id, cp.problem_id) = (c.id, s.problem_id)
		WHERE c.id = $1 AND s.created_at >= c.starts_at AND s.created_at < c.ends_at`, id)
}

// Finalise fixes the qualifiers, who were worked out at a revision, unless something is unsettled.
// With final false it frees them again.
func (s *Store) Finalise(ctx context.Context, id, revision int64, final bool, qualifiers []int64) (open Unsettled, err error) {
	err = s.inTx(ctx, func(tx pgx.Tx) error {
		if current, err := value[int64](ctx, tx, `SELECT revision FROM contests WHERE id = $1 FOR NO KEY UPDATE`, id); err != nil {
			return err
		} else if final && current != revision {
			return ErrChanged
		}
		if final {
			if open, err = unsettledIn(ctx, tx, id); err != nil || open != (Unsettled{}) {
				return err
			}
		}
		batch := &pgx.Batch{}
		batch.Queue(`UPDATE entries SET qualified = user_id = ANY (coalesce($2::bigint[], '{}')) WHERE contest_id = $1`, id, qualifiers)
		batch.Queue(`UPDATE contests SET finalised = $2 WHERE id = $1`, id, final)
		batch.Queue(changeRules+`id = $1 OR $1 = ANY (excludes)`, id)
		return tx.SendBatch(ctx, batch).Close()
	})
	return open, err
}
