use super::*;
use crate::games::dungeoneering_remaster::GAME;
use crate::scoring::Basis;

#[test]
fn the_worked_examples_are_reproduced_with_a_notice() {
    for (options, xp, tokens) in [
        ("boosts:12", "468,000", "93,600 tokens"),
        ("party:5 mobs:-10 deaths:2 death_reduction:3", "264,810", "52,962 tokens"),
    ] {
        let result =
            assess(&GAME, &format!("floor:40 size:large base_xp:30k bonus_rooms:360 {options}"));
        assert_eq!((result.headline().as_str(), result.yields[0].as_str()), (xp, tokens));
        assert!(result.notes.concat().contains("haven't been checked against a real result"));
    }
}

#[test]
fn each_modifier_is_that_of_the_client() {
    for (options, xp) in [
        ("size:small", 17_500),
        ("size:medium", 50_000),
        ("size:small party:2", 12_000),
        ("size:small party:3 designed_for:1", 5_000),
        ("size:medium party:3 designed_for:2", 30_000),
        ("size:large party:5 designed_for:2", 30_000),
        ("size:small party:5 designed_for:1 mobs:-10", 0),
        ("size:medium low_complexity:true", 12_500),
        ("size:medium deaths:9", 38_000),
        ("size:medium deaths:1 death_reduction:9", 50_000),
    ] {
        assert_eq!(total(&GAME, &format!("floor:1 base_xp:10k {options}")), xp, "{options}");
    }
    assert!(refusal(&GAME, "floor:1 base_xp:1 size:small bonus_rooms:61").contains("at most 60%"));
}

#[test]
fn a_level_gives_an_estimate_with_all_rooms() {
    // (100 × 40 + 60 × e⁵) × (1 + 5 + 3.6 + 3)
    let result = assess(&GAME, "floor:40 size:large level:100");
    assert_eq!((result.total(), result.basis), (162_599.into(), Basis::Estimated));
    assert!(refusal(&GAME, "floor:40 size:large").contains("`level` to estimate"));
}

#[test]
fn a_low_complexity_floor_does_not_rank_by_time() {
    let run = "floor:1 size:small total_xp:9 time:1:00";
    assert_eq!(ranked(&GAME, run), [Some("9 XP".into()), Some("1:00".into()), None]);
    assert_eq!(ranked(&GAME, &format!("{run} low_complexity:true"))[1], None);
}

#[test]
fn percentages_are_taken_as_the_screen_prints_them() {
    let floor = "size:large floor:50 party:5 base_xp:10000 bonus_rooms:360";
    for (options, xp) in [
        ("unbalanced:45", 44_100),
        ("unbalanced:80", 78_400),
        ("unbalanced:100", 98_000),
        ("floor_boost:120", 110_000),
        ("floor_boost:120 boosts:12", 110_000),
    ] {
        assert_eq!(total(&GAME, &format!("{floor} {options}")), xp, "{options}");
    }
    for options in
        ["boosts:12 total_xp:128000", "boosts:12 total_xp:110000", "deaths:1 total_xp:98000"]
    {
        assert_eq!(assess(&GAME, &format!("{floor} {options}")).warning, None, "{options}");
    }
    assert!(assess(&GAME, &format!("{floor} boosts:12")).notes.concat().contains("`floor_boost`"));
}
