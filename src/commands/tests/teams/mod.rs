//! One floor for a whole party, and what becomes of it when its players come and go.

mod correcting;
mod names;

use super::{Club, Text};

const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n a floor's end screen";

async fn forget(club: &Club, who: &str) {
    let question = club.ask(who, "/privacy forget").await;
    Text::of(&club.press(who, &question, "Erase").await).has("Erased");
}

#[tokio::test]
async fn a_team_has_one_row_whoever_sends_its_floors() {
    let club = Club::open().await;
    club.floor("Ann Bo Cy Di ed", "4:10")
        .await
        .has("Run 1 · Occult · large · party of 5\nAnn, Bo, Cy, Di and ed · 4:10")
        .has("Dungeoneering remaster")
        .lacks("XP");
    club.floor("Cy Di Ann Bo ed", "3:58").await.has("#1 · the team's best");
    club.floor("Ann Bo Cy Di Flo", "4:05").await.has("A personal best for Flo.");
    club.floor("Bo Ann Cy Di ed", "5:00").await.has("party of 5: Run 2 stays #1\nwith 3:58");
    assert_eq!(
        club.fastest().await,
        ["#1 Cy, Di, Ann, Bo, ed · 3:58", "#2 Ann, Bo, Cy, Di, Flo · 4:05"]
    );
    let board = "/leaderboard dungeoneering-remaster";
    club.ok("Flo", board).await.has("Flo is #2 with 4:05.").has("2 teams");
    club.ok("Bo", &format!("{board} theme:occult party:5")).await.has("Bo is #1 with 3:58.");
    club.ok("Bo", &format!("{board} by:time where:time>4:00")).await.has("Bo is #1 with 4:05.");
    club.ok("Flo", "/profile").await.has("Flo · 1 run").has("with Ann, Bo, Cy and Di");
    club.ok("Di", "/profile")
        .await
        .has("Di · 4 runs")
        .has("#1 Fastest · Occult · large · party of 5 · 3:58");
}

#[tokio::test]
async fn the_same_floor_from_a_teammate_is_the_same_run() {
    let club = Club::open().await;
    club.floor("Ann Bo cy", "3:58").await;
    club.set_time("2026-12-25 23:00");
    club.floor("Bo Ann cy", "3:58").await.has("Run 1").has("Ann sent this already");
    club.floor("Cy Ann Bo", "3:58").await.has("Run 1").lacks("Added");
    let typed = "/submit dungeoneering-remaster floor:40 size:large party:3 time:3:58";
    club.ok("Bo", typed).await.has("Run 1");
    // Each player's XP is their own, so that much is a run.
    let with_xp = club.ok("Bo", &format!("{typed} total_xp:90000")).await;
    with_xp.has("Run 2").has("Its time counts already, as Run 1.").has("Most XP: #1");
    assert_eq!(club.fastest().await, ["#1 Ann, Bo, cy · 3:58"]);

    let question = club.ask("Ann", "/floor time:3:58 theme:occult mate1:Bo mate2:Di").await;
    Text::of(&club.press("Ann", &question, "Another floor").await).has("Run 3");
    club.floor("Ann Bo cy", "3:59").await.has("Run 4");
    club.set_time("2026-12-27 12:00");
    club.floor("Ann Bo cy", "3:58").await.has("Run 5");
}

#[tokio::test]
async fn five_copies_that_name_nobody_become_one_team() {
    let club = Club::open().await;
    let typed = "/submit dungeoneering-remaster theme:occult size:large party:5 time:3:58";
    for who in ["Ann", "Bo", "Cy", "Di", "Ed"] {
        club.ok(who, typed).await.has("Run 1");
    }
    club.ok("Flo", typed).await.has("Run 2");
    club.set_time("2026-12-25 12:11");
    club.ok("Gil", typed).await.has("Run 3");
    assert_eq!(
        club.fastest().await,
        ["#1 Ann, Bo, Cy, Di, Ed · 3:58", "#1 Flo · 3:58", "#1 Gil · 3:58"]
    );
}

#[tokio::test]
async fn a_floor_that_is_delivered_twice_is_one_run() {
    let club = Club::open().await;
    let request = club.typed("Ann", "/floor time:3:58 floor:40 mate1:Bo");
    let first = club.bot.answer(request.clone()).await;
    assert_eq!(club.bot.answer(request).await, first);
    club.ok("Bo", "/profile").await.has("1 run");
}

#[tokio::test]
async fn a_floor_that_cannot_be_is_refused_with_the_cause() {
    let club = Club::open().await;
    for (options, cause) in [
        ("", "Give the floor's theme, or its number as floor."),
        ("theme:occult floor:3", "floor 3 is Frozen, not Occult"),
        ("floor:3 mate1:Bo mate2:Bo", "Bo is named twice."),
        ("floor:3 mate1:Bo guests:bo", "bo is named twice."),
        ("floor:3 mate1:Bo guests:a,b,c,d", "That names 6 players; the most is 5."),
        ("floor:3 mate1:Bo mate2:Cy party:2", "party is 2, but 3 players are named."),
        ("floor:3 mate1:Bo designed_for:3", "a party of 2 can't enter"),
        ("floor:3 guests:<@123>", "Pick members as mate1"),
    ] {
        club.refused("Ann", &format!("/floor time:3:58 {options}")).await.has(cause);
    }
    club.floor("Ann Ann Bo", "3:58").await.has("Run 1 · Occult · large · party of 2");
    club.refused("Mod", "/mod edit run:1 change:party=1 reason:x").await.has("2 players are named");
}

#[tokio::test]
async fn the_rules_are_those_last_used_in_the_server() {
    let club = Club::open().await;
    club.floor("Ann", "5:00").await.has("remaster");
    club.ok("Ann", "/leaderboard dungeoneering").await.has("/leaderboard dungeoneering-remaster");
    club.ok("Ann", "/floor time:5:01 floor:40 rules:classic").await.lacks("remaster").lacks("XP");
    club.floor("Bo", "5:02").await.lacks("Dungeoneering remaster");
    club.elsewhere(Some(super::ABROAD)).floor("Bo", "5:02").await.has("remaster");
}

#[tokio::test]
async fn a_member_can_take_themselves_off_and_is_not_put_back() {
    let club = Club::open().await;
    club.floor("Ann Bo Cy Di", "3:58").await.has("Named by mistake? /run leave run:1");
    assert_eq!(club.suggest("Bo", "/run leave", "run").await, ["1"]);
    club.ok("Bo", "/run leave run:1").await.has("It stays with Ann, Cy and Di.");
    club.ok("Cy", "/run withdraw run:1").await.has("You are off Run 1");
    club.refused("Cy", "/run leave run:1").await.has("You aren't on Run 1.");
    club.floor("Ann Bo Cy Di", "3:58").await.has("Run 1").lacks("Bo");
    club.ok("Bo", "/profile").await.has("no runs");
    club.floor("Cy Ann Bo Di", "3:58").await.has("Added to it: Cy.");
    club.ok("Ann", "/run leave run:1").await;
    assert_eq!(club.fastest().await, ["#1 Di, Cy · 3:58"]);
    club.ok("Zed", "/run show run:1")
        .await
        .has("party of 4")
        .has("Sent by Di")
        .has("Ann left Run 1");

    club.floor("Ed", "9:00").await;
    club.refused("Ed", "/run leave run:2").await.has("/run withdraw");
    club.ok("Di", "/run withdraw run:1").await.has("withdrawn");
    assert_eq!(club.fastest().await, ["#1 Ed · 9:00"]);
}

#[tokio::test]
async fn a_ban_hides_a_name_and_the_floors_that_it_sent() {
    let club = Club::open().await;
    club.floor("Ann Bo Cy", "4:00").await;
    club.floor("Bo Ann Cy", "3:50").await;
    club.ok("Mod", "/mod ban player:Bo reason:x").await;
    assert_eq!(club.fastest().await, ["#1 Ann, Cy · 4:00"]);
    club.ok("Ann", "/profile").await.has("1 run").lacks("Bo");
    club.ok("Ann", "/run show run:1").await.lacks("Bo");
    club.ok("Ann", "/records").await.lacks("Bo");
    club.ok("Bo", "/leaderboard dungeoneering-remaster").await.has("Bo isn't on this board.");
    club.refused("Bo", "/run leave run:2").await;
    club.floor("Cy Bo", "6:00").await.has("party of 2").lacks("Bo");
    club.ok("Mod", "/mod unban player:Bo").await;
    assert_eq!(club.fastest().await, ["#1 Bo, Ann, Cy · 3:50", "#2 Cy, Bo · 6:00"]);
}

#[tokio::test]
async fn an_erasure_takes_a_name_its_note_and_its_proof_and_leaves_the_floor() {
    let club = Club::open().await;
    club.ok("Admin", "/setup announce_channel:5").await;
    let proof = club.file(PICTURE);
    club.ok(
        "Ann",
        &format!("/floor time:3:58 floor:40 guests:ed mate1:Bo note:mine proof:{proof}"),
    )
    .await;
    club.floor("Cy Ann", "4:30").await;
    assert_eq!(club.posts().await.len(), 2);
    let export = club.ask("Ann", "/privacy export").await.file.unwrap().bytes;
    let export: serde_json::Value = serde_json::from_slice(&export).unwrap();
    assert_eq!(export["runs"][0]["team"], serde_json::json!(["Ann", "Bo", "ed"]));
    assert_eq!(export["teammates_runs"][0]["run"], 2);

    club.ok("Ann", "/privacy forget").await.has("Your teammates keep");
    forget(&club, "Ann").await;
    assert_eq!(club.fastest().await, ["#1 Bo, ed · 3:58", "#2 Cy · 4:30"]);
    let shown = club.ask("Bo", "/run show run:1").await;
    assert_eq!(shown.file, None);
    Text::of(&shown).has("party of 3").lacks("mine").lacks("Ann");
    let posts = club.posts().await;
    assert_eq!(posts.len(), 2);
    assert!(posts.iter().all(|post| !Text::of(post).0.contains("Ann,") && !Text::of(post).0.contains("and Ann")));

    club.floor("Di Cy", "3:00").await;
    club.ok("Mod", "/mod ban player:Di reason:x").await;
    forget(&club, "Di").await;
    club.refused("Cy", "/run show run:3").await.has("no Run 3");
    club.ok("Cy", "/profile").await.has("1 run");
}

#[tokio::test]
async fn a_teammates_proof_is_kept_until_they_go() {
    let club = Club::open().await;
    club.floor("Ann Bo", "3:58").await;
    let again = format!("/floor time:3:58 theme:occult mate1:Ann proof:{}", club.file(PICTURE));
    club.ok("Bo", &again).await.has("Your proof is kept with it.");
    club.ok("Bo", &again).await.has("the run has one already");
    assert!(club.ask("Cy", "/run show run:1").await.file.is_some());
    forget(&club, "Bo").await;
    let shown = club.ask("Cy", "/run show run:1").await;
    assert_eq!(shown.file, None);
    Text::of(&shown).has("typed");
}

#[tokio::test]
async fn nobody_approves_a_floor_that_they_were_on() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:all").await;
    club.ok("Ann", "/floor time:3:58 theme:occult mate1:ModBo mate2:Admin guests:modcy party:5")
        .await;
    club.ok("Mod", "/mod queue").await.has("Ann, ModBo, Admin and modcy · 3:58");
    club.refused("ModBo", "/mod edit run:1 change:time=3:00 reason:x").await;
    club.ok("ModBo", "/run leave run:1").await;
    for who in ["ModBo", "Admin", "ModCy"] {
        club.refused(who, "/mod approve run:1").await.has("You were on Run 1");
    }
    club.ok("Mod", "/mod reject run:1 reason:x").await;
    club.refused("Admin", "/mod restore run:1").await.has("You were on Run 1");
    club.ok("Mod", "/mod restore run:1")
        .await
        .has("3:58\nFastest · Occult · large · party of 5: #1");
    // Joining it now would be a way round the queue.
    club.ok("Di", "/floor time:3:58 theme:occult mate1:Ann party:5")
        .await
        .has("Run 2")
        .has("Waiting");
}

#[tokio::test]
async fn a_teammate_cannot_bring_back_a_floor_that_was_voided() {
    let club = Club::open().await;
    club.floor("Ann Bo", "3:58").await;
    club.ok("Mod", "/mod void run:1 reason:x").await;
    club.floor("Bo Ann", "3:58")
        .await
        .has("Waiting for a moderator. It looks like Run 1, which is void.");
}

#[tokio::test]
async fn a_guest_who_joins_the_server_gets_their_floors() {
    let club = Club::open().await;
    club.floor("Ann iron", "4:00").await;
    club.floor("Ann Bo", "4:10").await;
    club.ok("Mod", "/mod link name:iron player:Cy").await.has("1 run");
    assert_eq!(club.fastest().await, ["#1 Ann, Cy · 4:00", "#2 Ann, Bo · 4:10"]);
    club.ok("Mod", "/mod link name:iron player:Bo").await;
    club.floor("Ann iron", "4:20").await.has("Ann and Bo");
    assert_eq!(club.fastest().await, ["#1 Ann, Bo · 4:00"]);
    club.ok("Bo", "/profile").await.has("3 runs");
    club.ok("Mod", "/mod reassign run:1 player:Di").await;
    assert_eq!(club.fastest().await, ["#1 Di, Bo · 4:00", "#2 Ann, Bo · 4:10"]);
}

#[tokio::test]
async fn an_event_by_time_has_a_row_for_each_team() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dungeoneering-remaster month:this rank_by:time")
        .await;
    club.floor("Ann Bo", "4:10").await;
    club.floor("Bo Ann", "4:00").await.has("Counts for Cup: #1");
    let standings = club.ok("Ann", "/leaderboard event name:Cup").await;
    assert_eq!(standings.has("Ann is #1").rows(), ["#1 Bo, Ann · 4:00"]);
}

#[tokio::test]
async fn a_teammate_who_names_fewer_or_spells_a_guest_otherwise_sends_the_same_floor() {
    let club = Club::open().await;
    club.floor("Ann Bo Cy ivy", "4:05").await;
    club.set_time("2026-12-25 15:00");
    for team in ["Cy", "Cy Ann", "Bo Ann Cy ivy_rs"] {
        club.floor(team, "4:05").await.has("Ann sent this already");
    }
    club.floor("Di", "4:05").await.has("Run 2 · Occult · large · solo");
    club.refused("Ann", "/floor time:4:00 theme:occult guests:@Di").await.has("mate1");
    club.refused("Mod", "/mod edit run:1 change:mate3=Di reason:typo").await.has("/run team");
}

#[tokio::test]
async fn a_banned_senders_floor_waits_when_a_teammate_sends_it_again() {
    let club = Club::open().await;
    club.floor("Jo Kim", "4:00").await;
    club.ok("Mod", "/mod ban player:Jo reason:made up").await;
    club.floor("Kim Jo", "4:00").await.has("Waiting for a moderator. It looks like Run 1");
    assert!(club.fastest().await.is_empty());
}

#[tokio::test]
async fn a_member_hears_of_the_floors_that_name_them_as_a_guest() {
    let club = Club::open().await;
    club.floor("Ann hal", "4:30").await.lacks("/mod link");
    club.ok("Hal", "/profile").await.has("under the name “Hal”");
    club.floor("Hal Ann", "4:25").await.has("/mod link");
    club.ok("Mod", "/mod link name:hal player:Hal").await;
    club.floor("Hal Ann", "4:20").await.lacks("/mod link");
}
