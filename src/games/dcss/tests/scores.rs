use super::*;
use crate::games::tests::{filtered, lines, options, ranked, table};
use crate::scoring::Basis;

#[test]
fn games_with_every_input_known_score_to_the_point() {
    for game in table(include_str!("../../../../tests/fixtures/results/dcss-exact.tsv")) {
        let inputs = options(&game, "version xp runes gems gold turns won");
        assert_eq!(total(&GAME, &inputs).to_string(), game["score"], "{game:?}");
        assert_eq!(check(&(inputs + &options(&game, "score"))), Check::Consistent);
    }
}

#[test]
fn every_record_game_is_consistent_and_those_at_the_xp_ceiling_are_exact() {
    let records = table(include_str!("../../../../tests/fixtures/results/dcss-records.tsv"));
    assert_eq!(records.len(), 303);
    for game in records {
        let inputs = options(&game, "version species level won runes gems turns");
        let result = assess(&GAME, &format!("{inputs} score:{}", game["score"]));
        assert_eq!((&result.check, &result.suspicion), (&Check::Consistent, &None), "{game:?}");
        let turns = result.breakdown.lines.iter().find(|line| line.term == "Turns");
        assert_eq!(
            turns.map_or("0".to_owned(), |line| line.points.to_string()),
            game["turn_bonus"]
        );
        if game["at_xp_ceiling"] == "true" {
            assert_eq!(total(&GAME, &format!("{inputs} xp:8999999")).to_string(), game["score"]);
        }
    }
}

#[test]
fn experience_pays_less_in_each_tier() {
    for (xp, points) in
        [(250_000, 175_000), (1_000_000, 475_000), (3_000_000, 875_000), (8_999_999, 1_474_999)]
    {
        assert_eq!(total(&GAME, &format!("{LOSS} xp:{xp}")), points);
    }
}

#[test]
fn a_stated_score_is_itemised_with_the_rest_as_experience() {
    let result = assess(&GAME, WIN);
    let expected = [
        "Runes (15) 405000",
        "Orb () 284000",
        "Turns (50,000) 28124437",
        "Experience (the rest) 575000",
    ];
    assert_eq!(
        (lines(&result), result.basis),
        (expected.map(String::from).to_vec(), Basis::Reported)
    );
    assert_eq!(
        lines(&assess(&GAME, &format!("{LOSS} version:0.14 score:9"))),
        ["Experience and gold (the rest) 9"]
    );
    assert_eq!(
        lines(&assess(&GAME, &format!("{LOSS} version:0.14 xp:10"))),
        ["Experience (10 XP) 7"]
    );
}

#[test]
fn gold_gems_and_the_cap_follow_the_version() {
    let fast = "won:true runes:15 turns:9999 xp:0";
    for (run, options, score) in [
        (LOSS, "xp:0 version:0.10 gold:777", 777),
        (LOSS, "xp:0 version:0.14.2 gold:2m", 1_000_000),
        (LOSS, "xp:0 version:0.15 gold:777", 0),
        (LOSS, "xp:0 version:0.31 gems:2", 20_000),
        (fast, "version:0.15", 99_999_999),
        (fast, "version:0.16", 141_314_000),
        (fast, "gems:11", 142_414_000),
        (fast, "gems:1 version:0.99", 141_414_000),
        (fast, "gems:1 version:1.0", 141_414_000),
    ] {
        assert_eq!(total(&GAME, &format!("{run} {options}")), score, "{options}");
    }
    assert!(refusal(&GAME, &format!("{LOSS} xp:0 version:0.30 gems:1")).contains("came with 0.31"));
    assert_eq!(check(&format!("{fast} version:0.15 score:99999999")), Check::Consistent);
    assert!(
        refusal(&GAME, &format!("{fast} version:0.15 score:141314000"))
            .contains("scores 99,999,999.")
    );
}

#[test]
fn a_development_build_may_follow_either_release() {
    for (version, score, honest) in [
        ("0.15-a0-1-gabc", 507, true),
        ("0.15-a0-1-gabc", 7, true),
        ("0.15-b1", 507, true),
        ("0.15-a0-1-gabc", 8, false),
        ("0.15.0-3-gabc", 507, false),
    ] {
        let check = check(&format!("{LOSS} xp:10 gold:500 version:{version} score:{score}"));
        assert_eq!(check == Check::Consistent, honest, "{version} {score}");
    }
    assert_eq!(total(&GAME, &format!("{LOSS} xp:10 gold:500 version:0.15-a0")), 7);
    assert!(
        refusal(&GAME, &format!("{LOSS} xp:10 gold:500 version:0.15-a0 score:8"))
            .contains("scores 7.")
    );
}

#[test]
fn a_game_before_0_10_keeps_its_score_unchecked() {
    for version in ["0.9.1", "0.10-a0"] {
        let result = assess(&GAME, &format!("{WIN} version:{version} score:5"));
        assert_eq!(
            (result.total(), result.basis, result.check),
            (5.into(), Basis::Reported, Check::Unchecked)
        );
    }
    assert!(refusal(&GAME, &format!("{LOSS} version:0.9 xp:5")).contains("0.10 or later"));
}

#[test]
fn an_impossible_score_is_told_the_range() {
    for (score, honest) in
        [(28_813_436, false), (28_813_437, true), (30_288_436, true), (30_288_437, false)]
    {
        assert_eq!(check(&format!("{WIN} score:{score}")) == Check::Consistent, honest, "{score}");
    }
    assert_eq!(
        refusal(&GAME, &format!("{WIN} score:5 gems:1")),
        "A `score` of 5 is impossible: a win with 15 runes in 50,000 turns (1 gem) \
         scores 28,913,437 to 30,388,436. Check the figures, `gems` and `version`."
    );
    assert_eq!(
        refusal(&GAME, &format!("{LOSS} version:0.14 score:2475000")),
        "A `score` of 2,475,000 is impossible: a lost game with 0 runes scores 0 to 2,474,999."
    );
}

#[test]
fn a_sum_past_32_bits_is_refused() {
    assert_eq!(total(&GAME, "won:true runes:15 turns:655 xp:0"), 2_144_362_780);
    for options in ["turns:654 xp:0", "turns:654 score:5"] {
        assert!(refusal(&GAME, &format!("won:true runes:15 {options}")).contains("would overflow"));
    }
}

#[test]
fn without_experience_the_result_is_a_range_that_does_not_rank() {
    let result = assess(&GAME, "won:false runes:1 turns:100");
    assert_eq!(result.headline(), "13,000 to 1,487,999");
    assert_eq!(result.notes, ["Experience is left out. It could add up to 1,474,999."]);
    assert!(refusal(&GAME, LOSS).contains("Give the game's `score` or `xp`"));
    assert!(
        assess(&GAME, &format!("{LOSS} level:9")).notes[0].starts_with("Estimated from the level")
    );
    assert!(
        assess(&GAME, &format!("{LOSS} xp:9 version:0.14")).notes[0].contains("up to 1,000,000")
    );
    assert!(assess(&GAME, &format!("{LOSS} xp:9")).notes.is_empty());
}

#[test]
fn an_unbelievable_win_is_suspect_and_a_short_time_warns() {
    let suspect = |options| assess(&GAME, options).suspicion.is_some();
    assert!(suspect("won:true runes:2 turns:5000") && suspect("won:true runes:3 turns:4999"));
    assert!(!suspect("won:true runes:3 turns:5000") && !suspect(LOSS));
    let warning = |run, time| assess(&GAME, &format!("{run} time:{time}")).warning;
    assert!(warning(WIN, "4:39").unwrap().contains("type 4:39:00"));
    assert_eq!((warning(WIN, "10:00"), warning(LOSS, "4:39")), (None, None));
}

#[test]
fn only_wins_rank_by_turns_and_time() {
    let shown = ranked(&GAME, &format!("{WIN} time:4:39:02"));
    assert_eq!(shown, ["29,388,437", "50,000 turns", "4:39:02"].map(|text| Some(text.to_owned())));
    assert_eq!(
        ranked(&GAME, &format!("{LOSS} score:9 time:1:00")),
        [Some("9".to_owned()), None, None]
    );
}

#[test]
fn a_run_is_labelled_and_filtered_by_its_character() {
    let label = |options: &str| (GAME.label)(&typed(&GAME, options));
    let win = format!("{WIN} species:mi background:FIGHTER version:v0.33.1");
    assert_eq!(label(&win), "MiFi · 15 runes");
    assert_eq!(filtered(&GAME, &win), ["Minotaur", "Fighter", "15 runes", "version 0.33"]);
    assert_eq!(
        label(&format!("{LOSS} species:red_draconian level:9 place:Lair:2")),
        "Draconian · XL 9 · Lair:2"
    );
    assert_eq!(
        label(&format!("{LOSS} runes:1 species:moon_ELF background:Fi")),
        "Moon Elf Fighter · 1 rune · not won"
    );
    let ended = |options, how: &str| {
        (GAME.label)(&typed(&GAME, &format!("{LOSS} {options}")).with(ENDING, how.to_owned()))
    };
    assert_eq!(ended("level:2", "leaving"), "XL 2 · left the dungeon");
    assert_eq!(ended("level:2 place:D:3", "quitting"), "XL 2 · quit on D:3");
}

#[test]
fn names_and_versions_are_offered_and_checked() {
    let refusal = |name: &str, text: &str| GAME.read([(name, text)]).unwrap_err().to_string();
    assert!(refusal("version", "0.3").contains("could be 0.30 or 0.3.0"));
    for text in ["newest", "0.33*", &format!("0.33-{}", "a".repeat(36))] {
        assert!(refusal("version", text).contains("isn't a version"), "{text}");
    }
    // Ⱥ takes two bytes, and ⱥ three.
    for text in ["@everyone", "", &"a".repeat(25), &"Ⱥ".repeat(12)] {
        assert!(refusal("species", text).contains("isn't a name"), "{text}");
    }
    assert_eq!(version::read_release("0.31-a0-1239-gabc").unwrap(), "0.31");
    assert_eq!((version::releases().len(), version::releases()[0].as_str()), (26, "0.35"));
    assert!(character::all_species().contains(&"Vine Stalker".to_owned()));
    assert!(character::all_backgrounds().contains(&"Hedge Wizard".to_owned()));
}

#[test]
fn experience_counts_towards_an_overflow() {
    let win = "won:true runes:14 turns:570 gems:11";
    assert_eq!(total(&GAME, &format!("{win} xp:759070")), i64::from(i32::MAX));
    assert!(refusal(&GAME, &format!("{win} xp:759073")).contains("would overflow"));
}

#[test]
fn a_capped_score_shows_the_least_experience_that_it_needs() {
    // Without experience, 14,200 turns give 99,713,716 and 9,999 give 141,314,000.
    let capped = |turns| {
        let run = format!("won:true runes:15 turns:{turns} version:0.15 score:99999999");
        lines(&assess(&GAME, &run)).split_off(3)
    };
    assert_eq!(capped(14_200), ["Experience (at least) 286283"]);
    assert_eq!(capped(9_999), ["Experience (at least) 0", "Cap () -41314001"]);
}
