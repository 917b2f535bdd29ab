-- +goose Up
CREATE TABLE users (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    username     text NOT NULL,
    username_key text NOT NULL UNIQUE, -- case-folded
    role         text NOT NULL CHECK (role IN ('contestant', 'setter', 'admin')),
    password     text NOT NULL,        -- argon2id, in PHC form
    created_at   timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE tokens (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id    bigint NOT NULL REFERENCES users,
    kind       text NOT NULL CHECK (kind IN ('session', 'api')),
    hash       bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz
);
CREATE INDEX ON tokens (user_id, kind, id);

-- Package files and test data, named by SHA-256 and stored as numbered zstd frames.
CREATE TABLE blobs (
    id         text PRIMARY KEY,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE TABLE blob_chunks (
    blob_id text NOT NULL REFERENCES blobs ON DELETE CASCADE,
    number  integer NOT NULL,
    data    bytea NOT NULL,
    PRIMARY KEY (blob_id, number)
);
ALTER TABLE blob_chunks ALTER data SET STORAGE EXTERNAL;

CREATE TABLE problems (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug       text COLLATE "C" NOT NULL UNIQUE,
    version_id bigint, -- the published version
    created_at timestamptz NOT NULL DEFAULT now()
);

-- A version is built once, and never changes after that.
CREATE TABLE problem_versions (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    problem_id bigint NOT NULL REFERENCES problems,
    number     integer NOT NULL,
    files      jsonb NOT NULL,   -- the package: blob by path
    bundled    boolean NOT NULL, -- shipped with Quarry, and published as soon as it is built
    status     text NOT NULL DEFAULT 'building' CHECK (status IN ('building', 'ready', 'failed')),
    problem    jsonb,            -- what the build made
    needs      text[] NOT NULL DEFAULT '{}', -- the languages of the programs that judging it runs
    errors     jsonb NOT NULL DEFAULT '[]',
    warnings   jsonb NOT NULL DEFAULT '[]',
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (problem_id, number),
    CHECK ((status = 'ready') = (problem IS NOT NULL))
);
ALTER TABLE problems ADD FOREIGN KEY (version_id) REFERENCES problem_versions;

-- What workers have proved that they can judge.
CREATE TABLE languages (
    id        text PRIMARY KEY,
    name      text NOT NULL,
    version   text NOT NULL,
    flags     text NOT NULL,
    extension text NOT NULL,
    syntax    text NOT NULL,
    puzzles   boolean NOT NULL,
    position  integer NOT NULL,
    seen_at   timestamptz NOT NULL DEFAULT '-infinity' -- when a worker last had a slot for it
);

CREATE TABLE submissions (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id         bigint NOT NULL REFERENCES users,
    problem_id      bigint NOT NULL REFERENCES problems,
    language        text NOT NULL REFERENCES languages,
    source          bytea NOT NULL, -- as it was sent
    idempotency_key text,
    result_id       bigint,         -- the result that counts
    created_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (user_id, idempotency_key)
);
CREATE INDEX ON submissions (user_id, id);
CREATE INDEX ON submissions (problem_id, user_id, id);

CREATE TABLE results (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    submission_id bigint NOT NULL REFERENCES submissions,
    version_id    bigint NOT NULL REFERENCES problem_versions,
    job_id        bigint NOT NULL UNIQUE,
    verdict       text NOT NULL,
    score         numeric NOT NULL,
    rating        smallint NOT NULL CHECK (rating BETWEEN 0 AND 3),
    points        bigint NOT NULL,
    report        jsonb NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    CHECK ((verdict = 'accepted') = (rating > 0))
);
CREATE INDEX ON results (submission_id);
ALTER TABLE submissions ADD FOREIGN KEY (result_id) REFERENCES results;

-- Inputs on which a puzzle's secret failed in play, for its setter.
CREATE TABLE secret_failures (
    version_id bigint NOT NULL REFERENCES problem_versions,
    message    text NOT NULL
);
CREATE UNIQUE INDEX ON secret_failures (version_id, md5(message));

-- What users ask of workers that earns no verdict.
CREATE TABLE trials (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id       bigint NOT NULL REFERENCES users,
    problem_id    bigint NOT NULL REFERENCES problems,
    version_id    bigint NOT NULL REFERENCES problem_versions,
    kind          text NOT NULL,
    submission_id bigint UNIQUE REFERENCES submissions,
    request       jsonb NOT NULL,
    result        jsonb,
    created_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON trials (user_id, problem_id, kind, id);

-- Work that is not done yet. The transaction that stores a job's outcome deletes the job.
CREATE TABLE jobs (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    queue         text NOT NULL, -- a language, or the queue of builds
    needs         text[] NOT NULL DEFAULT '{}', -- other languages that its worker must have
    version_id    bigint NOT NULL REFERENCES problem_versions,
    submission_id bigint REFERENCES submissions,
    trial_id      bigint REFERENCES trials,
    user_id       bigint REFERENCES users,
    priority      smallint NOT NULL, -- lowest first
    state         text NOT NULL CHECK (state IN ('waiting', 'queued', 'running')),
    generation    integer NOT NULL DEFAULT 1,
    failures      integer NOT NULL DEFAULT 0,
    last_failure  text NOT NULL DEFAULT '',
    due_at        timestamptz NOT NULL DEFAULT now(), -- its place in the queue
    sent_at       timestamptz NOT NULL DEFAULT '-infinity',
    worker        text,
    lease_until   timestamptz,
    CHECK ((state = 'running') = (lease_until IS NOT NULL)),
    CHECK (num_nonnulls(submission_id, trial_id) = num_nonnulls(user_id))
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
CREATE INDEX ON jobs (priority, due_at, id) WHERE state = 'queued';
CREATE INDEX ON jobs (user_id);
CREATE INDEX ON jobs (submission_id);
CREATE INDEX ON jobs (trial_id);

-- Each user's best accepted practice submission per problem.
CREATE TABLE practice_bests (
    user_id      bigint NOT NULL REFERENCES users,
    problem_id   bigint NOT NULL REFERENCES problems,
    rating       smallint NOT NULL,
    points       bigint NOT NULL,
    submitted_at timestamptz NOT NULL,
    PRIMARY KEY (user_id, problem_id)
);

-- Counts changes to practice_bests, so that readers can keep a ranking until the next.
CREATE TABLE practice_board (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    revision bigint NOT NULL DEFAULT 0
);
INSERT INTO practice_board DEFAULT VALUES;
