-- +goose Up
-- What lists filter by, so that reading every problem reads no statement.
ALTER TABLE problem_versions ADD COLUMN kind text, ADD COLUMN labels jsonb;
UPDATE problem_versions SET kind = facts ->> 'kind' WHERE status = 'ready';

-- What setters have said on the site. It holds for every version.
ALTER TABLE problems
    ADD COLUMN label_edits jsonb NOT NULL DEFAULT '{}',
    ADD COLUMN hides_tags boolean NOT NULL DEFAULT false; -- from those who have not solved it

-- Counts changes, so that readers can keep a list of all problems until the next.
CREATE TABLE catalogue (
    only_row      boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    revision      bigint NOT NULL DEFAULT 0, -- to any problem
    open_revision bigint NOT NULL DEFAULT 0  -- to those that anyone may practise
);
INSERT INTO catalogue DEFAULT VALUES;

-- Counting who has tried each problem reads no source.
CREATE INDEX ON submissions (problem_id, user_id, contest_id) WHERE ranked;
