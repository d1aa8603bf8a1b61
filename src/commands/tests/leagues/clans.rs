//! Clans, and their places in events and seasons.

use super::plays::{Did, Play};
use super::{Club, Text, titles};
use crate::cli::line::player;
use crate::commands::Outcome;
use crate::commands::tests::HOME;

impl Club {
    /// The first of them founds it.
    pub(super) async fn clan(&self, name: &str, members: &[&str]) {
        self.ok(members[0], &format!("/clan create name:{name}")).await;
        for member in &members[1..] {
            self.recruit(members[0], member).await;
        }
    }

    pub(super) async fn recruit(&self, host: &str, guest: &str) -> Text {
        let invitation = self.ask(host, &format!("/clan invite player:{guest}")).await;
        Text::expect(Outcome::Done, &self.press(guest, &invitation, "Join").await)
    }

    async fn clan_rows(&self, of: &str) -> Vec<String> {
        let board = self.ok("Zed", &format!("/leaderboard {of} clans:true")).await;
        board.rows().into_iter().map(str::to_owned).collect()
    }

    /// The names, among these, of those who should have the one role that is a prize.
    async fn prize_winners<'a>(&self, names: &[&'a str]) -> Vec<&'a str> {
        self.settle().await;
        let community = &self.bot.community;
        let prize = community.store.read(HOME).await.unwrap().prizes().await.unwrap().remove(0);
        let winners = community.plan_handover(&prize).await.unwrap().winners;
        names.iter().copied().filter(|name| winners.contains(&player(name).id)).collect()
    }
}

#[tokio::test]
async fn nobody_is_added_without_agreeing_and_six_is_the_most() {
    let club = Club::open().await;
    club.refused("Ann", "/clan invite player:Bo").await.has("/clan create");
    club.clan("Orb Runners", &["Ann", "P2", "P3", "P4", "P5"]).await;
    club.refused("Bo", "/clan create name:orb-runners").await.has("already a clan");
    club.refused("Ann", "/clan create name:Other").await.has("/clan leave");
    let to_bo = club.ask("P2", "/clan invite player:Bo").await;
    let to_cy = club.ask("Ann", "/clan invite player:Cy").await;
    club.ok("Ann", "/clan show").await.has("5 of 6").lacks("Bo");
    let club = club.restarted().await;
    let press = async |who, invitation| Text::of(&club.press(who, invitation, "Join").await);
    press("Ann", &to_bo).await.has("for someone else");
    press("Bo", &to_bo).await.has("Bo joined Orb Runners");
    press("Cy", &to_cy).await.has("is full");

    club.ok("Mod", "/mod clan name:orb runners remove:Bo").await;
    press("Bo", &to_bo).await.has("lapsed");
    club.ok("Mod", "/mod ban player:Cy reason:spam").await;
    press("Cy", &to_cy).await.has("banned");
    club.ok("Mod", "/mod unban player:Cy").await;
    club.set_time("2027-01-01 12:00");
    press("Cy", &to_cy).await.has("lapsed");
    club.refused("Ann", "/mod clan name:Orb Runners disband:true").await;
    club.refused("Mod", "/mod clan name:Orb Runners").await.has("Give one of");
    club.ok("Mod", "/mod clan name:Orb Runners disband:true").await;
    club.ok("Mod", "/mod history").await.has("Mod disbanded a clan: Orb Runners");
    club.ok("Ann", "/clan create name:Orb Runners").await;
    club.ok("Ann", "/clan leave").await.has("has disbanded");
}

#[tokio::test]
async fn a_roster_stands_from_halfway_whatever_happens_to_the_events_end() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue end:4d clan_role:501").await;
    club.clan("Reds", &["Ann"]).await;
    club.clan("Blues", &["Bo", "Cy"]).await;
    for (who, levels) in [("Ann", 1), ("Bo", 2), ("Cy", 3), ("Di", 9)] {
        club.rogue(who, levels).await;
    }
    assert_eq!(club.clan_rows("event name:Cup").await, ["#1 Blues · 400", "#2 Reds · 200"]);
    club.set_time("2026-12-27 11:59");
    club.ok("Cy", "/clan leave").await.lacks("Rosters stand");
    club.recruit("Ann", "Cy").await;
    let standing = ["#1 Reds · 400", "#2 Blues · 300"];
    assert_eq!(club.clan_rows("event name:Cup").await, standing);

    club.set_time("2026-12-27 12:00");
    club.recruit("Bo", "Di").await.has("Rosters stand as they were halfway through Cup");
    club.ok("Cy", "/clan leave").await;
    club.ok("Zed", "/clan show name:Reds").await.has("In Cup: Ann and Cy");
    club.ok("Mod", "/event edit name:Cup end:30d").await;
    assert_eq!(club.clan_rows("event name:Cup").await, standing);
    club.ok("Mod", "/event close name:Cup").await;
    assert_eq!(club.clan_rows("event name:Cup").await, standing);
    let everyone = ["Ann", "Bo", "Cy", "Di"];
    assert_eq!(club.prize_winners(&everyone).await, ["Ann", "Cy"]);

    club.set_time("2026-12-28");
    club.ok("Mod", "/mod clan name:Reds disband:true").await;
    assert_eq!(club.clan_rows("event name:Cup").await, standing);
    club.ok("Mod", "/mod ban player:Cy reason:cheat").await;
    assert_eq!(club.prize_winners(&everyone).await, ["Bo"]);
    let question = club.ask("Bo", "/privacy forget").await;
    club.press("Bo", &question, "Erase").await;
    assert_eq!(club.clan_rows("event name:Cup").await, ["#1 Reds · 200"]);
    club.ok("Zed", "/clan show name:Blues").await.lacks("Bo");
}

#[tokio::test]
async fn closing_early_keeps_those_who_joined_in_time() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:rogue end:10d").await;
    club.set_time("2026-12-28");
    club.clan("Reds", &["Ann"]).await;
    club.rogue("Ann", 1).await;
    club.set_time("2026-12-29");
    club.ok("Mod", "/event close name:Cup").await;
    assert_eq!(club.clan_rows("event name:Cup").await, ["#1 Reds · 200"]);
}

#[tokio::test]
async fn clans_pool_their_goals_on_boards_in_seasons_and_in_sheets() {
    let club = Club::with_online(&["Ann", "Bo", "Cy"]).await;
    club.ok("Mod", "/season create name:Spring events:1 clan_role:501").await;
    club.ok("Mod", "/event create name:Cup game:dcss end:2d template:sudden-death season:Spring")
        .await;
    club.clan("=**@everyone**", &["Ann", "Bo"]).await;
    club.clan("Solo", &["Cy"]).await;
    club.ok("Mod", "/board post event:Cup clans:true").await.has("Cup · clans");
    club.refused("Mod", "/board post game:dcss clans:true").await;
    club.set_time("2026-12-25 20:00");
    club.played(&Play::new("Ann", "2026-12-25 13:00", &[Did::KillUnique, Did::EnterLair])).await;
    club.played(&Play::new("Bo", "2026-12-25 13:00", &[Did::KillUnique, Did::Champion])).await;
    // A second attempt earns the clan nothing.
    club.played(&Play::win("Bo", "2026-12-25 15:00", "Naga Monk")).await;
    club.played(&Play::new("Cy", "2026-12-25 13:00", &[Did::KillUnique])).await;
    club.ok("Mod", "/event award name:Cup player:Cy points:1 reason:style").await;
    let rows = ["#1 =**@everyone** · 3 points", "#2 Solo · 2 points"];
    let posts = club.posts_at("2026-12-25 21:00").await;
    assert_eq!((titles(&posts)[0], posts[0].rows()), ("Cup · clans · open", rows.to_vec()));

    let players = club.ask("Bo", "/leaderboard event name:Cup").await;
    let clans = club.press("Bo", &players, "Clans").await;
    assert!(clans.text().contains(r"=\*\*\@everyone"), "{}", clans.text());
    Text::of(&clans).has("is #1 with 3 points");
    Text::of(&club.press("Bo", &clans, "Our points").await)
        .has("Ann and Bo")
        .has("✅ Enter a multi-level branch");
    let sheet = club.exported("event:Cup clans:true").await;
    assert!(sheet[0].starts_with("rank,clan,members,"), "{sheet:?}");
    assert!(sheet[1].starts_with("1,'=**@everyone**,Ann; Bo,"), "{sheet:?}");

    club.posts_at("2026-12-29").await;
    assert_eq!(club.clan_rows("season name:Spring").await[1], "#2 Solo · 18 points");
    assert_eq!(club.exported("season:Spring clans:true").await[2], "2,Solo,Cy,18,18");
    assert_eq!(club.prize_winners(&["Ann", "Bo", "Cy"]).await, ["Ann", "Bo"]);
    let data = club.ask("Cy", "/privacy export").await.file.unwrap().bytes;
    let data: serde_json::Value = serde_json::from_slice(&data).unwrap();
    assert_eq!(data["clans"][0]["name"], "Solo");
}
