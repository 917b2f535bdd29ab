-- +goose Up
-- Each filter of the list of submissions reads its newest rows from an index, however few match.
CREATE INDEX ON submissions (problem_id, id);
CREATE INDEX ON submissions (contest_id, id) WHERE contest_id IS NOT NULL;
CREATE INDEX ON submissions (language, id);
CREATE INDEX ON submissions (created_at);
