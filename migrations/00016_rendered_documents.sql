-- +goose Up
-- The HTML of a version's statement and write-up. It is no part of facts, which a list reads for each of its
-- rows. When the site starts, it renders the ready versions that have none.
ALTER TABLE problem_versions ADD COLUMN html jsonb;
