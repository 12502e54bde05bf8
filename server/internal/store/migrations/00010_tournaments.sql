-- +goose Up
-- `data` is the tournament's state as JSON, with its version. It knows entrants only by their numbers.
CREATE TABLE tournaments (
    code       TEXT PRIMARY KEY,
    -- Goes up with every change, to an entrant too.
    revision   BIGINT NOT NULL,
    phase      TEXT NOT NULL,
    -- A short hash of the organiser's network, by which space is shared fairly.
    network    BIGINT NOT NULL,
    changed_at BIGINT NOT NULL,
    data       TEXT NOT NULL
);
CREATE INDEX tournaments_by_phase ON tournaments (phase, changed_at);
CREATE INDEX tournaments_by_network ON tournaments (network);

-- Deleting a profile empties the last three columns. It is no foreign key, since a profile may get its row later.
CREATE TABLE tournament_entrants (
    code       TEXT NOT NULL REFERENCES tournaments (code) ON DELETE CASCADE,
    number     BIGINT NOT NULL,
    name       TEXT NOT NULL,
    profile_id TEXT NOT NULL,
    -- A hash of the secret that takes the entrant's seats.
    pass       TEXT NOT NULL,
    PRIMARY KEY (code, number)
);
CREATE INDEX tournament_entrants_by_profile ON tournament_entrants (profile_id);
