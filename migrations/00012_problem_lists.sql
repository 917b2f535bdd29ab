-- +goose Up
-- Problems in an order in which to solve them.
CREATE TABLE problem_lists (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    slug        text COLLATE "C" NOT NULL UNIQUE,
    title       text NOT NULL,
    description text NOT NULL,
    public      boolean NOT NULL,
    owner_id    bigint NOT NULL REFERENCES users,
    revision    bigint NOT NULL DEFAULT 1 -- so that a stale form overwrites nothing
);

CREATE TABLE problem_list_items (
    list_id      bigint NOT NULL REFERENCES problem_lists ON DELETE CASCADE,
    problem_id   bigint NOT NULL REFERENCES problems,
    position     integer NOT NULL,
    section      integer NOT NULL,
    section_name text NOT NULL,
    PRIMARY KEY (list_id, problem_id)
);
CREATE INDEX ON problem_list_items (problem_id);
