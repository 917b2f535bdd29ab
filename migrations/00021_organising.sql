-- +goose Up
ALTER TABLE contests ADD COLUMN former_slugs text[] NOT NULL DEFAULT '{}'; -- which still lead to it, oldest first

-- It was added as a public problem, by an organiser who does not set it.
ALTER TABLE contest_problems ADD COLUMN borrowed boolean NOT NULL DEFAULT false;

-- What has become of a participant's place, since the heat in which they qualified for it was reopened.
ALTER TABLE participants ADD COLUMN place text NOT NULL DEFAULT '' CHECK (place IN ('', 'in_doubt', 'lost'));
