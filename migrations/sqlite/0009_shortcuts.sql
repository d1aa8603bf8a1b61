-- It spares a server that has never had a preset or an event a query in each submission.
ALTER TABLE servers ADD COLUMN has_ladders BIGINT NOT NULL DEFAULT 0;
UPDATE servers SET has_ladders = 1 WHERE server_id IN (SELECT server_id FROM ladders);
