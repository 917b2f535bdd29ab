package store

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jackc/pgx/v5/pgxpool"

	"quarry/internal/problem"
)

// Store is safe for concurrent use.
type Store struct {
	pool   *pgxpool.Pool
	shared sharedReads
	// contestSubmissions share a commit, so that their contest's row is taken once for all of them.
	contestSubmissions sharing[storing]
	// contents are by the ID of their version, which never changes once it is built.
	contents *lru.Cache[int64, problem.Problem]
	chunks   *sharedChunks
}

const cachedVersions = 64

var sessionSettings = map[string]string{
	// A process that is paused or cut off inside a transaction must not hold its locks for long.
	"idle_in_transaction_session_timeout": "5s",
	"tcp_keepalives_idle":                 "10",
	"tcp_keepalives_interval":             "5",
	"tcp_keepalives_count":                "4",
	// A contest starts on nearly empty tables, and the plans made then are kept while they fill in seconds.
	"enable_seqscan": "off",
	"jit":            "off",
}

// Open connects to the database at url.
func Open(ctx context.Context, url string) (*Store, error) { return open(ctx, url, 0) }

// OpenAsSite keeps a connection however idle the site is, which is how a restore knows that it runs.
func OpenAsSite(ctx context.Context, url string) (*Store, error) { return open(ctx, url, 1) }

func open(ctx context.Context, url string, minConns int32) (*Store, error) {
	contents, err := lru.New[int64, problem.Problem](cachedVersions)
	if err != nil {
		return nil, err
	}
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("DATABASE_URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 16
	}
	config.MinConns = max(config.MinConns, minConns)
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 5 * time.Second
	}
	config.ConnConfig.Tracer = statementTracer{}
	maps.Copy(config.ConnConfig.RuntimeParams, sessionSettings)
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("reach Postgres: %w", err)
	}
	s := &Store{pool: pool, shared: newSharedReads(pool), contents: contents, chunks: newSharedChunks()}
	s.contestSubmissions.carryOut = s.storeTogether
	s.contestSubmissions.mayJoin = mayShareCommit
	return s, nil
}

// Close waits for queries in progress.
func (s *Store) Close() { s.pool.Close() }
