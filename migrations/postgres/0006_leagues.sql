-- What an event is part of: its series, its season and its role.
ALTER TABLE events ADD COLUMN league TEXT NOT NULL DEFAULT '{}';

CREATE TABLE seasons (
    server_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    season TEXT NOT NULL,
    PRIMARY KEY (server_id, id)
);

-- The sum of the points that moderators have given a player.
CREATE TABLE awards (
    server_id BIGINT NOT NULL,
    event_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    points BIGINT NOT NULL,
    PRIMARY KEY (server_id, event_id, player_id)
);

-- The milestones of members' online games. An account and a start tell which game it is.
CREATE TABLE steps (
    server_id BIGINT NOT NULL,
    started BIGINT NOT NULL,
    source TEXT NOT NULL,
    name_key TEXT NOT NULL,
    -- The same for a line that is read twice.
    digest BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    reached BIGINT NOT NULL,
    turn BIGINT NOT NULL,
    stored_at BIGINT NOT NULL,
    answers TEXT NOT NULL,
    PRIMARY KEY (server_id, started, source, name_key, digest)
);
CREATE INDEX steps_by_player ON steps (server_id, player_id);
CREATE INDEX online_runs_by_start ON runs (server_id, account, started_at) WHERE account IS NOT NULL;

-- The roles that winners get, and when each must next be compared with the results.
CREATE TABLE prizes (
    server_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    -- Counts changes, so that one made while roles are being given isn't missed.
    revision BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT,
    trouble TEXT,
    PRIMARY KEY (server_id, role_id)
);

-- Written before a role is given and deleted after it is taken, so a crash leaves nobody out.
CREATE TABLE prize_holders (
    server_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, role_id, player_id)
);
