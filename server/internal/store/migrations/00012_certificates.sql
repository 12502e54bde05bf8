-- +goose Up
-- What --domain keeps: certificates, their keys, the account with the authority, open challenges and the last failure.
-- `name` is a path with slashes.
CREATE TABLE certificate_files (
    name       TEXT PRIMARY KEY,
    data       BYTEA NOT NULL,
    written_at BIGINT NOT NULL
);

-- A holder renews its lock while it works, so that of a process that died runs out.
CREATE TABLE certificate_locks (
    name       TEXT PRIMARY KEY,
    holder     TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
