-- Everyone on a run that several played. Seat 0 is its sender.
CREATE TABLE seats (
    server_id BIGINT NOT NULL,
    run BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    -- The guest's or imported name that they came under, so that a wrong link can be corrected.
    imported_as BIGINT,
    -- What the team's entries have for a `player_id`.
    team_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, run, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (server_id, player_id, team_id, run);

-- A digest of what teammates agree on when each sends the same run.
ALTER TABLE runs ADD COLUMN outing BIGINT;
CREATE INDEX runs_by_outing ON runs (server_id, outing) WHERE outing IS NOT NULL;
