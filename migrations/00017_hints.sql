-- +goose Up
-- Whether a contest lets its entrants ask for hints. The demonstration holds nothing back.
ALTER TABLE contests ADD COLUMN hints boolean NOT NULL DEFAULT false;
UPDATE contests SET hints = true WHERE demo;

-- How many of a puzzle's hints a user has asked for. They are always the first ones.
CREATE TABLE hints_shown (
    user_id    bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    problem_id bigint NOT NULL REFERENCES problems ON DELETE CASCADE,
    count      integer NOT NULL CHECK (count > 0),
    PRIMARY KEY (user_id, problem_id)
);
CREATE INDEX ON hints_shown (problem_id);
