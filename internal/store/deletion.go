package store

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"
)

// Each of the three deletions locks its row, so that nothing new can come to refer to it, and then gives check what
// would go. It deletes nothing if that returns an error, and returns ErrNotFound if the row has gone already.

// DeleteProblem deletes it with its versions, draft and submissions. Its files stay until they are pruned.
func (s *Store) DeleteProblem(ctx context.Context, id int64, check func(Doomed) error) error {
	return s.deleting(ctx, func(tx *deletionTx) error {
		if err := lockAndCheck(ctx, tx, "problems", doomedProblem, id, check); err != nil {
			return err
		}
		if err := deleteWork(ctx, tx, "problem_id", []int64{id}, ""); err != nil {
			return err
		}
		// A worker that finishes a run of its draft takes the job first, and so must we.
		err := exec(ctx, tx, `
			DELETE FROM jobs WHERE draft_run_id IN (SELECT id FROM draft_runs WHERE problem_id = $1)`, id)
		if err != nil {
			return err
		}
		// References are checked at the end of a statement, so within one the order does not matter.
		return exec(ctx, tx, `
			WITH versions AS (DELETE FROM problem_versions WHERE problem_id = $1 RETURNING id),
			trials AS (DELETE FROM trials WHERE problem_id = $1),
			jobs AS (DELETE FROM jobs WHERE version_id IN (SELECT id FROM versions)),
			failures AS (DELETE FROM secret_failures WHERE version_id IN (SELECT id FROM versions)),
			rejudges AS (DELETE FROM rejudges WHERE problem_id = $1),
			surrenders AS (DELETE FROM surrenders WHERE problem_id = $1),
			staff AS (DELETE FROM problem_staff WHERE problem_id = $1),
			listed AS (DELETE FROM problem_list_items WHERE problem_id = $1),
			imported AS (DELETE FROM import_problems WHERE problem_id = $1)
			DELETE FROM problems WHERE id = $1`, id)
	})
}

// DeleteContest deletes it with its submissions, and a rehearsal with its accounts. Its problems stay as they are.
func (s *Store) DeleteContest(ctx context.Context, id int64, check func(Doomed) error) error {
	return s.deleting(ctx, func(tx *deletionTx) error {
		if err := lockAndCheck(ctx, tx, "contests", doomedContest, id, check); err != nil {
			return err
		}
		return deleteContests(ctx, tx, []int64{id})
	})
}

// DeleteUser deletes an account with its submissions, and gives what it owns to an heir. It returns ErrLastAdmin if
// no admin would be left.
func (s *Store) DeleteUser(ctx context.Context, id, heirID int64, check func(Doomed) error) error {
	return s.inTx(ctx, func(tx pgx.Tx) error {
		if err := lock(ctx, tx, adminLock); err != nil {
			return err
		}
		return deleteIn(ctx, tx, func(tx *deletionTx) error {
			if err := lockAndCheck(ctx, tx, "users", doomedUser, id, check); err != nil {
				return err
			}
			if err := bequeath(ctx, tx, id, heirID); err != nil {
				return err
			}
			if err := deleteUsers(ctx, tx, []int64{id}); err != nil {
				return err
			}
			return checkHasAdmin(ctx, tx)
		})
	})
}

// deletionTx is a transaction that notes whose solves it has deleted, to stamp them at its end.
type deletionTx struct {
	pgx.Tx
	solvers []int64
}

func (s *Store) deleting(ctx context.Context, remove func(*deletionTx) error) error {
	return s.inTx(ctx, func(tx pgx.Tx) error { return deleteIn(ctx, tx, remove) })
}

// deleteIn keeps verdicts waiting until the transaction ends, since it changes the results of many users.
func deleteIn(ctx context.Context, tx pgx.Tx, remove func(*deletionTx) error) error {
	if err := lock(ctx, tx, contestsLock); err != nil {
		return err
	}
	if err := lock(ctx, tx, resultsLock); err != nil {
		return err
	}
	deletion := &deletionTx{Tx: tx}
	if err := remove(deletion); err != nil {
		return err
	}
	if err := markPracticeChanged(ctx, tx, deletion.solvers...); err != nil {
		return err
	}
	return markCatalogueChanged(ctx, tx)
}

func lockAndCheck(ctx context.Context, tx pgx.Tx, table, doomedSQL string, id int64, check func(Doomed) error) error {
	if _, err := value[int64](ctx, tx, `SELECT id FROM `+table+` WHERE id = $1 FOR UPDATE`, id); err != nil {
		return err
	}
	doomed, err := doomedOf(ctx, tx, doomedSQL, id)
	if err != nil {
		return err
	}
	return check(doomed)
}

// deleteWork deletes the submissions that have one of some IDs in a column, with all that was made of them.
// A condition other than "" chooses the submissions instead.
func deleteWork(ctx context.Context, tx *deletionTx, idColumn string, ids []int64, condition string) error {
	solvers, err := column[int64](ctx, tx, `
		WITH sent AS (DELETE FROM submissions WHERE `+cmp.Or(condition, idColumn+` = ANY ($1)`)+` RETURNING id),
		tried AS (DELETE FROM trials WHERE submission_id IN (SELECT id FROM sent) RETURNING id),
		results AS (DELETE FROM results WHERE submission_id IN (SELECT id FROM sent)),
		rejudges AS (DELETE FROM rejudges WHERE submission_id IN (SELECT id FROM sent)),
		jobs AS (DELETE FROM jobs WHERE submission_id IN (SELECT id FROM sent) OR trial_id IN (SELECT id FROM tried))
		DELETE FROM bests WHERE `+idColumn+` = ANY ($1) RETURNING user_id`, ids)
	tx.solvers = append(tx.solvers, solvers...)
	return err
}

func deleteContests(ctx context.Context, tx *deletionTx, ids []int64) error {
	if err := deleteWork(ctx, tx, "contest_id", ids, ""); err != nil {
		return err
	}
	rehearsalUsers, err := column[int64](ctx, tx, `
		WITH rehearsed AS (DELETE FROM rehearsals WHERE contest_id = ANY ($1) RETURNING user_ids),
		members AS (DELETE FROM participant_members WHERE contest_id = ANY ($1)),
		participants AS (DELETE FROM participants WHERE contest_id = ANY ($1)),
		rejudges AS (DELETE FROM rejudges WHERE contest_id = ANY ($1)),
		messages AS (DELETE FROM messages WHERE contest_id = ANY ($1)),
		problems AS (DELETE FROM contest_problems WHERE contest_id = ANY ($1)),
		contests AS (DELETE FROM contests WHERE id = ANY ($1))
		SELECT unnest(user_ids) FROM rehearsed`, ids)
	if err != nil || len(rehearsalUsers) == 0 {
		return err
	}
	return deleteUsers(ctx, tx, rehearsalUsers)
}

func bequeath(ctx context.Context, tx pgx.Tx, id, heirID int64) error {
	return exec(ctx, tx, `
		WITH lists AS (UPDATE problem_lists SET owner_id = $2 WHERE owner_id = $1),
		imports AS (UPDATE imports SET user_id = $2 WHERE user_id = $1)
		INSERT INTO problem_staff (problem_id, user_id, role)
		SELECT problem_id, $2, role FROM problem_staff WHERE user_id = $1 AND role = 'owner'
		ON CONFLICT (problem_id, user_id) DO UPDATE SET role = excluded.role`, id, heirID)
}

// goesWithUsers is true of the submissions that are deleted with an array of users. A team keeps all of its own while
// it has a member left, and they go with the last.
func goesWithUsers(users string) string {
	return `id IN (
		SELECT id FROM submissions s WHERE user_id = ANY (` + users + `) AND NOT EXISTS (
			SELECT FROM participant_members WHERE participant_id = s.participant_id AND user_id <> ALL (` + users + `))
		UNION
		SELECT s.id FROM participant_members m JOIN submissions s USING (participant_id)
		WHERE m.user_id = ANY (` + users + `) AND NOT EXISTS (
			SELECT FROM participant_members WHERE participant_id = s.participant_id AND user_id <> ALL (` + users + `))
	)`
}

// stillNamed lists the users whom the record of the site names, once their own work has gone.
const stillNamed = `
	SELECT user_id FROM audit
	UNION SELECT user_id FROM submissions WHERE user_id = ANY ($1)
	UNION SELECT user_id FROM rejudges
	UNION SELECT user_id FROM imports
	UNION SELECT owner_id FROM problem_lists
	UNION SELECT author_id FROM problem_versions WHERE author_id IS NOT NULL
	UNION SELECT asker_id FROM messages WHERE asker_id IS NOT NULL`

// deleteUsers leaves a row for each who is still named, with only their username and a number. It has no key, so
// nobody can find it, and the username is free.
func deleteUsers(ctx context.Context, tx *deletionTx, ids []int64) error {
	if err := deleteWork(ctx, tx, "user_id", ids, goesWithUsers("$1")); err != nil {
		return err
	}
	err := exec(ctx, tx, `
		WITH members AS (DELETE FROM participant_members WHERE user_id = ANY ($1) RETURNING *),
		participants AS (
			DELETE FROM participants pt WHERE id IN (SELECT participant_id FROM members)
				AND NOT EXISTS (SELECT FROM participant_members WHERE participant_id = pt.id AND user_id <> ALL ($1))
		),
		virtual_runs AS (DELETE FROM participants WHERE virtual_user_id = ANY ($1)),
		boards AS (UPDATE contests SET `+raiseRulesRevision+` WHERE id IN (SELECT contest_id FROM members)),
		trials AS (DELETE FROM trials WHERE user_id = ANY ($1)),
		jobs AS (DELETE FROM jobs WHERE user_id = ANY ($1) AND submission_id IS NULL),
		messages AS (DELETE FROM messages WHERE asker_id = ANY ($1) AND NOT public),
		surrenders AS (DELETE FROM surrenders WHERE user_id = ANY ($1)),
		hints AS (DELETE FROM hints_shown WHERE user_id = ANY ($1)),
		identities AS (DELETE FROM identities WHERE user_id = ANY ($1)),
		contest_staff AS (DELETE FROM contest_staff WHERE user_id = ANY ($1)),
		classes AS (DELETE FROM class_members WHERE user_id = ANY ($1)),
		staff AS (DELETE FROM problem_staff WHERE user_id = ANY ($1))
		DELETE FROM tokens WHERE user_id = ANY ($1)`, ids)
	if err != nil {
		return err
	}
	if err := exec(ctx, tx, `DELETE FROM users WHERE id = ANY ($1) AND id NOT IN (`+stillNamed+`)`, ids); err != nil {
		return err
	}
	return exec(ctx, tx, `
		UPDATE users SET username = username || '#' || id, username_key = NULL, role = 'contestant', disabled = true,
			password = '', name = '', school = '', student_number = '', email = ''
		WHERE id = ANY ($1) AND username_key IS NOT NULL`, ids)
}
