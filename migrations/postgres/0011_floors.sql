-- `unbalanced` is what a party keeps, which is never under 40%. A lower figure was the loss.
UPDATE runs SET answers = regexp_replace(answers, '"unbalanced":\d+',
    '"unbalanced":' || (100 - CAST(substring(answers FROM '"unbalanced":(\d+)') AS BIGINT)))
WHERE game IN ('dungeoneering', 'dungeoneering-remaster') AND answers ~ '"unbalanced":[0-3]?\d[,}]';

-- The imported name that a moderator has corrected this one to, which its later runs go to.
ALTER TABLE players ADD COLUMN renamed_to BIGINT;
CREATE INDEX renamed_players ON players (server_id, renamed_to) WHERE renamed_to IS NOT NULL;
CREATE INDEX players_with_separators ON players (server_id, player_id)
    WHERE name_key <> replace(replace(name_key, '_', ' '), '-', ' ');
