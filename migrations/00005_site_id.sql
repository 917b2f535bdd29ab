-- +goose Up
-- It keeps a site's tickets, progress and rate limits apart from those of others on the same Redis.
ALTER TABLE site ADD COLUMN id text NOT NULL DEFAULT md5(random()::text || clock_timestamp()::text);

-- Tickets that were sent before this are in queues to which nobody listens now.
UPDATE jobs SET sent_at = '-infinity' WHERE state = 'queued';
