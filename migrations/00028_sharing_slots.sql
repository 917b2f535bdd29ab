-- +goose Up
-- The tests of such a contest's submissions are never spread over idle slots.
ALTER TABLE contests ADD COLUMN tests_in_order boolean NOT NULL DEFAULT false;

ALTER TABLE jobs
    -- The key of a lock that the job's worker held when it claimed it. Postgres frees it when the worker dies.
    ADD COLUMN presence integer,
    -- A job that has lost its worker goes to the head of the queue, and is no more urgent for that once it runs.
    ADD COLUMN priority_before_recovery smallint;

-- Every worker looks through the running jobs each second, however long the queue is.
CREATE INDEX ON jobs (lease_until) WHERE state = 'running';
