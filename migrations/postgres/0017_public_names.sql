-- What `/iam` was told. It belongs to a user, and to no server.
CREATE TABLE public_names (
    player_id BIGINT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL
);
