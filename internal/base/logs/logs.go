// Package logs sets up structured logging, in which a line carries the IDs that its context has.
package logs

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"time"
)

type pairsKey struct{}

// With returns a context whose lines also have the given pairs of a name and a value.
func With(ctx context.Context, pairs ...any) context.Context {
	earlier, _ := ctx.Value(pairsKey{}).([]any)
	return context.WithValue(ctx, pairsKey{}, slices.Concat(earlier, pairs))
}

// contextHandler adds the pairs that With has put in a line's context.
type contextHandler struct{ slog.Handler }

func (h contextHandler) Handle(ctx context.Context, r slog.Record) error {
	pairs, _ := ctx.Value(pairsKey{}).([]any)
	r.Add(pairs...)
	return h.Handler.Handle(ctx, r)
}

func (h contextHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return contextHandler{Handler: h.Handler.WithAttrs(attrs)}
}

func (h contextHandler) WithGroup(name string) slog.Handler {
	return contextHandler{Handler: h.Handler.WithGroup(name)}
}

// New writes a line of JSON for each record, or else one of name=value pairs.
func New(w io.Writer, asJSON bool) *slog.Logger {
	if asJSON {
		return slog.New(contextHandler{Handler: slog.NewJSONHandler(w, nil)})
	}
	options := &slog.HandlerOptions{ReplaceAttr: timeInWholeSeconds}
	return slog.New(contextHandler{Handler: slog.NewTextHandler(w, options)})
}

func timeInWholeSeconds(_ []string, attr slog.Attr) slog.Attr {
	if attr.Key == slog.TimeKey {
		attr.Value = slog.StringValue(attr.Value.Time().Format(time.RFC3339))
	}
	return attr
}
