use super::morgues::DEATH;
use super::{Club, Text};

const STANDINGS: &str = "/leaderboard event name:Cup";

#[tokio::test]
async fn a_leap_february_runs_itself_to_the_last_second() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue month:2028-02")
        .await
        .has("To 29 Feb 2028 23:59");
    club.set_time("2028-01-31 23:59:59");
    club.rogue("Early", 9).await.lacks("Cup");
    assert_eq!(club.posts().await, []);
    club.set_time("2028-02-01 00:00:00");
    club.only_post().await.has("Cup is open");
    club.rogue("Ann", 1).await.has("Counts for Cup: #1");
    club.set_time("2028-02-28 23:59:59");
    assert_eq!(club.posts().await, []);
    club.set_time("2028-02-29 00:00:00");
    club.only_post().await.has("Last day of Cup");
    club.set_time("2028-02-29 23:59:59");
    club.rogue("Bo", 2).await.has("Counts for Cup: #1");
    assert_eq!(club.posts().await, []);
    club.set_time("2028-03-01 00:00:00");
    club.rogue("Late", 9).await.lacks("Cup");
    assert_eq!(
        club.only_post().await.has("Results of Cup").rows(),
        ["#1 Bo · 300", "#2 Ann · 200"]
    );
    club.set_time("2028-04-01");
    assert_eq!(club.posts().await, []);
    club.ok("Ann", STANDINGS).await.has("final results").has("Ann is #2");
}

#[tokio::test]
async fn morgues_have_a_days_grace_over_the_turn_of_the_year() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dcss month:December")
        .await
        .has("Morgues until 1 Jan 2027 23:59");
    let game = |began: &str, ended: &str, seconds: u8| {
        let morgue = DEATH.replace("on Dec 25, 2026", &format!("on {began}"));
        let morgue =
            morgue.replace("of the Dungeon.\n   ", &format!("of the Dungeon on {ended}.\n   "));
        format!(
            "/submit morgue file:{}",
            club.file(morgue.replace("00:00:04", &format!("00:01:{seconds}")))
        )
    };
    club.set_time("2027-01-01 23:59:59");
    club.ok("Ann", &game("Dec 1, 2026", "Dec 31, 2026", 10)).await.has("Counts for Cup");
    club.ok("Bo", &game("Nov 30, 2026", "Dec 2, 2026", 11)).await.has("began before it opened");
    club.ok("Bo", &game("Dec 31, 2026", "Jan 1, 2027", 12)).await.has("ended after it did");
    club.ok("Bo", "/submit dcss won:false runes:0 turns:5 score:5").await.has("takes only morgues");
    club.set_time("2027-01-02 00:00:00");
    club.ok("Cy", &game("Dec 5, 2026", "Dec 6, 2026", 13)).await.lacks("Cup");
    // The bot was down all month, so the results are the only news.
    assert_eq!(club.only_post().await.has("Results").rows(), ["#1 Ann · 5"]);
}

#[tokio::test]
async fn a_submission_is_told_which_rule_it_missed() {
    let club = Club::open().await;
    for rule in [
        "name:A species:Mi",
        "name:B min_runes:4",
        "name:C seed:15658121707757175982",
        "name:D rank_by:time",
    ] {
        club.ok("Mod", &format!("/event create game:dcss month:this {rule}")).await;
    }
    let reply = club.ok("Ann", "/submit dcss won:true runes:3 turns:50k xp:0 species:Na").await;
    reply.has("A: species must be Minotaur").has("B: it needs 4 runes or more");
    reply.has("C: it needs a game of seed").has("D: it ranks only wins with a time");
    club.ok("Ann", &format!("/submit morgue file:{}", club.file(DEATH)))
        .await
        .has("Counts for C: #1");
}

#[tokio::test]
async fn closing_waits_for_reviews_and_a_later_ruling_is_an_amendment() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue end:2026-12-30").await;
    club.rogue("Ann", 1).await;
    club.ok("Admin", "/setup review:all").await;
    club.rogue("Bo", 2).await.has("once it is approved");
    club.set_time("2027-01-05");
    club.rogue("Late", 3).await;
    assert_eq!(club.posts().await, []);
    club.ok("Ann", STANDINGS).await.has("waiting for reviews");
    club.ok("Mod", "/mod approve run:2").await;
    club.only_post().await.has("#1 Bo").lacks("Amendments");

    club.ok("Mod", "/mod approve run:3").await;
    club.ok("Mod", "/mod void run:2 reason:save scumming").await;
    club.only_post().await.has("Results").lacks("#1 Bo").has("Amendments");
    let standings = club.ok("Ann", STANDINGS).await;
    assert_eq!(standings.rows(), ["#1 Ann · 200"]);
    standings.has("Amendments").has("voided Run 2 (Bo)").lacks("scumming").lacks("Run 3");
    club.ok("Mod", "/mod ban player:Ann reason:spam").await;
    club.ok("Bo", STANDINGS).await.has("banned Ann");
    club.refused("Mod", "/event edit name:Cup end:2028-01-01").await.has("final");
}

#[tokio::test]
async fn an_edit_keeps_entrants_and_says_who_drops_out() {
    let club = Club::open().await;
    club.ok("Ann", "/submit dcss won:true runes:3 turns:50k xp:0").await;
    club.ok("Mod", "/event create name:Cup game:dcss month:this").await;
    club.ok("Bo", "/submit dcss won:true runes:5 turns:50k xp:0").await;
    club.only_post().await.has("is open");
    club.ok("Mod", "/event edit name:cup end:2027-01-15").await.has("Every entrant stays in");
    club.ok("Mod", "/event edit name:Cup min_runes:4").await.has("1 player dropped out: Ann.");
    club.only_post().await.has("is open").has("4 runes or more");
    club.ok("Mod", "/event edit name:Cup clear:min_runes").await;
    club.only_post().await.has("is open").lacks("or more");
    club.ok("Mod", "/event close name:Cup").await.has("is closed");
    let results = club.posts().await.remove(0);
    assert_eq!(Text::of(&results).rows().len(), 2);
    Text::of(&results).has("#2 Ann");
}

#[tokio::test]
async fn an_event_that_cannot_work_is_refused() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue month:next").await;
    for (options, cause) in [
        ("name:cup month:this", "already an event"),
        ("name:X", "Say when"),
        ("name:X month:2020-01", "ended already"),
        ("name:X start:2027-02-02 end:2027-01-15", "must come after"),
        ("name:X end:01/02/2027", "ambiguous"),
        ("name:X month:this rank_by:turns", "ranks only by score"),
        ("name:X month:this species:Mi", "doesn't apply"),
    ] {
        club.refused("Mod", &format!("/event create game:rogue {options}")).await.has(cause);
    }
    club.ok("Mod", "/event close name:Cup").await.has("called off");
    assert_eq!(club.posts().await, []);
    club.ok("Mod", "/event create name:Cup game:dungeoneering month:next rank_by:time")
        .await
        .has("large");
    club.ok("Mod", "/event edit name:Cup rank_by:score").await.lacks("large");
}

#[tokio::test]
async fn an_edit_does_not_reopen_an_event_that_was_closed_by_hand() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dcss month:this").await;
    club.ok("Ann", "/submit dcss won:true runes:2 turns:50k xp:0").await;
    club.ok("Mod", "/event close name:Cup").await.has("wait for the runs");
    club.set_time("2026-12-25 13:00");
    club.refused("Mod", "/event edit name:Cup new_name:Cup2").await.has("ended already");
}
