//! Preparing the rounds of a series.

use super::plays::{Did, Play};
use super::{Club, Text};

const WEEKLY: &str = "/event create name:Weekly game:dcss template:sudden-death repeat:weekly";

#[tokio::test]
async fn a_prepared_round_is_secret_until_it_opens_and_changes_no_other() {
    let club = Club::open().await;
    club.ok("Mod", &format!("{WEEKLY} end:6d")).await;
    club.ok("Mod", "/board post event:Weekly").await;
    club.ok("Mod", "/event goal name:Weekly #1 goal:entered=Elf points:1").await;
    let edit = "/event edit name:Weekly #3 where:NaHW gods:oka, Xom seed:77 rules:Mind the hydra";
    club.ok("Mod", edit).await.has("Weekly #3 is prepared").has("Only moderators can see");
    club.ok("Mod", "/event goal name:weekly #3 goal:killed=Sigmund points:1").await;
    club.ok("Mod", "/event goal name:Weekly goal:xl>=9 points:2").await.has("Later rounds");
    let schedule = club.ok("Mod", "/event schedule name:Weekly").await;
    schedule.has("Weekly #1 · open").has("entered=Elf (+1 bonus)").has("Weekly #5\n22 Jan");
    schedule.has("NaHW · seed 77 · Champion Okawaru or Xom, and keep that god (+1)");
    club.ok("Mod", "/event schedule name:Weekly #3").await.has("Mind the hydra").has("seed is 77");
    club.refused("Ann", "/event schedule name:Weekly").await;
    assert!(
        club.suggest("Mod", "/event edit name:Weekly #4", "name")
            .await
            .contains(&"Weekly #4".into())
    );

    let hides = |text: &Text| {
        for secret in ["NaHW", "Okawaru", "77", "hydra", "Sigmund"] {
            text.lacks(secret);
        }
    };
    let club = club.restarted().await;
    club.posts_at("2027-01-02").await;
    let second = club.standings("Ann", "Weekly").await;
    second.has("Weekly #2 · open").has("Champion a god").has("xl>=9").lacks("Elf");
    hides(&second);
    // The third round is made now, a day before it opens.
    club.ok("Mod", "/board post event:Weekly #2").await;
    club.posts_at("2027-01-07 13:00").await.iter().for_each(hides);
    club.ok("Mod", "/board post event:Weekly #3").await;
    hides(club.only_post().await.has("secret until then"));
    hides(&club.ok("Ann", "/events").await);
    for asked in ["/leaderboard event name:Weekly #3", "/target event:Weekly #3"] {
        hides(club.refused("Ann", asked).await.has("secret until then"));
    }
    hides(club.refused("Ann", "/lookup query:* event=Weekly_#3").await.has("secret until then"));
    assert!(club.suggest("Ann", "/leaderboard event name:#3", "name").await.is_empty());
    assert!(club.suggest("Ann", "/event goal name:Weekly #3 goal:Sig", "goal").await.is_empty());

    club.posts_at("2027-01-08 12:00").await;
    let third = club.standings("Ann", "Weekly").await;
    third.has("Weekly #3 · open").has("NaHW").has("seed 77").has("Mind the hydra");
    third.has("Okawaru or Xom").has("killed=Sigmund (+1 bonus)").has("xl>=9").lacks("Elf");
    club.posts_at("2027-01-15 12:00").await;
    let fourth = club.standings("Ann", "Weekly").await;
    hides(fourth.has("Weekly #4 · open").has("xl>=9").has("Champion a god"));
}

#[tokio::test]
async fn a_preparation_has_limits_and_can_be_undone() {
    let club = Club::open().await;
    club.ok("Mod", "/season create name:Spring events:2").await;
    club.ok("Mod", "/event create name:Daily game:rogue repeat:daily season:Spring").await;
    club.refused("Mod", "/event edit name:Daily #62 rules:far").await.has("60 rounds ahead");
    club.refused("Mod", "/event edit name:Daily #2 end:3d").await.has("round before it has ended");
    club.refused("Mod", "/event edit name:Daily #2 gods:Trog").await.has("has none");
    for round in [2, 3, 9] {
        club.ok("Mod", &format!("/event edit name:Daily #{round} rules:Words {round}")).await;
    }
    club.ok("Mod", "/event edit name:Daily #2 clear:preparation").await.has("usual rules again");
    let schedule = club.ask("Mod", "/event schedule name:Daily").await;
    Text::of(&schedule).lacks("Words 2").has("won't be held.\n“Words 3”").lacks("Words 9");
    Text::of(&club.press("Mod", &schedule, "Next").await).has("Words 9");
    club.ok("Mod", "/event stop name:Daily").await.has("2 prepared rounds won't be held");
    club.refused("Mod", "/event edit name:Daily #3 rules:x").await.has("no event named");
}

#[tokio::test]
async fn a_goal_pays_once_a_season_in_the_first_round_whose_game_still_counts() {
    let club = Club::with_online(&["Ann", "Bo"]).await;
    club.ok("Mod", "/season create name:Spring scoring:points").await;
    club.ok("Mod", "/event create name:Day game:dcss repeat:daily season:Spring").await;
    club.ok("Mod", "/event goal name:Day goal:entered=Lair points:3 once:season").await;
    club.ok("Mod", "/event goal name:Day goal:uniques>=1 points:1").await;
    club.set_time("2026-12-25 20:00");
    club.played(&Play::new("Ann", "2026-12-25 13:00", &[Did::EnterLair])).await;
    club.posts_at("2026-12-26 20:00").await;
    for (name, start, deed) in [
        ("Ann", "13:00", Did::EnterLair),
        ("Ann", "14:00", Did::KillUnique),
        ("Bo", "13:00", Did::EnterLair),
    ] {
        club.played(&Play::new(name, &format!("2026-12-26 {start}"), &[deed])).await;
    }
    // Her second game is now worth more than her first.
    assert_eq!(club.rows_of("Day #2").await, ["#1 Bo · 3 points", "#2 Ann · 1 point"]);
    let season = async || club.ok("Cy", "/leaderboard season name:Spring").await;
    assert_eq!(season().await.rows(), ["#1 Ann · 4 points", "#2 Bo · 3 points"]);

    club.ok("Mod", "/mod void run:1 reason:bugged").await;
    assert_eq!(club.rows_of("Day #2").await, ["#1 Ann · 3 points", "#1 Bo · 3 points"]);
    assert_eq!(season().await.rows(), ["#1 Bo · 3 points", "#1 Ann · 3 points"]);
}

#[tokio::test]
async fn sudden_deaths_ties_go_to_bonus_points_and_its_gods_may_have_no_champions() {
    let club = Club::with_online(&["Ann", "Bo"]).await;
    club.ok("Mod", "/season create name:Spring scoring:points").await;
    club.ok("Mod", &format!("{WEEKLY} where:MiFi season:Spring"))
        .await
        .has("Once a season: Win with 15 runes (+3)");
    club.ok("Mod", "/event goal name:Weekly #1 goal:entered=Sewer points:1").await;
    club.ok("Mod", "/event edit name:Weekly #1 gods:Xom").await;
    club.set_time("2026-12-25 20:00");
    let sewer = Did::Logged("br.enter", "Sewer", "entered a sewer");
    club.played(&Play::new("Ann", "2026-12-25 13:00", &[sewer])).await;
    let zealot = Play::new("Bo", "2026-12-25 13:00", &[]);
    club.played(&Play { score: 5_000, more: ":god=Xom".into(), ..zealot }).await;
    let rows = ["#1 Ann · 1 point", "#2 Bo · 1 point"];
    assert_eq!(club.rows_of("Weekly").await, rows);
    assert_eq!(club.ok("Cy", "/leaderboard season name:Spring").await.rows(), rows);
}

#[tokio::test]
async fn a_rune_without_potions_is_judged_at_the_moment_of_the_rune() {
    let club = Club::with_online(&["Ann", "Bo"]).await;
    club.ok("Mod", &format!("{WEEKLY} where:MiFi")).await;
    let on_the_second_day = |name| Play::new(name, "2026-12-26 13:00", &[Did::FindRune]);
    club.set_time("2026-12-27");
    club.played(&Play { without_potions: 2, ..on_the_second_day("Ann") }).await;
    club.played(&Play { without_potions: 1, ..on_the_second_day("Bo") }).await;
    assert_eq!(club.rows_of("Weekly").await, ["#1 Ann · 9 points", "#2 Bo · 3 points"]);

    club.posts_at("2027-01-03").await;
    let again = Play::new("Ann", "2027-01-02 13:00", &[Did::FindRune]);
    club.played(&Play { without_potions: 2, ..again }).await;
    club.standings("Ann", "Weekly").await.has("#1 Ann · 3 points").has("(+6): paid earlier");
}

#[tokio::test]
async fn a_change_to_the_series_keeps_what_was_prepared() {
    let club = Club::open().await;
    club.ok("Mod", WEEKLY).await;
    club.ok("Mod", "/event edit name:Weekly #3 species:Tr background:Mo").await;
    club.ok("Mod", "/event edit name:Weekly #4 gods:Trog").await;
    club.ok("Mod", "/event edit name:Weekly #5 where:NaHW seed:77 rules:Own words").await;
    let all = "species:Gr background:Fi gods:oka seed:5 rules:Usual words";
    club.ok("Mod", &format!("/event edit name:Weekly {all}")).await;
    let round =
        async |number| club.ok("Mod", &format!("/event schedule name:Weekly #{number}")).await;
    round(2).await.has("Gargoyle · Fighter").has("Champion Okawaru");
    round(3).await.has("Troll · Monk").has("Champion Okawaru").has("Usual words");
    round(4).await.has("Gargoyle · Fighter").has("Champion Trog");
    round(5).await.has("NaHW").has("seed is 77").has("Own words").lacks("Gargoyle");
}

#[tokio::test]
async fn a_round_that_nobody_could_play_is_mended_or_warned_of() {
    let club = Club::open().await;
    let warning = "no character that meets these rules";
    club.ok("Mod", "/season create name:Spring events:3").await;
    club.ok("Mod", &format!("{WEEKLY} species:Mi background:Fi season:Spring")).await.lacks("⚠");
    let edit = async |options| club.ok("Mod", &format!("/event edit name:Weekly {options}")).await;
    edit("#2 where:NaHW").await.has("NaHW").lacks("Minotaur").lacks("⚠");
    edit("#2 species:Mi").await.has(warning);
    edit("#3 where:Mi xom").await.has("Fighter").lacks("⚠");
    edit("#3 where:DgBe").await.has(warning);
    edit("#4 where:GrFi").await.has("season ends first");
    club.ok("Mod", "/event create name:X game:dcss end:1d species:Mi where:NaHW")
        .await
        .has(warning);
}

#[tokio::test]
async fn closing_a_series_twice_does_not_end_it() {
    let club = Club::open().await;
    club.ok("Mod", WEEKLY).await;
    club.ok("Mod", "/event edit name:Weekly #3 where:NaHW").await;
    club.ok("Mod", "/event close name:Weekly").await.has("Weekly #1 is closed");
    club.settle().await;
    club.refused("Mod", "/event close name:Weekly").await.has("Weekly #2, hasn't opened");
    club.refused("Mod", "/event close name:Weekly #3").await.has("as far as Weekly #2");
    club.ok("Mod", "/event schedule name:Weekly").await.has("NaHW");
    club.ok("Mod", "/event close name:Weekly #2").await.has("its series stops");
}
