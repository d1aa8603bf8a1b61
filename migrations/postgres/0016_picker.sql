-- The keys of the games that a server doesn't play, so that one which it adds later is shown.
ALTER TABLE servers ADD COLUMN hidden_games TEXT NOT NULL DEFAULT '[]';

-- What Discord has of the server's commands. NULL while that is unknown.
ALTER TABLE servers ADD COLUMN registration TEXT;

ALTER TABLE servers ADD COLUMN welcomed BIGINT NOT NULL DEFAULT 0;
UPDATE servers SET welcomed = 1;
