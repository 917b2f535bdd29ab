-- +goose Up
-- An upload of many problems.
CREATE TABLE imports (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id    bigint NOT NULL REFERENCES users,
    name       text NOT NULL, -- of the file or the folder
    contest    text NOT NULL, -- the title of the contest that it describes, if any
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON imports (user_id, id);

CREATE TABLE import_problems (
    import_id   bigint NOT NULL REFERENCES imports,
    position    integer NOT NULL,
    slug        text NOT NULL,
    title       text NOT NULL,
    origin      text NOT NULL,
    in_contest  boolean NOT NULL,
    fingerprint text NOT NULL,
    problem_id  bigint REFERENCES problems, -- with none it was refused, and has a report that says why
    report      jsonb,
    repeated    boolean NOT NULL,           -- an earlier import brought it
    PRIMARY KEY (import_id, position),
    CHECK (num_nonnulls(problem_id, report) = 1)
);
CREATE INDEX ON import_problems (fingerprint);
CREATE INDEX ON import_problems (problem_id);

-- An import queues thousands of builds.
CREATE INDEX ON jobs (version_id) WHERE queue = '_build';

-- The header that is given to the packages that lack it.
ALTER TABLE site ADD COLUMN testlib text REFERENCES blobs;
