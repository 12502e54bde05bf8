-- +goose Up
-- The browsers of a banned profile. They outlast it, so that neither deleting it nor signing out lifts the ban.
CREATE TABLE banned_keys (
    key_hash   TEXT PRIMARY KEY,
    profile_id TEXT NOT NULL,
    since      BIGINT NOT NULL
);
CREATE INDEX banned_keys_by_profile ON banned_keys (profile_id, since);
INSERT INTO banned_keys (key_hash, profile_id, since)
    SELECT key_hash, profile_id, since FROM devices WHERE profile_id IN (SELECT profile_id FROM bans);

-- The name of the latest ranked round. The leaderboards show it, and not one that was used in a private room.
ALTER TABLE profiles ADD COLUMN board_name TEXT NOT NULL DEFAULT '';
UPDATE profiles SET board_name = name WHERE id IN (SELECT profile_id FROM standings);

-- Who made a report, by which the open ones are limited. The reporter is a profile's id, or else a device's hash.
ALTER TABLE reports ADD COLUMN reporter TEXT NOT NULL DEFAULT '';
ALTER TABLE reports ADD COLUMN reporter_address TEXT NOT NULL DEFAULT '';
CREATE INDEX reports_by_reporter ON reports (reporter);
CREATE INDEX reports_by_profile ON reports (profile_id);
