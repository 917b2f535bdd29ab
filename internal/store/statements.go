package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// Statements are those that were sent under one context. They show what a request costs Postgres with no clock, and
// whatever else its process does meanwhile.
type Statements struct {
	mu   sync.Mutex
	sent []sentStatement
}

type sentStatement struct {
	sql  string
	args []any
}

type statementsKey struct{}

// NoteStatements returns a context under which every store notes what it sends.
func NoteStatements(ctx context.Context) (context.Context, *Statements) {
	noted := &Statements{}
	return context.WithValue(ctx, statementsKey{}, noted), noted
}

func noteStatement(ctx context.Context, sql string, args []any) {
	noted, isWanted := ctx.Value(statementsKey{}).(*Statements)
	if !isWanted || slices.Contains([]string{"begin", "commit", "rollback"}, strings.SplitN(sql, " ", 2)[0]) {
		return
	}
	noted.mu.Lock()
	defer noted.mu.Unlock()
	noted.sent = append(noted.sent, sentStatement{sql: sql, args: args})
}

// StatementCost is what one statement takes.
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
	for _, statement := range sent {
		rows, err := s.rowsRead(ctx, statement)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", statement.sql, err)
		}
		costs = append(costs, StatementCost{SQL: statement.sql, RowsRead: rows})
	}
	return costs, nil
}

func (s *Store) rowsRead(ctx context.Context, statement sentStatement) (int64, error) {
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
	err = pgx.BeginFunc(ctx, tx, func(inner pgx.Tx) error { return exec(ctx, inner, statement.sql, statement.args...) })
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
	noteStatement(ctx, q.SQL, q.Args)
	return ctx
}

func (statementTracer) TraceBatchQuery(ctx context.Context, _ *pgx.Conn, q pgx.TraceBatchQueryData) {
	noteStatement(ctx, q.SQL, q.Args)
}

func (statementTracer) TraceBatchStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceBatchStartData) context.Context {
	return ctx
}

func (statementTracer) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}
func (statementTracer) TraceBatchEnd(context.Context, *pgx.Conn, pgx.TraceBatchEndData) {}
