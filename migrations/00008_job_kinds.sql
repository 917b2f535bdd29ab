-- +goose Up
-- A job's kind names its handler. The kinds are registered in the code, so a new one needs no migration.
ALTER TABLE jobs ADD COLUMN kind text;

UPDATE jobs j SET kind = CASE
    WHEN j.rejudge_id IS NOT NULL THEN 'rejudge'
    WHEN j.submission_id IS NOT NULL THEN 'judge'
    WHEN j.trial_id IS NOT NULL THEN (SELECT kind FROM trials WHERE id = j.trial_id)
    WHEN (SELECT status FROM problem_versions WHERE id = j.version_id) = 'building' THEN 'build'
    ELSE 'mutants'
END;

ALTER TABLE jobs ALTER COLUMN kind SET NOT NULL;
