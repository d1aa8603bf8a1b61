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
);
CREATE INDEX spent_attempts_by_account ON spent_attempts (server_id, account);

-- The digests of erased games that had a ruling, and the status that each comes back with.
CREATE TABLE erased_games (
    server_id BIGINT NOT NULL,
    digest BIGINT NOT NULL,
    status TEXT NOT NULL,
    PRIMARY KEY (server_id, digest)
);

-- The open rounds of a series share no game from now on.
UPDATE ladders SET terms = jsonb_set(ladders.terms::jsonb, '{round}',
    jsonb_build_object('series', e.league::jsonb ->> 'series', 'event', e.id))::text
FROM events e WHERE e.server_id = ladders.server_id AND e.ladder_id = ladders.id
    AND e.stage < 3 AND e.league::jsonb ->> 'series' IS NOT NULL;

-- A run must now have its event's seed in every game. Those that are in an open event gain it.
UPDATE runs SET seed = e.terms::jsonb #>> '{contest,seed}'
FROM events e WHERE e.server_id = runs.server_id AND e.stage < 3
    AND e.terms::jsonb #>> '{contest,seed}' IS NOT NULL AND e.terms::jsonb ->> 'game' <> 'dcss'
    AND runs.game = e.terms::jsonb ->> 'game' AND runs.seed IS NULL
    AND runs.submitted_at >= (e.terms::jsonb #>> '{contest,starts_at}')::bigint
    AND runs.submitted_at < (e.terms::jsonb #>> '{contest,ends_at}')::bigint;

-- A closed event keeps its results, and its seed becomes part of its words.
UPDATE ladders SET terms = jsonb_set(terms::jsonb, '{contest,seed}', 'null')::text
WHERE state = 'closed' AND terms::jsonb #>> '{contest,seed}' IS NOT NULL
    AND terms::jsonb ->> 'game' <> 'dcss';
UPDATE events SET terms = jsonb_set(terms::jsonb, '{contest,seed}', 'null')::text,
    league = jsonb_set(league::jsonb, '{rules}', to_jsonb(
        COALESCE((league::jsonb ->> 'rules') || ' ', '')
        || 'The seed was ' || (terms::jsonb #>> '{contest,seed}') || '.'))::text
WHERE stage = 3 AND terms::jsonb #>> '{contest,seed}' IS NOT NULL
    AND terms::jsonb ->> 'game' <> 'dcss';
