use super::*;
use crate::games::rogue::GAME;

const PUBLISHED: &str = "levels:5 items:20 enemies:50 minutes:120 difficulty:3";

#[test]
fn the_published_example_scores_2788() {
    let result = assess(&GAME, PUBLISHED);
    assert_eq!(result.headline(), "2,788");
    assert_eq!(
        lines(&result),
        [
            "Levels (5 × 100) 500",
            "Items (20 × 50) 1000",
            "Enemies (50 × 20) 1000",
            "Minutes (120 × -0.1) -12",
            "Difficulty (3 × 100) 300",
        ]
    );
    assert_eq!((GAME.label)(&typed(&GAME, PUBLISHED)), "5 levels · 120 min");
}

#[test]
fn fractional_and_negative_scores_rank_exactly() {
    let key =
        |options: &str| GAME.by_score().key(&Stats::default(), &assess(&GAME, options)).unwrap();
    let slower = key(&format!("{PUBLISHED} minutes:125"));
    let negative = key("levels:0 items:0 enemies:0 minutes:1000.5 difficulty:1");
    assert_eq!([slower, negative].map(|key| GAME.by_score().show(key)), ["2,787.5", "-0.05"]);
    assert!(key(PUBLISHED) < slower && slower < negative);
    assert_eq!(
        key(&format!("{PUBLISHED} minutes:0.3")),
        key(&format!("{PUBLISHED} minutes:200.3 enemies:51"))
    );
}

#[test]
fn the_heaviest_weights_on_the_largest_run_still_rank() {
    let run = typed(&GAME, "levels:1m items:1m enemies:1m minutes:1000000 difficulty:5");
    let heaviest = GAME
        .weights
        .iter()
        .map(|(field, _)| (&*field.name, if field.name == "minutes" { "-100k" } else { "100k" }));
    let result = GAME.assess(&run, Some(&GAME.read_weights(heaviest).unwrap())).unwrap();
    assert_eq!(
        GAME.by_score().show(GAME.by_score().key(&run, &result).unwrap()),
        "400,000,500,000"
    );
    assert!(GAME.read_weights([("levels", "100001")]).is_err());
}
