use super::Club;
use super::plays::Play;

const WIN: &str = "/submit dcss won:true runes:3 turns:50k xp:0";

#[tokio::test]
async fn conditions_and_evidence_decide_who_enters_and_each_missed_rule_is_said_once() {
    let club = Club::with_online(&["Bo"]).await;
    for rules in [
        "name:Gods where:xom|trog MiFi|GrBe rules:No *scumming*",
        "name:Proved evidence:proof",
        "name:Online evidence:online",
        "name:Logged evidence:online",
        "name:Open",
    ] {
        club.ok("Mod", &format!("/event create game:dcss end:7d {rules}")).await;
    }
    club.standings("Ann", "Gods").await.has("god Xom or Trog").has("Rules: No *scumming*");
    club.standings("Ann", "Online").await.has("/account link").lacks("/submit");
    let receipt = club.ok("Ann", &format!("{WIN} species:GrBe god:oka")).await;
    receipt.has("Counts for Open: #1");
    receipt.has("Doesn't count for Gods: it needs god").has("for Proved: it needs proof");
    receipt.has("Doesn't count for Online or Logged: it takes only online games.");
    club.ok("Ann", &format!("{WIN} species:GrBe god:Trog proof:{}", club.file("a log")))
        .await
        .has("Counts for Gods: #1")
        .has("Counts for Proved: #1");
    club.set_time("2026-12-27");
    club.played(&Play::new("Bo", "2026-12-26 09:00", &[])).await;
    assert_eq!(club.rows_of("Online").await, ["#1 Bo · 1,000"]);
    club.ok("Mod", "/event edit name:Gods clear:where").await.lacks("Xom");
    assert_eq!(club.rows_of("Gods").await.len(), 2);
    club.refused("Mod", "/event create name:X game:rogue end:7d where:xom").await.has("where");
}

#[tokio::test]
async fn only_an_open_event_invites_a_run() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue start:monday end:2d").await.lacks("Submi");
    club.ok("Mod", "/board post event:Cup").await;
    club.only_post().await.has("not open yet").lacks("/submit");
    club.posts_at("2026-12-28").await[0].has("Cup · open").has("/submit");
    club.posts_at("2026-12-30").await[0].has("final results").lacks("/submit");
}

#[tokio::test]
async fn times_are_typed_freely_and_the_reply_says_what_they_meant() {
    let club = Club::open().await;
    for (times, window, meaning) in [
        ("end:7d", ["25 Dec 2026 12:00", "1 Jan 2027 12:00"], "Friday 1 Jan 2027, 12:00 UTC"),
        ("start:today end:today", ["25 Dec 2026 00:00", "25 Dec 2026 23:59"], "the end of Friday"),
        ("start:18:00 EST end:2h", ["25 Dec 2026 23:00", "26 Dec 2026 01:00"], "18:00 UTC-5"),
        (
            "start:monday 9am end:friday 18:00 Europe/Paris",
            ["28 Dec 2026 08:00", "1 Jan 2027 17:00"],
            "Monday 28 Dec 2026, 09:00 Europe/Paris",
        ),
    ] {
        let name = crate::text::digest(times);
        let reply = club.ok("Mod", &format!("/event create name:{name} game:rogue {times}")).await;
        reply.has(&format!("From {}", window[0])).has(&format!("To {}", window[1])).has(meaning);
    }
    club.refused("Mod", "/event create name:X game:rogue end:soonish").await.has("Try 7d");
}

#[tokio::test]
async fn events_lists_what_is_on_with_the_callers_places() {
    let club = Club::open().await;
    club.ok("Ann", "/events").await.has("No event is on");
    club.ok("Mod", "/season create name:Winter").await;
    for event in ["Past end:1d season:Winter", "Now end:7d", "Soon start:2027-02-01 end:1d"] {
        club.ok("Mod", &format!("/event create game:rogue name:{event}")).await;
    }
    club.rogue("Ann", 1).await;
    club.posts_at("2026-12-27").await;
    club.rogue("Bo", 2).await;
    let list = club.ok("Ann", "/events").await;
    list.has("Open\n• Now · Rogue N\nEnds 1 Jan 2027 12:00 UTC\nAnn is #2 with 200.");
    list.has("Coming\n• Soon").has("Lately closed\n• Past · Rogue N\nAnn is #1 with 200.");
    list.has("• Winter · open\nAnn is #1 with 25 points.");
    club.posts_at("2027-01-10").await;
    club.ok("Ann", "/events").await.lacks("Past");
}

#[tokio::test]
async fn rules_that_are_seldom_meant_are_queried() {
    let club = Club::open().await;
    for (name, rules, is_queried) in [
        ("A", "dcss species:Dg background:Be", true),
        ("B", "dcss species:Mi background:Be", false),
        ("C", "dungeoneering-remaster", false),
        ("D", "dungeoneering-remaster rank_by:score", false),
    ] {
        let reply = club.ok("Mod", &format!("/event create name:{name} end:1d game:{rules}")).await;
        assert_eq!(reply.0.contains('⚠'), is_queried, "{}", reply.0);
    }
}
