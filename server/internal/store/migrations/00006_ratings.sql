-- +goose Up
-- Both are 0 until the profile's first rated round.
ALTER TABLE profiles ADD COLUMN rating_mean DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE profiles ADD COLUMN rating_deviation DOUBLE PRECISION NOT NULL DEFAULT 0;

-- The mean that the round left the profile with, or 0 if it was not rated.
ALTER TABLE results ADD COLUMN rating DOUBLE PRECISION NOT NULL DEFAULT 0;
