-- +goose Up
-- A search for copies in a contest. Only someone who is staff of all its contests may know of it.
CREATE TABLE similarity_runs (
    id                 bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    contest_id         bigint NOT NULL REFERENCES contests ON DELETE CASCADE,
    others             bigint[] NOT NULL, -- the contests that it is compared with, in rising order
    last_submission_id bigint NOT NULL,   -- it covers none after this
    started_at         timestamptz NOT NULL DEFAULT now(),
    finished_at        timestamptz,
    outcome            jsonb,
    CHECK ((finished_at IS NULL) = (outcome IS NULL))
);
CREATE INDEX ON similarity_runs (contest_id, id);

CREATE TABLE similar_pairs (
    run_id       bigint NOT NULL REFERENCES similarity_runs ON DELETE CASCADE,
    position     integer NOT NULL, -- the most alike first
    a            bigint NOT NULL REFERENCES submissions ON DELETE CASCADE, -- the one that was sent first
    b            bigint NOT NULL REFERENCES submissions ON DELETE CASCADE,
    score        double precision NOT NULL,
    group_number integer NOT NULL,   -- or 0
    matches      integer[] NOT NULL, -- four to a match: from and to in a, and then in b
    PRIMARY KEY (run_id, position)
);
CREATE INDEX ON similar_pairs (a);
CREATE INDEX ON similar_pairs (b);

ALTER TABLE jobs
    ADD COLUMN similarity_id bigint REFERENCES similarity_runs ON DELETE CASCADE,
    DROP CONSTRAINT jobs_check2,
    ADD CONSTRAINT jobs_have_a_subject CHECK (num_nonnulls(version_id, draft_run_id, similarity_id) = 1);
CREATE INDEX ON jobs (similarity_id) WHERE similarity_id IS NOT NULL;
