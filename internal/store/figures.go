package store

import (
	"context"
	"time"
)

// JobCategories are the groups in which the overview and the metrics count jobs. They are released names,
// so a new kind of job is counted in one of them: with the builds, if it is in their queue.
var JobCategories = []string{"contest", "practice", "rejudge", "trial", "build"}

// jobCategory is that of a job j.
const jobCategory = `CASE
	WHEN j.queue = '` + BuildQueue + `' THEN 'build'
	WHEN j.kind = '` + string(RejudgeJob) + `' THEN 'rejudge'
	WHEN j.kind <> '` + string(JudgeJob) + `' THEN 'trial'
	WHEN (SELECT contest_id FROM submissions WHERE id = j.submission_id) IS NULL THEN 'practice'
	ELSE 'contest'
END`

// Backlog is the jobs of one category that no worker has yet.
type Backlog struct {
	Category      string
	Depth         int
	OldestSeconds int
	WithoutWorker int // those in a language that no worker is online for
}

// Backlogs lists the categories that have any, the most urgent first.
func (s *Store) Backlogs(ctx context.Context) ([]Backlog, error) {
	return all[Backlog](ctx, s.pool, `
		SELECT `+jobCategory+` AS category, count(*) AS depth,
			extract(epoch FROM now() - min(created_at))::int AS oldest_seconds,
			count(*) FILTER (
				WHERE NOT CASE WHEN queue = '`+BuildQueue+`' THEN `+canBeBuilt+` ELSE `+canBeServed+` END
			) AS without_worker
		FROM jobs j WHERE state <> 'running' GROUP BY category ORDER BY min(priority)`)
}

// Figures are counts that are cheap to read however much is stored.
type Figures struct {
	// Submissions and Results are the newest IDs, which rise with each one.
	Submissions int64
	Results     int64
	JudgeErrors int64
	Running     int64
	// Workers and Slots count those that were heard from in the last 15 s.
	Workers int64
	Slots   int64
}

// Figures reads them.
func (s *Store) Figures(ctx context.Context) (Figures, error) {
	return one[Figures](ctx, s.pool, `
		SELECT coalesce((SELECT max(id) FROM submissions), 0) AS submissions,
			coalesce((SELECT max(id) FROM results), 0) AS results,
			(SELECT count(*) FROM submissions WHERE verdict = 'judge_error') AS judge_errors,
			(SELECT count(*) FROM jobs WHERE state = 'running') AS running,
			count(*) AS workers, coalesce(sum(slots), 0) AS slots
		FROM workers WHERE `+seenLately)
}

// Interval counts the submissions in a stretch of time.
type Interval struct {
	From     time.Time
	All      int
	Accepted int
}

// TimelineIntervals is how many a timeline has.
const TimelineIntervals = 60

// Timeline cuts a time into equal intervals, and counts one contest's submissions or with 0 all.
func (s *Store) Timeline(ctx context.Context, contestID int64, from time.Time, step time.Duration) ([]Interval, error) {
	return all[Interval](ctx, s.pool, `
		SELECT start AS "from", total AS "all", accepted
		FROM generate_series(0, @intervals::int - 1) AS i,
			LATERAL (SELECT @from::timestamptz + i * @step::interval) AS bar (start),
			LATERAL (
				SELECT count(*), count(*) FILTER (WHERE verdict = 'accepted') FROM submissions
				WHERE created_at >= start AND created_at < start + @step AND @contest::bigint IN (0, contest_id)
			) AS counts (total, accepted)
		ORDER BY i`,
		named{"contest": contestID, "from": from, "step": step, "intervals": TimelineIntervals})
}
