package store

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/contest"
	"quarry/internal/problem/puzzle"
	"quarry/internal/result"
	"quarry/internal/site/access"
)

// Status is how far a submission or a trial has come.
type Status string

// The statuses.
const (
	Queued  Status = "queued"
	Judging Status = "judging"
	Done    Status = "done"
)

// Submission is a stored submission, without its source, and with one reader's role in its problem.
type Submission struct {
	ID           int64
	Username     string
	Team         string // its name, or ""
	Problem      string // its slug
	Titles       map[string]string
	Contest      string // its slug, or ""
	Language     string
	LanguageName string
	CreatedAt    time.Time
	Status       Status
	Compiled     bool // is known before the result only in a sealed contest

	// The rest is zero until it is judged. The report is whole, and its points are those of practice.
	Version int            // of the problem
	Report  *result.Report `db:"-"`
	Puzzle  *puzzle.Spec   // of that version; nil in a list
	Weight  int            // the contest's for the problem, or else that version's
	Base    int            // the contest's

	Facts access.SubmissionFacts `db:"-"`
}

// submissionRow has the columns that make up a Submission's report and facts.
type submissionRow struct {
	Submission
	StoredReport *storedReport
	AuthorID     int64
	ReaderRole   access.StaffRole
	Entry        *storedEntry // nil in practice
	Now          time.Time
}

// storedEntry is what a submission's access.EntryFacts are worked out from.
type storedEntry struct {
	access.EntryFacts
	contest.Schedule
	contest.OwnClock
}

func (row *submissionRow) load() Submission {
	s := row.Submission
	s.Facts = access.SubmissionFacts{UserID: row.AuthorID, Role: row.ReaderRole}
	if row.StoredReport != nil {
		s.Report = new(row.StoredReport.load())
	}
	if stored := row.Entry; stored != nil {
		entry := stored.EntryFacts
		entry.Window = stored.WindowIn(stored.Schedule)
		entry.LastEnd = stored.Schedule.LastEnd()
		entry.Now = row.Now
		if entry.Format.Traits().Deadline {
			entry.AfterEnd = entry.Window.PhaseAt(s.CreatedAt) == contest.Ended
			entry.Late = !entry.AfterEnd && !s.CreatedAt.Before(stored.DeadlineIn(stored.Schedule))
		}
		s.Facts.Entry = &entry
	}
	return s
}

// submissionColumns lack stored_report and puzzle. fromSubmissions takes the reader as $1.
const (
	submissionColumns = `
		s.id, s.user_id AS author_id, u.username, p.slug AS problem, shown.titles, s.language,
		l.name AS language_name, s.created_at, s.compiled, now(), coalesce(staff.role, '') AS reader_role,
		CASE
			WHEN r.id IS NOT NULL THEN 'done'
			WHEN EXISTS (SELECT FROM jobs WHERE submission_id = s.id AND state = 'running') THEN 'judging'
			ELSE 'queued'
		END AS status,
		coalesce(judged.number, 0) AS version, coalesce(cp.weight, judged.weight, 0) AS weight,
		coalesce(pt.team_name, '') AS team, coalesce(c.slug, '') AS contest, coalesce(c.base, 0) AS base,
		CASE WHEN c.id IS NOT NULL THEN json_build_object(
			'Format', c.format, 'FullFeedback', c.full_feedback, 'AfterEnd', s.after_end, 'ClassID', c.class_id,
			'StartsAt', c.starts_at, 'EndsAt', c.ends_at, 'LateUntil', c.late_until,
			'WindowMinutes', c.window_minutes, 'OvertimeMinutes', c.overtime_minutes,
			'OwnStart', pt.own_start, 'OwnEnd', pt.own_end, 'ExtraMinutes', pt.extra_minutes,
			'Role', (SELECT role FROM contest_roles WHERE user_id = $1 AND contest_id = c.id),
			'Borrowed', coalesce(cp.borrowed, true),
			'IsReadersOwn', pt.id = (
				SELECT participant_id FROM participant_members WHERE user_id = $1 AND contest_id = c.id)
		) END AS entry`
	fromSubmissions = `
		FROM submissions s
		JOIN users u ON u.id = s.user_id
		JOIN problems p ON p.id = s.problem_id
		JOIN languages l ON l.id = s.language
		LEFT JOIN results r ON r.id = s.result_id
		LEFT JOIN problem_versions judged ON judged.id = r.version_id
		LEFT JOIN contests c ON c.id = s.contest_id
		LEFT JOIN contest_problems cp ON cp.contest_id = c.id AND cp.problem_id = p.id
		LEFT JOIN problem_versions shown ON shown.id = coalesce(judged.id, cp.version_id, ` + currentVersion + `)
		LEFT JOIN participants pt ON pt.id = s.participant_id
		LEFT JOIN problem_staff staff ON staff.problem_id = p.id AND staff.user_id = $1 `
)

const (
	selectSubmission = `
		SELECT ` + submissionColumns + `, r.report AS stored_report, (judged.facts -> 'puzzle') - 'examples' AS puzzle
		` + fromSubmissions + `WHERE s.id = $2`
	listedSubmissionColumns = submissionColumns + `,
		r.report - '{tests,compile_log,cases}'::text[] AS stored_report, NULL::jsonb AS puzzle`
)

type askedSubmission struct {
	submissionRow
	asker
}

// Submission finds a submission, whoever may read it.
func (s *Store) Submission(ctx context.Context, readerID, id int64) (Submission, error) {
	row, err := s.shared.submission.one(ctx, readerID, id)
	if err != nil {
		return Submission{}, err
	}
	submission := row.load()
	if entry := submission.Facts.Entry; entry != nil && entry.HasEnded() {
		entry.KeptForAnother, err = s.isKeptForAnotherContest(ctx, id)
		if err != nil {
			return Submission{}, err
		}
	}
	return submission, nil
}

// isKeptForAnotherContest reports whether a submission's problem must stay private for a contest other than its own.
func (s *Store) isKeptForAnotherContest(ctx context.Context, submissionID int64) (bool, error) {
	others, err := all[timedContest](ctx, s.pool, `
		SELECT `+timedContestColumns+`
		FROM submissions s
		JOIN problems p ON p.id = s.problem_id
		JOIN contest_problems cp ON cp.problem_id = p.id AND cp.contest_id <> s.contest_id AND NOT cp.borrowed
		JOIN contests c ON c.id = cp.contest_id
		WHERE s.id = $1 AND NOT `+isOpen, submissionID)
	if err != nil {
		return false, err
	}
	return len(idsWhere(others, contest.Schedule.ReservesProblemsAt)) > 0, nil
}

// SubmissionFilter lets through all that its set fields allow.
type SubmissionFilter struct {
	UsernameKey string
	// With UsernameKey, it also lets through all of the teams that the user is in, or of the team of that name.
	WithTheirTeams bool
	OrTeamName     bool
	Problem        string
	Contest        string
	Language       string
	Verdict        string // or "pending"
	PracticeOnly   bool
	// SeesSealed makes Verdict go by the true one, even in a sealed contest of which the reader is not staff.
	SeesSealed bool
}

// Submissions lists those with IDs below before, newest first. Their reports have no tests, cases or
// compile log.
func (s *Store) Submissions(
	ctx context.Context, readerID int64, f SubmissionFilter, before int64, limit int,
) ([]Submission, error) {
	// Planned together with the joins, a prepared LIMIT would be taken for a tenth of the table.
	ids, err := s.submissionIDs(ctx, readerID, f, before, limit)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	rows, err := allByLookups[submissionRow](ctx, s.pool, `
		SELECT `+listedSubmissionColumns+fromSubmissions+`WHERE s.id = ANY ($2) ORDER BY s.id DESC`, readerID, ids)
	if err != nil {
		return nil, err
	}
	return convertAll(rows, (*submissionRow).load), nil
}

// submissionIDs writes only the conditions that the filter has, so that each can use its own index.
func (s *Store) submissionIDs(
	ctx context.Context, readerID int64, f SubmissionFilter, before int64, limit int,
) ([]int64, error) {
	conditions := []string{`id < @before`}
	args := named{"before": before, "limit": limit}
	narrow := func(name, value, condition string) {
		if value != "" {
			conditions = append(conditions, condition)
			args[name] = value
		}
	}
	narrow("problem", f.Problem, `problem_id = (SELECT id FROM problems WHERE slug = @problem)`)
	narrow("contest", f.Contest, `contest_id = `+contestWithSlug(`@contest`))
	narrow("language", f.Language, `language = @language`)
	if f.PracticeOnly {
		conditions = append(conditions, `contest_id IS NULL`)
	}
	verdict := `verdict`
	if f.Verdict != "" && !f.SeesSealed {
		verdict = shownVerdict
		args["reader"] = readerID
	}
	if f.Verdict == "pending" {
		conditions = append(conditions, verdict+` IS NULL`)
	} else {
		narrow("verdict", f.Verdict, verdict+` = @verdict`)
	}
	newest := strings.Join(conditions, " AND ") + ` ORDER BY id DESC LIMIT @limit`
	if f.UsernameKey == "" {
		// The best index then depends on the values, which this mode plans for each time.
		query := `SELECT id FROM submissions s WHERE ` + newest
		return column[int64](ctx, s.pool, query, pgx.QueryExecModeCacheDescribe, args)
	}
	args["user"] = f.UsernameKey
	const isTheirs = `user_id = (SELECT id FROM users WHERE username_key = @user) AND `
	query := `SELECT id FROM submissions s WHERE ` + isTheirs + newest
	if f.Problem != "" || f.Contest != "" {
		// Without the OFFSET, Postgres may go through everyone's in order, in the hope of soon finding enough.
		narrowest := conditions[1] // the problem's, or else the contest's
		query = `SELECT id FROM (SELECT * FROM submissions WHERE ` + isTheirs + narrowest + ` OFFSET 0) AS s
			WHERE ` + newest
	}
	if teams := f.selectTeams(); teams != "" {
		// The OFFSET leaves Postgres no plan but to look the teams' submissions up, since most users have none.
		query = `(` + query + `) UNION (
			SELECT id FROM (SELECT * FROM submissions WHERE participant_id = ANY (ARRAY (` + teams + `)) OFFSET 0)
				AS s
			WHERE ` + newest + `
		) ORDER BY id DESC LIMIT @limit`
	}
	return column[int64](ctx, s.pool, query, args)
}

// selectTeams gives the IDs of the teams that the filter lets through beside the user @user, or is "".
func (f SubmissionFilter) selectTeams() string {
	switch {
	case f.WithTheirTeams:
		return `SELECT pt.id FROM users u JOIN participant_members m ON m.user_id = u.id
			JOIN participants pt ON pt.id = m.participant_id WHERE u.username_key = @user AND pt.team_name IS NOT NULL`
	case f.OrTeamName && f.Contest != "":
		return `SELECT id FROM participants
			WHERE contest_id = (SELECT id FROM contests WHERE slug = @contest) AND team_key = @user`
	default:
		return ""
	}
}

// LastSubmission returns the ID of a user's latest to a problem: in a contest or with 0 in practice, and in
// a language unless that is "".
func (s *Store) LastSubmission(
	ctx context.Context, userID, problemID, contestID int64, language string,
) (int64, error) {
	return value[int64](ctx, s.pool, `
		SELECT id FROM submissions
		WHERE user_id = $1 AND problem_id = $2 AND coalesce(contest_id, 0) = $3 AND $4 IN ('', language)
		ORDER BY id DESC LIMIT 1`,
		userID, problemID, contestID, language)
}

// LastTeamSubmission is LastSubmission for whichever member of a team sent it.
func (s *Store) LastTeamSubmission(ctx context.Context, teamID, problemID int64, language string) (int64, error) {
	return value[int64](ctx, s.pool, `
		SELECT id FROM (SELECT id, problem_id, language FROM submissions WHERE participant_id = $1 OFFSET 0) AS sent
		WHERE problem_id = $2 AND $3 IN ('', language)
		ORDER BY id DESC LIMIT 1`,
		teamID, problemID, language)
}

// Source is a submission as it was sent.
type Source struct {
	Language     string
	Extension    string
	Source       []byte
	TimeFactors  bool           // its contest, if any, gives slow languages more time
	TestsInOrder bool           // its contest, if any, allows no spreading of tests
	Format       contest.Format // of its contest, or ""
}

// Source finds one.
func (s *Store) Source(ctx context.Context, id int64) (Source, error) {
	return one[Source](ctx, s.pool, `
		SELECT s.language, l.extension, s.source, coalesce(c.time_factors, true) AS time_factors,
			coalesce(c.tests_in_order, false) AS tests_in_order, coalesce(c.format, '') AS format
		FROM submissions s JOIN languages l ON l.id = s.language LEFT JOIN contests c ON c.id = s.contest_id
		WHERE s.id = $1`, id)
}
