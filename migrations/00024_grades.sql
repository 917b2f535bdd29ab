-- +goose Up
-- Marks are worked out from submissions. These are all that staff add to them.
CREATE TABLE overrides (
    id             bigint GENERATED ALWAYS AS IDENTITY UNIQUE, -- new with each change, so that a stale form is known
    participant_id bigint NOT NULL REFERENCES participants ON DELETE CASCADE,
    problem_id     bigint NOT NULL REFERENCES problems ON DELETE CASCADE,
    points         bigint NOT NULL CHECK (points >= 0), -- in millionths
    reason         text NOT NULL,
    author_id      bigint REFERENCES users ON DELETE SET NULL,
    created_at     timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (participant_id, problem_id)
);
CREATE INDEX ON overrides (problem_id);
CREATE INDEX ON overrides (author_id);

CREATE TABLE comments (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    submission_id  bigint NOT NULL REFERENCES submissions ON DELETE CASCADE,
    participant_id bigint NOT NULL, -- the submission's, by which a gradebook finds its few comments
    line           integer NOT NULL CHECK (line >= 0), -- 0 for the whole
    text           text NOT NULL,
    author_id      bigint REFERENCES users ON DELETE SET NULL,
    created_at     timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON comments (submission_id);
CREATE INDEX ON comments (participant_id);
CREATE INDEX ON comments (author_id);

CREATE INDEX ON participants (contest_id) WHERE disqualified;
