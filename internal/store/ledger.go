package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// A ledger is a contest's entrants, submissions and messages, one by one, as the Contest API lists them.

// LedgerMark says how far a copy of a ledger has come. The zero LedgerMark is that of an empty copy.
type LedgerMark struct {
	Revision      int64
	RulesRevision int64
	// These two differ whenever the messages do.
	Messages         int64
	MessagesRevision int64
}

// LedgerChanges brings a copy up to a mark. All of it was true at one moment.
type LedgerChanges struct {
	LedgerMark
	// IsWhole says that the rules have changed, and that nothing of the copy is to be kept.
	IsWhole bool
	// Participants have changed, and Submissions are all of theirs within the contest, in the order of their IDs.
	Participants []contest.Participant
	Submissions  []LedgerSubmission
	// Origins are those of the Participants that have any.
	Origins []LedgerOrigin
	// Languages are all that there are, and that of answer files among them.
	Languages []Language
	// Problems are read only if IsWhole.
	Problems []LedgerProblem
	// AllMessages are read only if HasMessages, and are oldest first.
	HasMessages bool
	AllMessages []LedgerMessage
}

// LedgerSubmission is one with the result that counts, if it has any.
type LedgerSubmission struct {
	ID            int64
	ParticipantID int64
	ProblemID     int64
	Language      string
	At            time.Time

	ResultID int64
	Verdict  result.Verdict
	Stars    int
	Score    unit.Score
	JudgedAt time.Time
}

// LedgerOrigin is what the system that a team was imported from says of it.
type LedgerOrigin struct {
	ParticipantID int64
	Label         string
	GroupID       string
	GroupName     string
}

// LedgerProblem is the version that a contest uses.
type LedgerProblem struct {
	ID         int64
	Kind       problem.Kind
	TimeLimit  time.Duration
	OutputOnly bool
	Tests      []string // their names, in order
}

// LedgerMessage has the time of its answer, which is that of its question where no other is known.
type LedgerMessage struct {
	contest.Message
	AnsweredAt time.Time
}

// LedgerChanges reads what has changed in a contest since a mark.
func (s *Store) LedgerChanges(ctx context.Context, contestID int64, since LedgerMark) (LedgerChanges, error) {
	var changes LedgerChanges
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := pgx.BeginTxFunc(ctx, s.pool, snapshot, func(tx pgx.Tx) (err error) {
		changes.LedgerMark, err = one[LedgerMark](ctx, tx, `
			SELECT c.revision, c.rules_revision, m.messages, m.messages_revision
			FROM contests c, LATERAL (
				SELECT count(*), coalesce(max(revision), 0) FROM messages WHERE contest_id = c.id
			) AS m (messages, messages_revision)
			WHERE c.id = $1`, contestID)
		if err != nil {
			return err
		}
		changes.IsWhole = changes.RulesRevision != since.RulesRevision
		changes.HasMessages = changes.IsWhole ||
			changes.Messages != since.Messages || changes.MessagesRevision != since.MessagesRevision
		if changes.IsWhole {
			since.Revision = FromTheStart
		}
		if err := tx.SendBatch(ctx, queueLedgerLists(&changes, contestID, since.Revision)).Close(); err != nil {
			return err
		}
		changes.Submissions, err = ledgerSubmissions(ctx, tx, changes.Participants)
		return err
	})
	return changes, err
}

// queueLedgerLists has its plans made as BoardChanges does.
func queueLedgerLists(changes *LedgerChanges, contestID, since int64) *pgx.Batch {
	batch := &pgx.Batch{}
	batch.Queue(`SELECT set_config('plan_cache_mode', 'force_generic_plan', true)`)
	batch.Queue(selectParticipants+`AND pt.revision > $2`, contestID, since).Query(collectInto(&changes.Participants))
	batch.Queue(`
		SELECT id AS participant_id, label, group_id, group_name FROM participants
		WHERE contest_id = $1 AND revision > $2 AND (label <> '' OR group_id <> '')`,
		contestID, since).Query(collectInto(&changes.Origins))
	batch.Queue(`
		SELECT id, name, version, flags, extension, syntax, puzzles, position, false AS online
		FROM languages ORDER BY position, id`).Query(collectInto(&changes.Languages))
	if changes.IsWhole {
		batch.Queue(`
			SELECT cp.problem_id AS id, coalesce(v.kind, '') AS kind,
				coalesce((v.facts #>> '{limits,time_ns}')::bigint, 0) / 1000 * interval '1 microsecond' AS time_limit,
				coalesce((v.facts ->> 'output_only')::boolean, false) AS output_only,
				jsonb_path_query_array(v.problem, '$.tests[*].name') AS tests
			FROM contest_problems cp JOIN problem_versions v ON v.id = cp.version_id
			WHERE cp.contest_id = $1`, contestID).Query(collectInto(&changes.Problems))
	}
	if changes.HasMessages {
		batch.Queue(`
			SELECT listed.*, coalesce(messages.answered_at, messages.created_at) AS answered_at
			FROM (`+selectMessages+`) AS listed JOIN messages USING (id) ORDER BY id`,
			named{"contest": contestID}).Query(collectInto(&changes.AllMessages))
	}
	batch.Queue(`SELECT set_config('plan_cache_mode', 'force_custom_plan', true),
		set_config('enable_seqscan', $1::boolean::text, true)`, changes.IsWhole)
	return batch
}

func ledgerSubmissions(ctx context.Context, tx pgx.Tx, participants []contest.Participant) ([]LedgerSubmission, error) {
	if len(participants) == 0 {
		return nil, nil
	}
	rows, _ := tx.Query(ctx, `
		SELECT s.id, s.participant_id, s.problem_id, s.language, s.created_at, coalesce(r.id, 0),
			coalesce(r.verdict, ''), coalesce(r.rating, 0), coalesce(r.score, 0), coalesce(r.created_at, s.created_at)
		FROM submissions s LEFT JOIN results r ON r.id = s.result_id
		WHERE s.participant_id = ANY ($1) AND NOT s.after_end
		ORDER BY s.id`,
		convertAll(participants, func(p contest.Participant) int64 { return p.ID }))
	// A million rows may pass, so they are scanned into plain types, which pgx reads without reflection.
	var (
		submissions []LedgerSubmission
		s           LedgerSubmission
		verdict     string
		score       int64
	)
	columns := []any{
		&s.ID, &s.ParticipantID, &s.ProblemID, &s.Language, &s.At, &s.ResultID, &verdict, &s.Stars, &score, &s.JudgedAt,
	}
	_, err := pgx.ForEachRow(rows, columns, func() error {
		s.Verdict = result.Verdict(verdict)
		s.Score = unit.Score(score)
		submissions = append(submissions, s)
		return nil
	})
	return submissions, err
}

// ContestPulse is the least that tells whether a contest has changed.
type ContestPulse struct {
	Revision      int64
	RulesRevision int64
	Now           time.Time
}

// ContestPulse finds one.
func (s *Store) ContestPulse(ctx context.Context, id int64) (ContestPulse, error) {
	return one[ContestPulse](ctx, s.pool, `SELECT revision, rules_revision, now() FROM contests WHERE id = $1`, id)
}

// TestsOfResults has, by result, each test's name, whether it is a sample, its verdict and its time.
func (s *Store) TestsOfResults(ctx context.Context, resultIDs []int64) (map[int64][]result.TestResult, error) {
	type row struct {
		ID    int64
		Tests []storedTest
	}
	rows, err := all[row](ctx, s.pool, `SELECT id, report -> 'tests' AS tests FROM results WHERE id = ANY ($1)`,
		resultIDs)
	if err != nil {
		return nil, err
	}
	figures := func(t storedTest) result.TestResult {
		return result.TestResult{Name: t.Name, Sample: t.Sample, Verdict: t.Verdict, TimeMS: t.TimeMS}
	}
	tests := make(map[int64][]result.TestResult, len(rows))
	for _, r := range rows {
		tests[r.ID] = convertAll(r.Tests, figures)
	}
	return tests, nil
}

// ProblemsKeptForOthers lists those of a contest's problems that must stay private for another contest.
func (s *Store) ProblemsKeptForOthers(ctx context.Context, contestID int64) ([]int64, error) {
	type use struct {
		timedContest
		ProblemID int64
	}
	uses, err := all[use](ctx, s.pool, `
		SELECT `+timedContestColumns+`, p.id AS problem_id
		FROM contest_problems own
		JOIN problems p ON p.id = own.problem_id
		JOIN contest_problems cp ON cp.problem_id = p.id AND cp.contest_id <> own.contest_id
		JOIN contests c ON c.id = cp.contest_id
		WHERE own.contest_id = $1 AND NOT `+isOpen, contestID)
	if err != nil {
		return nil, err
	}
	var kept []int64
	for _, u := range uses {
		if u.ReservesProblemsAt(u.Now) {
			kept = append(kept, u.ProblemID)
		}
	}
	return kept, nil
}
