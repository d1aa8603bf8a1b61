ALTER TABLE servers DROP COLUMN has_ladders;

-- Events that closed under format 1 compared a log's times by the day. They keep their results
-- without that rule: each window grows to hold the games that it took, and any other run that
-- would then fit is excluded.
CREATE TABLE old_windows AS
SELECT server_id, id, ladder_id, terms ->> '$.game' AS game, terms ->> '$.contest.starts_at' AS starts,
    terms ->> '$.contest.ends_at' AS ends, terms ->> '$.contest.closes_at' AS closes
FROM events WHERE terms ->> '$.contest.whole_days';

CREATE TABLE old_entrants AS
SELECT w.server_id, w.id, r.number,
    MIN(COALESCE(r.started_at, r.played_at), r.played_at, r.submitted_at) AS began,
    MIN(r.played_at, r.submitted_at) AS ended,
    COALESCE(r.started_at % 86400 = 0 AND r.played_at % 86400 = 0, FALSE) AS has_only_days,
    r.submitted_at >= w.starts AND CASE WHEN r.started_at IS NULL
        THEN r.played_at >= w.starts AND r.played_at < w.ends
        ELSE MIN(r.started_at, r.played_at) >= w.starts - w.starts % 86400
            AND r.played_at - r.played_at % 86400 < w.ends END AS counted
FROM old_windows w JOIN runs r ON r.server_id = w.server_id AND r.game = w.game
WHERE r.played_at >= w.starts - 86400 AND r.submitted_at < w.closes;

UPDATE old_windows SET starts = MIN(starts, e.began), ends = MAX(ends, e.ended + 1)
FROM (SELECT server_id, id, MIN(began) AS began, MAX(ended) AS ended FROM old_entrants
      WHERE counted AND NOT has_only_days GROUP BY server_id, id) e
WHERE e.server_id = old_windows.server_id AND e.id = old_windows.id;

DELETE FROM old_entrants WHERE counted OR NOT EXISTS (
    SELECT 1 FROM old_windows w
    WHERE w.server_id = old_entrants.server_id AND w.id = old_entrants.id AND CASE WHEN has_only_days
        THEN began >= starts - starts % 86400 AND ended - ended % 86400 < ends
        ELSE began >= starts AND ended < ends END);

UPDATE events SET terms = json_set(json_remove(terms, '$.contest.whole_days'),
    '$.contest.starts_at', w.starts, '$.contest.ends_at', w.ends,
    '$.contest.excluded', json((SELECT json_group_array(number) FROM (
        SELECT value AS number FROM json_each(events.terms, '$.contest.excluded') UNION
        SELECT number FROM old_entrants WHERE server_id = w.server_id AND id = w.id))))
FROM old_windows w WHERE w.server_id = events.server_id AND w.id = events.id;

UPDATE ladders SET terms = e.terms FROM events e JOIN old_windows w USING (server_id, id)
WHERE ladders.server_id = e.server_id AND ladders.id = e.ladder_id;

DROP TABLE old_entrants;
DROP TABLE old_windows;
