package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// HasJobs reports whether there is any job at all, in any state.
func (s *Store) HasJobs(ctx context.Context) (bool, error) {
	return value[bool](ctx, s.pool, `SELECT EXISTS (SELECT FROM jobs)`)
}

// RecoverJobs puts the jobs of dead workers, and those whose leases have run out, at the head of the queue, and
// returns how many there were. No worker could renew a lease while Postgres was down, so it does nothing until
// Postgres has been up for grace.
func (s *Store) RecoverJobs(ctx context.Context, grace time.Duration, dead ...Presence) (int64, error) {
	done, err := s.pool.Exec(ctx, requeue+`,
			priority = $1, priority_before_recovery = coalesce(priority_before_recovery, priority),
			failures = failures + 1, last_failure = 'worker ' || worker || ' stopped answering'
		WHERE pg_postmaster_start_time() < now() - $2::interval AND id = ANY (ARRAY (
			SELECT id FROM jobs WHERE state = 'running' AND (lease_until < now() OR presence = ANY ($3))
			FOR UPDATE SKIP LOCKED))`,
		recoveryPriority, grace, dead)
	return done.RowsAffected(), err
}

// AdmitWaiting queues the jobs that were waiting for a language to come online.
func (s *Store) AdmitWaiting(ctx context.Context) ([]Ticket, error) {
	userIDs, err := column[int64](ctx, s.pool, `
		SELECT user_id FROM jobs WHERE `+canBeServed+` GROUP BY user_id, priority
		HAVING bool_or(state = 'waiting') AND count(*) FILTER (WHERE state <> 'waiting') < $1
		ORDER BY min(id) LIMIT 500`, admittedPerUser)
	if err != nil {
		return nil, err
	}
	var tickets []Ticket
	for _, userID := range userIDs {
		var admitted []Ticket
		batch := &pgx.Batch{}
		queueLockUser(batch, userID)
		batch.Queue(admitJobs, userID, admittedPerUser).Query(collectInto(&admitted))
		if err := s.pool.SendBatch(ctx, batch).Close(); err != nil {
			return nil, err
		}
		tickets = append(tickets, admitted...)
	}
	return tickets, nil
}

// TicketsToResend returns the tickets of queued jobs that were last sent more than interval ago,
// since Redis may have lost them.
func (s *Store) TicketsToResend(ctx context.Context, interval time.Duration) ([]Ticket, error) {
	return all[Ticket](ctx, s.pool, `
		UPDATE jobs SET sent_at = now() WHERE id = ANY (ARRAY (
			SELECT id FROM jobs WHERE state = 'queued' AND due_at <= now() AND sent_at <= now() - $1::interval
			ORDER BY priority, due_at, id LIMIT 200 FOR UPDATE SKIP LOCKED
		)) RETURNING `+ticketColumns, interval)
}
