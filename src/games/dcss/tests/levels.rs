use super::*;
use crate::games::tests::table;

/// The range of XP, without the one point of slack at each end.
fn xp(options: &str, release: u32, sacrifices: Option<i64>, progress: Option<i64>) -> (i64, i64) {
    let run = typed(&GAME, options)
        .with(figures::SACRIFICES, sacrifices)
        .with(figures::PROGRESS, progress);
    let range = experience::possible_xp(&run, release);
    (range.start() + 1, range.end() - 1)
}

#[test]
fn each_level_starts_where_the_game_says() {
    for (level, release, start) in [
        (2, 28, 9),
        (3, 28, 29),
        (4, 28, 69),
        (5, 28, 139),
        (12, 28, 15_449),
        (13, 12, 28_999),
        (13, 13, 26_894),
        (27, 12, 847_999),
        (27, 13, 1_059_324),
    ] {
        let kobold = |level| xp(&format!("species:Ko level:{level}"), release, Some(0), None);
        assert_eq!((kobold(level - 1).1 + 1, kobold(level).0), (start, start), "level {level}");
    }
    assert_eq!(xp("species:Ko level:27", 28, Some(0), None).1 + 1, 8_999_999);
}

#[test]
fn each_species_levels_at_its_own_pace() {
    for row in table(include_str!("../../../../tests/fixtures/results/dcss-species.tsv")) {
        let release = row["from_version"][2..].parse().unwrap();
        let factor = match row["tenths"].parse::<f64>() {
            Ok(tenths) => tenths / 10.0,
            Err(_) => 2_f64.powf((1.0 - row["aptitude"].parse::<f64>().unwrap()) / 4.0),
        };
        let [found] = character::xp_factors(Some(row["species"]), release)[..] else {
            panic!("{row:?}")
        };
        assert!((found - factor).abs() < 1e-9, "{row:?}");
    }
}

#[test]
fn an_unknown_species_gets_the_widest_range() {
    // Levels 5 and 6 start at 139 and 269, times 2^-0.25 to 2^0.75, or 1 to 1.6 before 0.12.
    assert_eq!(xp("species:Moon_Elf level:5", 33, Some(0), None), (116, 451));
    assert_eq!(xp("level:5", 11, None, None), (139, 429));
}

#[test]
fn progress_narrows_the_range_to_one_percent() {
    // Level 12 runs from 15,449 to 26,894.
    assert_eq!(xp("species:Ko level:12", 28, Some(0), Some(50)), (21_171, 21_285));
}

#[test]
fn sacrifices_to_ru_lower_the_top_level_and_later_shift_every_level() {
    let kobold = |level, release, sacrifices| {
        xp(&format!("species:Ko level:{level}"), release, sacrifices, None)
    };
    assert_eq!(kobold(3, 26, Some(1)), (29, 68));
    assert_eq!(kobold(3, 27, Some(1)), (139, 268));
    assert_eq!(kobold(3, 29, Some(1)), (69, 138));
    assert_eq!(kobold(3, 29, None), (29, 518));
    let open_ended = |level, release| kobold(level, release, None).1 + 1 == 8_999_999;
    assert!(open_ended(21, 16) && open_ended(24, 29));
    assert!(!open_ended(20, 16) && !open_ended(23, 29) && !open_ended(26, 15));
}

#[test]
fn a_level_rules_out_scores_and_xp() {
    let kobold = format!("{LOSS} version:0.15 species:Ko level:5");
    assert_eq!(check(&format!("{kobold} score:100")), Check::Consistent);
    assert!(
        refusal(&GAME, &format!("{kobold} score:900"))
            .contains("(a level 5 Kobold) scores 96 to 188")
    );
    assert!(refusal(&GAME, &format!("{kobold} xp:900")).starts_with("`xp`: a level 5 Kobold has"));
}
