use std::collections::HashSet;

use super::{Club, Text, titles};
use crate::commands::tests::{HOME, rogue};
use crate::games::dcss;

fn seed(announcement: &Text) -> u32 {
    let rest = announcement.0.split("Play seed ").nth(1).expect("a seed");
    rest.split('.').next().unwrap().parse().unwrap()
}

#[tokio::test]
async fn rounds_are_numbered_through_restarts_and_downtime_until_it_is_stopped() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Daily game:rogue start:today repeat:daily")
        .await
        .has("Daily #1 is set")
        .has("Repeats daily");
    club.rogue("Ann", 1).await.has("Counts for Daily #1");
    club.posts().await;
    let club = club.restarted().await;
    let posts = club.posts_at("2026-12-26").await;
    assert_eq!(titles(&posts), ["Results of Daily #1", "Daily #2 is open"]);
    club.rogue("Bo", 2).await.has("Counts for Daily #2").lacks("Daily #1");
    // Nobody is told of the rounds that came and went unplayed.
    let club = club.restarted().await;
    let posts = club.posts_at("2026-12-30 06:00").await;
    assert_eq!(titles(&posts), ["Results of Daily #2", "Daily #6 is open"]);
    club.standings("Ann", "daily").await.has("Daily #6 · open").has("From 30 Dec 2026 00:00");
    club.refused("Mod", "/event create name:Daily #9 game:rogue end:1d").await.has("too like");

    club.rogue("Cy", 3).await;
    club.ok("Mod", "/event stop name:Daily").await.has("Daily #6 is the last round");
    club.posts().await;
    assert_eq!(titles(&club.posts_at("2027-01-09").await), ["Results of Daily #6"]);
    for (round, row) in [(1, "#1 Ann · 200"), (2, "#1 Bo · 300"), (6, "#1 Cy · 400")] {
        assert_eq!(club.rows_of(&format!("Daily #{round}")).await, [row]);
    }
    club.refused("Mod", "/event stop name:Daily").await.has("doesn't repeat");
}

#[tokio::test]
async fn rounds_keep_to_their_zones_clocks_and_to_the_calendar() {
    let club = Club::open().await;
    let create = "/event create game:rogue name:";
    club.ok("Mod", &format!("{create}Weekly start:2027-03-19 18:00 Europe/Paris repeat:weekly"))
        .await;
    club.ok("Mod", &format!("{create}Monthly start:2027-01-31 12:00 repeat:monthly")).await;
    club.posts_at("2027-04-01").await;
    let window = |from, to| format!("From {from} UTC\nTo {to} UTC");
    club.standings("Ann", "Weekly #2").await.has(&window("26 Mar 2027 17:00", "2 Apr 2027 16:00"));
    club.standings("Ann", "Monthly #2")
        .await
        .has(&window("28 Feb 2027 12:00", "31 Mar 2027 12:00"));
    club.refused("Mod", &format!("{create}X end:8d repeat:weekly")).await.has("must end by");
}

#[tokio::test]
async fn each_drawn_seed_is_secret_until_its_round_opens() {
    let club = Club::open().await;
    let create = "/event create name:Seeded game:rogue start:saturday end:1d repeat:weekly";
    club.ok("Mod", &format!("{create} seed:random")).await.has("shown when it opens");
    club.ok("Mod", "/board post event:Seeded").await;
    club.only_post().await.lacks("Play seed");
    let first = seed(&club.posts_at("2026-12-26").await[1]);
    let submit = format!("/submit rogue {} event:Seeded", rogue(1));
    club.ok("Ann", &submit).await.has("Counts for Seeded #1");
    // Between rounds, the series still shows its last results.
    club.posts_at("2026-12-28").await[0].has("Seeded #1 · final results").has("#1 Ann");
    club.standings("Ann", "Seeded").await.has("Seeded #1");
    club.standings("Ann", "Seeded #2").await.has("shown when it opens").lacks("Play seed");
    let club = club.restarted().await;
    let posts = club.posts_at("2027-01-02").await;
    assert_eq!(titles(&posts), ["Seeded #2 · open", "Seeded #2 is open"]);
    assert_ne!(seed(&posts[1]), first);
    // A round whose seed was never shown isn't held.
    club.posts_at("2027-01-16").await;
    club.standings("Ann", "Seeded").await.has("Seeded #4 · open");
    club.refused("Ann", "/leaderboard event name:Seeded #3").await;
}

#[tokio::test]
async fn sudden_death_uses_each_species_and_each_background_once_a_season() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Spring").await;
    let create = "/event create game:dcss season:Spring name:";
    club.ok("Mod", &format!("{create}Given end:1d where:MiFi")).await;
    club.ok("Mod", &format!("{create}Monk end:1d species:Felid background:Monk")).await;
    club.ok("Mod", &format!("{create}SD start:tomorrow repeat:daily template:sudden-death"))
        .await
        .has("Its character is shown when it opens");
    let mut used = HashSet::from(["Minotaur", "Fighter", "Felid", "Monk"].map(str::to_owned));
    let legal = (dcss::GAME.wording.jargon.characters)();
    for day in 0..15 {
        club.set_time("2026-12-26");
        club.time.fetch_add(day * crate::time::DAY, std::sync::atomic::Ordering::Relaxed);
        club.settle().await;
        let mut db = club.bot.community.store.read(HOME).await.unwrap();
        let filters = db.events().await.unwrap().remove(0).rules.filters;
        let drawn = ["species", "background"].map(|part| filters[part].clone());
        assert!(legal.iter().any(|character| character.iter().eq(&drawn)), "{drawn:?}");
        for part in drawn {
            assert!(used.insert(part.clone()), "{part} came twice");
        }
    }
}

#[tokio::test]
async fn a_moderators_own_character_ends_the_drawing_and_edits_carry_on() {
    let club = Club::open().await;
    let create = "/event create game:dcss repeat:weekly template:sudden-death name:";
    club.ok("Mod", &format!("{create}Given start:monday where:MiFi|GrBe"))
        .await
        .lacks("shown when it opens");
    club.ok("Mod", &format!("{create}Drawn")).await;
    club.ok("Mod", "/event edit name:Drawn where:Dr").await;
    club.ok("Mod", "/event goal name:Drawn goal:entered=Elf points:2").await;
    club.posts_at("2027-01-02").await;
    club.standings("Ann", "Drawn").await.has("Drawn #2").has("entered=Elf (+2)");
    club.ok("Ann", "/submit dcss won:false runes:0 turns:9 score:9 species:Red Draconian")
        .await
        .has("Counts for Drawn #2");
}
