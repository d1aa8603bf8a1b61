//! `template:tournament`. Expected points are worked out by the rules of crawl/dcss_tourney.

mod brute;
mod replay;

use super::plays::{Did, Play};
use super::{Club, Text};

const CREATE: &str = "/event create name:Open game:dcss template:tournament end:16d";

#[tokio::test]
async fn a_player_sees_their_points_by_category_and_where_more_are() {
    let club = Club::with_online(&["Ann", "Bo"]).await;
    let created = club.ok("Mod", CREATE).await;
    created.has("13 categories").has("banners and Nemelex' Choice are left out");
    created.has("Online games only");
    club.set_time("2026-12-27");
    let mut win = Play::win("Ann", "2026-12-26 01:00", "Naga Monk");
    win.deeds.insert(1, Did::Champion);
    club.played(&Play { more: ":kills=2000:god=Okawaru".into(), ..win }).await;
    let win = Play::win("Ann", "2026-12-26 03:00", "Troll Hunter");
    club.played(&Play { more: ":kills=3000:god=Xom".into(), score: 4_000_000, ..win }).await;
    let deeds = [
        Did::KillUnique,
        Did::Logged("ghost", "D::4", "killed the ghost of Ann the Skirmisher, a weakling NaMo"),
        Did::Logged("god.renounce", "D::5", "abandoned Trog"),
        Did::Champion,
        Did::Logged("gem.found", "D::15", "found a smoky gem with 20 turns to spare"),
        Did::Logged("zig", "Zig::14", "reached level 14 of a ziggurat"),
    ];
    club.played(&Play { score: 100_000, ..Play::new("Bo", "2026-12-26 01:00", &deeds) }).await;

    // Ann has one rune, the entries of Lair, Swamp, Depths and Zot, and four branches' ends.
    let anns = club.standings("Ann", "Open").await;
    anns.has("Exploration 1,089 · 11 of 101").has("Piety 600 · 3 of 50").has("Winning 10,000");
    anns.has("Win rate 10,000 · 66.67%").has("Streak 10,000 · 2 in a row");
    anns.has("Combo records 10,000 · 128").has("Fewest kills 10,000 · 2,000 kills");
    let bos = club.standings("Bo", "Open").await;
    bos.has("Exploration 99 · 1 of 101").has("Piety 0 · 0 of 50").has("Uniques 213 · 2 of 94");
    bos.has("Ziggurats 1,000 · 14 of 140").has("Gems 769 · 1 of 13").has("Best score 250 ·");
    bos.has("Combo records 4,297 · 55").has("Fewest turns 0");
    assert_eq!(bos.rows(), ["#1 Ann · 81,689 points", "#2 Bo · 6,628 points"]);

    let target = club.ok("Bo", "/target event:Open").await;
    target.has("Reach 81,690 points").has("Win rate +10,000").lacks("Combo records");
    club.ok("Ann", "/target event:Open").await.has("Stay ahead").has("Gems +10,000");
    club.ok("Mod", "/event goal name:Open goal:won char=NaMo points:500").await;
    assert_eq!(club.rows_of("Open").await[0], "#1 Ann · 82,189 points");
    let typed = club.ask("Bo", "/submit dcss won:true runes:3 turns:60k score:1.8m").await;
    Text::of(&typed).has("only online games");
}
