-- +goose Up
-- Only its organisers know of a draft, and its clock does not run.
ALTER TABLE contests ADD COLUMN draft boolean NOT NULL DEFAULT false;
ALTER TABLE imports ADD COLUMN contest_id bigint REFERENCES contests ON DELETE SET NULL;

-- The demonstration is made once, even if it is deleted.
ALTER TABLE site ADD COLUMN demo_made boolean NOT NULL DEFAULT false;
UPDATE site SET demo_made = EXISTS (SELECT FROM contests WHERE demo);

-- An account that is deleted, and that the record of what it did as staff still names, keeps a row with no key.
ALTER TABLE users ALTER COLUMN username_key DROP NOT NULL;

-- Deleting a row looks for those that refer to it.
CREATE INDEX ON results (version_id);
CREATE INDEX ON rejudges (submission_id) WHERE submission_id IS NOT NULL;
