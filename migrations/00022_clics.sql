-- +goose Up
-- The Contest API says when each of these happened. They are null for what was done before this migration.
ALTER TABLE contests ADD COLUMN unfrozen_at timestamptz, ADD COLUMN finalised_at timestamptz;
ALTER TABLE messages ADD COLUMN answered_at timestamptz;
