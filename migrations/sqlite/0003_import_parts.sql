-- The runs that each commit of an import added, so that the import can be undone.
CREATE TABLE import_parts (
    server_id BIGINT NOT NULL,
    first_run BIGINT NOT NULL,
    last_run BIGINT NOT NULL,
    -- The import's line in the history.
    history_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, first_run)
) WITHOUT ROWID;
