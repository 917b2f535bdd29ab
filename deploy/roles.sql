-- Makes Quarry's database and roles in a Postgres of your own. Run it as a superuser, with psql 15
-- or later and the two passwords in the environment. The site grants workers what they need.
\set ON_ERROR_STOP on
\getenv site_password QUARRY_SITE_DB_PASSWORD
\getenv worker_password QUARRY_WORKER_DB_PASSWORD
BEGIN;
CREATE ROLE quarry LOGIN PASSWORD :'site_password';
CREATE ROLE quarry_worker LOGIN PASSWORD :'worker_password';
COMMIT;
CREATE DATABASE quarry OWNER quarry ENCODING 'UTF8' TEMPLATE template0;
