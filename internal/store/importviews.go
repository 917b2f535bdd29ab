package store

import (
	"context"
	"time"

	"quarry/internal/result"
	"quarry/internal/site/access"
)

// Import is an upload of many problems.
type Import struct {
	ID          int64
	UserID      int64
	Username    string
	Name        string
	Contest     string // the title of the contest that it describes, or ""
	ContestSlug string // of the contest that was made of it, while there is one
	CreatedAt   time.Time
}

const selectImports = `
	SELECT i.id, i.user_id, u.username, i.name, i.contest, i.created_at,
		coalesce((SELECT slug FROM contests WHERE id = i.contest_id), '') AS contest_slug
	FROM imports i JOIN users u ON u.id = i.user_id `

// Import finds one, whoever may read it.
func (s *Store) Import(ctx context.Context, id int64) (Import, error) {
	return one[Import](ctx, s.pool, selectImports+`WHERE i.id = $1`, id)
}

// Imports lists a user's, or with 0 everyone's, that have IDs below before, newest first.
func (s *Store) Imports(ctx context.Context, userID, before int64, limit int) ([]Import, error) {
	return all[Import](ctx, s.pool, selectImports+`
		WHERE $1::bigint IN (0, i.user_id) AND i.id < $2 ORDER BY i.id DESC LIMIT $3`, userID, before, limit)
}

// ImportOutcome sorts an import's problems. It is a VersionStatus, or Warned.
type ImportOutcome string

// Warned is that of a problem which is ready, and has warnings.
const Warned ImportOutcome = "warned"

// An imported problem is shown as it is now: at its current version, or with none ready at its newest. So one that
// its setter has mended is no longer shown as failed. These take the import as $1.
const (
	fromImportedProblems = `
		FROM import_problems ip
		LEFT JOIN problems p ON p.id = ip.problem_id
		LEFT JOIN LATERAL (
			SELECT id, number, status, titles, report FROM problem_versions
			WHERE problem_id = p.id AND id = coalesce(` + currentVersion + `, id) ORDER BY number DESC LIMIT 1
		) v ON true
		WHERE ip.import_id = $1`
	importOutcome = `CASE
		WHEN v.status = 'ready' AND v.report -> 'warnings' <> '[]' THEN 'warned'
		ELSE coalesce(v.status, 'failed')
	END`
)

// ImportCounts has each of an import's problems in one of the first four.
type ImportCounts struct {
	Building int
	Ready    int // with no warnings
	Warned   int
	Failed   int

	Published       int
	AwaitingWorker  int
	AwaitingTestlib int
}

// Total counts all the problems.
func (c ImportCounts) Total() int { return c.Building + c.Ready + c.Warned + c.Failed }

// ImportCounts says how an import stands.
func (s *Store) ImportCounts(ctx context.Context, id int64) (ImportCounts, error) {
	return one[ImportCounts](ctx, s.pool, `
		WITH problems AS MATERIALIZED (
			SELECT `+importOutcome+` AS outcome, p.version_id IS NOT NULL AS published,
				`+waitingFor+` <> '{}' AS awaits_worker, `+awaitsTestlib+` AS awaits_testlib
			`+fromImportedProblems+`
		)
		SELECT count(*) FILTER (WHERE outcome = 'building') AS building,
			count(*) FILTER (WHERE outcome = 'ready') AS ready,
			count(*) FILTER (WHERE outcome = 'warned') AS warned,
			count(*) FILTER (WHERE outcome = 'failed') AS failed,
			count(*) FILTER (WHERE published) AS published,
			count(*) FILTER (WHERE awaits_worker) AS awaiting_worker,
			count(*) FILTER (WHERE awaits_testlib) AS awaiting_testlib
		FROM problems`, id)
}

// ImportedProblem is a row of an import's table.
type ImportedProblem struct {
	Position  int
	Slug      string
	Title     string            // as it was converted
	Titles    map[string]string // once it is ready
	Origin    string
	InContest bool
	Repeated  bool
	Version   int // 0 if it was refused, and is not on the site
	Status    VersionStatus
	Published int // the number of the published version, or 0
	Public    bool
	// WaitingFor is as in VersionInfo.
	WaitingFor []string
	Errors     result.Findings `db:"-"`
	Warnings   result.Findings `db:"-"`
}

// Visibility is draft, private or public.
func (p ImportedProblem) Visibility() string {
	return access.ProblemFacts{Published: p.Published, Public: p.Public}.Visibility()
}

// ImportedProblems lists, in order, those from a position on that have an outcome, or with "" any.
func (s *Store) ImportedProblems(
	ctx context.Context, id int64, outcome ImportOutcome, from, limit int,
) ([]ImportedProblem, error) {
	type importedRow struct {
		ImportedProblem
		StoredErrors   []storedFinding
		StoredWarnings []storedFinding
	}
	rows, err := all[importedRow](ctx, s.pool, `
		SELECT ip.position, coalesce(p.slug, ip.slug) AS slug, ip.title, v.titles, ip.origin, ip.in_contest,
			ip.repeated, coalesce(v.number, 0) AS version, coalesce(v.status, 'failed') AS status,
			CASE WHEN p.version_id IS NULL THEN 0 ELSE v.number END AS published, coalesce(p.public, false) AS public,
			`+waitingFor+` AS waiting_for,
			coalesce(v.report, ip.report) -> 'errors' AS stored_errors,
			coalesce(v.report, ip.report) -> 'warnings' AS stored_warnings
		`+fromImportedProblems+` AND ip.position >= $3::bigint AND ($2 = '' OR $2 = `+importOutcome+`)
		ORDER BY ip.position LIMIT $4`, id, outcome, from, limit)
	if err != nil {
		return nil, err
	}
	return convertAll(rows, func(row importedRow) ImportedProblem {
		row.Errors = convertAll(row.StoredErrors, storedFinding.load)
		row.Warnings = convertAll(row.StoredWarnings, storedFinding.load)
		return row.ImportedProblem
	}), nil
}
