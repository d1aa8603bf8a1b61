-- The games that a server has defined.
CREATE TABLE games (
    server_id BIGINT NOT NULL,
    game TEXT NOT NULL,
    definition TEXT NOT NULL,
    -- An edit that waits for a moderator to confirm it.
    draft TEXT,
    PRIMARY KEY (server_id, game)
);

-- Raised with each change to them, so that a process can tell that its copy is old.
ALTER TABLE servers ADD COLUMN games_version BIGINT NOT NULL DEFAULT 0;
