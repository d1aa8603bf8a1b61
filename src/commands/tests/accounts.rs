use super::morgues::DEATH;
use super::online::{death, win};
use super::{ABROAD, Club};

/// Its first line is the game of [`DEATH`].
const LOG: &str = include_str!("../../../tests/fixtures/morgues/logfile.txt");

#[tokio::test]
async fn a_history_becomes_runs_in_silence_and_new_games_follow() {
    let club = Club::open().await;
    club.refused("Ann", "/account link name:Ann source:cao").await.has("RUNEBOARD_FOLLOW");
    club.ok("Admin", "/setup feed_channel:30 announce_channel:31").await;
    let deaths = (0..600).map(|game| {
        death("Explorer", &format!("2026-11-{:02} {:02}:10", 1 + game / 24, game % 24), 40)
    });
    club.logged("cao", deaths.collect::<String>() + &win("Explorer", "2026-12-01 10:10", 49_999))
        .await;
    club.logged("cdi", win("Explorer", "2026-12-02 10:10", 9_999)).await;
    club.refused("Ann", "/account link name:Explorer source:coa").await.has("Use cao or cdi");
    club.refused("Ann", "/account link name:Explorer source:cao").await.has("/mod account");
    club.refused("Mod", "/mod account player:Mod name:Explorer").await.has("Manage Server");

    let vouching = "/mod account player:Ann name:explorer source:CAO";
    club.ok("Mod", vouching).await.has("Linked Explorer on cao").has("601 games");
    assert_eq!(club.posts().await, []);
    assert_eq!(club.top_scores().await, ["#1 Ann · 2,130,000"]);
    club.ok("Bo", "/profile player:Ann").await.has("601 runs").has("online");
    club.ok("Bo", "/run show run:601")
        .await
        .has("online at cao")
        .has("/morgue-Explorer-20261201-101000.txt)");
    club.ok("Bo", "/account list player:Ann").await.has("601 games").has("A moderator vouched");
    assert_eq!(club.elsewhere(Some(ABROAD)).top_scores().await, [""; 0]);

    club.ok("Mod", "/event create name:Cup game:dcss end:2026-12-31").await;
    club.set_time("2026-12-25 14:11");
    club.logged("cao", win("Explorer", "2026-12-25 14:10", 99_999)).await;
    assert_eq!(club.ok("Bo", "/leaderboard event name:Cup").await.rows(), ["#1 Ann · 1,567,500"]);
}

#[tokio::test]
async fn an_account_has_one_holder_and_a_name_can_cover_every_source() {
    let club = Club::with_ann_online().await;
    club.logged("cdi", win("Explorer", "2026-12-02 10:10", 49_999)).await;
    for source in ["source:cao", ""] {
        let vouching = format!("/mod account player:Bo name:EXPLORER {source}");
        club.refused("Mod", &vouching).await.has("Explorer on cao is linked to Ann");
    }
    club.refused("Bo", "/account unlink name:Explorer").await.has("Bo hasn't linked");
    club.refused("Mod", "/mod account player:Bo name:a|b").await.has("isn't an account's name");

    club.ok("Mod", "/mod account player:Ann name:Explorer").await.has("every source");
    club.logged("cxc", death("Explorer", "2026-12-03 10:10", 50)).await;
    club.ok("Bo", "/profile player:Ann").await.has("3 runs");
    club.refused("Ann", "/account unlink name:Explorer source:cdi").await.has("Leave out");
}

#[tokio::test]
async fn a_sources_score_never_waits_whatever_the_formula_says() {
    let club = Club::with_ann_online().await;
    club.ok("Admin", "/setup review:all").await;
    club.logged("cao", death("Explorer", "2026-12-03 10:10", 5_000_000)).await;
    assert_eq!(club.top_scores().await, ["#1 Ann · 5,000,000"]);
    club.ok("Bo", "/run show run:2").await.lacks("impossible");
}

#[tokio::test]
async fn a_game_that_is_here_already_stays_one_run() {
    let typed = "/submit dcss won:true runes:3 turns:49999 score:2130000 note:mine";
    let sheet = "player,won,runes,turns,score\nExplorer,yes,3,49999,2130000\n";
    let online = win("Explorer", "2026-12-01 10:10", 49_999);
    for way in ["typed", "sheet", "logfile", "morgue"] {
        let club = Club::open().await;
        let first_line = LOG.split_inclusive('\n').next().unwrap();
        let (command, line) = match way {
            "typed" => (typed.to_owned(), &*online),
            "sheet" => (format!("/mod import file:{}", club.file(sheet)), &*online),
            "logfile" => (format!("/mod import file:{}", club.file(&online)), &*online),
            _ => (format!("/submit morgue file:{}", club.file(DEATH)), first_line),
        };
        let is_import = command.starts_with("/mod");
        let sender = if is_import { "Mod" } else { "Ann" };
        club.ok(sender, &command).await;
        club.logged("cao", line).await;
        club.vouch("Ann", "Explorer").await;
        club.ok("Bo", "/run show run:1").await.has("Ann ·").has("online at cao");
        match is_import {
            true => club.ok(sender, &command).await.has("Already here: 1"),
            false => club.refused(sender, &command).await.has("already Run 1"),
        };
        club.refused("Bo", "/run show run:2").await;
        club.ok("Bo", "/leaderboard dcss").await.lacks("typed").lacks("Explorer");

        club.ok("Ann", "/account unlink name:Explorer").await;
        let rows = club.top_scores().await;
        let owner = if is_import { "#1 Explorer" } else { "#1 Ann" };
        assert!(rows.len() == 1 && rows[0].starts_with(owner), "{way}: {rows:?}");
        club.vouch("Ann", "Explorer").await;
        club.ok("Bo", "/profile player:Ann").await.has("1 run").has("online");
    }
}

#[tokio::test]
async fn a_stolen_morgue_waits_and_goes_to_its_player_when_the_log_has_it() {
    let club = Club::with_ann_online().await;
    let submit = format!("/submit morgue file:{} note:mine", club.file(DEATH));
    club.ok("Bo", &submit).await.has("Waiting").has("another member has linked");
    club.ok("Mod", "/mod reject run:2 reason:stolen").await;
    club.logged("cao", LOG).await;
    club.ok("Cy", "/run show run:2").await.has("Ann ·").lacks("This run is").lacks("Note");
    club.ok("Cy", "/profile player:Bo").await.has("no runs");
}

#[tokio::test]
async fn unlinking_takes_runs_off_and_linking_again_restores_all_but_the_void() {
    let club = Club::with_ann_online().await;
    club.ok("Mod", "/event create name:Cup game:dcss end:2026-12-26").await;
    club.set_time("2026-12-25 18:00");
    let wins =
        win("Explorer", "2026-12-25 14:10", 49_999) + &win("Explorer", "2026-12-25 15:10", 99_999);
    club.logged("cao", &wins).await;
    club.ok("Mod", "/mod void run:2 reason:bugged").await;
    club.ok("Mod", "/event close name:Cup").await;

    club.ok("Ann", "/account unlink name:explorer source:cao")
        .await
        .has("Unlinked Explorer on cao");
    club.logged("cao", wins + &death("Explorer", "2026-12-25 16:10", 60)).await;
    assert_eq!(club.top_scores().await, [""; 0]);
    assert_eq!(club.ok("Bo", "/leaderboard event name:Cup").await.rows(), [""; 0]);
    club.refused("Mod", "/mod restore run:3").await.has("unlinked");

    club.vouch("Bo", "Explorer").await;
    assert_eq!(club.top_scores().await, ["#1 Bo · 1,567,500"]);
    assert_eq!(club.ok("Bo", "/leaderboard event name:Cup").await.rows(), ["#1 Bo · 1,567,500"]);
    club.ok("Cy", "/profile player:Bo").await.has("4 runs").has("Run 3");
}

#[tokio::test]
async fn bans_and_erasure_hold_through_later_games() {
    let club = Club::with_ann_online().await;
    club.ok("Admin", "/setup feed_channel:30").await;
    club.ok("Mod", "/mod ban player:Ann reason:cheating").await;
    club.set_time("2026-12-25 14:11");
    club.logged("cao", win("Explorer", "2026-12-25 14:10", 49_999)).await;
    assert_eq!((club.top_scores().await, club.posts().await), (vec![], vec![]));
    club.refused("Mod", "/mod account player:Ann name:Other").await.has("banned");
    club.ok("Mod", "/mod unban player:Ann").await;
    assert_eq!(club.top_scores().await, ["#1 Ann · 2,130,000"]);

    let export = club.ask("Ann", "/privacy export").await.file.unwrap().bytes;
    let export: serde_json::Value = serde_json::from_slice(&export).unwrap();
    assert_eq!(export["accounts"][0]["name"], "Explorer");
    club.press("Ann", &club.ask("Ann", "/privacy forget").await, "Erase").await;
    club.logged("cao", win("Explorer", "2026-12-25 14:11", 99_999)).await;
    assert_eq!(club.top_scores().await, [""; 0]);
    club.ok("Ann", "/account list").await.has("no account");
    club.ok("Mod", "/mod history").await.lacks("Explorer");
}

#[tokio::test]
async fn an_event_waits_for_games_that_an_outage_held_up() {
    let club = Club::with_ann_online().await;
    club.ok("Mod", "/event create name:Cup game:dcss end:2026-12-26").await;
    let (community, line) = (&club.bot.community, win("Explorer", "2026-12-26 14:10", 49_999));
    community.archive.load("cao", "logfile".as_ref(), std::io::Cursor::new(line)).await.unwrap();
    club.set_time("2026-12-30 12:00");
    let (server, event) =
        community.store.due_events(super::EVERY_SERVER, community.now()).await.unwrap()[0];
    assert!(community.advance_event(server, event, community.now()).await.unwrap().is_some());
    club.only_post().await.has("#1 Ann · 2,130,000");
}

#[tokio::test]
async fn a_sheets_row_of_an_online_game_is_that_game() {
    let club = Club::with_ann_online().await;
    club.logged("cao", super::online::win("Explorer", "2026-12-20 14:10", 49_999)).await;
    let rows =
        ["Ann", "explorer", "Bo"].map(|name| format!("{name},dcss,yes,3,49999,2130000,2026-12-20"));
    for (row, outcome) in rows.iter().zip(["Already here: 1", "Already here: 1", "Imported 1 run"])
    {
        let sheet = club.file(format!("player,game,won,runes,turns,score,date\n{row}"));
        club.ok("Mod", &format!("/mod import file:{sheet}")).await.has(outcome);
    }
}

#[tokio::test]
async fn an_export_keeps_how_each_game_ended() {
    let club = Club::with_ann_online().await;
    let quit = super::online::death("Explorer", "2026-12-20 14:10", 30);
    club.logged("cao", quit.replace("ktyp=mon:killer=Sigmund", "ktyp=quitting")).await;
    let sheet = club.file(club.ask("Admin", "/mod export").await.file.unwrap().bytes);
    let other = club.elsewhere(Some(super::ABROAD));
    other.ok("Mod", &format!("/mod import file:{sheet}")).await.lacks("Read as headed");
    other.ok("Bo", "/lookup query:here quit").await.has("quit on D:2");
}
