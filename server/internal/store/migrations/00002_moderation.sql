-- Times are Unix milliseconds. A profile here is no foreign key: deleting one lifts no ban, and
-- takes nothing out of the record.

-- +goose Up
CREATE TABLE bans (
    id         TEXT PRIMARY KEY,
    profile_id TEXT NOT NULL,
    address    TEXT NOT NULL,
    name       TEXT NOT NULL,
    reason     TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- 0 is never.
    expires_at BIGINT NOT NULL
);

CREATE TABLE reports (
    id         BIGINT PRIMARY KEY,
    created_at BIGINT NOT NULL,
    room       TEXT NOT NULL,
    from_name  TEXT NOT NULL,
    about_name TEXT NOT NULL,
    profile_id TEXT NOT NULL,
    address    TEXT NOT NULL,
    reason     TEXT NOT NULL,
    -- What the reported player last said, a line each.
    said       TEXT NOT NULL,
    resolved   BOOLEAN NOT NULL
);
CREATE INDEX reports_by_state ON reports (resolved, id);
CREATE INDEX reports_by_time ON reports (created_at);

CREATE TABLE audit (
    id         BIGINT PRIMARY KEY,
    created_at BIGINT NOT NULL,
    address    TEXT NOT NULL,
    via        TEXT NOT NULL,
    action     TEXT NOT NULL,
    subject    TEXT NOT NULL,
    detail     TEXT NOT NULL
);
