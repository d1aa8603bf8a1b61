-- Look-ups scan column files, so nothing that only served their SQL is kept.
DROP TABLE counts;
DROP INDEX wins;
DROP INDEX IF EXISTS games_by_end;
DROP INDEX IF EXISTS games_by_combination;
DROP INDEX IF EXISTS games_by_killer;
DROP INDEX IF EXISTS games_by_killer_group;
DROP INDEX IF EXISTS games_by_god;
DROP INDEX IF EXISTS games_by_series;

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
SELECT id, MIN(id + 131071, last_id), random() & 0x7fffffffffffffff FROM starts, sealed;

-- A game's details, under the log's own keys. As far as `logged_branch` they are ids in `terms`.
-- All are NULL until the game's line has been read again.
ALTER TABLE games ADD COLUMN ikiller BIGINT;
ALTER TABLE games ADD COLUMN kaux BIGINT;
ALTER TABLE games ADD COLUMN kpath BIGINT;
ALTER TABLE games ADD COLUMN kmod BIGINT;
ALTER TABLE games ADD COLUMN map BIGINT;
ALTER TABLE games ADD COLUMN killermap BIGINT;
ALTER TABLE games ADD COLUMN explbr BIGINT;
ALTER TABLE games ADD COLUMN sk BIGINT;
ALTER TABLE games ADD COLUMN maxskills BIGINT;
ALTER TABLE games ADD COLUMN fifteenskills BIGINT;
ALTER TABLE games ADD COLUMN status BIGINT;
ALTER TABLE games ADD COLUMN logged_place BIGINT;
ALTER TABLE games ADD COLUMN logged_branch BIGINT;
ALTER TABLE games ADD COLUMN dam BIGINT;
ALTER TABLE games ADD COLUMN sdam BIGINT;
ALTER TABLE games ADD COLUMN tdam BIGINT;
ALTER TABLE games ADD COLUMN aut BIGINT;
ALTER TABLE games ADD COLUMN goldfound BIGINT;
ALTER TABLE games ADD COLUMN goldspent BIGINT;
ALTER TABLE games ADD COLUMN nrune BIGINT;
ALTER TABLE games ADD COLUMN igem BIGINT;
ALTER TABLE games ADD COLUMN str BIGINT;
ALTER TABLE games ADD COLUMN int BIGINT;
ALTER TABLE games ADD COLUMN dex BIGINT;
ALTER TABLE games ADD COLUMN ac BIGINT;
ALTER TABLE games ADD COLUMN ev BIGINT;
ALTER TABLE games ADD COLUMN sh BIGINT;
ALTER TABLE games ADD COLUMN hp BIGINT;
ALTER TABLE games ADD COLUMN mhp BIGINT;
ALTER TABLE games ADD COLUMN mmhp BIGINT;
ALTER TABLE games ADD COLUMN mp BIGINT;
ALTER TABLE games ADD COLUMN mmp BIGINT;
ALTER TABLE games ADD COLUMN sklev BIGINT;
ALTER TABLE games ADD COLUMN piety BIGINT;
ALTER TABLE games ADD COLUMN pen BIGINT;
ALTER TABLE games ADD COLUMN scrollsused BIGINT;
ALTER TABLE games ADD COLUMN potionsused BIGINT;
ALTER TABLE games ADD COLUMN zigscompleted BIGINT;
ALTER TABLE games ADD COLUMN zigdeepest BIGINT;
ALTER TABLE games ADD COLUMN lvl BIGINT;
ALTER TABLE games ADD COLUMN absdepth BIGINT;
ALTER TABLE games ADD COLUMN tiles BIGINT;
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

CREATE TABLE new_milestones (
    id INTEGER PRIMARY KEY,
    started BIGINT NOT NULL,
    reached BIGINT NOT NULL,
    turns BIGINT NOT NULL,
    seconds BIGINT NOT NULL,
    -- From here to `logged_god`, ids in `terms`.
    name BIGINT NOT NULL,
    sentence BIGINT NOT NULL,
    long_version BIGINT NOT NULL,
    logged_place BIGINT,
    oplace BIGINT,
    source BIGINT NOT NULL,
    kind BIGINT NOT NULL,
    logged_species BIGINT NOT NULL,
    logged_background BIGINT NOT NULL,
    logged_god BIGINT,
    level BIGINT NOT NULL,
    runes BIGINT NOT NULL,
    gems BIGINT NOT NULL,
    chose_seed BIGINT NOT NULL
);
INSERT INTO new_milestones (id, started, reached, turns, seconds, level, runes, gems, chose_seed,
    source, name, kind, sentence, long_version,
    logged_species, logged_background, logged_god, logged_place)
SELECT id, started, reached, turns, seconds, level, runes, gems, chose_seed,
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
