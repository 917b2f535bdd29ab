-- +goose Up
ALTER TABLE site
    ADD COLUMN name                text NOT NULL DEFAULT '',
    ADD COLUMN notice              text NOT NULL DEFAULT '',
    ADD COLUMN contact             text NOT NULL DEFAULT '',
    ADD COLUMN logo                bytea,
    ADD COLUMN appearance_revision bigint NOT NULL DEFAULT 1;

-- Who an account's holder is at an OpenID Connect provider.
CREATE TABLE identities (
    issuer    text NOT NULL,
    subject   text NOT NULL,
    user_id   bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    label     text NOT NULL, -- what the provider called them, for people to read
    linked_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (issuer, subject),
    UNIQUE (user_id, issuer)
);

ALTER TABLE users
    ADD COLUMN made_by_early_import boolean NOT NULL DEFAULT false, -- one that recorded no creator_id
    ADD COLUMN was_unlinked         boolean NOT NULL DEFAULT false;

-- The column imported is also true of an account that someone registered, and an import then took over. What an
-- import made has its transaction's time, to the microsecond, and a hash of this cost if the password was ours.
UPDATE users SET made_by_early_import = true
WHERE imported AND created_at IN (
    SELECT created_at FROM users WHERE imported GROUP BY created_at
    HAVING count(*) >= 3 OR bool_or(password LIKE '%$m=2048,t=1,p=1$%')
);

-- A link that was sent by mail, and has not been used.
CREATE TABLE mail_links (
    hash       bytea PRIMARY KEY,
    user_id    bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    purpose    text NOT NULL CHECK (purpose IN ('reset', 'confirm')),
    address    text NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON mail_links (user_id);

-- A trigger, so that no way of changing an account can leave its links alive.
-- +goose StatementBegin
CREATE FUNCTION end_mail_links() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM mail_links WHERE user_id = NEW.id;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER end_mail_links AFTER UPDATE ON users FOR EACH ROW
    WHEN ((OLD.password, OLD.email, OLD.disabled) IS DISTINCT FROM (NEW.password, NEW.email, NEW.disabled))
    EXECUTE FUNCTION end_mail_links();

CREATE INDEX users_by_email ON users (lower(email));
CREATE INDEX users_by_student_number ON users (lower(student_number));
