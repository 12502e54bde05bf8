-- +goose Up
-- The id of the round's mode, in whose units the score is. It is empty for Sparks.
ALTER TABLE results ADD COLUMN game TEXT NOT NULL DEFAULT '';
