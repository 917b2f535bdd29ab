package store

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Nearly every request reads its token, a contest, a problem or a submission. Postgres takes several times as long to
// start such a statement as to run it, so callers who come at the same time share one, which has a row of arguments
// for each. Nothing is cached: a statement starts after all its callers have called, and each gets only the rows that
// their own arguments give.

// asker is embedded in the rows of a shared read.
type asker struct {
	Asker int // counted from 1
}

func (a asker) askerIndex() int { return a.Asker - 1 }

type askedRow interface{ askerIndex() int }

// sharedRead is safe for concurrent use.
type sharedRead[Row askedRow] struct {
	db  batcher
	sql string

	trips sharing[question[Row]]
}

type question[Row any] struct {
	args []any
	rows []*Row
	err  error
}

var parameterPattern = regexp.MustCompile(`\$(\d+)`)

// newSharedRead takes a statement for one caller, and the SQL types of its parameters.
func newSharedRead[Row askedRow](db batcher, sql string, types ...string) *sharedRead[Row] {
	var lists, names []string
	for i, name := range types {
		lists = append(lists, fmt.Sprintf("$%d::%s[]", i+1, name))
		names = append(names, fmt.Sprint("arg", i+1))
	}
	// The OFFSET has the statement planned by itself.
	r := &sharedRead[Row]{db: db, sql: `
		SELECT found.*, asked.asker
		FROM unnest(` + strings.Join(lists, ", ") + `)
				WITH ORDINALITY AS asked (` + strings.Join(names, ", ") + `, asker),
			LATERAL (` + parameterPattern.ReplaceAllString(sql, "asked.arg$1") + ` OFFSET 0) AS found`}
	r.trips.carryOut = r.answer
	return r
}

// one returns ErrNotFound if there is no row.
func (r *sharedRead[Row]) one(ctx context.Context, args ...any) (*Row, error) {
	rows, err := r.all(ctx, args...)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, ErrNotFound
	}
	return rows[0], nil
}

func (r *sharedRead[Row]) all(ctx context.Context, args ...any) ([]*Row, error) {
	for _, arg := range args {
		// Postgres can hold no such text, and would refuse the statement of all who share it.
		if text, isText := arg.(string); isText && (!utf8.ValidString(text) || strings.Contains(text, "\x00")) {
			return nil, nil
		}
	}
	q := &question[Row]{args: args}
	if err := r.trips.do(ctx, q); err != nil {
		return nil, err
	}
	return q.rows, q.err
}

func (r *sharedRead[Row]) answer(ctx context.Context, questions []*question[Row]) {
	rows, err := allByLookups[Row](ctx, r.db, r.sql, argumentLists(questions)...)
	for _, row := range rows {
		q := questions[(*row).askerIndex()]
		q.rows = append(q.rows, row)
	}
	for _, q := range questions {
		q.err = err
	}
}

// argumentLists has a list for each parameter, with an item for each question.
func argumentLists[Row any](questions []*question[Row]) []any {
	lists := make([]any, len(questions[0].args))
	for i := range lists {
		lists[i] = convertAll(questions, func(q *question[Row]) any { return q.args[i] })
	}
	return lists
}

// sharedReads are those of a Store.
type sharedReads struct {
	tokenHolder *sharedRead[holderOfToken]
	contest     *sharedRead[askedContest]
	problem     *sharedRead[askedProblem]
	submission  *sharedRead[askedSubmission]
	own         *sharedRead[askedSubmission]
}

func newSharedReads(db batcher) sharedReads {
	return sharedReads{
		tokenHolder: newSharedRead[holderOfToken](db, selectTokenHolder, "bytea", "text"),
		contest:     newSharedRead[askedContest](db, selectContestBySlug, "bigint", "text"),
		problem:     newSharedRead[askedProblem](db, selectProblemBySlug, "bigint", "text", "bigint"),
		submission:  newSharedRead[askedSubmission](db, selectSubmission, "bigint", "bigint"),
		own:         newSharedRead[askedSubmission](db, selectOwnSubmissions, "bigint", "bigint", "bigint", "int"),
	}
}
