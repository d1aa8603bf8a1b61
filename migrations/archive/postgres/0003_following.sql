-- Nothing that was written to the file before this moment is still to come.
ALTER TABLE files ADD COLUMN caught_up_at BIGINT;
-- The time in the last line that was read, by which the place is found in a replaced file.
ALTER TABLE files ADD COLUMN last_line_at BIGINT;
UPDATE files SET last_line_at = succeeded_at - 3600;
-- The time in the first line, or when the file was begun at its end.
ALTER TABLE files ADD COLUMN read_from BIGINT;
UPDATE files SET read_from = succeeded_at WHERE began_at_end = 1;
-- When its end was last reached.
ALTER TABLE files ADD COLUMN read_up_to BIGINT;
-- While a file is read for the first time or again, its lines up to this time are history.
ALTER TABLE files ADD COLUMN history_up_to BIGINT;

-- The ranges of ids of the games and milestones that came as history, and so are no news.
CREATE TABLE late_history (
    of_milestones BIGINT NOT NULL,
    first_id BIGINT NOT NULL,
    last_id BIGINT NOT NULL,
    PRIMARY KEY (last_id, of_milestones)
);

ALTER TABLE milestones ADD COLUMN chose_seed BIGINT NOT NULL DEFAULT 0;

-- A restored backup gives out ids that were used before. So each process that writes begins a new
-- generation, and a reader's place holds only as far as its own generation is known to have got.
ALTER TABLE head RENAME COLUMN created_at TO generation;
CREATE TABLE past_generations (
    generation BIGINT NOT NULL PRIMARY KEY,
    last_game BIGINT NOT NULL,
    last_milestone BIGINT NOT NULL
);
