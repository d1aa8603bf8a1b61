//! What can be done from a reply, without typing.

use super::morgues::DEATH;
use super::{Club, Text};
use crate::commands::{Input, Outcome, Reply, Visibility};
use crate::games::dcss::playable;

const WIN: &str = "/submit dcss won:true runes:3 turns:49,999 xp:0 species:Mi background:Fi";

fn buttons(reply: &Reply) -> Vec<&str> {
    reply.buttons.iter().map(|button| button.label.as_str()).collect()
}

fn items(reply: &Reply) -> Vec<&str> {
    reply.menus.iter().flat_map(|menu| menu.items()).map(|item| item.label.as_str()).collect()
}

impl Club {
    /// Presses a button of the message, and sends its form.
    async fn fill_in(&self, who: &str, message: &Reply, label: &str, typed: &str) -> Reply {
        let id = self.press(who, message, label).await.form.unwrap().id;
        self.tap(who, message, Input::Press { id, typed: Some(typed.to_owned()) }).await
    }
}

#[tokio::test]
async fn a_board_has_medals_rows_of_one_line_and_only_buttons_that_lead_somewhere() {
    let club = Club::open().await;
    for (who, levels) in [("Ann", 9), ("Bo", 8), ("Cy", 8), (&"W".repeat(32), 7)] {
        club.rogue(who, levels).await;
    }
    let board = club.ask("Ann", "/leaderboard rogue").await;
    let marks = board.lines.iter().filter_map(|row| row.split_whitespace().next());
    assert_eq!(Vec::from_iter(marks)[..4], ["🥇", "🥈", "🥈", "**#4**"]);
    Text::of(&board).has("WW… · 800").lacks(&"W".repeat(14)).lacks("Page");
    assert!(board.buttons.is_empty() && board.menus.is_empty());

    club.fill_a_page().await;
    let first = club.ask("Ann", "/leaderboard rogue").await;
    assert_eq!(buttons(&first), ["Next", "Me"]);
    assert_eq!(buttons(&club.press("Ann", &first, "Next").await), ["Previous", "Me"]);
}

#[tokio::test]
async fn a_long_team_loses_no_name() {
    let club = Club::open().await;
    club.floor("Ann Bo Maximilian Wilhelmina", "3:58").await;
    let board = club.ok("Ann", "/leaderboard dungeoneering-remaster").await;
    board.has("#1 Ann, Bo, Maximilian · 3:58\nwith Wilhelmina\n");
}

#[tokio::test]
async fn a_boards_menu_ranks_and_filters_in_place_for_its_asker_alone() {
    let club = Club::open().await;
    club.ok("Ann", WIN).await;
    club.ok("Bo", "/submit dcss won:true runes:15 turns:60k xp:0 species:Gr").await;
    let board = club.ask("Ann", "/leaderboard dcss").await;
    assert_eq!(club.pick("Bo", &board, "Fewest turns").await.visibility, Visibility::Private);
    let by_turns = club.pick("Ann", &board, "Fewest turns").await;
    assert_eq!(by_turns.visibility, Visibility::Replace);
    assert_eq!(Text::of(&by_turns).rows(), ["#1 Ann · 49,999 turns", "#2 Bo · 60,000 turns"]);

    let runes = club.pick("Ann", &by_turns, "Filter by runes…").await;
    assert_eq!(items(&runes), ["Any runes", "3 runes", "15 runes"]);
    let narrowed = club.pick("Ann", &runes, "15 runes").await;
    assert_eq!(Text::of(&narrowed).rows(), ["#1 Bo · 60,000 turns"]);
    let wins = club.pick("Ann", &narrowed, "Most wins").await;
    assert_eq!(Text::of(&wins).rows(), ["#1 Bo · 1 win"]);
    let runes = club.pick("Ann", &wins, "Change runes…").await;
    assert_eq!(Text::of(&club.pick("Ann", &runes, "Any runes").await).rows().len(), 2);
    Text::of(&club.pick("Ann", &board, "Filter by version…").await).has("gives its version");
}

#[tokio::test]
async fn a_menu_keeps_a_boards_conditions_and_leaves_a_live_board_alone() {
    let club = Club::open().await;
    club.ok("Ann", WIN).await;
    club.ok("Bo", "/submit dcss won:true runes:15 turns:40k xp:0").await;
    club.ok("Mod", "/board post game:dcss where:runes<5").await;
    let live = club.posts().await.remove(0);
    let asked = club.ask("Mod", "/leaderboard dcss where:runes<5").await;
    for (board, seen) in [(live, Visibility::Private), (asked, Visibility::Replace)] {
        let by_turns = club.pick("Mod", &board, "Fewest turns").await;
        assert_eq!(Text::of(&by_turns).rows(), ["#1 Ann · 49,999 turns"]);
        assert_eq!(by_turns.visibility, seen);
    }
}

#[tokio::test]
async fn every_species_can_be_reached_though_a_menu_holds_25() {
    let (club, species) = (Club::open().await, playable::species());
    for name in &species {
        club.ok("Ann", &format!("/submit dcss won:false runes:0 turns:9 xp:0 species:{name}"))
            .await;
    }
    let first =
        club.pick("Ann", &club.ask("Ann", "/leaderboard dcss").await, "Filter by species…").await;
    let second = club.pick("Ann", &first, "More…").await;
    let offered = [items(&first), items(&second)].concat();
    assert!(species.len() > 25 && species.iter().all(|name| offered.contains(name)), "{offered:?}");
}

#[tokio::test]
async fn a_floors_receipt_leads_to_its_record_and_on_to_other_sizes_and_parties() {
    let club = Club::open().await;
    club.ok("Cy", "/floor time:1:30 theme:occult size:small").await;
    let receipt = club.ask("Ann", "/floor time:3:58 theme:occult mate1:Bo").await;
    assert_eq!(buttons(&receipt), ["What if", "Leaderboard"]);
    let mut board = club.press("Ann", &receipt, "Leaderboard").await;
    Text::of(&board).has("Occult · large · party of 2").has("#1 Ann, Bo · 3:58");
    for choice in ["Change size…", "small", "Change party…", "solo"] {
        board = club.pick("Ann", &board, choice).await;
    }
    assert_eq!(Text::of(&board).rows(), ["#1 Cy · 1:30"]);
}

#[tokio::test]
async fn a_receipt_leads_to_steps_of_fewer_turns_and_more_runes_and_back() {
    let club = Club::open().await;
    let receipt = club.ask("Ann", WIN).await;
    assert_eq!(buttons(&receipt), ["What if", "Leaderboard", "Breakdown"]);
    // Three runes give 305,000 and 56,250,000,000 ÷ (turns + 1). Four give 326,000 and 10^11.
    let first = club.press("Ann", &receipt, "What if").await;
    assert_eq!(first.visibility, Visibility::Replace);
    Text::of(&first).has("45,000 turns → 1,554,972");
    let faster = club.press("Ann", &first, "Fewer turns").await;
    Text::of(&faster).has("40,000 turns → 1,711,214");
    let more = club.press("Bo", &faster, "More runes").await;
    assert_eq!(more.visibility, Visibility::Private);
    Text::of(&more).has("40,000 turns → 2,825,937").has("runes 3 → 4").has("Ann's run");

    let run = club.press("Ann", &faster, "Run 1").await;
    let breakdown = club.press("Ann", &run, "Breakdown").await;
    Text::of(&breakdown).has("Turns (49,999): 1,125,000");
    Text::of(&club.press("Ann", &breakdown, "Rules").await).has("6,250,000,000 × r²");
    let utmost = club.ask("Ann", "/whatif dcss runes:15 turns:5000").await;
    assert_eq!(buttons(&utmost), ["Run 1"]);
}

#[tokio::test]
async fn steps_from_typed_figures_keep_the_real_game() {
    let club = Club::open().await;
    club.ok("Ann", "/submit dcss won:true runes:15 turns:60k xp:0").await;
    let typed = club.ask("Ann", "/whatif dcss runes:3 score:1,430,000 turns:49,999 40k").await;
    Text::of(&club.press("Ann", &typed, "More runes").await)
        .has("40,000 turns → 2,825,937")
        .has("Now: 49,999 turns · 1,430,000");
}

#[tokio::test]
async fn the_what_if_of_a_loss_is_a_win() {
    let club = Club::open().await;
    let morgue = format!("/submit morgue file:{}", club.file(DEATH));
    for line in [&morgue, "/submit dcss won:false runes:0 turns:0 xp:0"] {
        let win = club.press("Ann", &club.ask("Ann", line).await, "What if").await;
        Text::of(&win).has("90,000 turns → 929,99").has("won no → yes");
        Text::of(&club.press("Ann", &win, "Fewer turns").await).has("85,000 turns → 966,7");
    }
}

#[tokio::test]
async fn any_other_games_what_if_is_a_form_of_the_runs_figures() {
    let club = Club::open().await;
    let floor = "floor:10 size:small floor_xp:1000 prestige_xp:3000 deaths:2 total_xp:1,600";
    let receipt = club.ask("Ann", &format!("/submit dungeoneering {floor}")).await;
    let form = club.press("Ann", &receipt, "What if").await.form.unwrap();
    let typed = form.questions[0].answer.as_ref().unwrap().replace("deaths=2", "deaths=0");
    let answer = club.fill_in("Ann", &receipt, "What if", &typed).await;
    assert_eq!(answer.visibility, Visibility::Replace);
    Text::of(&answer).has("Then: 2,000 XP (+400)").has("deaths 2 → 0");
    let bad = club.fill_in("Ann", &answer, "Change figures", "deaths=many").await;
    assert_eq!((bad.outcome, bad.visibility), (Outcome::Refused, Visibility::Private));
}

#[tokio::test]
async fn a_waiting_run_has_its_rulings_and_only_moderators_can_use_them() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:all").await;
    let receipt = club.ask("Ann", WIN).await;
    club.rogue("Bo", 1).await;
    assert_eq!(buttons(&receipt), ["Approve", "Reject", "Breakdown"]);
    assert_eq!(club.press("Ann", &receipt, "Approve").await.outcome, Outcome::Refused);
    let approved = club.press("Mod", &receipt, "Approve").await;
    assert_eq!(approved.visibility, Visibility::Private);

    let queue = club.press("Mod", &approved, "Queue").await;
    let waiting = club.pick("Mod", &queue, "Run 2 · 200").await;
    let rejected = club.fill_in("Mod", &waiting, "Reject", "no proof").await;
    assert_eq!(rejected.visibility, Visibility::Replace);
    Text::of(&rejected).has("Run 2 rejected").has("That leaves Bo off the leaderboard.");
    assert_eq!(buttons(&rejected), ["Run 2"]);
}

#[tokio::test]
async fn a_moderator_voids_and_restores_from_the_run() {
    let club = Club::open().await;
    club.ok("Ann", WIN).await;
    assert!(!buttons(&club.ask("Bo", "/run show run:1").await).contains(&"Void"));
    let shown = club.ask("Mod", "/run show run:1").await;
    assert_eq!(club.press("Bo", &shown, "Void").await.outcome, Outcome::Refused);
    let voided = club.fill_in("Mod", &shown, "Void", "edited morgue").await;
    Text::of(&voided).has("Run 1 voided").lacks("edited morgue");
    let void = club.press("Mod", &voided, "Run 1").await;
    assert_eq!(void.visibility, Visibility::Private);
    Text::of(&void).has("Reason: edited morgue");
    Text::of(&club.press("Mod", &void, "Restore").await).has("Top scores: #1");
}

#[tokio::test]
async fn no_button_shows_a_run_that_a_ban_hides() {
    let club = Club::open().await;
    let receipt = club.ask("Ann", WIN).await;
    let what_if = club.press("Ann", &receipt, "What if").await;
    club.ok("Mod", "/mod ban player:Ann reason:x").await;
    for (message, label) in
        [(&receipt, "What if"), (&receipt, "Breakdown"), (&what_if, "Fewer turns")]
    {
        Text::expect(Outcome::Refused, &club.press("Bo", message, label).await).has("hidden");
    }
}

#[tokio::test]
async fn an_own_games_figures_read_as_words_and_its_score_is_given_once() {
    let club = Club::open().await;
    club.ok("Mod", "/game create name:Spelunky").await;
    let receipt = club.ask("Ann", "/submit custom game:spelunky figures:score=416").await;
    assert_eq!(receipt.title.as_deref(), Some("Run 1"));
    assert_eq!(buttons(&receipt), ["What if", "Leaderboard"]);
    club.ok("Mod", "/game create name:Brogue").await;
    let score = "/score custom game:brogue figures:gold=8200 lumenstones=3 won=yes";
    club.ok("Ann", score).await.has("Lumenstones (3, won): 15,000");
}

#[tokio::test]
async fn outside_a_server_a_what_if_has_steps_and_no_ranks_or_runs() {
    let club = Club::open().await;
    club.ok("Ann", WIN).await;
    let message = club.elsewhere(None);
    let typed = message.ask("Ann", "/whatif dcss runes:3 score:1,430,000 turns:49,999 45k").await;
    let faster = message.press("Ann", &typed, "Fewer turns").await;
    Text::of(&faster).has("40,000 turns → 1,711,214").lacks("#");
    let score = message.ask("Ann", &WIN.replace("/submit", "/score")).await;
    Text::of(&message.press("Ann", &score, "What if").await).has("45,000 turns → 1,554,972");
    message.ok("Ann", &format!("/whatif rogue {}", super::rogue(5))).await.has("600").lacks("#");
    message.refused("Ann", "/whatif dcss run:1").await.has("only in a server");
}
