-- A milestone's details, as a game has them. `title`, and those as far as `banisher`, are ids in
-- `terms`. All but `spelling` stay NULL in a milestone that is stored already.
ALTER TABLE milestones
    ADD COLUMN spelling INTEGER,
    ADD COLUMN explbr INTEGER,
    ADD COLUMN sk INTEGER,
    ADD COLUMN maxskills INTEGER,
    ADD COLUMN fifteenskills INTEGER,
    ADD COLUMN status INTEGER,
    ADD COLUMN logged_branch INTEGER,
    ADD COLUMN ltyp INTEGER,
    ADD COLUMN banisher INTEGER,
    ADD COLUMN kills INTEGER,
    ADD COLUMN gold INTEGER,
    ADD COLUMN aut INTEGER,
    ADD COLUMN goldfound INTEGER,
    ADD COLUMN goldspent INTEGER,
    ADD COLUMN title SMALLINT,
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
    ADD COLUMN scrollsused SMALLINT,
    ADD COLUMN potionsused SMALLINT,
    ADD COLUMN zigscompleted SMALLINT,
    ADD COLUMN zigdeepest SMALLINT,
    ADD COLUMN lvl SMALLINT,
    ADD COLUMN absdepth SMALLINT,
    ADD COLUMN tiles SMALLINT;
INSERT INTO terms (kind, id, text, folded)
SELECT 'spelling',
    (SELECT COALESCE(MAX(id), 0) FROM terms WHERE kind = 'spelling') + ROW_NUMBER() OVER (ORDER BY id),
    text, folded
FROM terms AS names
WHERE kind = 'name'
    AND NOT EXISTS (SELECT 1 FROM terms WHERE kind = 'spelling' AND folded = names.folded);
UPDATE milestones SET spelling = (
    SELECT MIN(spellings.id + 0) FROM terms AS names JOIN terms AS spellings USING (folded)
    WHERE names.kind = 'name' AND names.id = milestones.name AND spellings.kind = 'spelling');

CREATE TABLE milestone_parts (
    first_id BIGINT NOT NULL PRIMARY KEY,
    last_id BIGINT NOT NULL,
    stamp BIGINT NOT NULL
);
WITH RECURSIVE sealed (last_id) AS (SELECT last_milestone / 4096 * 4096 FROM head),
starts (id) AS (
    SELECT CAST(1 AS BIGINT) FROM sealed WHERE last_id > 0
    UNION ALL SELECT id + 131072 FROM starts, sealed WHERE id + 131072 <= last_id)
INSERT INTO milestone_parts (first_id, last_id, stamp)
SELECT id, LEAST(id + 131071, last_id), CAST(random() * 1e18 AS BIGINT) FROM starts, sealed;

-- A game's `place` is now as logged, which frees this column. To drop it would rewrite the table.
ALTER TABLE games RENAME COLUMN logged_place TO ltyp;
UPDATE games SET ltyp = NULL WHERE ltyp IS NOT NULL;
ALTER TABLE games ADD COLUMN banisher INTEGER;

-- A game that left the dungeon had no place, and a beta counted as its release.
WITH wanted (kind, text) AS (
    SELECT 'place', 'D:$' UNION SELECT 'branch', 'D'
    UNION SELECT 'series', text || '-a' FROM terms WHERE kind = 'series' AND text NOT LIKE '%-a')
INSERT INTO terms (kind, id, text, folded)
SELECT kind,
    (SELECT COALESCE(MAX(id), 0) FROM terms WHERE kind = wanted.kind)
        + ROW_NUMBER() OVER (PARTITION BY kind),
    text, lower(text)
FROM wanted
WHERE EXISTS (SELECT 1 FROM games)
    AND NOT EXISTS (SELECT 1 FROM terms WHERE kind = wanted.kind AND text = wanted.text);
UPDATE games SET
    place = (SELECT id FROM terms WHERE kind = 'place' AND text = 'D:$'),
    branch = (SELECT id FROM terms WHERE kind = 'branch' AND text = 'D')
WHERE place IS NULL AND ending IN (1, 3);
UPDATE games SET series = (
    SELECT trunk.id FROM terms AS stored JOIN terms AS trunk ON trunk.text = stored.text || '-a'
    WHERE stored.kind = 'series' AND stored.id = games.series AND trunk.kind = 'series')
WHERE version IN (SELECT id FROM terms WHERE kind = 'version' AND text LIKE '%-%')
    AND series IN (SELECT id FROM terms WHERE kind = 'series' AND text NOT LIKE '%-a');

-- Column files now have every column.
UPDATE parts SET stamp = CAST(random() * 1e18 AS BIGINT);
