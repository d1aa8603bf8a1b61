use super::online::{death, win};
use super::{Club, Text};

/// A game a minute from ten past the hour, `W` for a win.
fn games(name: &str, hour: &str, results: &str) -> String {
    let game = |(nth, result)| {
        let ended = format!("{hour}:{}", 10 + nth);
        if result == 'W' {
            win(name, &ended, 60_000 + nth as i64)
        } else {
            death(name, &ended, nth as i64)
        }
    };
    results.char_indices().map(game).collect()
}

/// Ann won 4 of 10 online and typed a win. Bo has won both of his.
async fn club_with_careers() -> Club {
    let club = Club::open().await;
    let ann = games("Explorer", "2026-11-01 10", "LWWWLLWLLL");
    club.logged("cao", ann + &games("Bo", "2026-11-02 10", "WW")).await;
    club.vouch("Ann", "explorer").await;
    club.vouch("Bo", "bo").await;
    club.ok("Ann", "/submit dcss won:true runes:3 turns:90k xp:1m species:TrBe god:trog").await;
    club
}

#[tokio::test]
async fn a_career_counts_every_win_but_rates_only_online_games() {
    let club = club_with_careers().await;
    let profile = club.ask("Ann", "/profile").await;
    let stats = club.press("Cy", &profile, "DCSS stats").await;
    let text = Text::of(&stats);
    text.has("5 wins in 11 games").has("Online: 4 of 10 · 40%").has("Longest streak: 3 wins");
    text.has("Sigmund (6)").has("Greatplayer: 2 of 27 species\nWon with: Mi, Tr");
    text.has("Fewest turns: 60,001 · MiFi").has("Polytheist: 1 of 26 gods");
    assert!(stats.file.unwrap().description.unwrap().contains("2 combinations played, and 2 won"));
    club.ok("Cy", "/stats name:bo").await.has("2 wins in 2 games · 100%").has("now on 2");
    club.ok("Ann", "/stats where:Tr").await.has("1 win in 1 game").has("need online games");
}

#[tokio::test]
async fn boards_rank_careers_and_withdrawing_a_loss_mends_no_streak() {
    let club = club_with_careers().await;
    for loss in [5, 6] {
        club.ok("Ann", &format!("/run withdraw run:{loss}")).await;
    }
    for (by, rows) in [
        ("wins", &["#1 Ann · 5 wins", "#2 Bo · 2 wins"][..]),
        ("wins where:turn<60002", &["#1 Bo · 2 wins", "#2 Ann · 1 win"]),
        ("winrate", &["#1 Ann · 40%"]),
        ("streak", &["#1 Ann · 3 wins", "#2 Bo · 2 wins"]),
    ] {
        assert_eq!(club.ok("Cy", &format!("/leaderboard dcss by:{by}")).await.rows(), rows);
    }
    club.ok("Cy", "/streaks").await.has("#1 Ann · 3 wins").has("Running\nBo · 2 wins");
    club.ok("Cy", "/streaks scope:world").await.has("#1 Explorer · 3 wins").has("Running\nBo");
    club.refused("Mod", "/board post game:rogue by:wins").await.has("ranks only by score");
}

#[tokio::test]
async fn records_are_by_character_in_dcss_and_by_theme_and_party_in_dungeoneering() {
    let club = club_with_careers().await;
    club.ok("Cy", "/records")
        .await
        .has("MiFi · 1,942,484\nBo")
        .has("Berserker · ")
        .has("6 records");
    for (who, figures) in [("Ann", "time:7:00"), ("Bo", "time:6:00"), ("Cy", "time:5:00 party:5")] {
        club.ok(who, &format!("/submit dungeoneering floor:40 size:large {figures}")).await;
    }
    let records = club.ok("Cy", "/records game:dungeoneering").await;
    records.has("solo\nOccult · 6:00 · Bo").has("party of 5\nOccult · 5:00 · Cy").lacks("Ann");
    club.refused("Cy", "/records game:rogue scope:world").await.has("no public servers");
}

#[tokio::test]
async fn the_feed_tells_of_a_combinations_record_and_once_of_the_longest_streak() {
    let club = club_with_careers().await;
    club.ok("Admin", "/setup feed_channel:30").await;
    club.set_time("2026-12-25 14:20");
    club.logged("cao", win("Bo", "2026-12-25 14:10", 70_000)).await;
    club.only_post().await.lacks("in a row").lacks("best Minotaur");
    club.logged("cao", win("Bo", "2026-12-25 14:11", 50_000)).await;
    let post = club.only_post().await;
    post.has("4 wins in a row").has("best Minotaur Fighter, past their own 1,942,484");
    post.has("Covers files from cao loaded by hand. Each record is the best known.");
    club.logged("cao", win("Bo", "2026-12-25 14:12", 70_001)).await;
    club.only_post().await.lacks("in a row");
}

#[tokio::test]
async fn a_game_with_a_chosen_seed_neither_makes_nor_breaks_a_streak() {
    let club = Club::open().await;
    club.logged("cao", games("Bo", "2026-11-01 10", "LLLLLLLLW")).await;
    let seeded = std::io::Cursor::new(games("Bo", "2026-11-02 10", "LWWW"));
    club.bot.community.archive.load("cao", "logfile-seeded".as_ref(), seeded).await.unwrap();
    club.logged("cao", games("Bo", "2026-11-03 10", "W")).await;
    club.vouch("Bo", "bo").await;
    for line in ["/streaks", "/streaks scope:world", "/leaderboard dcss by:streak"] {
        club.ok("Cy", line).await.has("#1 Bo · 2 wins");
    }
    club.ok("Cy", "/leaderboard dcss by:winrate").await.has("20%\n2 of 10");
    for line in ["/stats", "/stats name:bo"] {
        let stats = club.ok("Bo", line).await;
        stats.has("5 wins in 14 games").has("Online: 2 of 10").has("Longest streak: 2 wins");
    }
}

#[tokio::test]
async fn a_withdrawn_win_helps_no_rate_or_streak() {
    let club = Club::open().await;
    club.logged("cao", games("Bo", "2026-11-01 10", "LLLLLLLLWWW")).await;
    club.vouch("Bo", "bo").await;
    for run in [1, 11] {
        club.ok("Bo", &format!("/run withdraw run:{run}")).await;
    }
    club.ok("Cy", "/streaks").await.has("#1 Bo · 2 wins");
    club.ok("Cy", "/leaderboard dcss by:winrate").await.has("20%\n2 of 10");
    club.ok("Bo", "/stats").await.has("2 wins in 9 games").has("Online: 2 of 10 · 20%");
    for run in 2..=10 {
        club.ok("Bo", &format!("/run withdraw run:{run}")).await;
    }
    for by in ["wins", "winrate", "streak"] {
        club.ok("Cy", &format!("/leaderboard dcss by:{by}")).await.has("Nobody is on this board");
    }
}

#[tokio::test]
async fn an_imported_log_ranks_a_servers_own_game_by_streak_and_win_rate() {
    let club = Club::open().await;
    club.ok("Mod", "/game create name:NetHack template:nethack").await;
    let line = |day: i64| {
        let death = if day == 0 { "killed by a newt" } else { "ascended" };
        let start = 1_790_000_000 + day * 86_400;
        format!(
            "version=3.6.7\tpoints={}\trole=Val\tname=Ann\tdeath={death}\tturns=40000\t\
             starttime={start}\tendtime={}\n",
            1_000 + day,
            start + 9_000
        )
    };
    let log = club.file(String::from_iter((0..12).map(line)));
    club.ok("Mod", &format!("/mod import file:{log}")).await;
    for _ in 0..2 {
        club.ok("Bo", "/submit custom game:nethack figures:points=9 turns=50000 won=yes").await;
    }
    for line in ["/streaks", "/streaks game:nethack"] {
        club.ok("Cy", line).await.has("#1 Ann · 11 wins").lacks("Bo");
    }
    for (by, rows) in [
        ("wins", &["#1 Ann · 11 wins", "#2 Bo · 2 wins"][..]),
        ("streak", &["#1 Ann · 11 wins"]),
        ("winrate", &["#1 Ann · 91.7%"]),
    ] {
        let board = club.ok("Cy", &format!("/leaderboard custom game:nethack by:{by}")).await;
        assert_eq!(board.rows(), rows);
    }
    club.ok("Mod", "/mod link name:Ann player:Ann").await;
    club.ok("Ann", "/run withdraw run:1").await;
    club.ok("Cy", "/leaderboard custom game:nethack by:winrate").await.has("11 of 12");
    club.refused("Cy", "/streaks game:rogue").await.has("no streaks");
    club.refused("Cy", "/streaks game:nethack scope:world").await.has("no public servers");
}
