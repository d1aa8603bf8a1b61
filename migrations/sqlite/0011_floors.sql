-- `unbalanced` is what a party keeps, which is never under 40%. A lower figure was the loss.
UPDATE runs SET answers = json_set(answers, '$.unbalanced', 100 - json_extract(answers, '$.unbalanced'))
WHERE game IN ('dungeoneering', 'dungeoneering-remaster')
    AND json_extract(answers, '$.unbalanced') < 40;

-- The imported name that a moderator has corrected this one to, which its later runs go to.
ALTER TABLE players ADD COLUMN renamed_to BIGINT;
CREATE INDEX renamed_players ON players (server_id, renamed_to) WHERE renamed_to IS NOT NULL;
CREATE INDEX players_with_separators ON players (server_id, player_id)
    WHERE name_key <> replace(replace(name_key, '_', ' '), '-', ' ');
