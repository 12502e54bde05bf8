-- +goose Up
-- `text` is the whole map, in a format that has a version of its own, and never changes. `network` is one of
-- 65,536 buckets of addresses: enough to limit by, and too few to say whose it is.
CREATE TABLE maps (
    id         TEXT PRIMARY KEY,
    profile_id TEXT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    network    BIGINT NOT NULL,
    text       TEXT NOT NULL,
    -- These five follow from the text, and spare a list the parsing.
    name       TEXT NOT NULL,
    author     TEXT NOT NULL,
    theme      TEXT NOT NULL,
    fewest     BIGINT NOT NULL,
    most       BIGINT NOT NULL,
    published  BOOLEAN NOT NULL,
    -- True while it waits for the operator's approval.
    held       BOOLEAN NOT NULL,
    -- The number of its rows in map_players.
    players    BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    used_at    BIGINT NOT NULL
);
CREATE INDEX maps_by_profile ON maps (profile_id, created_at);
CREATE INDEX maps_by_network ON maps (network);
CREATE INDEX maps_by_use ON maps (used_at);
CREATE INDEX maps_by_age ON maps (created_at);
CREATE INDEX maps_by_players ON maps (players, created_at);

-- A row outlasts its profile, or playing, deleting the profile and playing again would count twice.
CREATE TABLE map_players (
    map_id     TEXT NOT NULL REFERENCES maps (id) ON DELETE CASCADE,
    profile_id TEXT REFERENCES profiles (id) ON DELETE SET NULL,
    network    BIGINT NOT NULL,
    UNIQUE (profile_id, map_id)
);
CREATE INDEX map_players_by_network ON map_players (map_id, network);

-- The saved map that a report is about, or empty.
ALTER TABLE reports ADD COLUMN map_id TEXT NOT NULL DEFAULT '';

-- A day is a date in UTC, as in 2027-01-31. Its garden is stored, so that an upgrade does not change it.
CREATE TABLE daily_gardens (
    day     TEXT PRIMARY KEY,
    map     TEXT NOT NULL,
    seed    BIGINT NOT NULL,
    seconds BIGINT NOT NULL
);

-- Each profile's best try of a day. The round's id is also that of its replay.
CREATE TABLE daily_scores (
    profile_id TEXT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    day        TEXT NOT NULL,
    name       TEXT NOT NULL,
    score      BIGINT NOT NULL,
    round_id   TEXT NOT NULL,
    reached_at BIGINT NOT NULL,
    PRIMARY KEY (profile_id, day)
);
CREATE INDEX daily_scores_by_score ON daily_scores (day, score DESC, reached_at);
