// Package logs sets up structured logging, in which a line carries the IDs that its context has.
package logs

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"time"
)

type key struct{}

// With returns a context whose lines also have the given pairs of a name and a value.
func With(ctx context.Context, pairs ...any) context.Context {
	earlier, _ := ctx.Value(key{}).([]any)
	return context.WithValue(ctx, key{}, slices.Concat(earlier, pairs))
}

type handler struct{ slog.Handler }

func (h handler) Handle(ctx context.Context, r slog.Record) error {
	pairs, _ := ctx.Value(key{}).([]any)
	r.Add(pairs...)
	return h.Handler.Handle(ctx, r)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.Handler.WithAttrs(attrs)}
}
func (h handler) WithGroup(name string) slog.Handler { return handler{h.Handler.WithGroup(name)} }

// New writes a line of JSON for each record, or else one of name=value pairs.
func New(w io.Writer, asJSON bool) *slog.Logger {
	if asJSON {
		return slog.New(handler{slog.NewJSONHandler(w, nil)})
	}
	return slog.New(handler{slog.NewTextHandler(w, &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			a.Value = slog.StringValue(a.Value.Time().Format(time.RFC3339))
		}
		return a
	}})})
}
