//! Random look-ups in the archive and in a server's runs, held to brute force over the games as
//! they were made up.

mod brute;
mod milestones;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use fastrand::Rng;

use super::{Club, HOME};
use crate::cli::line;
use crate::community::{FoundGame, Question};
use crate::games::dcss::{GAME, SCORE};
use crate::model::Scope;
use crate::query::{Answer, Conditions, Lookup, Window};
use crate::scoring::Datum;
use brute::{Made, NAMES, TERMS, ask};

/// In tests that is four full column files, a part of a fifth, and a tail.
const GAMES: i64 = 1_200;

async fn club_with(games: &[Made]) -> Club {
    let club = Club::open().await;
    club.logged("cao", String::from_iter(games.iter().map(Made::line))).await;
    club.bot.community.archive.write_columns().await.unwrap();
    for name in NAMES {
        club.vouch(name, name).await;
    }
    club
}

async fn answer(club: &Club, text: &str) -> Answer<i64> {
    let (asker, window) = (line::player("Ann").id, &|_: &Lookup| Window::first(100));
    let question = Question { server: HOME, asker, game: &GAME, text, place: None, window };
    let found =
        club.bot.community.look_up(question).await.unwrap_or_else(|it| panic!("{text}: {it:?}"));
    found.answer.with_game(|game| match game {
        FoundGame::Run(run) => run.stats.get(SCORE),
        FoundGame::Archived(found) => found.game().map(|game| game.score),
    })
}

#[tokio::test]
async fn column_files_the_database_and_runs_all_give_the_brute_force_answer() {
    let mut dice = Rng::with_seed(14);
    let games = Vec::from_iter((0..GAMES).map(|minute| Made::new(&mut dice, minute)));
    let club = club_with(&games).await;
    assert_eq!(column_files(&club).len(), 5);
    for _ in 0..200 {
        let terms = Vec::from_iter((0..dice.u8(..3)).map(|_| dice.choice(TERMS).unwrap()));
        let subjects = dice.choice([["*", "here"], ["*", "here"], ["ann", "."]]).unwrap();
        let matching = games.iter().filter(|game| {
            (subjects[0] == "*" || game.name == "Ann") && terms.iter().all(|(_, test)| test(game))
        });
        let (mut matching, seed) = (Vec::from_iter(matching), dice.u64(..));
        let terms = Vec::from_iter(terms.iter().map(|(text, _)| *text)).join(" ");
        for subject in subjects {
            // The server got them one account after another.
            if subject == "here" {
                matching.sort_by_key(|game| game.name);
            }
            let (shown, expected) = ask(&mut Rng::with_seed(seed), matching.clone());
            let query = format!("{subject} {terms} {shown}");
            assert_eq!(answer(&club, &query).await, expected, "{query}");
        }
    }
}

fn column_files(club: &Club) -> Vec<PathBuf> {
    let entries = fs::read_dir(club.bot.community.archive.columns()).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "parquet"));
    paths.sort();
    paths
}

async fn agree(club: &Club, dice: &mut Rng, games: &[&Made], rounds: usize) {
    for _ in 0..rounds {
        let (term, test) = dice.choice(TERMS).filter(|_| dice.bool()).unwrap_or(("", |_| true));
        let (shown, expected) = ask(dice, games.iter().copied().filter(|it| test(it)).collect());
        let query = format!("* {term} {shown}");
        assert_eq!(answer(club, &query).await, expected, "{query}");
    }
}

#[tokio::test]
async fn answers_stay_true_through_repeated_lines_stale_files_and_a_forgotten_name() {
    let mut dice = Rng::with_seed(16);
    let games = Vec::from_iter((0..GAMES).map(|minute| Made::new(&mut dice, minute)));
    let club = Club::open().await;
    let archive = &club.bot.community.archive;
    for (from, to) in [(0, 400), (50, 150), (100, 700), (690, 1_200)] {
        club.logged("cao", String::from_iter(games[from..to].iter().map(Made::line))).await;
        let stored = Vec::from_iter(&games[..to.max(400)]);
        agree(&club, &mut dice, &stored, 10).await;
        archive.write_columns().await.unwrap();
        agree(&club, &mut dice, &stored, 10).await;
    }
    let before = Vec::from_iter(column_files(&club).into_iter().map(|it| (fs::read(&it), it)));
    archive.forget("Cy").await.unwrap();
    // As after a kill before the old files were deleted.
    for (bytes, path) in before {
        assert!(!path.exists());
        fs::write(path, bytes.unwrap()).unwrap();
    }
    agree(&club, &mut dice, &Vec::from_iter(games.iter().filter(|it| it.name != "Cy")), 40).await;
}

#[tokio::test]
async fn a_missing_or_damaged_column_file_changes_no_answer_and_is_made_again() {
    let mut dice = Rng::with_seed(18);
    let games = Vec::from_iter((0..GAMES).map(|minute| Made::new(&mut dice, minute)));
    let (club, games) = (Club::open().await, Vec::from_iter(&games));
    club.logged("cao", String::from_iter(games.iter().map(|game| game.line()))).await;
    let archive = &club.bot.community.archive;
    archive.write_columns().await.unwrap();
    let files = column_files(&club);
    let sound = fs::read(&files[1]).unwrap();

    fs::remove_file(&files[0]).unwrap();
    fs::write(&files[1], &sound[..sound.len() / 2]).unwrap();
    fs::write(&files[2], "").unwrap();
    agree(&club, &mut dice, &games, 10).await;
    archive.write_columns().await.unwrap();
    assert_eq!((column_files(&club), fs::read(&files[1]).unwrap()), (files.clone(), sound.clone()));

    for _ in 0..60 {
        let mut damaged = sound.clone();
        let start = dice.usize(..sound.len() - 64);
        dice.fill(&mut damaged[start..start + 64]);
        fs::write(&files[1], damaged).unwrap();
        agree(&club, &mut dice, &games, 1).await;
    }
}

#[tokio::test]
async fn spellings_that_differ_in_case_are_one_player() {
    let mut dice = Rng::with_seed(19);
    let named = |(minute, name)| Made { name, ..Made::new(&mut dice, minute) };
    let games = Vec::from_iter((0..).zip(["ann", "Bo", "Ann", "ANN"]).map(named));
    let club = club_with(&games).await;
    let Answer::Groups { listed, .. } = answer(&club, "* s=name").await else { panic!() };
    let listed = Vec::from_iter(listed.into_iter().map(|it| (it.key.unwrap(), it.totals.count)));
    assert_eq!(listed, [(Datum::Text("ANN".into()), 3), (Datum::Text("Bo".into()), 1)]);
    let Answer::Totals(totals) = answer(&club, "* x=cdist(name)").await else { panic!() };
    assert_eq!(totals.values, [Some(Datum::whole(2))]);
}

#[tokio::test]
async fn every_place_among_the_wins_is_found_and_a_tie_goes_to_the_game_stored_first() {
    let mut dice = Rng::with_seed(17);
    let games = Vec::from_iter((0..40).map(|minute| Made::new(&mut dice, minute)));
    let club = club_with(&games).await;
    let mut wins = Vec::from_iter(games.iter().filter(|game| game.won()));
    let count = wins.len() as i64;
    // Every game took as many turns, and longer than the one before.
    let by_minute = Vec::from_iter(wins.iter().map(|game| game.score));
    wins.sort_by_key(|game| Reverse(game.score));
    let by_score = Vec::from_iter(wins.iter().map(|game| game.score));
    for (order, scores) in
        [("max=sc", &by_score), ("min=dur", &by_minute), ("min=turn", &by_minute)]
    {
        for (place, &score) in (1..).zip(scores) {
            let query = format!("* won {order} -{place}");
            assert_eq!(
                answer(&club, &query).await,
                Answer::Game { count, game: Some(score) },
                "{query}"
            );
        }
    }
}

#[tokio::test]
async fn streaks_and_records_are_those_of_brute_force_here_and_in_the_world() {
    let mut dice = Rng::with_seed(15);
    // More than one batch of a scan.
    let games = Vec::from_iter((0..560).map(|minute| Made::new(&mut dice, minute)));
    let club = club_with(&games).await;
    let community = &club.bot.community;
    let longest = NAMES.map(|name| {
        let own = Vec::from_iter(games.iter().filter(|game| game.name == name));
        (name.to_owned(), own.split(|game| !game.won()).map(<[_]>::len).max().unwrap() as i64)
    });
    for scope in [Scope::Here, Scope::World] {
        let streaks = community
            .streaks(HOME, &GAME, &scope.into(), Conditions::default())
            .await
            .unwrap()
            .longest;
        let streaks = streaks.into_iter().map(|(name, streak)| (name, streak.wins));
        assert_eq!(BTreeSet::from_iter(streaks), longest.clone().into());

        for (typed, test) in [("", (|_| true) as fn(&Made) -> bool), TERMS[0], TERMS[10]] {
            let conditions = Conditions::parse(&GAME, typed).unwrap();
            let holders = community.record_holders(HOME, &GAME, scope, &conditions).await.unwrap();
            let tengus = games.iter().filter(|game| game.species.1 == "Tengu" && test(game));
            let best = tengus.max_by_key(|game| game.score).unwrap();
            let held = holders.iter().find(|holder| holder.subject == "TeFi").unwrap();
            assert_eq!(
                (&*held.name, held.figure.replace(',', "")),
                (best.name, best.score.to_string())
            );
            assert_eq!(holders.len(), 3 + 1 + 3);
        }
    }
}
