-- How many games have each term and ending, for the columns that are most often grouped by.
CREATE TABLE counts (
    kind TEXT NOT NULL,
    -- 0 for the games that have none.
    term BIGINT NOT NULL,
    ending BIGINT NOT NULL,
    games BIGINT NOT NULL,
    PRIMARY KEY (kind, term, ending)
) WITHOUT ROWID;

INSERT INTO counts (kind, term, ending, games)
SELECT 'series', series, ending, COUNT(*) FROM games GROUP BY 2, 3
UNION ALL SELECT 'species', species, ending, COUNT(*) FROM games GROUP BY 2, 3
UNION ALL SELECT 'background', background, ending, COUNT(*) FROM games GROUP BY 2, 3
UNION ALL SELECT 'combination', combination, ending, COUNT(*) FROM games GROUP BY 2, 3
UNION ALL SELECT 'god', COALESCE(god, 0), ending, COUNT(*) FROM games GROUP BY 2, 3
UNION ALL SELECT 'killer_group', killer_group, ending, COUNT(*) FROM games GROUP BY 2, 3
UNION ALL SELECT 'place', COALESCE(place, 0), ending, COUNT(*) FROM games GROUP BY 2, 3;
