//! Milestones, Sequell's commands and `/iam`, as a player meets them.

use super::online::{death, win};
use super::{Club, Text};

/// Of the game that `death` or `win` would end at that minute past ten.
fn milestone(name: &str, day: u8, minute: u8, fields: &str) -> String {
    format!(
        "v=0.33.0:name={name}:race=Minotaur:cls=Fighter:god=Trog:xl=12:turn=9000:dur=1800:\
         start=202610{day:02}1000{minute}S:time=202610{day:02}1005{minute}S:{fields}\n"
    )
}

/// Zed died to Sigmund, won twice, and is playing. Bo died to Sigmund.
async fn club() -> Club {
    let club = Club::open().await;
    let killed = "place=D::2:type=uniq:milestone=killed Sigmund.";
    let lines = [
        death("Zed", "2026-11-01 10:10", 30),
        win("Zed", "2026-11-01 10:11", 49_999),
        win("Zed", "2026-11-01 10:12", 59_999),
        death("Bo", "2026-12-24 10:10", 40),
        milestone("Zed", 1, 11, killed),
        milestone(
            "Zed",
            1,
            11,
            "place=Lair::1:type=br.enter:milestone=entered the Lair of Beasts.",
        ),
        milestone(
            "Zed",
            1,
            12,
            "place=Slime::5:urune=1:type=rune:milestone=found a slimy rune of Zot.",
        ),
        milestone("Zed", 2, 10, "place=Orc::1:type=br.enter:milestone=entered the Orcish Mines."),
    ];
    club.logged("cao", lines.concat()).await;
    club
}

impl Club {
    async fn look_up(&self, query: &str) -> Text {
        self.ok("Ann", &format!("/lookup query:{query}")).await
    }
}

#[tokio::test]
async fn a_milestone_is_a_card_that_tells_how_its_game_went() {
    let club = club().await;
    let rune = club.look_up("!lm * rune=slimy").await;
    rune.has("Zed found a slimy rune of Zot.\nLevel 12 Minotaur Fighter of Trog, on Slime:5 at turn 9,000");
    rune.has("was won with 1,942,500 points").has("Milestone 1 of 1");
    club.look_up("!lm zed rune -game").await.has("escaped with the Orb").lacks("slimy rune of");
    club.look_up("* br.enter=lair").await.has("Zed entered the Lair");
    club.look_up("!lm * uniq=sigmnud").await.has("Did you mean Sigmund?");
    club.refused("Ann", "/lookup query:!lm rune").await.has("/iam");
    Club::open().await.refused("Ann", "/lookup query:!lm *").await.has("has none yet");
}

#[tokio::test]
async fn commands_are_run() {
    let club = club().await;
    for (query, expected) in [
        ("!won zed", "2 wins in 3 games · 66.7%\nMiFi · 2"),
        ("!won zed 1", "1 win in 1 game"),
        ("!won bo", "0 wins in 1 game"),
        ("!gamesby zed", "Highest score 2,130,000\nEarliest start 1 Nov 2026"),
        ("!streak zed", "2 wins in a row · since 1 Nov 2026, still running"),
        ("!streak *", "#1 Zed · 2 wins"),
        (
            "!killratio sigmund",
            "Sigmund wins 66.7% of battles.\n2 deaths to Sigmund, and 1 defeat.",
        ),
        ("!killratio sigmund zed", "wins 50% of battles"),
        ("!killsby sigmund", "Bo · 1 · 50%\nZed · 1 · 50%"),
        ("!lairratio zed", "33.3% entered Lair · 1 of 3 games"),
        ("!greatplayer zed", "1 of 27 species won"),
        ("!greaterplayer zed", "backgrounds won"),
        ("!greatrace Mi zed", "Won with: Fighter"),
        ("!polytheist zed", "0 of 26 gods won"),
        ("!gkills zed", "No games match"),
        ("!tv zed", "no replays here"),
    ] {
        club.look_up(query).await.has(expected);
    }
    club.refused("Ann", "/lookup query:!won zed 3").await.has("only 2 wins");

    club.logged("cdi", death("Cy", "2026-11-01 10:10", 30)).await;
    club.look_up("!killratio sigmund").await.has("2 deaths to Sigmund");
    club.look_up("!lairratio cy").await.has("No games match among those whose milestones I have");
}

#[tokio::test]
async fn whereis_shows_the_game_in_progress_and_leads_to_its_pace() {
    let club = club().await;
    let playing = club.ask("Ann", "/lookup query:!whereis zed").await;
    Text::of(&playing).has("Zed entered the Orcish Mines.").has("hasn't ended").has("Game 1 of 1");
    Text::of(&club.press("Ann", &playing, "Pace").await).has("Pace for Zed").has("turn 9,000");
    club.look_up("!whereis bo").await.has("No game is known to be in progress");
}

#[tokio::test]
async fn iam_makes_the_dot_a_name_until_an_account_is_linked_or_it_is_erased() {
    let club = club().await;
    club.ok("Ann", "/iam name:zed").await.has("3 games");
    club.look_up("!won").await.has("Zed's online games").has("2 wins in 3 games");
    club.ok("Ann", "/stats").await.has("2 wins in 3 games");
    club.ok("Cy", "/leaderboard dcss").await.lacks("Ann");
    club.vouch("Ann", "bo").await;
    club.look_up(".").await.has("Ann's runs here").has("Game 1 of 1");
    let warning = club.ask("Ann", "/privacy forget").await;
    club.press("Ann", &warning, "Erase").await;
    club.ok("Ann", "/iam").await.has("You have given no name");
    club.refused("Ann", "/iam name:<@1>").await.has("isn't a name");
}

#[tokio::test]
async fn stats_tell_of_unlinked_sources_and_compare_two_careers() {
    let club = club().await;
    club.logged("cdi", death("Bo", "2026-11-03 10:10", 70)).await;
    club.vouch("Bo", "bo").await;
    club.ok("Bo", "/stats").await.has("also has 1 game on cdi");
    let both = club.ok("Bo", "/stats against:zed").await;
    both.has("Bo against Zed").has("Wins: 0 · 2\nGames: 1 · 3").has("Best score: 40 · 2,130,000");
    let unfollowed = Club::open().await;
    unfollowed.ok("Ann", "/stats name:zed").await.has("follows no public server").lacks("/account");
}

#[tokio::test]
async fn a_target_can_be_the_world_record_under_conditions() {
    let club = club().await;
    club.ok("Ann", "/target scope:world").await.has("Zed's 2,130,000, the world record");
    club.ok("Ann", "/target scope:world where:turn>50k").await.has("Zed's 1,942,500");
    club.ok("Ann", "/target scope:world where:Na").await.has("nobody stands in the way");
}

#[tokio::test]
async fn words_of_chat_killers_dates_and_events_are_understood() {
    let club = club().await;
    club.set_time("2026-12-25 12:00");
    club.logged("cao", death("Won", "2026-11-05 10:10", 5).replace("Sigmund", "an adder")).await;
    for (query, expected) in [
        ("* sigmund by name", "2 groups · 2 games"),
        ("* adder", "Killer an adder"),
        ("* best", "2,130,000"),
        ("* end>7d", "Game 1 of 1"),
        ("* end=yesterday", "End on 24 Dec 2026"),
        ("won max=sc", "For the player Won, start with @Won."),
        ("name=won", "Game 1 of 1"),
        ("* killer=*der", "type =~"),
    ] {
        club.look_up(query).await.has(expected);
    }
    club.refused("Ann", "/lookup query:* ader").await.has("Did you mean adder?");
    assert_eq!(
        club.suggest("Ann", "/lookup query:* killer=add", "query").await,
        ["* killer=add", "* killer=adder"]
    );
    assert!(club.suggest("Ann", "/lookup query:ze", "query").await.contains(&"Zed".to_owned()));

    club.ok(
        "Mod",
        "/event create name:Last Stand game:dcss start:2026-12-20 end:2026-12-31 where:sigmund",
    )
    .await;
    club.look_up("* event=last_stand").await.has("killer Sigmund").has("Game 1 of 1");
    club.look_up("* event!=last_stand").await.has("Game 1 of 4");
    club.refused("Ann", "/lookup query:* event=Other").await.has("no event named");
}

#[tokio::test]
async fn a_chart_has_more_groups_than_a_page_and_months_are_a_line() {
    let club = Club::open().await;
    let deaths =
        (10..40).map(|day| death(&format!("P{day}"), &format!("2026-{:02}-01 10:10", day / 4), 1));
    club.logged("cao", String::from_iter(deaths)).await;
    for (query, description) in [
        ("* s=name -graph", "Bar chart: Games by name."),
        ("* sigmund s=month(end) -graph", "Line chart: Games (killer Sigmund) by month."),
    ] {
        let reply = club.ask("Ann", &format!("/lookup query:{query}")).await;
        assert!(!reply.text().contains("The chart has"));
        assert_eq!(reply.file.unwrap().description.unwrap(), description);
    }
}

#[tokio::test]
async fn a_members_online_runs_have_their_lines_fields_and_typed_ones_are_said_to_lack_them() {
    let club = Club::open().await;
    club.logged("cao", win("Ann", "2026-11-01 10:10", 49_999).replace("xl=27", "xl=27:ac=41"))
        .await;
    club.vouch("Ann", "ann").await;
    club.ok("Ann", "/submit dcss won:true runes:3 turns:90k xp:1m").await;
    club.look_up(". ac>40 x=ac").await.has("AC: 41").has("1 run here doesn't tell the AC.");
    assert_eq!(club.ok("Bo", "/leaderboard dcss where:potionsused=0").await.rows().len(), 1);
}
