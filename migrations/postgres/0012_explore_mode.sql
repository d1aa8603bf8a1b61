-- A log's line for entering explore mode was taken for a death. Rescoring takes these off the boards.
UPDATE runs SET status = 'void', held_for = NULL
WHERE game = 'dcss' AND status <> 'void' AND answers LIKE '%"end_type":"exploremode"%';
