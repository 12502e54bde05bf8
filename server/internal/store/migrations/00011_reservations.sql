-- +goose Up
-- The room itself is in saved_rooms, where a row here keeps it from expiring. `id` is the fingerprint of the host's key.
-- `code` is empty until the room has been made. `network` is a bucket of addresses, as in maps.
CREATE TABLE reservations (
    id        TEXT PRIMARY KEY,
    code      TEXT NOT NULL,
    network   BIGINT NOT NULL,
    title     TEXT NOT NULL,
    starts_at BIGINT NOT NULL,
    ends_at   BIGINT NOT NULL,
    made_at   BIGINT NOT NULL
);
CREATE INDEX reservations_by_code ON reservations (code);
