package store

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// named gives a statement's parameters by name, as in @contest. It must have exactly those that are used.
type named = pgx.StrictNamedArgs

// querier is a pool or a transaction.
type querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
}

func (s *Store) inTx(ctx context.Context, do func(pgx.Tx) error) error {
	return pgx.BeginFunc(ctx, s.pool, do)
}

// exec runs a statement that returns nothing.
func exec(ctx context.Context, q querier, sql string, args ...any) error {
	_, err := q.Exec(ctx, sql, args...)
	return err
}

// all reads rows into structs.
func all[T any](ctx context.Context, q querier, sql string, args ...any) ([]T, error) {
	rows, _ := q.Query(ctx, sql, args...) // the rows carry the error
	return pgx.CollectRows(rows, pgx.RowToStructByName[T])
}

// allLarge is all for structs so large that copying them, as the list grows, would cost more than reading them.
func allLarge[T any](ctx context.Context, q querier, sql string, args ...any) ([]*T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowToAddrOfStructByName[T])
}

// batcher is a pool.
type batcher interface {
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
}

// planAsLookups lasts until the transaction ends. Each table is then looked up by an index, in the order in which it is
// written, and the first plan is kept. Left to itself, Postgres plans a statement six times on each connection, and a
// plan that it makes while there are no submissions may go through every user for each.
const planAsLookups = `
	SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('join_collapse_limit', '1', true),
		set_config('enable_mergejoin', 'off', true), set_config('enable_hashjoin', 'off', true),
		set_config('enable_material', 'off', true), set_config('enable_memoize', 'off', true),
		set_config('enable_sort', 'off', true)`

// allByLookups is allLarge for a statement that only follows keys from a few rows.
func allByLookups[T any](ctx context.Context, db batcher, sql string, args ...any) (found []*T, err error) {
	batch := &pgx.Batch{}
	batch.Queue(planAsLookups)
	batch.Queue(sql, args...).Query(func(rows pgx.Rows) (err error) {
		found, err = pgx.CollectRows(rows, pgx.RowToAddrOfStructByName[T])
		return err
	})
	if err := db.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	return found, nil
}

// one reads a row into a struct, and returns ErrNotFound if there is none.
func one[T any](ctx context.Context, q querier, sql string, args ...any) (T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	row, err := pgx.CollectOneRow(rows, pgx.RowToStructByName[T])
	return row, translate(err)
}

// column reads rows that have one column.
func column[T any](ctx context.Context, q querier, sql string, args ...any) ([]T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowTo[T])
}

// value reads one row of one column, and returns ErrNotFound if there is none.
func value[T any](ctx context.Context, q querier, sql string, args ...any) (T, error) {
	rows, _ := q.Query(ctx, sql, args...)
	row, err := pgx.CollectOneRow(rows, pgx.RowTo[T])
	return row, translate(err)
}

// orNull makes an ID of 0 a NULL.
func orNull(id int64) *int64 {
	if id == 0 {
		return nil
	}
	return &id
}

// convertAll keeps nil apart from an empty list, as JSON does.
func convertAll[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// collectInto is all for a query in a batch.
func collectInto[T any](into *[]T) func(pgx.Rows) error {
	return func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, pgx.RowToStructByName[T])
		return err
	}
}

// convertOptional leaves nil as it is.
func convertOptional[From, To any](item *From, convert func(From) To) *To {
	if item == nil {
		return nil
	}
	return new(convert(*item))
}
