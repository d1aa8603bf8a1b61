-- A milestone's details, as a game has them. `title`, and those as far as `banisher`, are ids in
-- `terms`. All but `spelling` stay NULL in a milestone that is stored already.
ALTER TABLE milestones ADD COLUMN spelling BIGINT;
ALTER TABLE milestones ADD COLUMN explbr BIGINT;
ALTER TABLE milestones ADD COLUMN sk BIGINT;
ALTER TABLE milestones ADD COLUMN maxskills BIGINT;
ALTER TABLE milestones ADD COLUMN fifteenskills BIGINT;
ALTER TABLE milestones ADD COLUMN status BIGINT;
ALTER TABLE milestones ADD COLUMN logged_branch BIGINT;
ALTER TABLE milestones ADD COLUMN ltyp BIGINT;
ALTER TABLE milestones ADD COLUMN banisher BIGINT;
ALTER TABLE milestones ADD COLUMN kills BIGINT;
ALTER TABLE milestones ADD COLUMN gold BIGINT;
ALTER TABLE milestones ADD COLUMN aut BIGINT;
ALTER TABLE milestones ADD COLUMN goldfound BIGINT;
ALTER TABLE milestones ADD COLUMN goldspent BIGINT;
ALTER TABLE milestones ADD COLUMN title BIGINT;
ALTER TABLE milestones ADD COLUMN nrune BIGINT;
ALTER TABLE milestones ADD COLUMN igem BIGINT;
ALTER TABLE milestones ADD COLUMN str BIGINT;
ALTER TABLE milestones ADD COLUMN int BIGINT;
ALTER TABLE milestones ADD COLUMN dex BIGINT;
ALTER TABLE milestones ADD COLUMN ac BIGINT;
ALTER TABLE milestones ADD COLUMN ev BIGINT;
ALTER TABLE milestones ADD COLUMN sh BIGINT;
ALTER TABLE milestones ADD COLUMN hp BIGINT;
ALTER TABLE milestones ADD COLUMN mhp BIGINT;
ALTER TABLE milestones ADD COLUMN mmhp BIGINT;
ALTER TABLE milestones ADD COLUMN mp BIGINT;
ALTER TABLE milestones ADD COLUMN mmp BIGINT;
ALTER TABLE milestones ADD COLUMN sklev BIGINT;
ALTER TABLE milestones ADD COLUMN scrollsused BIGINT;
ALTER TABLE milestones ADD COLUMN potionsused BIGINT;
ALTER TABLE milestones ADD COLUMN zigscompleted BIGINT;
ALTER TABLE milestones ADD COLUMN zigdeepest BIGINT;
ALTER TABLE milestones ADD COLUMN lvl BIGINT;
ALTER TABLE milestones ADD COLUMN absdepth BIGINT;
ALTER TABLE milestones ADD COLUMN tiles BIGINT;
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
SELECT id, MIN(id + 131071, last_id), random() & 0x7fffffffffffffff FROM starts, sealed;

-- A game's `place` is now as logged, which frees this column. To drop it would rewrite the table.
ALTER TABLE games RENAME COLUMN logged_place TO ltyp;
UPDATE games SET ltyp = NULL WHERE ltyp IS NOT NULL;
ALTER TABLE games ADD COLUMN banisher BIGINT;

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
UPDATE parts SET stamp = random() & 0x7fffffffffffffff;
