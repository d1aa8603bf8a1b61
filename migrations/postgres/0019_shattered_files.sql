-- Games that still have Shattered's template gain the figures that its `rankings.dat` gives. No
-- stored run has them, so none is scored differently.
UPDATE games SET definition = replace(
    replace(definition, '"formula":"progress + ', '"formula":"score or progress + '),
    '"figures":[',
    '"figures":[{"name":"score","kind":"number","bounds":{"min":0,"max":null}},'
        || '{"name":"class","kind":"text"},'
        || '{"name":"depth","kind":"number","bounds":{"min":0,"max":null}},')
WHERE definition LIKE '%"figures":[{"name":"progress","kind":"number","bounds":{"min":0,"max":50000}},'
    || '{"name":"treasure","kind":"number","bounds":{"min":0,"max":20000}},'
    || '{"name":"exploration","kind":"number","bounds":{"min":0,"max":20000}},'
    || '{"name":"bosses","kind":"number","bounds":{"min":0,"max":15000}},'
    || '{"name":"quests","kind":"number","bounds":{"min":0,"max":10000}},'
    || '{"name":"challenges","kind":"number","bounds":{"min":0,"max":9}},'
    || '{"name":"won","kind":"flag"},{"name":"ascended","kind":"flag"}],'
    || '"formula":"progress + treasure + exploration + bosses + quests '
    || '+ floor((progress + treasure + exploration + bosses + quests) '
    || '* (if(ascended, 2.5, 1 + won) * round(20 * pow(1.25, challenges)) / 20 - 1)) '
    || '[Win and challenges]"%';

UPDATE servers SET games_version = games_version + 1
WHERE server_id IN (SELECT server_id FROM games);
