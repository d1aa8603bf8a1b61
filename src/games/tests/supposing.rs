//! `/whatif` and `/score` must tell one story.

use super::*;
use crate::games::daemonheim::TOTAL_XP;
use crate::games::{dungeoneering, dungeoneering_remaster};
use crate::scoring::Basis;

fn size() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["small", "medium", "large"][..])
}

fn classic() -> impl Strategy<Value = Vec<String>> {
    let figures = (1..=60, size(), 1..=60, 1..=5, any::<bool>(), -18..=10, 0..3);
    figures.prop_map(|(floor, size, prestige, party, repeated, level_mod, deaths)| {
        let options = format!(
            "floor:{floor} size:{size} prestige:{prestige} party:{party} repeated:{repeated} \
             level_mod:{level_mod} deaths:{deaths}"
        );
        options.split(' ').map(str::to_owned).collect()
    })
}

fn remaster() -> impl Strategy<Value = Vec<String>> {
    (1..=60, size(), 1..=120, 1..=5, 0..=12).prop_map(|(floor, size, level, party, boosts)| {
        let options =
            format!("floor:{floor} size:{size} level:{level} party:{party} boosts:{boosts}");
        options.split(' ').map(str::to_owned).collect()
    })
}

/// A run whose screen shows just what `/score` estimates must follow `/score` wherever it is taken.
fn agree(game: &Game, set_up: &str, screen: &str, change: &str) -> TestCaseResult {
    let expected = total(game, &format!("{set_up} {change}")) as f64;
    let stated = format!("total_xp:{}", total(game, set_up));
    for figures in ["", screen, &stated, &format!("{screen} {stated}")] {
        let run = typed(game, &format!("{set_up} {figures}"));
        let (stats, result) = game.what_if(&run, &typed(game, change), None).unwrap();
        let found = f64::try_from(result.total()).unwrap();
        prop_assert!(
            (found - expected).abs() <= 2.0 + expected / 100.0,
            "{figures}: {found}, not {expected}"
        );
        prop_assert_eq!(game.assess(&stats, None).unwrap().total(), result.total());
        prop_assert_eq!(result.warning, None);
        let base_moved = ["floor_xp", "prestige_xp", "base_xp"]
            .iter()
            .any(|it| stats.value(it) != run.value(it));
        let total_guessed = figures == stated && stats.get(TOTAL_XP) != run.get(TOTAL_XP);
        prop_assert!(!(base_moved || total_guessed) || result.basis == Basis::Estimated);
    }
    Ok(())
}

fn some_of(options: impl Strategy<Value = Vec<String>>) -> impl Strategy<Value = String> {
    options
        .prop_flat_map(|all| prop::sample::subsequence(all, 1..=3))
        .prop_map(|some| some.join(" "))
}

proptest! {
    #![proptest_config(text::seeded_cases(300))]

    #[test]
    fn a_classic_what_if_agrees_with_score(set_up in classic(), change in some_of(classic())) {
        let (game, set_up) = (&dungeoneering::GAME, set_up.join(" ") + " bonus_rooms:13");
        let base = assess(game, &set_up).breakdown.lines[0].detail.replace(',', "");
        let screen = base.replace("mean of floor ", "floor_xp:").replace("and prestige ", "prestige_xp:");
        agree(game, &set_up, &screen, &change)?;
    }

    #[test]
    fn a_remaster_what_if_agrees_with_score(set_up in remaster(), change in some_of(remaster())) {
        let (game, set_up) = (&dungeoneering_remaster::GAME, set_up.join(" ") + " bonus_rooms:0");
        let screen = format!("base_xp:{}", assess(game, &set_up).breakdown.lines[0].points);
        agree(game, &set_up, &screen, &change)?;
    }
}
