-- +goose Up
-- Rosters that have been uploaded, and the jobs that import them.
CREATE TABLE rosters (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    user_id    bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    role       text NOT NULL, -- that its uploader had
    token_id   bigint REFERENCES tokens ON DELETE SET NULL,
    name       text NOT NULL,
    contests   text[] NOT NULL,
    class      text NOT NULL,
    by_class   boolean NOT NULL,
    teams_of   text NOT NULL,
    -- The file, and once it is imported what came of it, with a key that only the token's own secret gives.
    sealed     bytea NOT NULL,
    status     text NOT NULL DEFAULT 'preview' CHECK (status IN ('preview', 'running', 'done', 'failed')),
    attempt    integer NOT NULL DEFAULT 0,
    held_until timestamptz CHECK ((held_until IS NOT NULL) = (status = 'running')),
    hashed     integer NOT NULL DEFAULT 0,
    total      integer NOT NULL DEFAULT 0,
    failure    bytea,
    secret_id  bigint, -- which has the passwords, and may be gone
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON rosters (user_id);
CREATE INDEX ON rosters (token_id);
