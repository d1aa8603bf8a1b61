use super::*;
use crate::games::daemonheim::{TOTAL_XP, theme};
use crate::games::dungeoneering::GAME;
use crate::scoring::{Basis, Check};

const SET_UP: &str = "floor size prestige party designed_for bonus_rooms level_mod complexity deaths double_tokens time";
/// A base of 10,000 XP, so that each modifier shows as its basis points.
const PLAIN: &str = "floor:20 size:small floor_xp:5000 prestige_xp:15000";

fn screens() -> Vec<TableRow> {
    let screens = table(include_str!("../../../tests/fixtures/results/dungeoneering-screens.tsv"));
    assert_eq!(screens.len(), 17);
    screens
}

fn plain(options: &str) -> Assessment {
    assess(&GAME, &format!("{PLAIN} {options}"))
}

#[test]
fn every_real_screen_is_reproduced() {
    for screen in screens() {
        let figures = options(&screen, SET_UP) + &options(&screen, "floor_xp prestige_xp");
        let real: i64 = screen["screen_total_xp"].parse().unwrap();
        assert!((total(&GAME, &figures) - real).abs() <= (real / 200).max(1), "{screen:?}");
        assert_eq!(assess(&GAME, &figures).basis, Basis::Calculated);

        let reported = assess(&GAME, &format!("{figures} total_xp:{real}"));
        assert_eq!(
            (reported.total(), reported.basis, &reported.check),
            (real.into(), Basis::Reported, &Check::Consistent)
        );
        assert_eq!(
            reported.yields[0].replace(',', ""),
            format!("{} tokens", screen["screen_tokens"])
        );
    }
}

#[test]
fn the_estimate_is_within_a_tenth_where_it_applies_and_refused_elsewhere() {
    for screen in screens() {
        let plan =
            format!("{} repeated:{}", options(&screen, SET_UP), screen["prestige_xp"] == "0");
        if screen["complexity"] == "6" && ["11", "13"].contains(&screen["bonus_rooms"]) {
            let real: i64 = screen["screen_total_xp"].parse().unwrap();
            assert!((total(&GAME, &plan) - real).abs() <= real / 10, "{screen:?}");
            assert!(assess(&GAME, &plan).headline().starts_with("about "));
        } else {
            let cause =
                GAME.assess(&typed(&GAME, &plan), None).and_then(Assessment::scored).unwrap_err();
            assert!(cause.to_string().contains("An estimate only holds"), "{screen:?}");
        }
    }
    assert!(refusal(&GAME, "floor:1 size:small complexity:5").contains("An estimate only holds"));
}

#[test]
fn an_estimate_says_what_it_assumed_and_claims_what_was_measured() {
    let mut screens = screens();
    screens.retain(|screen| {
        screen["complexity"] == "6" && ["11", "13"].contains(&screen["bonus_rooms"])
    });
    assert_eq!(screens.len(), 13);
    // The least and the most that the estimate comes to, in % of the real total.
    let shares = |columns: &str| {
        let share = |screen: &TableRow| {
            let plan =
                format!("{} repeated:{}", options(screen, columns), screen["prestige_xp"] == "0");
            100.0 * total(&GAME, &plan) as f64 / screen["screen_total_xp"].parse::<f64>().unwrap()
        };
        let all = || screens.iter().map(share);
        [all().fold(f64::MAX, f64::min).floor() as i64, all().fold(0.0, f64::max).ceil() as i64]
    };
    let note =
        |options: &str| assess(&GAME, &format!("floor:20 size:large {options}")).notes.join(" ");
    let given = "floor size party deaths";

    let [least, most] = shares(&format!("{given} prestige bonus_rooms level_mod"));
    let claim =
        format!("Estimated. On 13 real floors, it was within {}%.", (100 - least).max(most - 100));
    assert_eq!(note("prestige:50 bonus_rooms:13 level_mod:0"), claim);
    let [least, most] = shares(&format!("{given} prestige"));
    let claim = format!(
        "`bonus_rooms` 13. On 13 real floors, that came out {}% to {}% high.",
        least - 100,
        most - 100
    );
    assert_eq!(note("prestige:50"), format!("Estimated, assuming `level_mod` 0 and {claim}"));
    let [least, _] = shares(given);
    assert!(note("").starts_with("Estimated, assuming `prestige` 20, `level_mod` 0"));
    assert!(note("").ends_with(&format!("up to {}% low.", 100 - least)), "{least}");
    assert!(note("prestige:50 party:3").ends_with("No real floor like this one was measured."));
    assert!(note("prestige:5").ends_with("Finishing floor 20 raises prestige 5 to 20."));
}

#[test]
fn every_real_screen_is_within_the_bounds_and_the_absurd_is_not() {
    for screen in screens() {
        let figures =
            format!("{} total_xp:{}", options(&screen, SET_UP), screen["screen_total_xp"]);
        assert_eq!(assess(&GAME, &figures).suspicion, None, "{screen:?}");
    }
    for game in [&GAME, &crate::games::dungeoneering_remaster::GAME] {
        let waits = |options: &str| assess(game, &format!("floor:1 {options}")).suspicion.is_some();
        assert!(
            waits("size:large time:0:59")
                && waits("size:medium time:0:29")
                && waits("size:small time:0:14")
        );
        assert!(
            !waits("size:large time:1:00")
                && !waits("size:medium time:0:30")
                && !waits("size:small time:0:15")
        );
        assert!(waits("size:small total_xp:9000000") && !waits("size:small total_xp:30000"));
    }
}

#[test]
fn the_estimate_follows_the_published_curve() {
    // F(10) = 8,150.27 and F(40) = 60,844.78.
    for (options, base) in [
        ("size:large", "floor 8,150 and prestige 8,150"),
        ("size:small", "floor 2,038 and prestige 2,038"),
        ("size:medium party:3", "floor 3,382 and prestige 3,382"),
        ("size:large prestige:40", "floor 8,150 and prestige 51,718"),
        ("size:large prestige:40 repeated:true open_floor:2", "floor 8,150 and prestige 49,284"),
        ("size:large prestige:40 repeated:true open_floor:11", "floor 8,150 and prestige 51,718"),
        ("size:large prestige:40 repeated:true", "floor 8,150 and prestige 0"),
        ("size:large prestige:5", "floor 8,150 and prestige 8,150"),
    ] {
        assert_eq!(
            assess(&GAME, &format!("floor:10 {options}")).breakdown.lines[0].detail,
            format!("mean of {base}")
        );
    }
    for open_floor in [10, 12] {
        assert!(
            refusal(&GAME, &format!("floor:10 size:large open_floor:{open_floor}"))
                .contains("another Frozen floor")
        );
    }
}

#[test]
fn each_modifier_is_that_of_the_client() {
    for (options, xp) in [
        ("", 10_000),
        ("size:medium", 10_792),
        ("size:large", 11_583),
        ("bonus_rooms:12", 11_200),
        ("bonus_rooms:13", 11_267),
        ("level_mod:10", 11_000),
        ("level_mod:-10", 8_900),
        ("complexity:5", 7_000),
        ("complexity:4", 6_175),
        ("complexity:1", 4_750),
        ("guide_mode:true", 9_500),
        ("deaths:2", 8_000),
        ("deaths:15", 4_000),
        ("unbalanced:45", 4_500),
        ("unbalanced:80", 8_000),
        ("unbalanced:x80%", 8_000),
        ("unbalanced:20", 8_000),
    ] {
        assert_eq!(plain(options).total(), xp.into(), "{options}");
    }
    let difficulty = [
        0, -760, 507, -1_520, 190, 950, -2_280, -760, 633, 1_457, -3_040, -1_267, 380, 1_140, 1_900,
    ];
    let parties = (1..=5).flat_map(|party| {
        (1..=party).map(move |size| format!("party:{party} designed_for:{size}"))
    });
    for (options, bonus) in parties.zip(difficulty) {
        assert_eq!(plain(&options).total(), (10_000 + bonus).into(), "{options}");
    }
    assert!(
        refusal(&GAME, &format!("{PLAIN} party:2 designed_for:3")).starts_with("`designed_for`")
    );
}

#[test]
fn bonuses_add_and_penalties_multiply() {
    let result =
        plain("bonus_rooms:10 level_mod:10 deaths:1 unbalanced:50 time:6:00 double_tokens:true");
    let expected = [
        "Bonus rooms (+10%) 1000",
        "Level mod (+10%) 1000",
        "Deaths (× 0.9) -1200",
        "Unbalanced party (× 0.5) -5400",
    ];
    assert_eq!(lines(&result)[1..], expected);
    assert_eq!(result.yields, ["1,080 tokens", "54,000 XP per hour"]);
    assert_eq!(plain("floor_xp:1 prestige_xp:0").total(), 1.into(), "a half rounds up");
}

#[test]
fn a_reported_total_is_the_record_and_a_mismatch_only_warns() {
    assert_eq!(plain("total_xp:10050").warning, None);
    let mistyped = plain("total_xp:10051").possible().unwrap();
    assert_eq!(mistyped.total(), 10_051.into());
    assert!(mistyped.warning.unwrap().contains("the other figures give 10,000"));
    for options in ["", "complexity:1"] {
        let alone = assess(&GAME, &format!("floor:20 size:small total_xp:7 {options}"));
        assert_eq!((alone.total(), alone.check, alone.warning), (7.into(), Check::Unchecked, None));
    }
}

#[test]
fn a_waived_death_is_no_typing_mistake() {
    let waived = plain("deaths:1 total_xp:10000");
    assert_eq!((waived.check, waived.warning), (Check::Consistent, None));
    assert!(waived.notes.concat().contains("waived"));
    assert!(!plain("deaths:1 total_xp:9000").notes.concat().contains("waived"));
    assert!(plain("deaths:1 total_xp:9500").warning.is_some());

    let run = typed(&GAME, &format!("{PLAIN} deaths:1 total_xp:10000"));
    let (_, alive) = GAME.what_if(&run, &typed(&GAME, "deaths:0"), None).unwrap();
    assert_eq!(alive.total(), 10_000.into());
}

#[test]
fn a_total_may_be_as_far_out_as_the_screen_rounds() {
    // x45% is printed for anything from 44.5%, and each bonus may be half a point out.
    assert_eq!(plain("unbalanced:45 total_xp:4455").warning, None);
    assert!(plain("unbalanced:45 total_xp:4400").warning.is_some());
    assert_eq!(plain("bonus_rooms:5 level_mod:5 total_xp:11090").warning, None);
}

#[test]
fn a_reported_total_follows_a_what_if() {
    let run = typed(&GAME, &format!("{PLAIN} deaths:2 total_xp:8022"));
    let revised = |change| GAME.what_if(&run, &typed(&GAME, change), None).unwrap().0.get(TOTAL_XP);
    assert_eq!(revised("deaths:0"), Some(10_028));
    assert_eq!(revised("time:5:00"), Some(8_022));
    assert_eq!(revised("deaths:0 total_xp:5"), Some(5));
}

#[test]
fn estimates_rank_only_by_time_and_only_at_the_highest_complexity() {
    assert_eq!(ranked(&GAME, "floor:20 size:large time:6:53"), [None, Some("6:53".into()), None]);
    assert_eq!(
        ranked(&GAME, &format!("{PLAIN} complexity:5 time:6:53")),
        [Some("7,000 XP".into()), None, None]
    );
    assert!(refusal(&GAME, "floor:20 size:large").starts_with("An estimate can't be ranked"));

    let half_known = "floor:20 size:large floor_xp:9000 bonus_rooms:13";
    assert_eq!(assess(&GAME, half_known).basis, Basis::Estimated);
    assert_eq!(assess(&GAME, &format!("{half_known} repeated:true")).basis, Basis::Calculated);
    assert!(refusal(&GAME, "floor:20 size:large floor_xp:9000").contains("An estimate only holds"));
}

#[test]
fn boards_go_by_theme_size_and_party() {
    for (name, first, last) in [
        ("Frozen", 1, 11),
        ("Abandoned 1", 12, 17),
        ("Furnished", 18, 29),
        ("Abandoned 2", 30, 35),
        ("Occult", 36, 47),
        ("Warped", 48, 60),
    ] {
        assert_eq!([theme(first), theme(last)], [name; 2]);
    }
    assert_eq!(filtered(&GAME, PLAIN), ["Furnished", "small", "solo"]);
    assert_eq!(
        (GAME.label)(&typed(&GAME, "floor:9 size:large party:5")),
        "Floor 9 · large · party of 5"
    );
}
