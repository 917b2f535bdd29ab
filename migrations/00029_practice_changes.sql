-- +goose Up
-- The practice board's revision when each user's solves or account last changed, so that a site works out only their
-- rows again. It refers to no table, since it must also tell of a user who has been deleted.
CREATE TABLE practice_changes (
    user_id  bigint PRIMARY KEY,
    revision bigint NOT NULL
);
CREATE INDEX ON practice_changes (revision);
