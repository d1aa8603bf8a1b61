//! What a real floor would have given.

use super::{Club, Text};

const SCREEN: &str = "/submit dungeoneering floor:20 size:large party:5 prestige:50 floor_xp:11922 \
    prestige_xp:76441 bonus_rooms:13 level_mod:-14 total_xp:58483 time:15:13";

/// The number that follows some words.
fn figure(reply: &Text, words: &str) -> f64 {
    let rest = reply.has(words).0.split(words).nth(1).unwrap();
    rest.split(' ').next().unwrap().replace(',', "").parse().unwrap()
}

#[tokio::test]
async fn the_screens_figures_follow_what_they_depend_on() {
    let club = Club::open().await;
    club.ok("Ann", SCREEN).await;
    // The last is the curve's own F(60) × 0.8, under the same modifiers.
    for (change, xp) in
        [("repeated:true", 7_900.0), ("size:small", 12_700.0), ("floor:60 prestige:60", 183_000.0)]
    {
        let reply = club.ok("Ann", &format!("/whatif dungeoneering {change}")).await;
        reply.has("Now: 58,483 XP · #1\nFastest · Furnished · large · party of 5: #1 with 15:13");
        assert!((figure(&reply, "Then: about ") / xp - 1.0).abs() < 0.03, "{}", reply.0);
        reply.has("Estimated").lacks("none");
    }
    club.ok("Ann", "/whatif dungeoneering repeated:true").await.has("repeated no → yes");
    club.ok("Ann", "/whatif dungeoneering repeated:false").await.has("Give any option a new value");
    club.ok("Ann", "/whatif dungeoneering floor:60").await.has("raises prestige 50 to 60");
    club.ok("Ann", "/whatif dungeoneering deaths:1").await.has("deaths set to 1").lacks("about");
}

#[tokio::test]
async fn a_total_alone_is_shown_without_guessed_lines() {
    let club = Club::open().await;
    club.ok("Ann", "/submit dungeoneering floor:20 size:large total_xp:58483").await;
    Text::of(&club.press("Ann", &club.ask("Ann", "/run show run:1").await, "Breakdown").await)
        .has("Total XP: 58,483")
        .lacks("estimate")
        .lacks("Base XP");
    club.ok("Ann", "/whatif dungeoneering floor:30")
        .await
        .has("about")
        .has("prestige was its floor");
}
