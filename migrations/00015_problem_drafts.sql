-- +goose Up
-- The package that a problem's setters are writing together.
CREATE TABLE drafts (
    problem_id bigint PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
    revision   bigint NOT NULL,
    files      jsonb NOT NULL,  -- blob by path
    base       integer NOT NULL -- the number of the version that it began from or last made, or 0
);

-- The latest changes to a draft. Undoing those after a revision gives the draft as it was then.
CREATE TABLE draft_changes (
    problem_id bigint NOT NULL REFERENCES drafts ON DELETE CASCADE,
    revision   bigint NOT NULL,
    user_id    bigint REFERENCES users ON DELETE SET NULL,
    before     jsonb NOT NULL,  -- by path, the blob that each changed file had, or "" if it is new
    key        text NOT NULL,   -- is the same if the same change is sent again
    made       text[] NOT NULL, -- the tests and files that it chose names for
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (problem_id, revision)
);

-- What setters have asked workers to try of a draft.
CREATE TABLE draft_runs (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    problem_id bigint NOT NULL REFERENCES drafts ON DELETE CASCADE,
    user_id    bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    revision   bigint NOT NULL,
    files      jsonb NOT NULL,
    request    jsonb NOT NULL,
    outcome    jsonb
);
CREATE INDEX ON draft_runs (problem_id, user_id, id);

ALTER TABLE jobs
    ALTER COLUMN version_id DROP NOT NULL,
    ADD COLUMN draft_run_id bigint REFERENCES draft_runs ON DELETE CASCADE,
    ADD CHECK (num_nonnulls(version_id, draft_run_id) = 1);
CREATE INDEX ON jobs (draft_run_id) WHERE draft_run_id IS NOT NULL;
