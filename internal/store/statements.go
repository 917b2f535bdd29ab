package store

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Statements are those that were sent under one context. They show what a request costs Postgres with no clock, and
// whatever else its process does meanwhile.
type Statements struct {
	mu sync.Mutex
	// sent has those of a batch together, since one may set how the next is planned.
	sent [][]*pgx.QueuedQuery
}

type statementsKey struct{}

// NoteStatements returns a context under which every store notes what it sends.
func NoteStatements(ctx context.Context) (context.Context, *Statements) {
	noted := &Statements{}
	return context.WithValue(ctx, statementsKey{}, noted), noted
}

func note(ctx context.Context, statements ...*pgx.QueuedQuery) {
	noted, isWanted := ctx.Value(statementsKey{}).(*Statements)
	if !isWanted || len(statements) == 0 || transactionControl.MatchString(statements[0].SQL) {
		return
	}
	// pgx rewrites those of a batch as it sends them.
	copies := convertAll(statements, func(q *pgx.QueuedQuery) *pgx.QueuedQuery {
		return &pgx.QueuedQuery{SQL: q.SQL, Arguments: q.Arguments}
	})
	noted.mu.Lock()
	defer noted.mu.Unlock()
	noted.sent = append(noted.sent, copies)
}

var transactionControl = regexp.MustCompile(`^(begin|commit|rollback|savepoint|release)\b`)

// StatementCost is what one statement takes, or one batch, of which it has the last SQL.
type StatementCost struct {
	SQL      string
	RowsRead int64 // from tables and indexes, whether or not it returns them
}

// Costs runs each of the statements again, and takes back whatever it does.
func (s *Store) Costs(ctx context.Context, noted *Statements) ([]StatementCost, error) {
	noted.mu.Lock()
	sent := slices.Clone(noted.sent)
	noted.mu.Unlock()
	var costs []StatementCost
	for _, batch := range sent {
		sql := batch[len(batch)-1].SQL
		rows, err := s.rowsRead(ctx, batch)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", sql, err)
		}
		costs = append(costs, StatementCost{SQL: sql, RowsRead: rows})
	}
	return costs, nil
}

func (s *Store) rowsRead(ctx context.Context, batch []*pgx.QueuedQuery) (int64, error) {
	// Postgres keeps these counts for each connection, and resets them only between transactions.
	const readSoFar = `
		SELECT sum(pg_stat_get_xact_tuples_returned(oid))::bigint FROM pg_class
		WHERE oid >= 16384 AND relnamespace = current_schema()::regnamespace`
	tx, err := s.pool.Begin(ctx)
	if err != nil {
		return 0, err
	}
	defer tx.Rollback(ctx) //nolint:errcheck // the pool drops a connection on which it fails
	before, err := value[int64](ctx, tx, readSoFar)
	if err != nil {
		return 0, err
	}
	err = pgx.BeginFunc(ctx, tx, func(inner pgx.Tx) error {
		for _, statement := range batch {
			if err := exec(ctx, inner, statement.SQL, statement.Arguments...); err != nil {
				return err
			}
		}
		return nil
	})
	// What was inserted once may break a constraint the second time. What it read until then still counts.
	failure, _ := errors.AsType[*pgconn.PgError](err)
	if err != nil && (failure == nil || !strings.HasPrefix(failure.Code, "23")) {
		return 0, err
	}
	after, err := value[int64](ctx, tx, readSoFar)
	return after - before, err
}

// statementTracer is how pgx tells of a statement.
type statementTracer struct{}

func (statementTracer) TraceQueryStart(ctx context.Context, _ *pgx.Conn, q pgx.TraceQueryStartData) context.Context {
	if ctx.Value(statementsKey{}) != nil {
		note(ctx, &pgx.QueuedQuery{SQL: q.SQL, Arguments: q.Args})
	}
	return ctx
}

func (statementTracer) TraceBatchStart(ctx context.Context, _ *pgx.Conn, b pgx.TraceBatchStartData) context.Context {
	note(ctx, b.Batch.QueuedQueries...)
	return ctx
}

func (statementTracer) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData) {}
func (statementTracer) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData)     {}
func (statementTracer) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData)     {}
