use super::{Club, Text, rogue};
use crate::commands::Visibility;

#[tokio::test]
async fn a_score_is_itemised_even_in_a_direct_message() {
    let message = Club::open().await.elsewhere(None);
    let example = "levels:5 items:20 enemies:50 minutes:120 difficulty:3";
    let score = message.ok("Ann", &format!("/score rogue {example}")).await;
    score.has("\n2,788\n").has("Items (20 × 50): 1,000").has("Minutes (120 × -0.1): -12");
    message.refused("Ann", &format!("/submit rogue {example}")).await.has("only in a server");
}

#[tokio::test]
async fn every_example_in_help_scores_and_ranks() {
    let club = Club::open().await;
    for game in crate::games::built_in().iter() {
        let command = format!("{} {}", game.key, game.example);
        club.ok("Ann", &format!("/help topic:{}", game.key)).await.has(&command);
        club.ok("Ann", &format!("/leaderboard {}", game.key))
            .await
            .has(&format!("/submit {command}"));
        club.ok("Ann", &format!("/submit {command}")).await.has("#1 · personal best");
    }
}

#[tokio::test]
async fn a_submission_says_whether_it_is_a_personal_best() {
    let club = Club::open().await;
    club.rogue("Ann", 5).await.has("Run 1").has("600").has("#1 · personal best").lacks("record");
    club.rogue("Bo", 7).await.has("#1 · personal best").has("server record, taken from Ann");
    club.rogue("Ann", 2).await.has("Run 3").has("Top scores: Run 1 stays #2\nwith 600");
    club.rogue("Ann", 5).await.has("Top scores: Run 1 stays #2\nwith 600");
    club.rogue("Cy", 7).await.has("#1 · personal best").lacks("record");
}

#[tokio::test]
async fn numbers_that_cannot_belong_together_store_nothing() {
    let club = Club::open().await;
    let win = "/submit dcss won:true runes:15 turns:50k";
    // 405,000 for runes, 284,000 for the Orb and 28,124,437 for turns, then 0 to 1,474,999.
    club.refused("Ann", &format!("{win} score:5m")).await.has("28,813,437 to 30,288,436");
    club.refused("Ann", win).await.has("score or xp");
    club.refused("Ann", "/submit dungeoneering floor:1 size:large").await.has("estimate");
    club.refused("Ann", &format!("{win} xp:0 species:MiFi background:Be")).await.has("disagree");
    club.ok("Ann", &format!("{win} xp:0 species:Minotuar"))
        .await
        .has("Run 1")
        .has("Check its spelling");
}

#[tokio::test]
async fn a_redelivered_submission_makes_one_run() {
    let club = Club::open().await;
    let request = club.typed("Ann", &format!("/submit rogue {}", rogue(5)));
    let (first, second) = tokio::join!(club.bot.answer(request.clone()), club.bot.answer(request));
    assert_eq!(first, second);
    club.rogue("Ann", 1).await.has("Run 2");
}

#[tokio::test]
async fn ranks_are_shared_across_pages() {
    let club = Club::open().await;
    for player in 1..=23 {
        // Players 9 to 12 tie, across the end of the first page.
        club.rogue(
            &format!("P{player}"),
            if (9..=12).contains(&player) { 91 } else { 100 - player },
        )
        .await;
    }
    let first = club.ask("P22", "/leaderboard rogue").await;
    Text::of(&first).has("P22 is #22 with 7,900").has("Page 1 of 3 · 23 players");
    assert_eq!(club.press("P1", &first, "Next").await.visibility, Visibility::Private);
    let second = club.press("P22", &first, "Next").await;
    assert_eq!(second.visibility, Visibility::Replace);
    assert_eq!(
        Text::of(&second).rows()[..3],
        ["#9 P11 · 9,200", "#9 P12 · 9,200", "#13 P13 · 8,800"]
    );
    for (player, page) in
        [("P10", "Page 1"), ("P11", "Page 2"), ("P21", "Page 3"), ("Stranger", "Page 1")]
    {
        Text::of(&club.press(player, &second, "Me").await).has(page);
    }
    assert_eq!(club.ok("P1", "/leaderboard rogue page:99").await.rows().len(), 3);
}

#[tokio::test]
async fn a_combination_of_filters_pages_like_any_board() {
    let club = Club::open().await;
    for player in 1..=12 {
        let win = format!("/submit dcss won:true turns:{player}0k xp:1m species:Mi");
        club.ok(&format!("P{player}"), &format!("{win} runes:3 version:0.33.1")).await;
        club.ok(&format!("P{player}"), &format!("{win} runes:15 version:0.33.1")).await;
    }
    let first =
        club.ask("P1", "/leaderboard dcss by:turns species:minotaur runes:3 version:0.33").await;
    let mine = Text::of(&club.press("P12", &first, "Me").await);
    assert_eq!(mine.rows(), ["#11 P11 · 110,000 turns", "#12 P12 · 120,000 turns"]);
    mine.has("Minotaur · 3 runes · version 0.33").has("P12 is #12").lacks("15 runes");
}

#[tokio::test]
async fn floor_times_rank_one_size_at_a_time_and_estimates_rank_only_there() {
    let club = Club::open().await;
    club.ok("Ann", "/submit dungeoneering floor:40 size:large party:5 time:3:58")
        .await
        .has("Ann · 3:58")
        .lacks("XP");
    club.ok("Bo", "/submit dungeoneering floor:2 size:small time:0:57 total_xp:300").await;
    club.ok("Cy", "/submit dungeoneering floor:2 size:large time:0:30 complexity:1 total_xp:50")
        .await;
    let board = |options| {
        let club = club.clone();
        async move { club.ok("Ann", &format!("/leaderboard dungeoneering {options}")).await }
    };
    assert_eq!(board("by:time").await.rows(), ["#1 Ann · 3:58"]);
    assert_eq!(board("by:time size:small theme:frozen party:1").await.rows(), ["#1 Bo · 0:57"]);
    assert_eq!(board("by:score").await.rows(), ["#1 Bo · 300 XP", "#2 Cy · 50 XP"]);
    board("by:time theme:Warped").await.has("No runs match");
    club.ok("Ann", "/leaderboard dungeoneering-remaster").await.has("No runs yet");
    club.ok("Bo", "/profile").await.has("#1 Fastest · Frozen · small · solo · 0:57");
}

#[tokio::test]
async fn a_live_board_follows_changes_and_pages_in_private() {
    let club = Club::open().await;
    club.refused("Mod", "/board post game:rogue theme:Frozen")
        .await
        .has("doesn't apply to Rogue N");
    club.ok("Mod", "/board post game:rogue channel:666").await.has("lacks Embed Links");
    club.refused("Mod", "/board post game:rogue channel:666").await.has("already");
    club.only_post().await.has("No runs yet");
    club.rogue("Ann", 5).await;
    club.fill_a_page().await;
    let board = club.posts().await.remove(0);
    assert_eq!(club.press("Ann", &board, "Me").await.visibility, Visibility::Private);

    let id = club.suggest("Mod", "/board remove board:rogue", "board").await.remove(0);
    club.ok("Mod", &format!("/board remove board:{id}")).await.has("board Rogue N · Top scores is");
    club.only_post().await.has("removed").lacks("Ann");
    club.rogue("Ann", 6).await;
    assert_eq!(club.posts().await, []);
}

#[tokio::test]
async fn a_record_names_the_real_previous_holder() {
    let club = Club::open().await;
    club.rogue("Ann", 5).await;
    club.rogue("Cheat", 900).await;
    club.ok("Mod", "/mod void run:2 reason:no").await;
    club.ok("Admin", "/setup announce_channel:20").await;
    club.rogue("Cy", 5).await;
    club.rogue("Bo", 6).await;
    club.only_post().await.has("record for Bo").has("Beats Ann's 600");
    club.rogue("Bo", 7).await;
    club.only_post().await.has("Beats their own 700");
    club.ok("Mod", "/mod void run:5 reason:no").await;
    club.only_post().await.has("no longer").lacks("Bo");
}

#[tokio::test]
async fn submissions_are_limited_for_each_member() {
    let club = Club::open().await;
    let submit = format!("/submit rogue {}", rogue(1));
    let flood = (0..100).map(|_| club.ask("Ann", &submit));
    let replies = futures_util::future::join_all(flood).await;
    let stopped = replies.iter().filter(|reply| reply.text().starts_with("Slow down")).count();
    assert_eq!(stopped, 40);
    club.rogue("Bo", 1).await;
}

#[tokio::test]
async fn a_page_past_the_end_is_the_last_even_when_that_is_full() {
    let club = Club::open().await;
    for player in 1..=11 {
        club.rogue(&format!("P{player}"), 20 - player).await;
        let last = club.ok("P1", "/leaderboard rogue page:9").await;
        assert_eq!(last.rows().len() as i64, if player == 11 { 1 } else { player });
    }
}

#[tokio::test]
async fn live_boards_go_by_their_titles() {
    let club = Club::open().await;
    let posted = club.ask("Mod", "/board post game:rogue").await;
    assert_eq!(posted.title.unwrap(), "Rogue N · Top scores");
    club.ok("Mod", "/board post game:rogue channel:31").await;
    club.ok("Admin", "/setup")
        .await
        .has("Live boards\nRogue N · Top scores in")
        .has("scores (2) in");
    club.ok("Mod", "/board remove board:rogue n top scores (2)").await;
    club.ok("Admin", "/setup").await.has("Top scores in").lacks("31");
    club.refused("Mod", "/board remove board:DCSS").await.has("isn't a live board here");
}
