//! Random look-ups in the archive and in a server's runs, held to brute force over the games as
//! they were made up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use rust_decimal::Decimal;

use super::{Club, HOME};
use crate::cli::line;
use crate::community::{FoundGame, Question};
use crate::games::dcss::{GAME, SCORE};
use crate::model::Scope;
use crate::query::{Answer, Conditions, Group, Totals, Window};
use crate::scoring::Datum;

/// In tests that is four full column files, a part of a fifth, and a tail.
const GAMES: i64 = 1_200;
const NAMES: [&str; 3] = ["Ann", "Bo", "Cy"];
/// As logged, and as they count.
const SPECIES: [(&str, &str); 4] = [
    ("Minotaur", "Minotaur"),
    ("Kenku", "Tengu"),
    ("Tengu", "Tengu"),
    ("Red Draconian", "Draconian"),
];
const KILLERS: [(&str, &str); 5] = [
    ("Sigmund", "Sigmund"),
    ("an orc priest", "an orc priest"),
    ("a five-headed hydra", "a hydra"),
    ("a six-headed hydra", "a hydra"),
    ("Bo's ghost", "a player ghost"),
];

struct Made {
    /// Games end a minute apart, in this order.
    minute: i64,
    name: &'static str,
    species: (&'static str, &'static str),
    god: Option<&'static str>,
    ending: &'static str,
    killer: Option<(&'static str, &'static str)>,
    place: &'static str,
    minor: u8,
    level: i64,
    /// No two are equal.
    score: i64,
    kills: Option<i64>,
}

impl Made {
    fn new(dice: &mut Rng, minute: i64) -> Self {
        let ending =
            dice.choice(["winning", "winning", "mon", "beam", "quitting", "leaving"]).unwrap();
        // A few games stand out, so that most batches have no match for some terms.
        let is_rare = minute % 499 == 7;
        Self {
            minute,
            name: dice.choice(NAMES).unwrap(),
            species: dice.choice(SPECIES).unwrap(),
            god: dice.choice([None, Some("Trog"), Some("Xom"), Some("Okawaru")]).unwrap(),
            killer: dice.choice(KILLERS).filter(|_| ["mon", "beam"].contains(&ending)),
            ending,
            place: if is_rare { "Tomb:3" } else { dice.choice(["D:3", "D:10", "Lair:2"]).unwrap() },
            minor: dice.choice([9, 10, 32, 33, 34]).unwrap(),
            level: dice.i64(1..=27),
            score: dice.i64(1..900) * 10_000 + minute,
            kills: dice.bool().then(|| dice.i64(0..50)),
        }
    }

    fn line(&self) -> String {
        let Self { name, ending, minor, level, score, minute, .. } = self;
        let optional = [
            self.god.map(|god| format!("god={god}:")),
            self.killer.map(|(killer, _)| format!("killer={killer}:")),
            self.kills.map(|kills| format!("kills={kills}:")),
        ];
        format!(
            "v=0.{minor}.1:lv=0.1:name={name}:race={}:cls=Fighter:xl={level}:place={}:{}urune=3:\
             dur={}:turn=60000:sc={score}:ktyp={ending}:end=20260004{:02}{:02}00S\n",
            self.species.0,
            self.place.replace(':', "::"),
            String::from_iter(optional.into_iter().flatten()),
            1_000 + minute,
            minute / 60,
            minute % 60,
        )
    }

    fn won(&self) -> bool {
        self.ending == "winning"
    }

    fn is_in(&self, place: &str) -> bool {
        !["winning", "leaving"].contains(&self.ending) && self.place.starts_with(place)
    }
}

type Term = (&'static str, fn(&Made) -> bool);
const TERMS: [Term; 27] = [
    ("won", Made::won),
    ("!won", |game| !game.won()),
    ("won=no", |game| !game.won()),
    ("!boring", |game| !["quitting", "leaving"].contains(&game.ending)),
    ("splat", |game| game.level >= 17 && game.killer.is_some()),
    ("ktyp=beam", |game| game.ending == "beam"),
    ("Te", |game| game.species.1 == "Tengu"),
    ("DrFi", |game| game.species.1 == "Draconian"),
    ("!Na", |_| true),
    ("xom|trog", |game| matches!(game.god, Some("Xom" | "Trog"))),
    ("god!=Xom", |game| game.god != Some("Xom")),
    ("god=", |game| game.god.is_none()),
    ("oka|xl>20", |game| game.god == Some("Okawaru") || game.level > 20),
    ("killer=orc_priest", |game| game.killer.is_some_and(|it| it.0 == "an orc priest")),
    ("killer=~hydra", |game| game.killer.is_some_and(|it| it.1 == "a hydra")),
    ("killer!~a_s?x*", |game| game.killer.is_none_or(|it| it.0 != "a six-headed hydra")),
    ("killer=~%", |_| false),
    ("ckiller=player_ghost", |game| game.killer.is_some_and(|it| it.0 == "Bo's ghost")),
    ("Lair", |game| game.is_in("Lair")),
    ("!D:10", |game| !game.is_in("D:10")),
    ("recent", |game| game.minor >= 33),
    ("cv<0.32", |game| game.minor < 32),
    ("!kills<25", |game| game.kills.is_none_or(|kills| kills >= 25)),
    ("end>=2026-01-04_01:00 name=ann|BO", |game| game.minute >= 60 && game.name != "Cy"),
    ("Tomb", |game| game.is_in("Tomb")),
    ("dur=1700|dur<=1001", |game| game.minute == 700 || game.minute <= 1),
    ("name!=ann xl>=27", |game| game.name != "Ann" && game.level == 27),
];

type Key = (&'static str, fn(&Made) -> Option<&'static str>);
const KEYS: [Key; 4] = [
    ("name", |game| Some(game.name)),
    ("god", |game| game.god),
    ("crace", |game| Some(game.species.1)),
    ("ckiller", |game| Some(game.killer.map_or(game.ending, |killer| killer.1))),
];

fn totals(games: &[&Made], share: Option<Term>, has_values: bool) -> Totals {
    let kills = Vec::from_iter(games.iter().filter_map(|game| game.kills));
    let mean = Decimal::from(kills.iter().sum::<i64>()).checked_div(kills.len().into());
    let values = [
        mean.map(Datum::Number),
        games.iter().map(|game| game.level).max().map(Datum::whole),
        Some(Datum::whole(BTreeSet::from_iter(games.iter().filter_map(|it| it.god)).len() as i64)),
    ];
    Totals {
        count: games.len() as i64,
        matching: games.iter().filter(|game| share.is_some_and(|(_, test)| test(game))).count()
            as i64,
        values: if has_values { values.into() } else { Vec::new() },
    }
}

/// What to show of games in their stored order, and the answer. A game is known by its score.
fn ask(dice: &mut Rng, mut games: Vec<&Made>) -> (String, Answer<i64>) {
    let count = games.len() as i64;
    let share =
        dice.choice([TERMS[0], TERMS[0], TERMS[9], TERMS[22]]).filter(|_| dice.u8(..3) == 0);
    let has_values = share.is_none() && dice.bool();
    let values = if has_values { "x=avg(kills),max(xl),cdist(god)" } else { "" };
    let ratio = share.map(|(text, _)| format!("/ {text}")).unwrap_or_default();
    match dice.u8(..3) {
        0 => {
            let order = dice.choice(["", "max=sc", "min=sc", "max=xl", "min=cv"]).unwrap();
            // Among equals, the game that was stored first ranks first, and so is last here.
            games.reverse();
            games.sort_by_key(|game| match order {
                "max=sc" => game.score,
                "min=sc" => -game.score,
                "max=xl" => game.level,
                "min=cv" => -i64::from(game.minor),
                _ => game.minute,
            });
            let index = dice.choice([-1, -2, -30, -400, 1, 3, 300]).unwrap();
            let position = usize::try_from(if index < 0 { count + index } else { index - 1 });
            let game = position.ok().and_then(|at| games.get(at)).map(|game| game.score);
            (format!("{order} {index}"), Answer::Game { count, game })
        }
        1 if has_values || share.is_some() => {
            (format!("{values} {ratio}"), Answer::Totals(totals(&games, share, has_values)))
        }
        _ => {
            let ((by, key), fewest) = (dice.choice(KEYS).unwrap(), dice.choice([0, 0, 6]).unwrap());
            let mut groups: BTreeMap<_, Vec<&Made>> = BTreeMap::new();
            for game in games {
                groups.entry((key(game).map(str::to_lowercase), key(game))).or_default().push(game);
            }
            let groups = groups.into_iter().map(|((_, key), games)| Group {
                key: key.map(|key| Datum::Text(key.to_owned())),
                totals: totals(&games, share, has_values),
            });
            let mut listed = Vec::from_iter(groups.filter(|group| group.totals.count > fewest));
            listed.sort_by_key(|Group { totals, .. }| {
                Reverse((
                    Decimal::from(totals.matching) / Decimal::from(totals.count),
                    totals.count,
                ))
            });
            let answer = Answer::Groups { count, groups: listed.len() as i64, listed };
            (format!("s={by} {values} {ratio} ?: den.N>{fewest}"), answer)
        }
    }
}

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
    let (asker, window) = (line::player("Ann").id, Window { skip: 0, most: 100 });
    let question = Question { server: HOME, asker, game: &GAME, text, place: None, window };
    let found =
        club.bot.community.look_up(question).await.unwrap_or_else(|it| panic!("{text}: {it:?}"));
    found.answer.with_game(|game| match game {
        FoundGame::Run(run) => run.stats.get(SCORE),
        FoundGame::Archived(game) => Some(game.score),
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
        let streaks = community.streaks(HOME, &GAME, scope).await.unwrap().longest;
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
