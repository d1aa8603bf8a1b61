use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::ButtonId;

#[test]
fn every_released_spelling_is_still_read_and_written() {
    for id in [
        "board|2|dcss|score||Minotaur||15|",
        "live|me|rogue|score|7",
        "event|3|12",
        "announced|me|12",
        "season|2|12",
        "table|me|12",
        "profile|2|400000000000000004|dcss",
        "queue|2",
        "history|2",
        "history|2|run|12",
        "history|2|player|400000000000000004",
        "approve|12",
        "reject|12",
        "void|12",
        "restore|12",
        "run|12|what_if",
        "step|45000|4|run=12|won=true",
        "refine|by|turns|board|1|dcss|score||Minotaur||15|",
        "refine|list 0|2|kept|1|12",
        "refine|set 0||posted|1|12",
        r#"search|2|{"lookup":[400000000000000004,"* xom|trog"]}"#,
        r#"search|2|{"records":["dcss","world","won"]}"#,
        "kept|me|12",
        "posted|2|12",
        "whatif|runes=3|turns=50000",
        "stats|400000000000000004",
        "figures|submit|brogue|12",
        "figures|private_score|brogue|",
        "floor|12|3",
        "floor|12|",
        "rescore|brogue|12",
        "add_game|spire",
        "verify|cao|Ann",
        "prize|event|12|501",
        "prize|season|12|501",
        "setup|games",
        "setup|announce",
        "setup|feed",
        "setup|review",
        "setup|board",
        "setup|board|12|dcss",
        "league|event|12|2",
        "league|season|12|me",
        "league|rules|12",
        "league|scoring|12",
        "league|points|12",
        "league|pooled|12",
        "league|schedule|12|2",
        "league|join|12|400000000000000004|1798200000",
        "league|vouch|12",
        "help|lookups",
        "erase|400000000000000004",
    ] {
        assert_eq!(ButtonId::parse(id).map(|press| press.to_string()).as_deref(), Some(id));
    }
    assert_eq!(ButtonId::parse("approve|twelve"), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_read_is_written_to_the_same_effect(
        id in r"(board|live|event|profile|history|erase)(\|(me|run|-?[0-9]{0,20}|\PC{0,3})){0,6}"
    ) {
        let press = ButtonId::parse(&id);
        prop_assert_eq!(press.as_ref().and_then(|press| ButtonId::parse(&press.to_string())), press);
    }
}
