use proptest::prelude::*;

use super::*;
use crate::games::dcss::plan::{Pace, pace_to_pass, runes_to_pass, score_at};

fn revised(run: &str, change: &str) -> Result<i64, String> {
    let run = suppose(&typed(&GAME, run), &typed(&GAME, change));
    let result = run.and_then(|run| GAME.assess(&run, None)?.possible());
    result.map(|result| result.total().try_into().unwrap()).map_err(|refusal| refusal.to_string())
}

#[test]
fn a_what_if_is_exact_without_xp() {
    let run = typed(&GAME, WIN);
    assert_eq!(score_at(&run, 45_000), Ok(32_513_305));
    assert_eq!(score_at(&run, 40_000), Ok(36_419_371));
    // The well-known table divides by the turns, and the game by one more.
    for (turns, term) in [(20_000, 70_308_984), (75_000, 18_749_750), (100_000, 14_062_359)] {
        assert_eq!(score_at(&run, turns), Ok(1_264_000 + term));
    }
}

#[test]
fn a_change_keeps_the_experience_unless_it_names_it() {
    assert_eq!(revised(WIN, "won:false"), Ok(980_000));
    assert_eq!(revised(&format!("{LOSS} version:0.14 xp:10 score:507"), "runes:1"), Ok(13_507));
    assert_eq!(revised(WIN, "gems:2"), Ok(29_588_437));
    assert_eq!(revised(WIN, "xp:0"), Ok(28_813_437));
    assert_eq!(revised(&format!("{WIN} xp:1.5m"), "score:29m"), Ok(29_000_000));
    assert_eq!(revised(&format!("{LOSS} xp:10"), "runes:1"), Ok(13_007));
    assert!(revised(WIN, "turns:600").unwrap_err().contains("would overflow"));
    assert!(revised(&format!("{WIN} score:5"), "won:false").unwrap_err().contains("negative"));
}

#[test]
fn a_change_respects_old_rules() {
    let old = format!("{LOSS} version:0.14 score:507");
    assert_eq!(revised(&old, "gold:500"), Ok(507));
    assert_eq!(revised(&format!("{old} gold:500"), "gold:100"), Ok(107));
    assert_eq!(revised(&format!("{old} gold:500"), "version:0.15"), Ok(7));
    assert_eq!(revised(&format!("{WIN} version:0.15"), "turns:9999"), Ok(99_999_999));

    let capped = "won:true runes:15 turns:9999 version:0.15 score:99999999";
    assert!(revised(capped, "turns:50k").unwrap_err().contains("at the cap"));
    assert_eq!(revised(&format!("{capped} xp:1.5m"), "turns:50k"), Ok(29_388_437));

    let ancient = format!("{WIN} version:0.9");
    assert_eq!(revised(&ancient, "species:Mi"), Ok(29_388_437));
    assert!(revised(&ancient, "turns:40k").unwrap_err().contains("0.10 or later"));
    assert!(revised(WIN, "version:0.9").unwrap_err().contains("0.10 or later"));
}

#[test]
fn a_morgues_progress_does_not_outlive_a_change_of_character() {
    let run = typed(&GAME, WIN).with(figures::PROGRESS, 40);
    let keeps = |change| suppose(&run, &typed(&GAME, change)).unwrap().has(figures::PROGRESS);
    assert!(keeps("turns:40k") && !keeps("level:26") && !keeps("species:Mi"));
}

#[test]
fn a_target_may_need_no_pace_or_more_runes() {
    let run = typed(&GAME, "won:true runes:3 turns:50k xp:0");
    assert_eq!(pace_to_pass(&run, 305_000), Ok(Pace::Any));
    assert_eq!(pace_to_pass(&run, 30_000_000), Ok(Pace::OutOfReach));
    // Six runes and the Orb are 374,000, and 225,000,000,000 ÷ 3,626,001 is 62,051.8. That is
    // time enough for three more runes, but five would have to be won in 42,795 turns.
    assert_eq!(runes_to_pass(&run, 4_000_000), Ok(Some((6, Pace::Within(62_050)))));
    assert_eq!(runes_to_pass(&run, 300_000_000), Ok(None));
}

proptest! {
    #![proptest_config(text::seeded_cases(64))]

    #[test]
    fn the_pace_passes_and_one_more_turn_does_not(runes in 3..=15, xp in 0..9_000_000, target in 2_300_000..11_000_000_i64) {
        let win = |turns| total(&GAME, &format!("won:true runes:{runes} xp:{xp} turns:{turns}"));
        let run = typed(&GAME, &format!("won:true runes:{runes} turns:60000 score:{}", win(60_000)));
        let Ok(Pace::Within(turns)) = pace_to_pass(&run, target) else { panic!("out of reach") };
        prop_assert!(win(turns) > target && win(turns + 1) <= target);
        prop_assert_eq!(pace_to_pass(&run, win(6_000)), Ok(Pace::Within(5_999)), "a tie doesn't pass");
    }
}
