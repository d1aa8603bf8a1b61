ALTER TABLE servers DROP COLUMN has_ladders;

-- Events that closed under format 1 compared a log's times by the day. They keep their results
-- without that rule: each window grows to hold the games that it took, and any other run that
-- would then fit is excluded.
CREATE TABLE old_windows AS
SELECT server_id, id, ladder_id, terms::jsonb ->> 'game' AS game, (terms::jsonb #>> '{contest,starts_at}')::bigint AS starts,
    (terms::jsonb #>> '{contest,ends_at}')::bigint AS ends, (terms::jsonb #>> '{contest,closes_at}')::bigint AS closes
FROM events WHERE terms::jsonb #>> '{contest,whole_days}' = 'true';

CREATE TABLE old_entrants AS
SELECT w.server_id, w.id, r.number,
    LEAST(COALESCE(r.started_at, r.played_at), r.played_at, r.submitted_at) AS began,
    LEAST(r.played_at, r.submitted_at) AS ended,
    COALESCE(r.started_at % 86400 = 0 AND r.played_at % 86400 = 0, FALSE) AS has_only_days,
    r.submitted_at >= w.starts AND CASE WHEN r.started_at IS NULL
        THEN r.played_at >= w.starts AND r.played_at < w.ends
        ELSE LEAST(r.started_at, r.played_at) >= w.starts - w.starts % 86400
            AND r.played_at - r.played_at % 86400 < w.ends END AS counted
FROM old_windows w JOIN runs r ON r.server_id = w.server_id AND r.game = w.game
WHERE r.played_at >= w.starts - 86400 AND r.submitted_at < w.closes;

UPDATE old_windows SET starts = LEAST(starts, e.began), ends = GREATEST(ends, e.ended + 1)
FROM (SELECT server_id, id, MIN(began) AS began, MAX(ended) AS ended FROM old_entrants
      WHERE counted AND NOT has_only_days GROUP BY server_id, id) e
WHERE e.server_id = old_windows.server_id AND e.id = old_windows.id;

DELETE FROM old_entrants WHERE counted OR NOT EXISTS (
    SELECT 1 FROM old_windows w
    WHERE w.server_id = old_entrants.server_id AND w.id = old_entrants.id AND CASE WHEN has_only_days
        THEN began >= starts - starts % 86400 AND ended - ended % 86400 < ends
        ELSE began >= starts AND ended < ends END);

UPDATE events SET terms = jsonb_set(terms::jsonb, '{contest}',
    (terms::jsonb -> 'contest') - 'whole_days' || jsonb_build_object(
        'starts_at', w.starts, 'ends_at', w.ends,
        'excluded', COALESCE(terms::jsonb #> '{contest,excluded}', '[]') || (
            SELECT COALESCE(jsonb_agg(number), '[]') FROM old_entrants
            WHERE server_id = w.server_id AND id = w.id)))::text
FROM old_windows w WHERE w.server_id = events.server_id AND w.id = events.id;

UPDATE ladders SET terms = e.terms FROM events e JOIN old_windows w USING (server_id, id)
WHERE ladders.server_id = e.server_id AND ladders.id = e.ladder_id;

DROP TABLE old_entrants;
DROP TABLE old_windows;
