-- The one row that every writer locks, so that ids grow in the order of their commits.
CREATE TABLE head (
    -- Tells this archive from one that was deleted, whose ids meant other games.
    created_at BIGINT NOT NULL,
    last_game BIGINT NOT NULL,
    last_milestone BIGINT NOT NULL,
    -- Counting millions would be most of the cost of the commonest look-up.
    games BIGINT NOT NULL DEFAULT 0
);
INSERT INTO head (created_at, last_game, last_milestone) VALUES (EXTRACT(epoch FROM now()), 0, 0);

-- The texts that games refer to by number. `kind` is the name of the column that refers.
CREATE TABLE terms (
    kind TEXT NOT NULL,
    id INTEGER NOT NULL,
    text TEXT COLLATE "C" NOT NULL,
    folded TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (kind, id)
);
CREATE UNIQUE INDEX terms_by_text ON terms (kind, folded, text);
-- The index of wins relies on the first.
INSERT INTO terms (kind, id, text, folded) VALUES
    ('ending', 1, 'winning', 'winning'),
    ('ending', 2, 'quitting', 'quitting'),
    ('ending', 3, 'leaving', 'leaving');

-- The widest columns come first, so that none is padded.
CREATE TABLE games (
    id BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    started BIGINT,
    seed BIGINT,
    score INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    kills INTEGER,
    gold INTEGER,
    -- From here to `branch`, ids in `terms`.
    name INTEGER NOT NULL,
    spelling INTEGER NOT NULL,
    long_version INTEGER NOT NULL,
    killer INTEGER,
    killer_group INTEGER NOT NULL,
    cause INTEGER,
    source SMALLINT NOT NULL,
    version SMALLINT NOT NULL,
    series SMALLINT NOT NULL,
    logged_species SMALLINT NOT NULL,
    species SMALLINT NOT NULL,
    logged_background SMALLINT NOT NULL,
    background SMALLINT NOT NULL,
    combination SMALLINT NOT NULL,
    god SMALLINT,
    title SMALLINT,
    ending SMALLINT NOT NULL,
    place SMALLINT,
    branch SMALLINT,
    level SMALLINT NOT NULL,
    runes SMALLINT NOT NULL,
    gems SMALLINT NOT NULL,
    chose_seed SMALLINT NOT NULL
);
-- What makes two lines one game. It also orders a career, for streaks.
CREATE UNIQUE INDEX games_by_name ON games (name, ended, seconds, source);
-- Rows lie in the order of their ids, so this finds one in a few pages and takes no room.
CREATE INDEX games_by_id ON games USING brin (id) WITH (pages_per_range = 32, autosummarize = on);
CREATE INDEX wins ON games (name, ended, combination, score, turns, seconds, runes, ending)
    WHERE ending = 1;
-- The indexes that only look-ups use are in src/archive/indexes.rs.

-- Digests of the names that are never stored again.
CREATE TABLE forgotten (digest BIGINT PRIMARY KEY);

CREATE TABLE files (
    source TEXT NOT NULL,
    address TEXT NOT NULL,
    -- NULL for a file that was added by hand.
    version TEXT,
    holds_milestones BIGINT NOT NULL,
    -- Where reading goes on, and a digest of the bytes just before. NULL until it has begun.
    position BIGINT,
    tail BIGINT,
    began_at_end BIGINT NOT NULL,
    size BIGINT,
    games BIGINT NOT NULL,
    bad_lines BIGINT NOT NULL,
    succeeded_at BIGINT,
    trouble TEXT,
    PRIMARY KEY (source, address)
);

-- The accounts whose milestones are kept. Names are in lower case, here and below.
CREATE TABLE watched (
    source TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (source, name)
);

CREATE TABLE milestones (
    id BIGINT PRIMARY KEY,
    source TEXT NOT NULL,
    name TEXT NOT NULL,
    started BIGINT NOT NULL,
    reached BIGINT NOT NULL,
    kind TEXT NOT NULL,
    sentence TEXT NOT NULL,
    version TEXT NOT NULL,
    species TEXT NOT NULL,
    background TEXT NOT NULL,
    god TEXT,
    place TEXT,
    level BIGINT NOT NULL,
    turns BIGINT NOT NULL,
    seconds BIGINT NOT NULL,
    runes BIGINT NOT NULL,
    gems BIGINT NOT NULL,
    UNIQUE (source, name, reached, started, turns, sentence)
);
