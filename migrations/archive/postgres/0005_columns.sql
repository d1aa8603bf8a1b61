-- Look-ups scan column files, so nothing that only served their SQL is kept.
DROP TABLE counts;
DROP INDEX wins;
DROP INDEX IF EXISTS games_by_end;
DROP INDEX IF EXISTS games_by_combination;
DROP INDEX IF EXISTS games_by_killer;
DROP INDEX IF EXISTS games_by_god;
DROP INDEX IF EXISTS high_scores;
-- A row that gains its details moves, so rows no longer lie in the order of their ids.
DROP INDEX games_by_id;
CREATE INDEX games_by_id ON games (id);

-- The ranges of ids that have a column file each. The stamp is in the file's name.
CREATE TABLE parts (
    first_id BIGINT NOT NULL PRIMARY KEY,
    last_id BIGINT NOT NULL,
    stamp BIGINT NOT NULL
);
WITH RECURSIVE sealed (last_id) AS (SELECT last_game / 4096 * 4096 FROM head),
starts (id) AS (
    SELECT CAST(1 AS BIGINT) FROM sealed WHERE last_id > 0
    UNION ALL SELECT id + 131072 FROM starts, sealed WHERE id + 131072 <= last_id)
INSERT INTO parts (first_id, last_id, stamp)
SELECT id, LEAST(id + 131071, last_id), CAST(random() * 1e18 AS BIGINT) FROM starts, sealed;

-- A game's details, under the log's own keys. As far as `logged_branch` they are ids in `terms`.
-- All are NULL until the game's line has been read again.
ALTER TABLE games
    ADD COLUMN ikiller INTEGER,
    ADD COLUMN kaux INTEGER,
    ADD COLUMN kpath INTEGER,
    ADD COLUMN kmod INTEGER,
    ADD COLUMN map INTEGER,
    ADD COLUMN killermap INTEGER,
    ADD COLUMN explbr INTEGER,
    ADD COLUMN sk INTEGER,
    ADD COLUMN maxskills INTEGER,
    ADD COLUMN fifteenskills INTEGER,
    ADD COLUMN status INTEGER,
    ADD COLUMN logged_place INTEGER,
    ADD COLUMN logged_branch INTEGER,
    ADD COLUMN dam INTEGER,
    ADD COLUMN sdam INTEGER,
    ADD COLUMN tdam INTEGER,
    ADD COLUMN aut INTEGER,
    ADD COLUMN goldfound INTEGER,
    ADD COLUMN goldspent INTEGER,
    ADD COLUMN nrune SMALLINT,
    ADD COLUMN igem SMALLINT,
    ADD COLUMN str SMALLINT,
    ADD COLUMN int SMALLINT,
    ADD COLUMN dex SMALLINT,
    ADD COLUMN ac SMALLINT,
    ADD COLUMN ev SMALLINT,
    ADD COLUMN sh SMALLINT,
    ADD COLUMN hp SMALLINT,
    ADD COLUMN mhp SMALLINT,
    ADD COLUMN mmhp SMALLINT,
    ADD COLUMN mp SMALLINT,
    ADD COLUMN mmp SMALLINT,
    ADD COLUMN sklev SMALLINT,
    ADD COLUMN piety SMALLINT,
    ADD COLUMN pen SMALLINT,
    ADD COLUMN scrollsused SMALLINT,
    ADD COLUMN potionsused SMALLINT,
    ADD COLUMN zigscompleted SMALLINT,
    ADD COLUMN zigdeepest SMALLINT,
    ADD COLUMN lvl SMALLINT,
    ADD COLUMN absdepth SMALLINT,
    ADD COLUMN tiles SMALLINT;
UPDATE files SET position = 0
WHERE version IS NOT NULL AND holds_milestones = 0 AND began_at_end = 0 AND games > 0;
CREATE TABLE files_to_reread (
    source TEXT NOT NULL,
    address TEXT NOT NULL,
    PRIMARY KEY (source, address)
);
INSERT INTO files_to_reread (source, address) SELECT source, address FROM files WHERE version IS NULL;

-- Everyone's milestones are kept, so their texts become ids in `terms`, as a game's are.
DROP TABLE watched;
CREATE INDEX terms_by_exact_text ON terms (kind, text);
WITH wanted (kind, text) AS (
    SELECT 'source', source FROM milestones
    UNION SELECT 'name', name FROM milestones
    UNION SELECT 'kind', kind FROM milestones
    UNION SELECT 'sentence', sentence FROM milestones
    UNION SELECT 'long_version', version FROM milestones
    UNION SELECT 'logged_species', species FROM milestones
    UNION SELECT 'logged_background', background FROM milestones
    UNION SELECT 'logged_god', god FROM milestones
    UNION SELECT 'logged_place', place FROM milestones)
INSERT INTO terms (kind, id, text, folded)
SELECT kind,
    (SELECT COALESCE(MAX(id), 0) FROM terms WHERE kind = wanted.kind)
        + ROW_NUMBER() OVER (PARTITION BY kind),
    text, CASE WHEN kind = 'name' THEN text ELSE lower(text) END
FROM wanted
WHERE text IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM terms WHERE kind = wanted.kind AND text = wanted.text);

-- The widest columns come first, so that none is padded.
CREATE TABLE new_milestones (
    id BIGINT PRIMARY KEY,
    started BIGINT NOT NULL,
    reached BIGINT NOT NULL,
    turns INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    -- From here to `logged_god`, ids in `terms`.
    name INTEGER NOT NULL,
    sentence INTEGER NOT NULL,
    long_version INTEGER NOT NULL,
    logged_place INTEGER,
    oplace INTEGER,
    source SMALLINT NOT NULL,
    kind SMALLINT NOT NULL,
    logged_species SMALLINT NOT NULL,
    logged_background SMALLINT NOT NULL,
    logged_god SMALLINT,
    level SMALLINT NOT NULL,
    runes SMALLINT NOT NULL,
    gems SMALLINT NOT NULL,
    chose_seed SMALLINT NOT NULL
);
INSERT INTO new_milestones (id, started, reached, turns, seconds, level, runes, gems, chose_seed,
    source, name, kind, sentence, long_version,
    logged_species, logged_background, logged_god, logged_place)
SELECT id, started, reached, LEAST(turns, 2147483647), LEAST(seconds, 2147483647),
    LEAST(level, 32767), LEAST(runes, 32767), LEAST(gems, 32767), chose_seed,
    (SELECT id FROM terms WHERE kind = 'source' AND text = stored.source),
    (SELECT id FROM terms WHERE kind = 'name' AND text = stored.name),
    (SELECT id FROM terms WHERE kind = 'kind' AND text = stored.kind),
    (SELECT id FROM terms WHERE kind = 'sentence' AND text = stored.sentence),
    (SELECT id FROM terms WHERE kind = 'long_version' AND text = stored.version),
    (SELECT id FROM terms WHERE kind = 'logged_species' AND text = stored.species),
    (SELECT id FROM terms WHERE kind = 'logged_background' AND text = stored.background),
    (SELECT id FROM terms WHERE kind = 'logged_god' AND text = stored.god),
    (SELECT id FROM terms WHERE kind = 'logged_place' AND text = stored.place)
FROM milestones AS stored;
DROP INDEX terms_by_exact_text;
DROP TABLE milestones;
ALTER TABLE new_milestones RENAME TO milestones;
-- What makes two lines one milestone. A game is known by its name, start and source.
CREATE UNIQUE INDEX milestones_by_game ON milestones (name, started, source, turns, reached, sentence);
