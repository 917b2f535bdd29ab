-- +goose Up
-- What a rehearsal has made, so that exactly that can be removed.
CREATE TABLE rehearsals (
    contest_id bigint PRIMARY KEY REFERENCES contests,
    user_ids   bigint[] NOT NULL
);

-- Deleting a row looks for those that refer to it.
CREATE INDEX ON submissions (result_id);
CREATE INDEX ON results (replaces_id) WHERE replaces_id IS NOT NULL;
