-- +goose Up
-- A reader's lists pass over neither other classes' contests nor other entrants' questions.
CREATE INDEX ON contests (id) WHERE class_id IS NULL;
CREATE INDEX ON messages (contest_id) WHERE public;
CREATE INDEX ON messages (asker_id, contest_id) WHERE asker_id IS NOT NULL;
