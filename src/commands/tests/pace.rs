use super::morgues::DEATH;
use super::{Club, Text};

const DUMP: &str = include_str!("../../../tests/fixtures/morgues/in-progress.txt");

/// A win with `r` runes scores 254,000, plus 1,000 r² + 14,000 r, plus 6.25 billion r² over the
/// turns and one. The dump's character has too little XP to move any deadline here.
fn last_turn(runes: i64, to_pass: i64) -> i64 {
    let for_turns = to_pass + 1 - (254_000 + 1_000 * runes * runes + 14_000 * runes);
    6_250_000_000 * runes * runes / for_turns - 1
}

fn deadline(runes: i64, to_pass: i64) -> String {
    format!("{runes} runes: by turn {} (", crate::text::number::show(last_turn(runes, to_pass)))
}

#[tokio::test]
async fn a_dump_gets_a_deadline_for_each_number_of_runes() {
    let club = Club::open().await;
    let pace = |options: &str| format!("/pace file:{} {options}", club.file(DUMP));
    club.ok("Ann", &pace("")).await.has("Nobody stands in the way of #1");
    club.ok("Ann", "/submit dcss won:true runes:3 turns:49999 score:2130000").await;

    let reply = club.ask("Ann", &pace("")).await;
    let text = Text::of(&reply);
    text.has("personal best of 2,130,000")
        .has("least XP")
        .has("10 runes: no hurry")
        .has("15 runes: no hurry");
    for runes in [3, 4, 5] {
        text.has(&deadline(runes, 2_130_000));
    }
    assert!(reply.file.unwrap().bytes.starts_with(b"\x89PNG"));
    club.ok("Bo", &pace("rank:1 runes:4"))
        .await
        .has("Ann's 2,130,000")
        .has(&deadline(4, 2_130_000))
        .lacks("3 runes");
    club.ok("Bo", &pace("score:20m"))
        .await
        .has("3 runes: out of reach")
        .has(&deadline(5, 20_000_000));
    club.ok("Bo", &pace("score:300k")).await.has("3 runes: any win will do");
}

#[tokio::test]
async fn an_events_leader_is_the_goal_if_the_game_can_count() {
    let club = Club::open().await;
    club.ok("Mod", "/event create name:Cup game:dcss end:2026-12-31 min_runes:5").await;
    club.ok("Mod", "/event create name:Dash game:dcss end:2026-12-31 rank_by:turns").await;
    club.ok("Mod", "/event create name:Nagas game:dcss end:2026-12-31 species:Naga").await;
    club.ok("Ann", "/submit dcss won:true runes:5 turns:49999 score:4174000").await;
    let pace = |event: &str| format!("/pace file:{} event:{event}", club.file(DUMP));
    club.ok("Bo", &pace("Cup")).await.has(&deadline(5, 4_174_000)).lacks("4 runes");
    club.ok("Bo", &pace("Dash")).await.has("3 runes: by turn 49,998");
    club.ok("Bo", &pace("Nagas")).await.has("can't count for Nagas");
}

#[tokio::test]
async fn without_a_game_in_progress_it_says_what_would_work() {
    let club = Club::with_ann_online().await;
    club.refused("Bo", "/pace").await.has("/account link");
    club.refused("Bo", "/pace player:Ann").await.has("next milestone");
    club.refused("Bo", &format!("/pace file:{}", club.file(DEATH))).await.has("that game is over");
    club.refused("Bo", &format!("/pace file:{} runes:2", club.file(DUMP)))
        .await
        .has("fewer than 3");
}
