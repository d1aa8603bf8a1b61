-- A log's line for entering explore mode was taken for a death.
UPDATE head SET games = games - (
    SELECT COALESCE(SUM(counts.games), 0) FROM counts WHERE kind = 'series'
    AND ending IN (SELECT id FROM terms WHERE kind = 'ending' AND text = 'exploremode'));
DELETE FROM counts
WHERE ending IN (SELECT id FROM terms WHERE kind = 'ending' AND text = 'exploremode');
DELETE FROM games
WHERE ending IN (SELECT id FROM terms WHERE kind = 'ending' AND text = 'exploremode');

-- Games go under the present names of their species, god and branch, and their character's letters.
CREATE TABLE renamed (kind TEXT, former BIGINT, text TEXT, present BIGINT, PRIMARY KEY (kind, former));

WITH names (former, present) AS (VALUES
    ('Ogre-mage', 'Ogre-Mage'), ('Grotesk', 'Gargoyle'), ('Dithmengos', 'Dithmenos'),
    ('Feawn', 'Fedhas'), ('Ukayaw', 'Uskayaw'), ('Vault', 'Vaults'), ('Shoal', 'Shoals'),
    ('Ice', 'IceCv'), ('Bzr', 'Bazaar'), ('Ziggurat', 'Zig'), ('Minitom', 'Ossuary'))
INSERT INTO renamed (kind, former, text)
SELECT kind, id, present || substr(text, length(former) + 1) FROM terms JOIN names
ON text = former OR text LIKE former || ':%'
WHERE kind IN ('species', 'god', 'branch', 'place');

WITH species (name, letters) AS (VALUES
    ('Armataur', 'At'), ('Barachi', 'Ba'), ('Centaur', 'Ce'), ('Coglin', 'Co'),
    ('Deep Dwarf', 'DD'), ('Deep Elf', 'DE'), ('Demigod', 'Dg'), ('Demonspawn', 'Ds'),
    ('Djinni', 'Dj'), ('Draconian', 'Dr'), ('Elf', 'El'), ('Felid', 'Fe'), ('Formicid', 'Fo'),
    ('Gale Centaur', 'GC'), ('Gargoyle', 'Gr'), ('Ghoul', 'Gh'), ('Gnoll', 'Gn'), ('Gnome', 'Gm'),
    ('Grey Elf', 'GE'), ('Grotesk', 'Gr'), ('Halfling', 'Ha'), ('High Elf', 'HE'),
    ('Hill Dwarf', 'HD'), ('Hill Orc', 'HO'), ('Human', 'Hu'), ('Kobold', 'Ko'), ('Lava Orc', 'LO'),
    ('Mayflytaur', 'My'), ('Merfolk', 'Mf'), ('Meteoran', 'Me'), ('Minotaur', 'Mi'),
    ('Mountain Dwarf', 'MD'), ('Mummy', 'Mu'), ('Naga', 'Na'), ('Octopode', 'Op'), ('Ogre', 'Og'),
    ('Ogre-mage', 'OM'), ('Oni', 'On'), ('Palentonga', 'Pa'), ('Plutonian', 'Pl'),
    ('Poltergeist', 'Po'), ('Revenant', 'Re'), ('Sludge Elf', 'SE'), ('Spriggan', 'Sp'),
    ('Tengu', 'Te'), ('Troll', 'Tr'), ('Vampire', 'Vp'), ('Vine Stalker', 'VS')),
backgrounds (name, letters) AS (VALUES
    ('Abyssal Knight', 'AK'), ('Air Elementalist', 'AE'), ('Alchemist', 'Al'), ('Artificer', 'Ar'),
    ('Berserker', 'Be'), ('Brigand', 'Br'), ('Chaos Knight', 'CK'), ('Cinder Acolyte', 'CA'),
    ('Conjurer', 'Cj'), ('Crusader', 'Cr'), ('Death Knight', 'DK'), ('Delver', 'De'),
    ('Earth Elementalist', 'EE'), ('Enchanter', 'En'), ('Fighter', 'Fi'),
    ('Fire Elementalist', 'FE'), ('Forgewright', 'Fw'), ('Gladiator', 'Gl'), ('Healer', 'He'),
    ('Hedge Wizard', 'HW'), ('Hexslinger', 'Hs'), ('Hunter', 'Hu'), ('Ice Elementalist', 'IE'),
    ('Jester', 'Jr'), ('Monk', 'Mo'), ('Mystic', 'My'), ('Necromancer', 'Ne'), ('Paladin', 'Pa'),
    ('Priest', 'Pr'), ('Reaver', 'Re'), ('Shapeshifter', 'Sh'), ('Skald', 'Sk'), ('Stalker', 'St'),
    ('Summoner', 'Su'), ('Thief', 'Th'), ('Transmuter', 'Tm'), ('Venom Mage', 'VM'),
    ('Wanderer', 'Wn'), ('Warper', 'Wr'))
INSERT INTO renamed (kind, former, text)
SELECT kind, id, species.letters || backgrounds.letters FROM species CROSS JOIN backgrounds JOIN terms
ON kind = 'combination' AND folded = lower(species.name || ' ' || backgrounds.name);

INSERT INTO terms (kind, id, text, folded)
SELECT kind,
    (SELECT MAX(id) FROM terms WHERE kind = wanted.kind) + ROW_NUMBER() OVER (PARTITION BY kind),
    text, lower(text)
FROM (SELECT DISTINCT kind, text FROM renamed) wanted
WHERE NOT EXISTS (SELECT 1 FROM terms WHERE kind = wanted.kind AND text = wanted.text);
UPDATE renamed
SET present = (SELECT id FROM terms WHERE kind = renamed.kind AND text = renamed.text);

UPDATE games SET
    species = COALESCE(
        (SELECT present FROM renamed WHERE kind = 'species' AND former = species), species),
    combination = COALESCE(
        (SELECT present FROM renamed WHERE kind = 'combination' AND former = combination), combination),
    god = COALESCE(
        (SELECT present FROM renamed WHERE kind = 'god' AND former = god), god),
    branch = COALESCE(
        (SELECT present FROM renamed WHERE kind = 'branch' AND former = branch), branch),
    place = COALESCE(
        (SELECT present FROM renamed WHERE kind = 'place' AND former = place), place)
WHERE species IN (SELECT former FROM renamed WHERE kind = 'species')
    OR combination IN (SELECT former FROM renamed WHERE kind = 'combination')
    OR god IN (SELECT former FROM renamed WHERE kind = 'god')
    OR branch IN (SELECT former FROM renamed WHERE kind = 'branch')
    OR place IN (SELECT former FROM renamed WHERE kind = 'place');

INSERT INTO counts (kind, term, ending, games)
SELECT counts.kind, present, ending, SUM(games) FROM counts, renamed
WHERE counts.kind = renamed.kind AND term = former GROUP BY 1, 2, 3
ON CONFLICT (kind, term, ending) DO UPDATE SET games = counts.games + excluded.games;
DELETE FROM counts WHERE (kind, term) IN (SELECT kind, former FROM renamed);
DELETE FROM terms WHERE (kind, id) IN (SELECT kind, former FROM renamed);
DROP TABLE renamed;
