-- Work that takes many transactions, with how far it has got, so that a restart finishes it.
CREATE TABLE tasks (
    server_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    work TEXT NOT NULL,
    PRIMARY KEY (server_id, id)
) WITHOUT ROWID;

ALTER TABLE players ADD COLUMN erasing BIGINT NOT NULL DEFAULT 0;
CREATE INDEX players_by_id ON players (player_id);

-- A closed event keeps its ladder, which rulings reach, in place of a copy of its standings.
-- So every event gets a new ladder, and a task that fills it from the runs.
DROP TABLE results;

UPDATE ladders SET state = 'retired', drop_at = 0
WHERE (server_id, id) IN (SELECT server_id, ladder_id FROM events);

UPDATE events SET ladder_id = (SELECT last_id FROM servers WHERE server_id = events.server_id)
    + (SELECT COUNT(*) FROM events e WHERE e.server_id = events.server_id AND e.id <= events.id);

UPDATE servers SET last_id = last_id
    + (SELECT COUNT(*) FROM events WHERE server_id = servers.server_id);

-- Results that are already out stay under the reading of dates that gave them.
UPDATE events SET terms = replace(terms, '"contest":{', '"contest":{"whole_days":true,')
WHERE stage = 3;

INSERT INTO ladders (server_id, id, terms, state)
SELECT server_id, ladder_id, terms, 'filling' FROM events;

INSERT INTO tasks (server_id, id, work)
SELECT server_id, ladder_id,
    '{"fill":{"drafts":[{"ladder":' || ladder_id || ',"event":' || id || '}],"from":1,"announce":false}}'
FROM events;
