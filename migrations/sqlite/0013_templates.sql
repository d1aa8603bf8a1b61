-- Games that were made from the templates get their corrected rules, and keep whatever their
-- moderators added. Their runs are scored again at the next start.

-- Shattered's bounds.
UPDATE games SET definition = replace(definition,
    '{"name":"progress","kind":"number"},'
        || '{"name":"treasure","kind":"number"},'
        || '{"name":"exploration","kind":"number"},'
        || '{"name":"bosses","kind":"number"},'
        || '{"name":"quests","kind":"number"},'
        || '{"name":"challenges","kind":"number"}',
    '{"name":"progress","kind":"number","bounds":{"min":0,"max":50000}},'
        || '{"name":"treasure","kind":"number","bounds":{"min":0,"max":20000}},'
        || '{"name":"exploration","kind":"number","bounds":{"min":0,"max":20000}},'
        || '{"name":"bosses","kind":"number","bounds":{"min":0,"max":15000}},'
        || '{"name":"quests","kind":"number","bounds":{"min":0,"max":10000}},'
        || '{"name":"challenges","kind":"number","bounds":{"min":0,"max":9}}');

-- Brogue's bounds, its reported score, and its stacks of lumenstones.
UPDATE games SET definition = replace(definition,
    '{"name":"gold","kind":"number"},'
        || '{"name":"lumenstones","kind":"number"},'
        || '{"name":"won","kind":"flag"},'
        || '{"name":"mastered","kind":"flag"},'
        || '{"name":"turns","kind":"number"}',
    '{"name":"gold","kind":"number","bounds":{"min":0,"max":null}},'
        || '{"name":"lumenstones","kind":"number","bounds":{"min":0,"max":25}},'
        || '{"name":"won","kind":"flag"},'
        || '{"name":"mastered","kind":"flag"},'
        || '{"name":"turns","kind":"number","bounds":{"min":0,"max":null}}');
UPDATE games SET definition = replace(definition, '],"formula":',
    ',{"name":"score","kind":"number","bounds":{"min":0,"max":null}}],"formula":')
WHERE definition LIKE '%"formula":"gold + lumenstones * if(max(won, mastered), 5000, 500) [Lumenstones] + if(mastered, 70000, 35000 * won) [Amulet]"%'
    AND definition NOT LIKE '%{"name":"score",%';
UPDATE games SET definition = replace(definition,
    '"formula":"gold + lumenstones * if(max(won, mastered), 5000, 500) [Lumenstones] + if(mastered, 70000, 35000 * won) [Amulet]"',
    '"formula":"score or gold + if(max(won, mastered), 5000 * lumenstones, 500 * max(floor((lumenstones + 2) / 3), floor((lumenstones - 2) / 2), lumenstones - 11)) [Lumenstones] + if(mastered, 70000, 35000 * won) [Amulet]"')
WHERE definition LIKE '%{"name":"score","kind":"number"%';

-- NetHack's bounds, and its race.
UPDATE games SET definition = replace(definition,
    '{"name":"points","kind":"number"},'
        || '{"name":"turns","kind":"number"},'
        || '{"name":"realtime","kind":"time"},'
        || '{"name":"role","kind":"text"},'
        || '{"name":"death","kind":"text"},'
        || '{"name":"won","kind":"flag"}]',
    '{"name":"points","kind":"number","bounds":{"min":0,"max":null}},'
        || '{"name":"turns","kind":"number","bounds":{"min":0,"max":null}},'
        || '{"name":"realtime","kind":"time"},'
        || '{"name":"role","kind":"text"},'
        || '{"name":"death","kind":"text"},'
        || '{"name":"won","kind":"flag"},'
        || '{"name":"race","kind":"text"}]');

UPDATE servers SET games_version = games_version + 1
WHERE server_id IN (SELECT server_id FROM games);

-- The other wins of NetHack and its variants were stored as losses.
UPDATE runs SET answers = replace(answers, '"won":false', '"won":true')
WHERE (server_id, game) IN (SELECT server_id, game FROM games)
    AND (lower(answers) LIKE '%"death":"defied%'
        OR lower(answers) LIKE '%"death":"escaped (with amulet)%');

-- An imported run with a start and an end came from an xlogfile, and can be part of a streak.
UPDATE runs SET answers = '{"from_log":true,' || substr(answers, 2)
WHERE source = 'import' AND started_at IS NOT NULL AND played_at IS NOT NULL
    AND answers <> '{}' AND answers NOT LIKE '%"from_log":%'
    AND (server_id, game) IN (
        SELECT server_id, game FROM games WHERE definition LIKE '%{"name":"won","kind":"flag"}%'
    );
