-- Times are Unix milliseconds. Secrets are kept only as SHA-256 hashes, in hex.
-- Every number is a BIGINT, since INTEGER has 64 bits in SQLite and 32 in PostgreSQL.

-- +goose Up
CREATE TABLE profiles (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL DEFAULT '',
    look          BIGINT NOT NULL DEFAULT 0,
    recovery_hash TEXT UNIQUE,
    created_at    BIGINT NOT NULL,
    used_at       BIGINT NOT NULL,
    -- What the profile's results add up to.
    xp            BIGINT NOT NULL DEFAULT 0,
    rounds        BIGINT NOT NULL DEFAULT 0,
    wins          BIGINT NOT NULL DEFAULT 0,
    best_score    BIGINT NOT NULL DEFAULT 0,
    banked        BIGINT NOT NULL DEFAULT 0,
    stolen        BIGINT NOT NULL DEFAULT 0,
    moths         BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX profiles_by_use ON profiles (used_at);

-- One row for each browser. With no profile, it is a key that must not make a new one.
CREATE TABLE devices (
    key_hash   TEXT PRIMARY KEY,
    profile_id TEXT REFERENCES profiles (id) ON DELETE CASCADE,
    since      BIGINT NOT NULL
);
CREATE INDEX devices_by_profile ON devices (profile_id, since);

CREATE TABLE results (
    profile_id TEXT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    round_id   TEXT NOT NULL,
    played_at  BIGINT NOT NULL,
    mode       TEXT NOT NULL,
    ranked     BOOLEAN NOT NULL,
    finished   BOOLEAN NOT NULL,
    won        BOOLEAN NOT NULL,
    place      BIGINT NOT NULL,
    sides      BIGINT NOT NULL,
    score      BIGINT NOT NULL,
    banked     BIGINT NOT NULL,
    stolen     BIGINT NOT NULL,
    moths      BIGINT NOT NULL,
    xp         BIGINT NOT NULL,
    PRIMARY KEY (profile_id, round_id)
);
CREATE INDEX results_by_time ON results (profile_id, played_at);
CREATE INDEX results_by_score ON results (profile_id, score DESC, played_at) WHERE ranked;

-- The leaderboards, kept up to date with each result, so that reading one adds nothing up.
CREATE TABLE standings (
    profile_id TEXT NOT NULL REFERENCES profiles (id) ON DELETE CASCADE,
    period     TEXT NOT NULL,
    began_at   BIGINT NOT NULL,
    score      BIGINT NOT NULL,
    rounds     BIGINT NOT NULL,
    reached_at BIGINT NOT NULL,
    PRIMARY KEY (profile_id, period, began_at)
);
CREATE INDEX standings_by_score ON standings (period, began_at, score DESC, reached_at);
