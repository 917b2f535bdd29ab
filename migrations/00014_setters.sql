-- +goose Up

-- A rejudge of practice alone changes no contest, so all the setters of its problem may read and apply it.
ALTER TABLE rejudges
    ADD COLUMN practice_only boolean NOT NULL DEFAULT false,
    ADD COLUMN left_out integer NOT NULL DEFAULT 0; -- the submissions to contests that it would otherwise cover

UPDATE rejudges j SET practice_only = true
WHERE problem_id IS NOT NULL AND contest_id IS NULL
    AND NOT EXISTS (
        SELECT FROM results JOIN submissions s ON s.id = submission_id
        WHERE rejudge_id = j.id AND s.contest_id IS NOT NULL)
    AND NOT EXISTS (
        SELECT FROM jobs JOIN submissions s ON s.id = submission_id
        WHERE rejudge_id = j.id AND s.contest_id IS NOT NULL)
    -- An admin's rejudge of a whole problem also moves the contests that have it.
    AND (submission_id IS NOT NULL
        OR (SELECT role FROM users WHERE id = j.user_id) <> 'admin'
        OR NOT EXISTS (SELECT FROM contest_problems WHERE problem_id = j.problem_id));

-- Each page asks whether its reader has a role in any problem.
CREATE INDEX ON problem_staff (user_id);

-- Whoever has had a role in a problem still knows what they saw of it.
CREATE TABLE former_staff (
    problem_id bigint NOT NULL REFERENCES problems ON DELETE CASCADE,
    user_id    bigint NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (problem_id, user_id)
);

-- The practice board leaves out the authors of a problem's versions.
CREATE INDEX ON problem_versions (author_id, problem_id) WHERE author_id IS NOT NULL;

-- A setter may have taken a slug before a release came to bundle a problem under it.
ALTER TABLE problems ADD COLUMN bundled boolean NOT NULL DEFAULT false;
UPDATE problems p SET bundled = true
WHERE EXISTS (SELECT FROM problem_versions WHERE problem_id = p.id AND number = 1 AND author_id IS NULL);
