-- +goose Up
-- The forms that are being carried out, or have been lately. Losing them in a crash only lets one be sent again.
CREATE UNLOGGED TABLE sent_forms (
    id         bytea PRIMARY KEY,
    user_id    bigint NOT NULL, -- 0 for a stranger
    held_until timestamptz,     -- while a process is carrying it out
    reply      bytea,           -- sealed, with a key that only the form itself gives
    sent_at    timestamptz NOT NULL DEFAULT now()
);

-- Passwords and tokens that were just made, for their maker to fetch again.
CREATE TABLE secrets (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    token_id   bigint NOT NULL REFERENCES tokens ON DELETE CASCADE,
    role       text NOT NULL,  -- that the token's holder had
    kind       text NOT NULL,
    subject    text NOT NULL,
    sealed     bytea NOT NULL, -- with a key that only the token's own secret gives
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON secrets (token_id);

-- Announcements that were deleted, so that open pages can be told.
CREATE TABLE withdrawn_messages (
    id         bigint PRIMARY KEY,
    contest_id bigint NOT NULL REFERENCES contests ON DELETE CASCADE,
    revision   bigint NOT NULL
);
CREATE INDEX ON withdrawn_messages (contest_id, revision);

CREATE INDEX ON messages (contest_id) WHERE answer = '';

-- The fields that a deed changed, each with its old and its new value.
ALTER TABLE audit ADD COLUMN changes jsonb;
