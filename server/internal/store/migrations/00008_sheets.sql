-- +goose Up
-- How rounds, cups and tournaments came out. `data` is a scoresheet.Sheet as JSON, less what deleting a profile clears.
CREATE TABLE sheets (
    kind     TEXT NOT NULL,
    id       TEXT NOT NULL,
    room     TEXT NOT NULL,
    finished BOOLEAN NOT NULL,
    ended_at BIGINT NOT NULL,
    -- Short hashes of the players' networks and of their profiles, by which space is shared fairly.
    network  BIGINT NOT NULL,
    party    BIGINT NOT NULL,
    -- JSON. It may hold a name.
    reason   TEXT NOT NULL,
    data     TEXT NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE INDEX sheets_by_room ON sheets (room, ended_at);
CREATE INDEX sheets_by_time ON sheets (ended_at);

-- The names of players with a profile. That is no foreign key, since a profile may get its row after its first sheet.
CREATE TABLE sheet_names (
    kind       TEXT NOT NULL,
    sheet_id   TEXT NOT NULL,
    line       BIGINT NOT NULL,
    profile_id TEXT NOT NULL,
    name       TEXT NOT NULL,
    PRIMARY KEY (kind, sheet_id, line),
    FOREIGN KEY (kind, sheet_id) REFERENCES sheets (kind, id) ON DELETE CASCADE
);
CREATE INDEX sheet_names_by_profile ON sheet_names (profile_id);

-- The outbox of webhooks. A row names its subject, a sheet or a report, and holds nobody's name.
CREATE TABLE deliveries (
    id         TEXT PRIMARY KEY,
    -- A hash of the receiver's address.
    receiver   TEXT NOT NULL,
    topic      TEXT NOT NULL,
    subject    TEXT NOT NULL,
    network    BIGINT NOT NULL,
    party      BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    state      TEXT NOT NULL,
    tries      BIGINT NOT NULL,
    -- When a waiting one may next be tried.
    due_at     BIGINT NOT NULL,
    -- What came of the last try.
    answer     TEXT NOT NULL
);
CREATE INDEX deliveries_by_turn ON deliveries (receiver, state, due_at);
CREATE INDEX deliveries_by_time ON deliveries (created_at);
