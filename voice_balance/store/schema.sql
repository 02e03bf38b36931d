-- Formats 2 and 3. Released formats never change: a later one adds a migration and raises database.FORMAT.

-- The latest reading of the logical clock, from which every `clock` column is filled.
CREATE TABLE clock (latest INTEGER NOT NULL);
INSERT INTO clock VALUES (0);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    lang TEXT NOT NULL,
    setup TEXT NOT NULL,
    party TEXT NOT NULL,       -- the only place where a game has names
    class_id TEXT,
    started TEXT NOT NULL,     -- ISO 8601, local time with its offset; shown, but never sorted by
    length INTEGER NOT NULL,   -- how many entries it has
    aside INTEGER NOT NULL,
    played INTEGER,            -- order of play here; NULL if it came from elsewhere
    summary TEXT,              -- derived from the entries; NULL while the game is in play
    clock INTEGER NOT NULL     -- when it began
);
CREATE INDEX games_by_play ON games (played);
CREATE INDEX games_by_clock ON games (clock, id);
CREATE INDEX games_of_class ON games (class_id, clock, id);

CREATE TABLE IF NOT EXISTS entries (
    game_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    entry TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- Each field of a class or pupil, as it travels between computers.
CREATE TABLE facts (
    id TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,       -- JSON
    clock INTEGER NOT NULL,    -- above zero for an edit
    earlier TEXT NOT NULL,     -- JSON: the clocks of the edits that it replaced
    PRIMARY KEY (id, field)
) WITHOUT ROWID;

-- These two show the facts, with names that clash told apart.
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
    scheme TEXT,
    size INTEGER
);

-- Another computer's id for the class or pupil `id`.
CREATE TABLE aliases (
    alias TEXT PRIMARY KEY,
    id TEXT NOT NULL
);
CREATE INDEX aliases_by_id ON aliases (id);

-- A short digest of each name that a class or pupil has borne. It outlasts erasure.
CREATE TABLE marks (
    id TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (id, mark)
) WITHOUT ROWID;

-- So that no older file or backup brings them back. A class is its own `class_id`.
-- A deleted game has none, and nor has a pupil who was erased in format 1.
CREATE TABLE erased (
    id TEXT PRIMARY KEY,
    class_id TEXT
);

CREATE TABLE drills (
    id TEXT PRIMARY KEY,
    pupil_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    asked INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    level INTEGER NOT NULL,
    made TEXT NOT NULL,
    answers TEXT NOT NULL,     -- JSON
    clock INTEGER NOT NULL
);
CREATE INDEX drills_of_pupil ON drills (pupil_id, clock, id);

-- The tables below are never exported.

-- What hearing has learned of a pupil's way of speaking.
CREATE TABLE habits (
    pupil_id TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- Small things remembered for a class, such as where its lesson stopped. Never names.
CREATE TABLE IF NOT EXISTS notes (
    class_id TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (class_id, key)
);

-- The rows that the latest import or merge changed, each as a JSON array or NULL.
CREATE TABLE undo (
    number INTEGER PRIMARY KEY,
    deed TEXT NOT NULL,
    place TEXT NOT NULL,       -- the table
    was TEXT,
    became TEXT
);
