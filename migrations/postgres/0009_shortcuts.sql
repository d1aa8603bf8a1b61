-- For boards under several filters. It has no player or key, so equal rows share an item and it
-- stays small enough to be read whole.
CREATE INDEX entries_by_filters ON entries (
    server_id, board,
    filter_0 COLLATE "C", filter_1 COLLATE "C", filter_2 COLLATE "C", filter_3 COLLATE "C"
) WHERE filter_1 IS NOT NULL OR filter_2 IS NOT NULL OR filter_3 IS NOT NULL;

-- The last two filters have few values, so a pair of them can match rows on every page of the table.
CREATE INDEX entries_by_last_filters ON entries (server_id, board, filter_2 COLLATE "C", filter_3 COLLATE "C")
    INCLUDE (player_id, sort_key, run) WHERE filter_2 IS NOT NULL AND filter_3 IS NOT NULL;

-- It spares a server that has never had a preset or an event a query in each submission.
ALTER TABLE servers ADD COLUMN has_ladders BIGINT NOT NULL DEFAULT 0;
UPDATE servers SET has_ladders = 1 WHERE server_id IN (SELECT server_id FROM ladders);
