-- Format 1. Released formats never change: a later one adds a migration and raises database.FORMAT.

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    lang TEXT NOT NULL,
    setup TEXT NOT NULL,
    party TEXT NOT NULL,       -- the only place where a game has names
    class_id TEXT,
    started TEXT NOT NULL,     -- ISO 8601, local time with its offset
    length INTEGER NOT NULL,   -- how many entries it has
    aside INTEGER NOT NULL,
    played INTEGER,            -- order of play here, since clocks go wrong; NULL if it came from elsewhere
    summary TEXT               -- derived from the entries; NULL while the game is in play
);
CREATE INDEX games_by_play ON games (played);
CREATE INDEX games_by_class ON games (class_id, started);

CREATE TABLE entries (
    game_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL
);

CREATE TABLE pupils (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    spoken TEXT NOT NULL,
    rate REAL,
    verbosity TEXT,
    patience REAL,
    revision INTEGER NOT NULL  -- counts edits, so that a merge keeps the later one
);

-- Ids of erased pupils, so that no older file or backup brings them back.
CREATE TABLE erased (id TEXT PRIMARY KEY);

-- Another computer's id for the class or pupil `id`, or a digest of a pupil's former name.
CREATE TABLE aliases (
    alias TEXT PRIMARY KEY,
    id TEXT NOT NULL
);

CREATE TABLE drills (
    id TEXT PRIMARY KEY,
    pupil_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    level INTEGER NOT NULL,
    made TEXT NOT NULL
);
CREATE INDEX drills_by_pupil ON drills (pupil_id, made);

-- Small things remembered for a class, such as where its lesson stopped. Never names.
CREATE TABLE notes (
    class_id TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (class_id, key)
);
