-- Which member holds which account on the public game servers.
CREATE TABLE holdings (
    server_id BIGINT NOT NULL,
    name_key TEXT NOT NULL,
    -- Empty for the name on every source.
    source TEXT NOT NULL,
    name TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    vouched BIGINT NOT NULL,
    linked_at BIGINT NOT NULL,
    -- How far its games and milestones have been taken, and from which archive.
    archive BIGINT NOT NULL,
    last_game BIGINT NOT NULL,
    last_milestone BIGINT NOT NULL,
    -- Raised each time that the archive may have more for it.
    unread BIGINT NOT NULL,
    PRIMARY KEY (server_id, name_key, source)
) WITHOUT ROWID;
CREATE INDEX holdings_by_player ON holdings (server_id, player_id);
CREATE INDEX unread_holdings ON holdings (server_id) WHERE unread > 0;

-- `source/name`, for a game that its source has logged.
ALTER TABLE runs ADD COLUMN account TEXT;

UPDATE runs SET source = 'proof'
WHERE source = 'typed' AND (server_id, number) IN (SELECT server_id, run FROM evidence);

ALTER TABLE servers ADD COLUMN trust TEXT NOT NULL DEFAULT 'any';
ALTER TABLE servers ADD COLUMN feed TEXT NOT NULL DEFAULT 'wins';
ALTER TABLE servers ADD COLUMN feed_channel BIGINT;

-- Set where the subject itself tells of a player, so that an erasure can find it.
ALTER TABLE posts ADD COLUMN player_id BIGINT;
