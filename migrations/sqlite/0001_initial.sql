-- Only BIGINT, TEXT and bytes: these are the types that read alike from both engines.
-- Moments are UTC seconds since 1970, and flags are 0 or 1.

CREATE TABLE servers (
    server_id BIGINT NOT NULL PRIMARY KEY,
    last_run BIGINT NOT NULL DEFAULT 0,
    -- Numbers presets, events, ladders, posts, imports and history.
    last_id BIGINT NOT NULL DEFAULT 0,
    moderator_role BIGINT,
    review TEXT NOT NULL DEFAULT 'flagged',
    review_channel BIGINT,
    announce_channel BIGINT,
    evidence_bytes BIGINT NOT NULL DEFAULT 0,
    -- When the bot was removed; 0 once the purge has begun.
    removed_at BIGINT
);

CREATE TABLE players (
    server_id BIGINT NOT NULL,
    -- A Discord user, or a negative digest of an imported name.
    player_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    banned BIGINT NOT NULL DEFAULT 0,
    linked_to BIGINT,
    PRIMARY KEY (server_id, player_id)
) WITHOUT ROWID;

CREATE TABLE runs (
    server_id BIGINT NOT NULL,
    number BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    -- The imported name that it came under, so that a wrong link can be corrected.
    imported_as BIGINT,
    game TEXT NOT NULL,
    preset_id BIGINT,
    answers TEXT NOT NULL,
    -- The rules that last scored the run, and what they gave in the game's smallest unit.
    revision BIGINT NOT NULL,
    score BIGINT NOT NULL,
    status TEXT NOT NULL,
    -- Why it needs review, until a moderator approves it.
    held_for TEXT,
    note TEXT,
    started_at BIGINT,
    played_at BIGINT,
    submitted_at BIGINT NOT NULL,
    seed TEXT,
    source TEXT NOT NULL,
    -- The interaction that brought it, or an import's count of the rows that equal it.
    origin BIGINT NOT NULL,
    fingerprint BIGINT NOT NULL,
    PRIMARY KEY (server_id, number)
);
CREATE UNIQUE INDEX runs_by_fingerprint ON runs (server_id, fingerprint);
CREATE INDEX runs_by_player ON runs (server_id, player_id, number);
CREATE INDEX runs_off_the_boards ON runs (server_id, status, number) WHERE status <> 'approved';

CREATE TABLE evidence (
    server_id BIGINT NOT NULL,
    run BIGINT NOT NULL,
    extension TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (server_id, run)
);

-- One row for each board that a run is on. A smaller sort key is better.
CREATE TABLE entries (
    server_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    sort_key BIGINT NOT NULL,
    run BIGINT NOT NULL,
    filter_0 TEXT,
    filter_1 TEXT,
    filter_2 TEXT,
    filter_3 TEXT,
    PRIMARY KEY (server_id, board, player_id, sort_key, run)
) WITHOUT ROWID;

-- Each player's best entry on a whole board (slice '') and under each single filter ('0=Naga').
CREATE TABLE bests (
    server_id BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    slice TEXT NOT NULL,
    sort_key BIGINT NOT NULL,
    run BIGINT NOT NULL,
    PRIMARY KEY (server_id, board, slice, player_id)
) WITHOUT ROWID;
CREATE INDEX bests_in_order ON bests (server_id, board, slice, sort_key, run, player_id);

-- How many of a whole board's bests are in each band of sort keys.
CREATE TABLE tallies (
    server_id BIGINT NOT NULL,
    board TEXT NOT NULL,
    last_key BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (server_id, board, last_key)
) WITHOUT ROWID;

-- The boards of a preset or an event. New terms get a new ladder, filled before it goes live.
CREATE TABLE ladders (
    server_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    terms TEXT NOT NULL,
    state TEXT NOT NULL,
    drop_at BIGINT,
    PRIMARY KEY (server_id, id)
) WITHOUT ROWID;
CREATE INDEX ladders_to_drop ON ladders (drop_at) WHERE drop_at IS NOT NULL;

CREATE TABLE presets (
    server_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    weights TEXT NOT NULL,
    ladder_id BIGINT NOT NULL,
    deleted BIGINT NOT NULL,
    PRIMARY KEY (server_id, id),
    UNIQUE (server_id, name_key)
) WITHOUT ROWID;

CREATE TABLE events (
    server_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    name_key TEXT NOT NULL,
    terms TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    ladder_id BIGINT NOT NULL,
    stage BIGINT NOT NULL,
    due_at BIGINT,
    PRIMARY KEY (server_id, id),
    UNIQUE (server_id, name_key)
) WITHOUT ROWID;
CREATE INDEX events_due ON events (due_at) WHERE due_at IS NOT NULL;

-- A closed event's standings.
CREATE TABLE results (
    server_id BIGINT NOT NULL,
    event_id BIGINT NOT NULL,
    place BIGINT NOT NULL,
    rank BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    sort_key BIGINT NOT NULL,
    run BIGINT NOT NULL,
    PRIMARY KEY (server_id, event_id, place)
) WITHOUT ROWID;

CREATE TABLE history (
    server_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    at BIGINT NOT NULL,
    -- NULL for the bot itself, the operator, and anyone who has been erased.
    actor_id BIGINT,
    action TEXT NOT NULL,
    run BIGINT,
    player_id BIGINT,
    detail TEXT,
    reason TEXT,
    PRIMARY KEY (server_id, id)
) WITHOUT ROWID;
CREATE INDEX history_by_run ON history (server_id, run, id);
CREATE INDEX history_by_player ON history (server_id, player_id, id);

-- Rulings that touch an event after it closed.
CREATE TABLE amendments (
    server_id BIGINT NOT NULL,
    event_id BIGINT NOT NULL,
    history_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, event_id, history_id)
) WITHOUT ROWID;

-- Every message that the bot owes a channel, or keeps current in one.
CREATE TABLE posts (
    server_id BIGINT NOT NULL,
    id BIGINT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    run BIGINT,
    channel_id BIGINT NOT NULL,
    -- Counts changes, so that one made while a message is on its way isn't missed.
    revision BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT,
    not_before BIGINT NOT NULL DEFAULT 0,
    message_id BIGINT,
    digest BIGINT,
    -- Set while it is unknown whether Discord made the message.
    attempted_at BIGINT,
    reposted_at BIGINT,
    failures BIGINT NOT NULL DEFAULT 0,
    pinned BIGINT NOT NULL DEFAULT 0,
    paused TEXT,
    PRIMARY KEY (server_id, id)
) WITHOUT ROWID;
CREATE INDEX posts_by_subject ON posts (server_id, kind, run);
CREATE INDEX posts_due ON posts (due_at) WHERE due_at IS NOT NULL;
