-- The rules of a series' rounds that are still to be made. Round 0 stands for all that have no row.
CREATE TABLE rounds (
    server_id BIGINT NOT NULL,
    series TEXT NOT NULL,
    round BIGINT NOT NULL,
    plan TEXT NOT NULL,
    PRIMARY KEY (server_id, series, round)
);

CREATE TABLE clans (
    server_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server_id, id)
);

-- One that has ended is kept if it is on an event's roster, or if a moderator ended it.
CREATE TABLE memberships (
    server_id BIGINT NOT NULL,
    clan_id BIGINT NOT NULL,
    -- In order of joining.
    id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    joined_at BIGINT NOT NULL,
    left_at BIGINT,
    removed_at BIGINT,
    PRIMARY KEY (server_id, clan_id, id)
);
