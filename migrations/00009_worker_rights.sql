-- +goose Up
-- Rights are granted after the migrations, in a transaction of their own. Workers wait until this says
-- that they have those of the present schema.
ALTER TABLE site ADD COLUMN granted_schema integer NOT NULL DEFAULT 0;
