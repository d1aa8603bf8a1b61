use super::Club;
use super::plays::{Did, End, Play};
use crate::commands::tests::morgues::DEATH;

/// A game of 25 December, with these notes before its death.
fn morgue(notes: &[(&str, &str)]) -> String {
    let notes = notes.iter().map(|(place, note)| format!("   100 | {place:<8} | {note}\n"));
    DEATH.replace("   200 | D:1 ", &(notes.collect::<String>() + "   200 | D:1 "))
}

async fn with_goals(club: &Club, goals: &[(&str, i64)]) {
    club.ok("Mod", "/event create name:Cup game:dcss end:7d").await;
    for (goal, points) in goals {
        club.ok("Mod", &format!("/event goal name:Cup goal:{goal} points:{points}")).await;
    }
}

#[tokio::test]
async fn a_game_scores_as_it_goes_and_its_player_sees_what_is_left() {
    let club = Club::with_online(&["Ann"]).await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d template:sudden-death")
        .await
        .has("Give it a list of gods");
    club.ok("Mod", "/board post event:Cup").await;
    club.posts_at("2026-12-27").await;
    let play = Play::new("Ann", "2026-12-26 09:00", &[Did::KillUnique, Did::EnterLair]);
    club.reached(&play, 0..2).await;
    club.only_post().await.has("#1 Ann · 1 point").has("MiFi · XL 9 · D:3 · unfinished");
    let standings = club.standings("Ann", "Cup").await;
    standings.has("✅ Kill a unique (+1)").has("⬜ Enter a multi-level branch (+1)");
    // The end is logged before the last milestone.
    club.ended(&play).await;
    club.only_post().await.has("#1 Ann · 1 point").has("Run 1").lacks("unfinished");
    club.reached(&play, 2..3).await;
    club.only_post().await.has("#1 Ann · 2 points");
    club.standings("Ann", "Cup").await.has("✅ Enter a multi-level branch").has("⬜ Win");
}

#[tokio::test]
async fn a_morgues_notes_earn_what_milestones_do_and_the_score_breaks_the_tie() {
    let club = Club::with_online(&["Bo"]).await;
    let goals = [
        ("uniques>=1", 1),
        ("uniques>1", 2),
        ("entered=lair|Orc", 4),
        ("bottom=Lair", 8),
        ("champion=oka", 16),
        ("champion=Trog", 32),
        ("!entered=Orc entered=Lair", 64),
        ("won", 128),
    ];
    with_goals(&club, &goals).await;
    club.set_time("2026-12-26");
    let file = club.file(morgue(&[
        ("D:3", "Killed Natasha"),
        ("D:4", "Killed Natasha"),
        ("D:9", "Reached ****** piety under Okawaru"),
        ("Lair:1", "Entered Level 1 of the Lair of Beasts"),
        ("Lair:5", "Entered Level 5 of the Lair of Beasts"),
    ]));
    club.ok("Ann", &format!("/submit morgue file:{file}"))
        .await
        .has("Counts for Cup: #1 with 93 points");
    let deeds =
        [Did::KillUnique, Did::KillUnique, Did::Champion, Did::EnterLair, Did::ReachLairsEnd];
    club.played(&Play::new("Bo", "2026-12-25 14:00", &deeds)).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Bo · 93 points", "#2 Ann · 93 points"]);
    // Nothing shows that a typed run kept out of Orc.
    club.ok("Cy", "/submit dcss won:false runes:0 turns:9k score:900 place:Lair:2")
        .await
        .has("#3 with 4 points");
    club.ok("Ann", "/submit dcss won:false runes:0 turns:9 score:9")
        .await
        .has("Counts for Cup, but an earlier game stands: #2 with 93 points");
}

#[tokio::test]
async fn cosplay_gives_five_for_each_milestone_of_a_players_best_game() {
    let club = Club::with_online(&["Ann"]).await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d template:cosplay where:MiFi")
        .await
        .has("Left to moderators: the three conducts");
    club.set_time("2026-12-28");
    club.played(&Play::new("Ann", "2026-12-26 09:00", &[Did::EnterLair])).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 10 points"]);
    // Its source keeps no milestones, but no game is won without the rest.
    let win = Play::new("Ann", "2026-12-27 09:00", &[Did::FindRune; 3]);
    club.ended(&Play { end: Some(End::Won), level: 27, score: 2_000_000, ..win }).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 35 points"]);
}

#[tokio::test]
async fn any_game_can_be_scored_by_goals_that_change_while_it_runs() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue end:7d").await;
    for (name, levels) in [("Ann", 3), ("Bo", 6), ("Cy", 5)] {
        club.rogue(name, levels).await;
    }
    club.ok("Mod", "/event goal name:Cup goal:levels>=5 points:2 label:Go deep").await;
    club.ok("Mod", "/event goal name:Cup goal:levels<4 points:3").await.has("Go deep (+2)");
    let expected = ["#1 Ann · 3 points", "#2 Bo · 2 points", "#3 Cy · 2 points"];
    assert_eq!(club.rows_of("Cup").await, expected);
    assert_eq!(club.suggest("Mod", "/event goal name:Cup goal:ls>", "goal").await, ["levels>=5"]);
    club.ok("Mod", "/event goal name:Cup goal:go deep points:4").await.has("Go deep (+4)");
    assert_eq!(club.rows_of("Cup").await[0], "#1 Bo · 4 points");
    club.ok("Mod", "/event goal name:Cup goal:levels>=5 points:0").await;
    club.ok("Mod", "/event goal name:Cup goal:levels<4 points:0").await.has("ranks by score");
    assert_eq!(club.rows_of("Cup").await[0], "#1 Bo · 700");
}

#[tokio::test]
async fn a_goal_that_nobody_could_meet_is_refused() {
    let club = Club::open().await;
    with_goals(&club, &[]).await;
    for (goal, cause) in [
        ("entered=Liar points:1", "isn't a branch"),
        ("champion=Zeus points:1", "isn't a god"),
        ("champion=Xom points:1", "Xom has no champions"),
        ("killed=Sigmond points:1", "Did you mean Sigmund?"),
        ("killed=Prince points:1", "Did you mean Prince Ribbit?"),
        ("killed=Hellbinder points:1", "isn't a unique"),
        ("uniques<3 points:1", "uniques>=3"),
        ("wibble points:1", "wibble"),
        ("won points:0", "no goal"),
    ] {
        club.refused("Mod", &format!("/event goal name:Cup goal:{goal}")).await.has(cause);
    }
    let offered = club.suggest("Mod", "/event goal name:Cup goal:bottom=la", "goal").await;
    assert_eq!(offered, ["bottom=Lair"]);
    club.ok("Mod", "/event create name:Dash game:dcss end:7d rank_by:turns").await;
    club.refused("Mod", "/event goal name:Dash goal:won points:1").await.has("must be score");
    club.refused("Mod", "/event create name:X game:rogue end:7d template:cosplay")
        .await
        .has("doesn't apply");
}

#[tokio::test]
async fn the_fullest_event_fits_in_one_message() {
    let club = Club::open().await;
    let rules = "r".repeat(500);
    club.ok(
        "Mod",
        &format!("/event create name:Cup game:rogue end:7d attempts:first rules:{rules}"),
    )
    .await;
    let goal = |nth: usize| format!("/event goal name:Cup goal:levels>={nth} points:1000");
    for nth in 0..20 {
        club.ok("Mod", &format!("{} label:{nth:g>50}", goal(nth))).await;
    }
    club.refused("Mod", &goal(20)).await.has("20 goals");
    let name = |nth: usize| format!("{nth:n>32}");
    for nth in 0..10 {
        club.rogue(&name(nth), 50).await;
    }
    let standings = club.ask(&name(0), "/leaderboard event name:Cup").await;
    assert!(standings.text().chars().count() <= 4_096);
}

#[tokio::test]
async fn an_unfinished_game_follows_bans_unlinking_and_erasure() {
    let club = Club::with_online(&["Ann"]).await;
    with_goals(&club, &[("uniques>=1", 1)]).await;
    club.set_time("2026-12-27");
    club.played(&Play { end: None, ..Play::new("Ann", "2026-12-26", &[Did::KillUnique]) }).await;
    for (off, on) in [
        ("/mod ban player:Ann reason:spam", "/mod unban player:Ann"),
        ("/mod account player:Ann name:Ann remove:true", "/mod account player:Ann name:Ann"),
    ] {
        club.ok("Admin", off).await;
        assert!(club.rows_of("Cup").await.is_empty());
        club.ok("Admin", on).await;
        assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 1 point"]);
    }
    club.ok("Mod", "/event award name:Cup player:Ann points:2 reason:style").await;
    let held = async || {
        let file = club.ask("Ann", "/privacy export").await.file.unwrap();
        let data: serde_json::Value = serde_json::from_slice(&file.bytes).unwrap();
        ["milestones", "awards"].map(|kind| data[kind].as_array().unwrap().len())
    };
    assert_eq!(held().await, [2, 1]);
    club.press("Ann", &club.ask("Ann", "/privacy forget").await, "Erase").await;
    assert_eq!(held().await, [0, 0]);
    assert!(club.rows_of("Cup").await.is_empty());
}

#[tokio::test]
async fn a_place_proves_the_way_to_it_and_a_goal_can_name_a_unique() {
    let club = Club::open().await;
    with_goals(
        &club,
        &[("entered=Depths", 1), ("bottom=D", 2), ("bottom=Zot", 4), ("killed=sigmund", 8)],
    )
    .await;
    let typed = "/submit dcss won:false runes:3 turns:60k xp:500k place:Zot:2";
    club.ok("Ann", typed).await.has("Counts for Cup: #1 with 3 points");
    club.standings("Ann", "Cup").await.has("can't be judged without the game's notes");
    club.ok("Zed", "/run show run:1").await.has("Counts for Cup: #1 with 3 points");
    let file = club.file(morgue(&[("D:2", "Killed Sigmund")]));
    club.ok("Bo", &format!("/submit morgue file:{file}")).await.has("#1 with 8 points");
    club.standings("Bo", "Cup").await.lacks("can't be judged");
}

#[tokio::test]
async fn conditions_beside_a_feat_hold_at_the_moment_of_its_milestone() {
    let club = Club::with_online(&["Ann"]).await;
    let goals = [
        ("entered=Lair xl<=20", 1),
        ("entered=Lair xl>20", 2),
        ("killed=Natasha !entered=Lair turns<10k", 4),
        ("won entered=Lair urune=0", 8),
    ];
    with_goals(&club, &goals).await;
    club.set_time("2026-12-27");
    let deeds = [&[Did::KillUnique, Did::EnterLair][..], &[Did::FindRune; 3]].concat();
    let play = Play { level: 19, ..Play::new("Ann", "2026-12-26 09:00", &deeds) };
    club.reached(&play, 0..3).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 5 points"]);
    let play = Play { level: 27, end: Some(End::Won), score: 2_000_000, ..play };
    club.reached(&play, 3..6).await;
    club.ended(&play).await;
    assert_eq!(club.rows_of("Cup").await, ["#1 Ann · 13 points"]);
}

#[tokio::test]
async fn conditions_beside_a_feat_hold_at_the_moment_of_its_note() {
    let club = Club::open().await;
    let goals = [
        ("killed=Prince Ribbit xl<=4", 1),
        ("killed=Sigmund|the royal jelly xl>=12 urune=1", 2),
        ("uniques>=2 xl<=4", 4),
        ("killed=“Blork the orc” god=Trog place=D:4", 8),
        ("entered=Slime xl<12", 16),
        ("uniques>=4", 32),
    ];
    with_goals(&club, &goals).await;
    let file = club.file(morgue(&[
        ("D:3", "Reached XP level 4. HP: 30/30 MP: 3/3"),
        ("D:3", "Killed Prince Ribbit"),
        ("D:4", "Reached XP level 12. HP: 90/90 MP: 9/9"),
        ("D:4", "Killed Blork the orc"),
        ("WizLab", "Killed Zorvath the Hellbinder"),
        ("Swamp:4", "Got a decaying rune of Zot"),
        ("Slime:5", "Killed the Royal Jelly"),
    ]));
    club.ok("Ann", &format!("/submit morgue file:{file}")).await.has("#1 with 11 points");
}

#[tokio::test]
async fn a_gods_point_is_lost_by_abandoning_that_god() {
    let club = Club::with_online(&["Cy"]).await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d template:sudden-death").await;
    let (champion, left) = ("Reached ****** piety under Trog", "Fell from the grace of Trog");
    let kept = morgue(&[
        ("D:1", "Fell from the grace of Xom"),
        ("D:1", "Became a worshipper of Trog the Wrathful"),
        ("D:1", champion),
    ]);
    let lost = morgue(&[("D:1", champion), ("D:1", left)]).replace("Explorer", "Other");
    for (name, morgue, mark) in [("Ann", kept, "✅"), ("Bo", lost, "⬜")] {
        club.ok(name, &format!("/submit morgue file:{}", club.file(morgue))).await;
        club.standings(name, "Cup").await.has(&format!("{mark} Champion a god"));
    }

    club.set_time("2026-12-27");
    let play = Play::new("Cy", "2026-12-26 09:00", &[Did::Champion; 3]);
    club.reached(&play, 0..2).await;
    for (step, god, mark) in [(2, "Trog", "✅"), (3, "Okawaru", "⬜")] {
        let abandoned = format!("god.renounce:milestone=abandoned {god}");
        let line = play.milestones()[step]
            .replace("god.maxpiety:milestone=became the Champion of Okawaru", &abandoned);
        club.bot.community.archive.load_milestones("cao", &line).await;
        club.settle().await;
        club.standings("Cy", "Cup").await.has(&format!("{mark} Champion a god"));
    }
}

#[tokio::test]
async fn a_goal_can_name_a_branch_that_only_the_archive_knows() {
    let club = Club::with_online(&[]).await;
    club.ok("Mod", "/event create name:Cup game:dcss end:7d").await;
    let goal = "/event goal name:Cup goal:entered=Swirl points:1";
    club.refused("Mod", goal).await.has("isn't a branch");
    let line = Play::new("Ann", "2026-12-20 09:00", &[]).line().unwrap();
    let (before, after) = line.split_once("place=").unwrap();
    let after = after.replacen("::", "", 1);
    let rest = after.split_once(':').unwrap().1;
    club.logged("cao", format!("{before}place=Swirl::2:{rest}")).await;
    club.ok("Mod", goal).await.has("Swirl");
}
