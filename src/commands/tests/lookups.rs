use super::online::{death, win};
use super::{ABROAD, Club, Outcome, Text};

const LOSS: &str = "/submit dcss won:false runes:0 turns:900 score:40 species:MiFi";

async fn club_with_typed_runs() -> Club {
    let club = Club::open().await;
    club.ok("Ann", "/submit dcss won:true runes:3 turns:90k xp:1m species:MiFi god:oka").await;
    club.set_time("2026-12-25 13:00");
    club.ok("Ann", &format!("{LOSS} god:xom")).await;
    club.ok("Bo", "/submit dcss won:true runes:3 turns:60k xp:1m species:TrBe god:trog").await;
    club
}

#[tokio::test]
async fn a_game_turns_its_pages_for_whoever_asked_and_a_win_has_a_what_if() {
    let club = club_with_typed_runs().await;
    let latest = club.ask("Ann", "/lookup").await;
    Text::of(&latest).has("Ann's runs here").has("Run 2").has("Game 1 of 2");
    assert!(latest.buttons.iter().all(|button| button.label != "What if"));
    let earlier = club.press("Bo", &latest, "Next").await;
    Text::of(&earlier).has("Ann's runs here").has("Run 1").has("Game 2 of 2");
    Text::of(&club.press("Bo", &earlier, "What if").await).has("Run 1").has("50,000 turns →");
    club.ok("Cy", "/lookup query:* won min=turn").await.has("This server's runs").has("Run 3");
    club.ok("Ann", "/lookup query:won").await.has("Run 1");
    club.ok("Cy", "/lookup query:@bo").await.has("Run 3");
    club.ok("Cy", "/lookup query:bo -2").await.has("past the end");
}

#[tokio::test]
async fn no_server_sees_anothers_runs_and_removed_runs_are_not_found() {
    let club = club_with_typed_runs().await;
    for query in [".", "here", "*", "Ann"] {
        let abroad = club.elsewhere(Some(ABROAD));
        abroad.ok("Ann", &format!("/lookup query:{query}")).await.has("No games match");
    }
    club.ok("Mod", "/mod void run:2 reason:x").await;
    club.ok("Mod", "/mod ban player:Bo reason:x").await;
    club.ok("Cy", "/lookup query:here").await.has("Run 1").has("Game 1 of 1");
}

#[tokio::test]
async fn a_long_query_is_kept_for_its_buttons_until_anyone_is_erased() {
    let club = club_with_typed_runs().await;
    let query = "here turns>=100 turns<=900,000 runes<=15 background=Fighter|Berserker god!=Zin";
    let first = club.ask("Cy", &format!("/lookup query:{query}")).await;
    assert!(first.buttons.iter().all(|button| button.id.len() <= 100));
    Text::of(&club.press("Cy", &first, "Next").await).has("Game 2 of 3");
    let abroad = club.elsewhere(Some(ABROAD)).press("Cy", &first, "Next").await;
    Text::expect(Outcome::Refused, &abroad).has("no longer kept");

    let warning = club.ask("Bo", "/privacy forget").await;
    club.press("Bo", &warning, &warning.buttons[0].label).await;
    Text::expect(Outcome::Refused, &club.press("Cy", &first, "Next").await).has("no longer kept");
}

#[tokio::test]
async fn an_archived_game_has_its_morgue_and_groups_have_a_chart() {
    let club = Club::open().await;
    let deaths = (10..13).map(|minute| death("Zed", &format!("2026-11-01 10:{minute}"), minute));
    club.logged("cao", deaths.collect::<String>() + &win("Zed", "2026-11-02 10:10", 49_999)).await;
    let card = club.ask("Ann", "/lookup query:!hs zed").await;
    Text::of(&card)
        .has("Zed's online games")
        .has("2,130,000")
        .has("morgue-Zed-20261102-101000.txt");
    Text::of(&club.press("Ann", &card, "What if").await).has("25,000 turns → 3,254,910");
    let groups = club.ask("Ann", "/lookup query:* s=ckiller -graph").await;
    Text::of(&groups).has("Sigmund · 3 · 75%").has("2 groups · 4 games");
    assert!(groups.file.unwrap().bytes.starts_with(b"\x89PNG"));
    club.vouch("Ann", "zed").await;
    for subject in ["*", "here"] {
        let misspelt = club.ok("Ann", &format!("/lookup query:{subject} killer=sigmnud")).await;
        misspelt.has("No game has that killer. Did you mean Sigmund?");
        club.ok("Ann", &format!("/lookup query:{subject} won killer=sigmund")).await.lacks("mean");
    }
    club.refused("Ann", "/lookup query:* xp>1").await.has("Logfiles don't tell xp");
}

#[tokio::test]
async fn every_example_in_the_help_is_answered_and_terms_are_completed() {
    let club = Club::with_ann_online().await;
    let help = club.ask("Ann", "/help topic:lookups").await.text();
    let examples = help.split("\n\n").nth(1).unwrap().lines();
    let examples = Vec::from_iter(examples.map(|line| line.split('`').nth(1).unwrap()));
    assert_eq!(examples.len(), 12);
    for example in examples {
        club.ok("Ann", &format!("/lookup query:{example}")).await;
    }
    assert_eq!(club.suggest("Ann", "/lookup query:* spl", "query").await, ["* splat"]);
    let floors = club.suggest("Ann", "/leaderboard dungeoneering where:occ", "where").await;
    assert_eq!(floors, ["Occult"]);
}

#[tokio::test]
async fn where_narrows_a_board_a_live_board_and_a_target() {
    let club = club_with_typed_runs().await;
    club.ok("Cy", "/leaderboard dcss where:xom|zin")
        .await
        .has("God Xom or Zin")
        .has("#1 Ann · 40")
        .lacks("Bo");
    club.ok("Cy", "/leaderboard dcss by:turns species:Mi where:!trog").await.has("#1 Ann · 90,000");
    club.refused("Cy", "/leaderboard dcss where:s=god").await.has("where: ").has("is for /lookup");
    club.ok("Cy", "/target where:oka").await.has("To pass Ann's");
    for (who, levels) in [("Ann", 9), ("Ann", 3), ("Bo", 4)] {
        club.rogue(who, levels).await;
    }
    let board = club.ask("Cy", "/leaderboard rogue where:levels<5").await;
    assert_eq!(Text::of(&board).rows(), ["#1 Bo · 500", "#2 Ann · 400"]);
    club.fill_a_page().await;
    let board = club.ask("Cy", "/leaderboard rogue where:levels<5").await;
    Text::of(&club.press("Ann", &board, "Me").await).has("Ann is #2 with 400");

    club.ok("Mod", "/board post game:rogue where:levels<5").await;
    club.only_post().await.has("Levels under 5").has("#1 Bo · 500");
    club.rogue("Cy", 4).await;
    let live = club.posts().await.pop().unwrap();
    Text::of(&club.press("Cy", &live, "Me").await).has("Cy is #1 with 500");
}
