-- When its account was linked, for an online game. A moderator who takes the account away clears it.
ALTER TABLE runs ADD COLUMN linked_at BIGINT;
UPDATE runs SET linked_at = (
    SELECT MIN(h.linked_at) FROM holdings h
    WHERE h.server_id = runs.server_id AND h.player_id = runs.player_id
        AND substr(runs.account, length(runs.account) - length(h.name_key)) = '/' || h.name_key)
WHERE account IS NOT NULL AND status <> 'unlinked';

-- Set while a link that its member has ended is still read, for attempts that are on their way.
ALTER TABLE holdings ADD COLUMN unlinked_at BIGINT;

-- First attempts whose games have been unlinked or erased.
CREATE TABLE spent_attempts (
    server_id BIGINT NOT NULL,
    event_id BIGINT NOT NULL,
    -- A member, or after an erasure the digest of one of their accounts.
    player_id BIGINT NOT NULL,
    began BIGINT NOT NULL,
    -- The digest of the account that played it.
    account BIGINT NOT NULL,
    retry_from BIGINT,
    PRIMARY KEY (server_id, event_id, player_id, began)
) WITHOUT ROWID;
CREATE INDEX spent_attempts_by_account ON spent_attempts (server_id, account);

-- The digests of erased games that had a ruling, and the status that each comes back with.
CREATE TABLE erased_games (
    server_id BIGINT NOT NULL,
    digest BIGINT NOT NULL,
    status TEXT NOT NULL,
    PRIMARY KEY (server_id, digest)
) WITHOUT ROWID;

-- The open rounds of a series share no game from now on.
UPDATE ladders SET terms = json_set(ladders.terms, '$.round',
    json_object('series', e.league ->> '$.series', 'event', e.id))
FROM events e WHERE e.server_id = ladders.server_id AND e.ladder_id = ladders.id
    AND e.stage < 3 AND e.league ->> '$.series' IS NOT NULL;

-- A run must now have its event's seed in every game. Those that are in an open event gain it.
UPDATE runs SET seed = e.terms ->> '$.contest.seed'
FROM events e WHERE e.server_id = runs.server_id AND e.stage < 3
    AND e.terms ->> '$.contest.seed' IS NOT NULL AND e.terms ->> '$.game' <> 'dcss'
    AND runs.game = e.terms ->> '$.game' AND runs.seed IS NULL
    AND runs.submitted_at >= e.terms ->> '$.contest.starts_at'
    AND runs.submitted_at < e.terms ->> '$.contest.ends_at';

-- A closed event keeps its results, and its seed becomes part of its words.
UPDATE ladders SET terms = json_set(terms, '$.contest.seed', NULL)
WHERE state = 'closed' AND terms ->> '$.contest.seed' IS NOT NULL AND terms ->> '$.game' <> 'dcss';
UPDATE events SET terms = json_set(terms, '$.contest.seed', NULL),
    league = json_set(league, '$.rules', COALESCE((league ->> '$.rules') || ' ', '')
        || 'The seed was ' || (terms ->> '$.contest.seed') || '.')
WHERE stage = 3 AND terms ->> '$.contest.seed' IS NOT NULL AND terms ->> '$.game' <> 'dcss';
