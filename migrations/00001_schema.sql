-- +goose Up
CREATE TABLE site (
    only_row          boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    registration_open boolean NOT NULL DEFAULT true
);
INSERT INTO site DEFAULT VALUES;

CREATE TABLE users (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    username       text NOT NULL,
    username_key   text COLLATE "C" NOT NULL UNIQUE, -- case-folded
    role           text NOT NULL CHECK (role IN ('contestant', 'setter', 'admin')),
    password       text NOT NULL,                    -- argon2id, in PHC form
    name           text NOT NULL DEFAULT '',
    school         text NOT NULL DEFAULT '',
    student_number text NOT NULL DEFAULT '',
    imported       boolean NOT NULL DEFAULT false,
    disabled       boolean NOT NULL DEFAULT false,
    created_at     timestamptz NOT NULL DEFAULT now()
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

CREATE TABLE audit (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id    bigint NOT NULL REFERENCES users,
    action     text NOT NULL,
    subject    text NOT NULL,
    detail     text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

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
    version_id bigint,                        -- the published version; with none it is a draft
    latest_id  bigint,                        -- the newest version that is ready
    public     boolean NOT NULL DEFAULT true, -- once it is published
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE problem_staff (
    problem_id bigint NOT NULL REFERENCES problems,
    user_id    bigint NOT NULL REFERENCES users,
    role       text NOT NULL CHECK (role IN ('owner', 'setter', 'tester')),
    PRIMARY KEY (problem_id, user_id)
);

-- A version is built once, and what judging uses of it never changes after that.
CREATE TABLE problem_versions (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    problem_id bigint NOT NULL REFERENCES problems,
    number     integer NOT NULL,
    files      jsonb NOT NULL,               -- the package: blob by path
    author_id  bigint REFERENCES users,      -- with none it is bundled, and published as soon as it is built
    status     text NOT NULL DEFAULT 'building' CHECK (status IN ('building', 'ready', 'failed')),
    progress   jsonb,                        -- of the job that is working on it
    report     jsonb NOT NULL,               -- of checking it
    problem    jsonb,                        -- what the build made
    facts      jsonb,                        -- that without its secrets, which is all that the site reads
    titles     jsonb,                        -- these three again, for lists
    weight     integer,
    max_score  bigint,                       -- in millionths
    needs      text[] NOT NULL DEFAULT '{}', -- the languages of the programs that judging it runs
    created_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (problem_id, number),
    CHECK ((status = 'ready') = (problem IS NOT NULL))
);
ALTER TABLE problems ADD FOREIGN KEY (version_id) REFERENCES problem_versions, ADD FOREIGN KEY (latest_id) REFERENCES problem_versions;

-- Who has asked for a problem's write-up without solving it.
CREATE TABLE surrenders (
    user_id    bigint NOT NULL REFERENCES users,
    problem_id bigint NOT NULL REFERENCES problems,
    PRIMARY KEY (user_id, problem_id)
);

-- Inputs on which a puzzle's secret failed in play, for its setter.
CREATE TABLE secret_failures (
    version_id bigint NOT NULL REFERENCES problem_versions,
    message    text NOT NULL
);
CREATE UNIQUE INDEX ON secret_failures (version_id, md5(message));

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

CREATE TABLE workers (
    name      text PRIMARY KEY,
    slots     integer NOT NULL,
    languages text[] NOT NULL,
    seen_at   timestamptz NOT NULL
);

CREATE TABLE contests (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug           text COLLATE "C" NOT NULL UNIQUE,
    title          text NOT NULL,
    format         text NOT NULL CHECK (format IN ('hunt', 'icpc', 'ioi')),
    starts_at      timestamptz NOT NULL,
    ends_at        timestamptz NOT NULL CHECK (ends_at > starts_at),
    freeze_at      timestamptz,
    qualify        integer NOT NULL,
    base           integer NOT NULL,
    open           boolean NOT NULL,
    languages      text[] NOT NULL,   -- none means all
    time_factors   boolean NOT NULL,
    full_feedback  boolean NOT NULL,
    excludes       bigint[] NOT NULL, -- contests whose qualifiers take no qualifying place here
    admits         bigint[] NOT NULL, -- contests whose qualifiers alone may join
    demo           boolean NOT NULL,  -- it restricts nothing in practice
    unfrozen       boolean NOT NULL DEFAULT false,
    finalised      boolean NOT NULL DEFAULT false,
    -- Each change takes the next revision while it holds this row, so readers can ask for all after one.
    revision       bigint NOT NULL DEFAULT 1,
    rules_revision bigint NOT NULL DEFAULT 1 -- of the last change that every row of the board depends on
);

CREATE TABLE contest_problems (
    contest_id  bigint NOT NULL REFERENCES contests,
    problem_id  bigint NOT NULL REFERENCES problems,
    version_id  bigint NOT NULL REFERENCES problem_versions,
    position    integer NOT NULL,
    sector      integer NOT NULL,
    sector_name text NOT NULL,
    weight      integer, -- with none, the version's
    PRIMARY KEY (contest_id, problem_id)
);
CREATE INDEX ON contest_problems (problem_id);

CREATE TABLE entries (
    contest_id   bigint NOT NULL REFERENCES contests,
    user_id      bigint NOT NULL REFERENCES users,
    official     boolean NOT NULL,
    disqualified boolean NOT NULL DEFAULT false,
    qualified    boolean NOT NULL DEFAULT false, -- while the contest is finalised
    revision     bigint NOT NULL DEFAULT 0,      -- the contest's, when this row of the board last changed
    PRIMARY KEY (contest_id, user_id)
);
CREATE INDEX ON entries (contest_id, revision);
CREATE INDEX ON entries (user_id);

-- Clarifications, and announcements, which have no asker.
CREATE TABLE messages (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    contest_id bigint NOT NULL REFERENCES contests,
    asker_id   bigint REFERENCES users,
    problem    text NOT NULL,
    question   text NOT NULL,
    answer     text NOT NULL,
    public     boolean NOT NULL,
    revision   bigint NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON messages (contest_id, revision);

CREATE TABLE submissions (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id         bigint NOT NULL REFERENCES users,
    problem_id      bigint NOT NULL REFERENCES problems,
    contest_id      bigint REFERENCES contests,
    language        text NOT NULL REFERENCES languages,
    source          bytea NOT NULL,   -- as it was sent
    ranked          boolean NOT NULL, -- it may count on the practice board
    idempotency_key text,
    result_id       bigint,           -- the result that counts
    verdict         text,             -- that result's
    ever_accepted   boolean NOT NULL DEFAULT false, -- so that a rejudge closes no sector
    created_at      timestamptz NOT NULL DEFAULT now(),
    UNIQUE (user_id, idempotency_key)
);
CREATE INDEX ON submissions (user_id, id);
CREATE INDEX ON submissions (problem_id, user_id, id);
CREATE INDEX ON submissions (contest_id, user_id, id) WHERE contest_id IS NOT NULL;
CREATE INDEX ON submissions (verdict, id);

CREATE TABLE rejudges (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id       bigint NOT NULL REFERENCES users,
    -- It covers all that these four allow.
    problem_id    bigint REFERENCES problems,
    contest_id    bigint REFERENCES contests,
    submission_id bigint REFERENCES submissions,
    errors_only   boolean NOT NULL,
    state         text NOT NULL CHECK (state IN ('held', 'applied', 'dropped')),
    created_at    timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE results (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    submission_id bigint NOT NULL REFERENCES submissions,
    version_id    bigint NOT NULL REFERENCES problem_versions,
    job_id        bigint NOT NULL UNIQUE,
    rejudge_id    bigint REFERENCES rejudges,
    replaces_id   bigint REFERENCES results, -- what counted when a rejudge's result was stored
    verdict       text NOT NULL,
    score         bigint NOT NULL,           -- in millionths
    groups        jsonb,
    rating        smallint NOT NULL CHECK (rating BETWEEN 0 AND 3),
    points        bigint NOT NULL,
    report        jsonb NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    CHECK ((verdict = 'accepted') = (rating > 0))
);
CREATE INDEX ON results (submission_id);
CREATE INDEX ON results (rejudge_id, submission_id) WHERE rejudge_id IS NOT NULL;
ALTER TABLE submissions ADD FOREIGN KEY (result_id) REFERENCES results;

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
    queue         text NOT NULL,                -- a language, or the queue of builds
    needs         text[] NOT NULL DEFAULT '{}', -- other languages that its worker must have
    version_id    bigint NOT NULL REFERENCES problem_versions,
    submission_id bigint REFERENCES submissions,
    rejudge_id    bigint REFERENCES rejudges,
    trial_id      bigint REFERENCES trials,
    user_id       bigint REFERENCES users,
    priority      smallint NOT NULL,            -- lowest first
    state         text NOT NULL CHECK (state IN ('waiting', 'queued', 'running')),
    generation    integer NOT NULL DEFAULT 1,
    failures      integer NOT NULL DEFAULT 0,
    last_failure  text NOT NULL DEFAULT '',
    created_at    timestamptz NOT NULL DEFAULT now(),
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
CREATE INDEX ON jobs (rejudge_id) WHERE rejudge_id IS NOT NULL;

-- Each user's best accepted submission per problem: in practice, and in each contest.
CREATE TABLE bests (
    user_id      bigint NOT NULL REFERENCES users,
    problem_id   bigint NOT NULL REFERENCES problems,
    contest_id   bigint REFERENCES contests,
    ranked       boolean NOT NULL,
    rating       smallint NOT NULL,
    points       bigint NOT NULL,
    submitted_at timestamptz NOT NULL
);
CREATE UNIQUE INDEX ON bests (user_id, problem_id, coalesce(contest_id, 0), ranked);

-- Counts changes to the practice board, so that readers can keep a ranking until the next.
CREATE TABLE practice_board (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    revision bigint NOT NULL DEFAULT 0
);
INSERT INTO practice_board DEFAULT VALUES;
