-- +goose Up
-- The sets of languages with which workers have lately been able to build packages.
CREATE TABLE builders (
    languages  text[] PRIMARY KEY,
    seen_at    timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);

-- Languages that a build could do without, and waits for while some builder has them and its needs.
ALTER TABLE jobs ADD COLUMN wants text[] NOT NULL DEFAULT '{}';
