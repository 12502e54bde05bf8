-- +goose Up
-- Who may write for a room. A row outlasts its room, whose last results come after it has closed.
CREATE TABLE room_owners (
    code     TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    used_at  BIGINT NOT NULL
);

-- What all nodes must know and nobody else, such as a key to sign with. These are not hashed.
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- A replay's file is its pieces, in order. Beside SQLite, replays are files and these two stay empty.
CREATE TABLE replays (
    id         TEXT PRIMARY KEY,
    size       BIGINT NOT NULL,
    written_at BIGINT NOT NULL
);

CREATE TABLE replay_pieces (
    replay_id TEXT NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
    -- The file's size with this piece.
    ends_at   BIGINT NOT NULL,
    data      BYTEA NOT NULL,
    PRIMARY KEY (replay_id, ends_at)
);
