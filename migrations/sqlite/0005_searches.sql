-- Look-ups that are too long for the buttons that turn their pages.
CREATE TABLE searches (
    server_id BIGINT NOT NULL,
    digest BIGINT NOT NULL,
    search TEXT NOT NULL,
    asked_at BIGINT NOT NULL,
    PRIMARY KEY (server_id, digest)
) WITHOUT ROWID;
CREATE INDEX searches_by_age ON searches (server_id, asked_at);
