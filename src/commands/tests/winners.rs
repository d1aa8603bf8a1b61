//! The right player wins an event, whatever happens around its close and after it.

use super::identity::logged;
use super::morgues::DEATH;
use super::transfer::{HEADER, import};
use super::{Club, Text, rogue};
use crate::commands::Outcome;

const STANDINGS: &str = "/leaderboard event name:Cup";

async fn rows(club: &Club) -> Vec<String> {
    club.ok("Ann", STANDINGS).await.rows().into_iter().map(str::to_owned).collect()
}

#[tokio::test]
async fn exact_times_decide_where_a_file_has_them() {
    let club = Club::open().await;
    club.set_time("2026-12-25 20:00");
    let window = "start:2026-12-25 18:00 end:2026-12-25 19:00";
    club.ok("Mod", &format!("/event create name:Cup game:dcss {window}")).await;
    let log: String = [
        ("Night", "010000", "010004"),
        ("Early", "175959", "180003"),
        ("First", "180000", "180004"),
        ("Last", "185955", "185959"),
        ("Late", "185956", "190000"),
    ]
    .map(|(name, start, end)| {
        logged(&format!("20261125{start}"), &format!("20261125{end}")).replace("Explorer", name)
    })
    .concat();
    club.ok("Mod", &import(&club, log)).await.has("Imported 5 runs");
    assert_eq!(rows(&club).await, ["#1 First · 5", "#1 Last · 5"]);

    // A morgue has only its day, until its logfile says more.
    club.ok("Ann", &format!("/submit morgue file:{}", club.file(DEATH)))
        .await
        .has("Counts for Cup");
    club.ok("Mod", &import(&club, logged("20261125010000", "20261125010004"))).await;
    assert_eq!(rows(&club).await, ["#1 First · 5", "#1 Last · 5"]);
}

#[tokio::test]
async fn results_follow_every_ruling_ban_and_erasure() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue month:this").await;
    for (player, levels) in [("Ann", 9), ("Bo", 7), ("Cy", 5), ("Ann", 3)] {
        club.rogue(player, levels).await;
    }
    club.ok("Mod", "/event close name:Cup").await.has("is closed");
    club.rogue("Late", 99).await.lacks("Counts for");
    club.posts().await;

    for (line, why, expected) in [
        (
            "void run:1 reason:x",
            "voided Run 1 (Ann)",
            &["#1 Bo · 800", "#2 Cy · 600", "#3 Ann · 400"][..],
        ),
        ("ban player:Bo reason:x", "banned Bo", &["#1 Cy · 600", "#2 Ann · 400"]),
        ("edit run:3 change:levels=3 reason:x", "edited Run 3", &["#1 Cy · 400", "#1 Ann · 400"]),
        ("restore run:1", "restored Run 1", &["#1 Ann · 1,000", "#2 Cy · 400"]),
        ("unban player:Bo", "unbanned Bo", &["#1 Ann · 1,000", "#2 Bo · 800", "#3 Cy · 400"]),
        ("reassign run:2 player:Cy", "reassigned Run 2", &["#1 Ann · 1,000", "#2 Cy · 800"]),
    ] {
        club.ok("Mod", &format!("/mod {line}")).await;
        assert_eq!(club.only_post().await.has(why).rows(), expected, "{line}");
    }
    club.ok("Mod", "/mod edit run:5 change:levels=98 reason:x").await;
    club.press("Ann", &club.ask("Ann", "/privacy forget").await, "Erase").await;
    let results = club.ok("Cy", STANDINGS).await;
    results.has("erased their data").has("1 player").lacks("Ann").lacks("Run 5");
    assert_eq!(results.rows(), ["#1 Cy · 800"]);
}

#[tokio::test]
async fn linked_names_stand_once() {
    let club = Club::open().await;
    let rows_of = "2026-12-02,Annie,rogue,9,0,0,0,1\n2026-12-02,Nan,rogue,7,0,0,0,1\n";
    club.ok("Mod", &import(&club, format!("date,{HEADER}{rows_of}"))).await;
    club.ok("Mod", "/event create name:Cup game:rogue month:this").await;
    club.rogue("Ann", 8).await;
    club.rogue("Bo", 1).await;
    club.ok("Mod", "/event close name:Cup").await;
    for name in ["Annie", "Nan"] {
        club.ok("Mod", &format!("/mod link name:{name} player:Ann")).await;
    }
    assert_eq!(rows(&club).await, ["#1 Ann · 1,000", "#2 Bo · 200"]);
}

#[tokio::test]
async fn whoever_is_told_that_a_run_counts_is_in_the_results() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue month:this").await;
    let sheet: String =
        (0..1_500).map(|row| format!("2026-12-02,Old,rogue,1,{row},0,0,1\n")).collect();
    club.ok("Mod", &import(&club, format!("date,{HEADER}{sheet}"))).await;
    let submissions = async {
        let mut told = 0;
        for player in 0..16 {
            club.set_time(&format!("2026-12-25 12:00:{:02}", player + 1));
            told +=
                usize::from(club.rogue(&format!("P{player}"), 1).await.0.contains("Counts for"));
        }
        told
    };
    let (told, _) = tokio::join!(submissions, club.ok("Mod", "/event close name:Cup"));
    club.posts().await;
    club.ok("Ann", STANDINGS).await.has("final results").has(&format!("{} player", told + 1));
}

#[tokio::test]
async fn an_event_waits_for_a_run_that_was_sent_in_its_last_second() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue month:this").await;
    club.posts().await;
    club.set_time("2026-12-31 23:59:59");
    let proof = club.file("proof");
    let request = club.typed("Ann", &format!("/submit rogue {} proof:{proof}", rogue(1)));
    let mut submission = Box::pin(club.bot.answer(request));
    // It gets as far as reading its proof.
    assert!(futures_util::FutureExt::now_or_never(&mut submission).is_none());

    club.set_time("2027-01-01 00:00:10");
    assert_eq!(club.posts().await, []);
    Text::expect(Outcome::Done, &submission.await).has("Counts for Cup: #1");
    assert_eq!(club.only_post().await.has("Results of Cup").rows(), ["#1 Ann · 200"]);
}

#[tokio::test]
async fn a_seed_is_secret_until_the_event_opens() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dcss month:next seed:31337").await.lacks("31337");
    club.ok("Ann", STANDINGS).await.has("shown when it opens").lacks("31337");
    club.set_time("2027-01-01");
    club.only_post().await.has("seed 31337");
    club.ok("Mod", "/event edit name:Cup start:2027-01-10 seed:4242").await;
    club.only_post().await.lacks("4242");
    club.set_time("2027-01-10");
    club.only_post().await.has("seed 4242");
}

#[tokio::test]
async fn a_name_that_no_run_could_match_is_refused_with_the_nearest() {
    let club = Club::open().await;
    let create = "/event create name:Cup game:dcss month:this";
    club.refused("Mod", &format!("{create} species:Minotuar")).await.has("mean Minotaur?");
    club.refused("Mod", &format!("{create} background:Beserker")).await.has("mean Berserker?");
    club.refused("Mod", "/board post game:dcss species:Gargoil").await.has("mean Gargoyle?");
    club.ok("Ann", "/submit dcss won:false runes:0 turns:5 score:5 species:Newcomer").await;
    club.ok("Mod", &format!("{create} species:Newcomer")).await;
    club.refused("Mod", "/event edit name:Cup species:Nagga").await.has("mean Naga?");
}

#[tokio::test]
async fn a_morgue_from_the_future_is_named_as_such_and_never_drops_out() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dcss month:this").await;
    let dated = |day| format!("/submit morgue file:{}", club.file(DEATH.replace("Dec 25", day)));
    club.ok("Ann", &dated("Dec 26")).await.has("Counts for Cup: #1");
    club.ok("Bo", &dated("Dec 30"))
        .await
        .has("30 Dec 2026, in the future")
        .has("once it is approved");
    club.ok("Mod", "/event close name:Cup").await.has("/mod queue");
    club.ok("Mod", "/mod approve run:2").await;
    assert_eq!(rows(&club).await, ["#1 Ann · 5", "#1 Bo · 5"]);
}

#[tokio::test]
async fn an_event_over_many_runs_is_set_at_once_and_says_when_it_is_ready() {
    let club = Club::open().await;
    let row = |row| format!("2026-12-02,P{row},rogue,{row},0,0,0,1\n");
    let sheet: String = (1..=3_000).map(row).collect();
    club.ok("Mod", &import(&club, format!("date,{HEADER}{sheet}"))).await;
    club.ok("Mod", "/event create name:Cup game:rogue month:this").await.has("still being entered");
    assert!(club.ok("Ann", STANDINGS).await.has("still being entered").rows().is_empty());
    club.rogue("Ann", 5_000).await.has("Counts for Cup.");
    club.ok("Mod", "/mod void run:3000 reason:x").await;

    let ready = Text::of(&club.posts().await[0]);
    ready.has("Cup is ready");
    club.ok("Ann", STANDINGS).await.has("3,000 players");
    assert_eq!(ready.rows()[..2], ["#1 Ann · 500,100", "#2 P2999 · 300,000"]);
}
