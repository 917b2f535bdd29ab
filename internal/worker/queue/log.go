package queue

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/redis/go-redis/v9"
)

// asynqLogger keeps warnings quiet: they tell of tickets, whose loss is no harm.
type asynqLogger struct{}

func (asynqLogger) Debug(args ...any) { slog.Debug("asynq", "detail", fmt.Sprint(args...)) }
func (asynqLogger) Info(args ...any)  { slog.Debug("asynq", "detail", fmt.Sprint(args...)) }
func (asynqLogger) Warn(args ...any)  { slog.Debug("asynq", "detail", fmt.Sprint(args...)) }
func (asynqLogger) Error(args ...any) { slog.Warn("asynq", "detail", fmt.Sprint(args...)) }
func (asynqLogger) Fatal(args ...any) { slog.Error("asynq", "detail", fmt.Sprint(args...)) }

// redisLogger is quiet by default: the client also returns every failure that it logs.
type redisLogger struct{}

func (redisLogger) Printf(ctx context.Context, format string, args ...any) {
	slog.DebugContext(ctx, "redis", "detail", fmt.Sprintf(format, args...))
}

func init() { redis.SetLogger(redisLogger{}) }
