-- +goose Up
-- The newest result of a submission counts, even if it is a judge error. Until this migration an
-- older verdict stood in its place.
CREATE TEMPORARY TABLE hidden_errors ON COMMIT DROP AS
SELECT DISTINCT ON (s.id) s.id AS submission_id, r.id AS result_id, s.user_id, s.problem_id, s.contest_id
FROM results r
JOIN submissions s ON s.id = r.submission_id
JOIN results shown ON shown.id = s.result_id
LEFT JOIN rejudges j ON j.id = r.rejudge_id
WHERE r.verdict = 'judge_error' AND r.job_id > shown.job_id AND coalesce(j.state, 'applied') = 'applied'
ORDER BY s.id, r.job_id DESC;

UPDATE submissions s SET result_id = h.result_id, verdict = 'judge_error'
FROM hidden_errors h WHERE s.id = h.submission_id;

DELETE FROM bests WHERE (user_id, problem_id) IN (SELECT user_id, problem_id FROM hidden_errors);
INSERT INTO bests
SELECT DISTINCT ON (user_id, problem_id, contest_id, ranked)
    user_id, problem_id, contest_id, ranked, rating, points, s.created_at
FROM submissions s JOIN results r ON r.id = s.result_id
WHERE rating > 0 AND (user_id, problem_id) IN (SELECT user_id, problem_id FROM hidden_errors)
ORDER BY user_id, problem_id, contest_id, ranked, points DESC, rating DESC, s.created_at;

UPDATE contests SET revision = revision + 1, rules_revision = revision + 1
WHERE id IN (SELECT contest_id FROM hidden_errors);
UPDATE practice_board SET revision = revision + 1 WHERE EXISTS (SELECT FROM hidden_errors);
