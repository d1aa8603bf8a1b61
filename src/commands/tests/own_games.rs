use super::{ABROAD, Club, Text};
use crate::commands::{Input, Outcome, Reply, Visibility};

const BOARD: &str = "/leaderboard custom game:delve";

async fn played() -> Club {
    let club = Club::open().await;
    club.delve().await;
    club.delved("Ann", "gold=1,200 gems=2 won=yes time=50:00 class=Thief").await;
    club.delved("Bo", "gold=2500.5 time=0:10 class=Monk").await;
    club.delved("Cy", "gold=100 gems=1 won=yes time=40:00").await;
    club.delved("Ann", "gold=3000 class=Monk").await;
    club
}

async fn fill(club: &Club, who: &str, form: &Reply, typed: &str) -> Reply {
    let id = form.form.as_ref().unwrap().id.clone();
    club.bot.answer(club.request(who, Input::Press { id, typed: Some(typed.into()) })).await
}

#[tokio::test]
async fn creating_a_game_shows_a_worked_example() {
    let club = Club::open().await;
    club.refused("Ann", "/score custom game:delve").await.has("/game create");
    club.delve()
        .await
        .has("gold=1200 gems=3 won=yes time=25:30 scores:\n3,700")
        .has("Gold: 1,200\n500 × gems (3): 1,500\nVictory (won): 1,000");
    for (name, total) in [
        ("Cogmind", "18,400"),
        ("Qud", "12,500"),
        ("Slay the Spire", "1,240"),
        ("NetHack 3.7", "4,200"),
        ("Brogue CE", "58,200"),
        ("Other template:shattered", "243,125"),
    ] {
        club.ok("Mod", &format!("/game create name:{name}")).await.has(&format!("\n{total}\n"));
    }
    for game in ["delve", "cogmind", "qud", "slay-the-spire", "nethack-3-7", "brogue-ce", "other"] {
        let help = club.ok("Ann", &format!("/help topic:{game}")).await;
        let example = help.0.lines().find_map(|line| line.strip_prefix("Try /score ")).unwrap();
        club.ok("Ann", &format!("/leaderboard custom game:{game}")).await.has(example);
        club.ok("Ann", &format!("/submit {example}")).await.has("#1 · personal best");
    }
    club.ok("Ann", "/help").await.has("Brogue CE, Cogmind, Delve");
    club.ok("Mod", "/mod history").await.has("created a game");
}

#[tokio::test]
async fn boards_rank_by_the_score_or_by_any_figure() {
    let club = played().await;
    for (options, rows) in [
        ("", &["#1 Ann · 3,200", "#2 Bo · 2,500.5", "#3 Cy · 1,600"][..]),
        ("by:gold", &["#1 Ann · 3,000", "#2 Bo · 2,500.5", "#3 Cy · 100"]),
        ("by:-gold", &["#1 Cy · 100", "#2 Ann · 1,200", "#3 Bo · 2,500.5"]),
        ("by:Time", &["#1 Cy · 40:00", "#2 Ann · 50:00"]),
        ("by:-time", &["#1 Ann · 50:00", "#2 Cy · 40:00", "#3 Bo · 0:10"]),
        ("by:won", &["#1 Ann · yes", "#1 Cy · yes"]),
        ("where:class=monk", &["#1 Ann · 3,000", "#2 Bo · 2,500.5"]),
        ("by:gold where:won time<1h gems>=1", &["#1 Ann · 1,200", "#2 Cy · 100"]),
    ] {
        assert_eq!(club.ok("Ann", &format!("{BOARD} {options}")).await.rows(), rows, "{options}");
    }
    club.refused("Ann", &format!("{BOARD} by:class")).await.has(
        "by: Delve ranks by score, gold, gems, won, time, wins, winrate or streak, not by “class”",
    );
    let board = club.ask("Ann", BOARD).await;
    Text::of(&club.pick("Cy", &board, "Most gems").await).has("Most gems").has("Cy is #2 with 1");
}

#[tokio::test]
async fn the_lowest_score_can_be_the_best_and_a_time_stays_a_time() {
    let club = Club::open().await;
    club.ok("Mod", "/game create name:Delve figures:time: time, deaths best:lowest").await;
    club.delved("Ann", "time=7:10").await.has("Ann · 7:10");
    club.delved("Bo", "time=6:53").await.has("Fastest: #1").has("taken from Ann");
    assert_eq!(club.ok("Ann", BOARD).await.rows(), ["#1 Bo · 6:53", "#2 Ann · 7:10"]);
    club.ok("Ann", "/compare run:2").await.has("Run 2 is ahead by 17");
}

#[tokio::test]
async fn its_runs_are_tried_compared_reviewed_and_erased_as_any_others_are() {
    let club = played().await;
    let what_if = club.ok("Cy", "/whatif custom game:delve change:gems=5").await;
    what_if.has("Now: 1,600 · #3").has("Then: 3,600 (+2,000) · #1");
    club.ok("Di", "/whatif custom game:delve change:gold=2600").await.has("2,600 · #2");
    club.ok("Ann", "/compare run:3").await.has("behind by 1,600").has("Gold: -1,100");
    club.ok("Ann", "/profile game:Delve").await.has("Delve\n#1 Top scores · 3,200");
    let shown = club.ask("Ann", "/run show run:1").await;
    Text::of(&shown).has("class Thief");
    Text::of(&club.press("Ann", &shown, "Breakdown").await).has("500 × gems (2): 1,000");

    club.ok("Mod", "/mod edit run:3 change:gold=9000 reason:typo").await.has("→ 10,500");
    club.ok("Mod", "/mod void run:1 reason:copied").await;
    club.ok("Admin", "/setup review:all").await;
    club.delved("Di", "gold=99999").await.has("Waiting for a moderator");
    let rows = ["#1 Cy · 10,500", "#2 Ann · 3,000", "#3 Bo · 2,500.5"];
    assert_eq!(club.ok("Ann", BOARD).await.rows(), rows);
    club.ok("Mod", "/mod approve run:5").await.has("#1");
    let data = club.ask("Di", "/privacy export").await.file.unwrap().bytes;
    assert!(String::from_utf8(data).unwrap().contains(r#""gold":99999"#));
    club.press("Di", &club.ask("Di", "/privacy forget").await, "Erase").await;
    assert_eq!(club.ok("Ann", BOARD).await.rows(), rows);
    club.ok("Ann", &format!("{BOARD} by:gold")).await.lacks("Di");
}

#[tokio::test]
async fn live_boards_and_events_rank_by_a_figure() {
    let club = played().await;
    club.ok("Mod", "/board post game:Delve by:gems").await;
    assert_eq!(club.only_post().await.rows(), ["#1 Ann · 2", "#2 Cy · 1"]);
    club.delved("Bo", "gold=0 gems=7").await;
    club.set_time("2026-12-25 13:00");
    assert_eq!(club.only_post().await.rows()[0], "#1 Bo · 7");

    club.ok("Mod", "/event create name:Dash game:delve month:this rank_by:time").await;
    club.delved("Di", "gold=1 won=yes time=45:00").await.has("Counts for Dash: #2");
    club.delved("Di", "gold=1 time=1:00").await.has("ranks only wins that give time");
    let standings = club.ok("Ann", "/leaderboard event name:Dash").await;
    assert_eq!(standings.rows(), ["#1 Cy · 40:00", "#2 Di · 45:00", "#3 Ann · 50:00"]);
}

#[tokio::test]
async fn autocomplete_offers_games_figures_and_rankings() {
    let club = played().await;
    for (line, focused, expected) in [
        ("/submit custom game:D", "game", &["delve"][..]),
        ("/event create game:del", "game", &["delve"]),
        ("/help topic:priv", "topic", &["privacy"]),
        ("/submit custom game:delve figures:gold=5 g", "figures", &["gold=5 gems="]),
        ("/whatif custom game:delve change:cl", "change", &["class="]),
        ("/whatif custom game:delve run:gems", "run", &["1"]),
        ("/leaderboard custom game:delve by:gem", "by", &["gems", "-gems"]),
        ("/leaderboard custom game:delve where:cl", "where", &["class="]),
        ("/board post game:dcss by:win", "by", &["wins", "winrate"]),
    ] {
        let who = if line.starts_with("/whatif") { "Ann" } else { "Mod" };
        assert_eq!(club.suggest(who, line, focused).await, expected, "{line}");
    }
}

#[tokio::test]
async fn a_form_asks_for_the_figures_and_loses_nothing_to_a_mistake() {
    let club = Club::open().await;
    club.delve().await;
    let proof = club.file("a transcript");
    let form =
        club.ask("Ann", &format!("/submit custom game:delve note:at last proof:{proof}")).await;
    let labels = form.form.iter().flat_map(|form| &form.questions).map(|it| &it.label);
    assert_eq!(Vec::from_iter(labels), ["Gold", "Gems", "Won", "Time", "Class"]);

    let mistake = fill(&club, "Ann", &form, "gold=12\ngems=\nwon=perhaps\nclass=Elf").await;
    Text::expect(Outcome::Refused, &mistake).has("won: “perhaps” isn't yes or no");
    Text::of(&club.press("Bo", &mistake, "Try again").await).has("expired");
    let again = club.press("Ann", &mistake, "Try again").await;
    let stats = again.form.iter().flat_map(|form| &form.questions).map(|it| it.answer.as_deref());
    assert_eq!(Vec::from_iter(stats), [Some("12"), None, Some("perhaps"), None, Some("Elf")]);

    let receipt = fill(&club, "Ann", &again, "gold=12\nwon=yes\nclass=Elf").await;
    Text::expect(Outcome::Done, &receipt).has("Ann · 1,012");
    assert_eq!(receipt.visibility, Visibility::Public);
    club.ok("Ann", "/run show run:1").await.has("Note: at last").has("with proof");

    let form = club.ask("Ann", "/score custom game:delve private:true").await;
    assert_eq!(fill(&club, "Ann", &form, "gold=7").await.visibility, Visibility::Private);
}

#[tokio::test]
async fn a_server_has_its_own_games_up_to_twenty_five() {
    let club = played().await;
    let other = club.elsewhere(Some(ABROAD));
    for line in [BOARD, "/score custom game:delve", "/help topic:delve", "/game delete name:delve"]
    {
        other.refused("Mod", line).await.has("“delve” isn't");
    }
    assert!(other.suggest("Ann", "/submit custom game:d", "game").await.is_empty());
    club.elsewhere(None).refused("Ann", "/score custom game:delve").await.has("only in a server");
    other.ok("Mod", "/game create name:Delve figures:depth").await;
    other.delved("Ann", "7").await.has("Ann · 7");
    assert_eq!(club.ok("Ann", BOARD).await.rows()[0], "#1 Ann · 3,200");

    for name in ["DELVE!", "dcss", "Rogue N"] {
        club.refused("Mod", &format!("/game create name:{name}")).await.has("already");
    }
    club.refused("Mod", "/game create name:X figures:floorxp").await.has("has floor_xp");
    for game in 2..=25 {
        club.ok("Mod", &format!("/game create name:{game}")).await;
    }
    club.refused("Mod", "/game create name:26").await.has("can have 25 games");
    club.ok("Mod", "/game delete name:delve").await;
    club.ok("Mod", "/game create name:26").await;
    club.refused("Mod", "/game edit name:delve").await.has("can have 25 games");
    // No board set has a board of this name.
    club.ok("Ann", "/submit custom game:2 figures:5").await.has("#1");
}

#[tokio::test]
async fn deleting_a_game_stops_new_runs_and_keeps_the_old() {
    let club = played().await;
    let form = club.ask("Ann", "/submit custom game:delve").await;
    club.ok("Mod", "/event create name:Cup game:delve month:this").await;
    club.refused("Mod", "/game delete name:delve").await.has("/event close");
    club.posts().await;
    club.set_time("2026-12-26 12:00");
    club.ok("Mod", "/event close name:Cup").await;
    club.ok("Mod", "/game delete name:delve").await.has("with 4 runs");

    Text::of(&fill(&club, "Ann", &form, "gold=1").await).has("takes no new runs");
    let sheet = club.file("player,game,gold\nDi,delve,5");
    for line in [
        "/submit custom game:delve figures:gold=1",
        "/event create name:Next game:delve month:next",
        &format!("/mod import file:{sheet}"),
    ] {
        club.refused("Mod", line).await.has("takes no new runs");
    }
    assert_eq!(club.ok("Ann", BOARD).await.has("deleted").rows().len(), 3);
    club.refused("Mod", "/game create name:Delve").await.has("/game edit");
    club.ok("Mod", "/game edit name:delve").await.has("is back");
    club.delved("Di", "gold=1").await.has("Run 5");

    club.ok("Mod", "/game create name:Typo").await;
    club.ok("Mod", "/game delete name:typo").await.has("its name is free");
    club.ok("Mod", "/game list").await.has("Delve").lacks("Typo");
}

#[tokio::test]
async fn names_labels_and_texts_stay_text() {
    let club = Club::open().await;
    let markup = "**<@1>** @everyone `a|b`";
    let mut replies = Vec::new();
    for line in [
        format!("/game create name:{markup} figures:gold, class: text formula:gold [{markup}]"),
        format!("/submit custom game:{markup} figures:gold=1 class={markup}"),
        format!("/score custom game:{markup} figures:gold=1 class={markup}"),
        format!("/leaderboard custom game:{markup}"),
        format!("/board post game:{markup}"),
        format!("/help topic:{markup}"),
        "/run show run:1".to_owned(),
        "/profile".to_owned(),
        "/mod history".to_owned(),
        "/game list".to_owned(),
    ] {
        replies.push(club.ask("Mod", &line).await);
    }
    for reply in replies {
        Text::expect(Outcome::Done, &reply).has("**<@1>** @everyone");
        let markdown = format!("{} {}", reply.title.as_deref().unwrap_or(""), reply.text());
        assert!(!markdown.contains("<@") && !markdown.contains(" @everyone"), "{markdown}");
    }
}

#[tokio::test]
async fn a_mastery_is_a_win_and_a_win_in_no_turns_waits() {
    let club = Club::open().await;
    club.ok("Mod", "/game create name:Brogue").await;
    let submit = |figures| format!("/submit custom game:brogue figures:gold=5000 {figures}");
    club.ok("Ann", &submit("mastered=yes turns=30000")).await;
    club.ok("Bo", &submit("won=yes turns=0")).await.has("It can't have taken 0 turns");
    club.refused("Cy", &submit("turns=-5")).await.has("out of range");
    let board = club.ok("Zed", "/leaderboard custom game:brogue by:turns").await;
    assert_eq!(board.rows(), ["#1 Ann · 30,000"]);

    club.ok("Mod", "/game edit name:brogue formula:gold").await;
    club.ok("Mod", "/game edit name:brogue template:brogue").await;
    club.ok("Zed", "/leaderboard custom game:brogue").await.has("#1 Ann · 75,000");
}

#[tokio::test]
async fn likely_slips_are_read_or_pointed_out() {
    let club = played().await;
    club.refused("Ann", "/whatif custom game:delve change:gold=+100").await.has("new value");
    club.ok("Ann", &format!("{BOARD} where:class=dark elf")).await.has("Class dark elf");
    club.ok("Mod", "/game create name:Dash figures:time: time").await.has("best:lowest");
    club.ok("Mod", "/game create name:Gloom figures:boss kills, time").await.has("time: time");
    club.ok("Ann", "/submit custom game:gloom figures:time=3, boss kills=7").await.has("Ann · 7");
}
