-- +goose Up
ALTER TABLE users
    DROP CONSTRAINT users_role_check,
    ADD CONSTRAINT users_role_check CHECK (role IN ('contestant', 'setter', 'teacher', 'admin')),
    ADD COLUMN email      text NOT NULL DEFAULT '',
    ADD COLUMN creator_id bigint REFERENCES users ON DELETE SET NULL; -- whose import made the account
CREATE INDEX ON users (creator_id) WHERE creator_id IS NOT NULL;

CREATE TABLE classes (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug       text COLLATE "C" NOT NULL UNIQUE,
    title      text NOT NULL,
    join_code  text UNIQUE, -- with none, nobody can join by themselves
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE class_members (
    class_id bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    user_id  bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    role     text NOT NULL CHECK (role IN ('teacher', 'assistant', 'student')),
    PRIMARY KEY (user_id, class_id)
);
CREATE INDEX ON class_members (class_id);

ALTER TABLE contests
    ADD COLUMN class_id    bigint REFERENCES classes,
    ADD COLUMN late_until  timestamptz CHECK (late_until >= ends_at),
    ADD COLUMN late_share  bigint NOT NULL DEFAULT 500000, -- in millionths
    ADD COLUMN stars_count boolean NOT NULL DEFAULT false;
CREATE INDEX ON contests (class_id) WHERE class_id IS NOT NULL;

-- A student who leaves a class keeps their entries, out of the ranking, in case they come back.
ALTER TABLE participants
    DROP CONSTRAINT participants_place_check,
    ADD CONSTRAINT participants_place_check CHECK (place IN ('', 'in_doubt', 'lost', 'left_class'));

-- Everyone's role in each contest. A class's contest has no staff of its own, so nobody is here twice.
CREATE VIEW contest_roles AS
SELECT contest_id, user_id, role FROM contest_staff
UNION ALL
SELECT c.id, m.user_id, CASE m.role WHEN 'teacher' THEN 'organiser' ELSE 'judge' END
FROM class_members m JOIN contests c ON c.class_id = m.class_id
WHERE m.role = 'assistant'
    OR m.role = 'teacher' AND (SELECT role FROM users WHERE id = m.user_id) IN ('teacher', 'admin');
