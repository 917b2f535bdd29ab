-- +goose Up
ALTER TABLE participants
    ADD COLUMN team_key        text COLLATE "C", -- its name, folded as a username is
    -- What the registration system that a team came from calls it.
    ADD COLUMN external_id     text NOT NULL DEFAULT '',
    ADD COLUMN label           text NOT NULL DEFAULT '',
    ADD COLUMN group_id        text NOT NULL DEFAULT '',
    ADD COLUMN group_name      text NOT NULL DEFAULT '',
    ADD COLUMN organization_id text NOT NULL DEFAULT '';
CREATE UNIQUE INDEX ON participants (contest_id, team_key) WHERE team_key IS NOT NULL;
CREATE UNIQUE INDEX ON participants (contest_id, external_id) WHERE external_id <> '';

-- What CLICS or DOMjudge files have said of a contest's teams. Each column is an object, by external ID.
CREATE TABLE registers (
    contest_id    bigint PRIMARY KEY REFERENCES contests ON DELETE CASCADE,
    groups        jsonb NOT NULL,
    organizations jsonb NOT NULL,
    teams         jsonb NOT NULL
);

-- The scoreboard says which balloons are due. This has only those that someone has taken.
CREATE TABLE balloons (
    participant_id bigint NOT NULL REFERENCES participants ON DELETE CASCADE,
    problem_id     bigint NOT NULL REFERENCES problems ON DELETE CASCADE,
    contest_id     bigint NOT NULL REFERENCES contests ON DELETE CASCADE,
    runner_id      bigint REFERENCES users ON DELETE SET NULL,
    state          text NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'taken', 'delivered')),
    moved_at       timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (participant_id, problem_id)
);
CREATE INDEX ON balloons (contest_id);

ALTER TABLE contests ADD COLUMN printing boolean NOT NULL DEFAULT false;

CREATE TABLE printouts (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    contest_id     bigint NOT NULL REFERENCES contests ON DELETE CASCADE,
    participant_id bigint NOT NULL REFERENCES participants ON DELETE CASCADE,
    user_id        bigint REFERENCES users ON DELETE SET NULL,
    name           text NOT NULL,
    text           text NOT NULL,
    pages          integer NOT NULL,
    runner_id      bigint REFERENCES users ON DELETE SET NULL,
    state          text NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'taken', 'delivered')),
    moved_at       timestamptz NOT NULL DEFAULT now(),
    created_at     timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON printouts (contest_id, id);
CREATE INDEX ON printouts (participant_id);
