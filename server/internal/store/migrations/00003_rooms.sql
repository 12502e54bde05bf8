-- The form of `data` is the checkpoint package's, and has a version of its own.

-- +goose Up
CREATE TABLE saved_rooms (
    code     TEXT PRIMARY KEY,
    saved_at BIGINT NOT NULL,
    data     BYTEA NOT NULL
);

-- Rooms that could not be restored, kept for whoever wants to find out why.
CREATE TABLE rooms_set_aside (
    code         TEXT NOT NULL,
    saved_at     BIGINT NOT NULL,
    data         BYTEA NOT NULL,
    reason       TEXT NOT NULL,
    set_aside_at BIGINT NOT NULL
);
