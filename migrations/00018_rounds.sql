-- +goose Up
ALTER TABLE contests
    ADD COLUMN penalty_minutes  integer NOT NULL DEFAULT 20,
    ADD COLUMN board            text NOT NULL DEFAULT 'public' CHECK (board IN ('public', 'entrants', 'staff')),
    ADD COLUMN window_minutes   integer NOT NULL DEFAULT 0, -- with 0, all share the contest's times
    ADD COLUMN overtime_minutes integer NOT NULL DEFAULT 0, -- the most extra time that any participant has
    ADD COLUMN upsolve          boolean NOT NULL DEFAULT false,
    ADD COLUMN gold             integer NOT NULL DEFAULT 0, -- how many ranks win each medal
    ADD COLUMN silver           integer NOT NULL DEFAULT 0,
    ADD COLUMN bronze           integer NOT NULL DEFAULT 0;

ALTER TABLE contest_problems
    ADD COLUMN colour   text NOT NULL DEFAULT '',
    ADD COLUMN released boolean NOT NULL DEFAULT false; -- upsolving has opened it, and will not do so again

-- A virtual run is a participant with no members, so that whatever lists entrants passes over it.
ALTER TABLE participants
    ADD COLUMN team_name       text, -- with none, it is one person and goes by their name
    ADD COLUMN school          text NOT NULL DEFAULT '', -- a team's
    ADD COLUMN seat            text NOT NULL DEFAULT '',
    ADD COLUMN extra_minutes   integer NOT NULL DEFAULT 0,
    ADD COLUMN virtual_user_id bigint REFERENCES users;
CREATE UNIQUE INDEX ON participants (virtual_user_id, contest_id) WHERE virtual_user_id IS NOT NULL;

-- An upsolve, or part of a virtual run. It never counts in the ranking, however the contest's times are edited.
ALTER TABLE submissions ADD COLUMN after_end boolean NOT NULL DEFAULT false;

-- Set only in a sealed contest, whose entrants are told so much at once: the wait for a result would hint at it.
ALTER TABLE submissions ADD COLUMN compiled boolean NOT NULL DEFAULT false;

CREATE TABLE contest_staff (
    contest_id bigint NOT NULL REFERENCES contests ON DELETE CASCADE,
    user_id    bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    role       text NOT NULL CHECK (role IN ('organiser', 'judge', 'runner')),
    PRIMARY KEY (user_id, contest_id)
);
CREATE INDEX ON contest_staff (contest_id);
