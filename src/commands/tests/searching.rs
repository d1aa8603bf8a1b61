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
use crate::query::{Answer, Conditions, Group, Lookup, Totals, Window};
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
    armour: i64,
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
            armour: dice.i64(0..40),
        }
    }

    fn line(&self) -> String {
        let Self { name, ending, minor, level, score, minute, armour, .. } = self;
        let optional = [
            self.god.map(|god| format!("god={god}:")),
            self.killer.map(|(killer, _)| format!("killer={killer}:")),
            self.kills.map(|kills| format!("kills={kills}:")),
        ];
        format!(
            "v=0.{minor}.1:lv=0.1:name={name}:race={}:cls=Fighter:xl={level}:place={}:{}urune=3:\
             dur={}:turn=60000:sc={score}:ktyp={ending}:ac={armour}:start={}:end=20260004{:02}{:02}00S\n",
            self.species.0,
            self.place().replace(':', "::"),
            String::from_iter(optional.into_iter().flatten()),
            1_000 + minute,
            self.start(),
            minute / 60,
            minute % 60,
        )
    }

    fn won(&self) -> bool {
        self.ending == "winning"
    }

    fn start(&self) -> String {
        format!("20260003{:02}{:02}00S", self.minute / 60, self.minute % 60)
    }

    fn place(&self) -> &str {
        if ["winning", "leaving"].contains(&self.ending) { "D:$" } else { self.place }
    }

    fn is_in(&self, place: &str) -> bool {
        self.place().starts_with(place)
    }
}

type Term = (&'static str, fn(&Made) -> bool);
const TERMS: [Term; 37] = [
    ("won", Made::won),
    ("!won", |game| !game.won()),
    ("won=no", |game| !game.won()),
    ("!boring", |game| !["quitting", "leaving"].contains(&game.ending)),
    ("splat", |game| game.level >= 17 && !game.won()),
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
    ("!kills<25", |game| game.kills >= Some(25)),
    ("end>=2026-01-04_01:00 name=ann|BO", |game| game.minute >= 60 && game.name != "Cy"),
    ("Tomb", |game| game.is_in("Tomb")),
    ("dur=1700|dur<=1001", |game| game.minute == 700 || game.minute <= 1),
    ("name!=ann xl>=27", |game| game.name != "Ann" && game.level == 27),
    ("D", |game| game.is_in("D:")),
    ("ac>=30", |game| game.armour >= 30),
    ("${ac+xl*2}<40", |game| game.armour + game.level * 2 < 40),
    ("ac<xl", |game| game.armour < game.level),
    ("sp=red_draconian", |game| game.species.0 == "Red Draconian"),
    ("killer=uniq", |game| game.killer.is_some_and(|it| it.0 == "Sigmund")),
    ("killer~~^a_(five|six)-", |game| game.killer.is_some_and(|it| it.1 == "a hydra")),
    ("ikiller|ckiller=quitting|sigmund", |game| {
        game.ending == "quitting" || game.killer.is_some_and(|it| it.0 == "Sigmund")
    }),
    ("(( won xl<9 || !trog ac=0 ))", |game| {
        game.won() && game.level < 9 || game.god != Some("Trog") && game.armour == 0
    }),
    ("nhour(end)=3", |game| game.minute / 60 == 3),
];

type Key = (&'static str, fn(&Made) -> Option<&'static str>);
const KEYS: [Key; 5] = [
    ("name", |game| Some(game.name)),
    ("god", |game| game.god),
    ("species", |game| Some(game.species.0)),
    ("crace", |game| Some(game.species.1)),
    ("ckiller", |game| Some(game.killer.map_or(game.ending, |killer| killer.1))),
];

fn totals(games: &[&Made], share: Option<Term>, has_values: bool) -> Totals {
    let kills: i64 = games.iter().filter_map(|game| game.kills).sum();
    let mean = Decimal::from(kills).checked_div(games.len().into());
    let mut sums = Vec::from_iter(games.iter().map(|game| game.armour + game.level));
    sums.sort_unstable();
    let middle = |upper| Decimal::from(upper + sums[(sums.len() - 1) / 2]) / Decimal::TWO;
    let values = [
        mean.map(Datum::Number),
        sums.get(sums.len() / 2).map(middle).map(Datum::Number),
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

/// An innermost group needs more than `fewest` games, or it counts for no outer group either.
fn groups(
    games: &[&Made],
    keys: &[Key],
    fewest: i64,
    totals: &dyn Fn(&[&Made]) -> Totals,
) -> Vec<Group> {
    let Some(((_, key), inner)) = keys.split_first() else { return Vec::new() };
    let mut by_key: BTreeMap<_, Vec<&Made>> = BTreeMap::new();
    for game in games {
        by_key.entry((key(game).map(str::to_lowercase), key(game))).or_default().push(game);
    }
    let group = |((_, key), games): ((_, Option<&str>), Vec<&Made>)| {
        let (listed, mut totals) = (groups(&games, inner, fewest, totals), totals(&games));
        if !inner.is_empty() {
            totals.count = listed.iter().map(|group| group.totals.count).sum();
            totals.matching = listed.iter().map(|group| group.totals.matching).sum();
        }
        Group {
            key: key.map(|key| Datum::Text(key.to_owned())),
            totals,
            groups: listed.len() as i64,
            listed,
        }
    };
    let mut listed =
        Vec::from_iter(by_key.into_iter().map(group).filter(|it| it.totals.count > fewest));
    listed.sort_by_key(|Group { totals, .. }| Reverse((totals.matching, totals.count)));
    listed
}

/// What to show of games in their stored order, and the answer. A game is known by its score.
fn ask(dice: &mut Rng, mut games: Vec<&Made>) -> (String, Answer<i64>) {
    let count = games.len() as i64;
    let share =
        dice.choice([TERMS[0], TERMS[0], TERMS[9], TERMS[22]]).filter(|_| dice.u8(..3) == 0);
    let has_values = share.is_none() && dice.bool();
    let values = if has_values { "x=avg(kills), median(ac+xl),max(xl),cdist(god)" } else { "" };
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
            let (mut keys, fewest) = (KEYS.to_vec(), dice.choice([0, 0, 6]).unwrap());
            dice.shuffle(&mut keys);
            keys.truncate(dice.usize(1..=3));
            let listed = groups(&games, &keys, fewest, &|games| totals(games, share, has_values));
            let count = listed.iter().map(|group| group.totals.count).sum();
            let by = Vec::from_iter(keys.iter().map(|(name, _)| *name)).join(",");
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

/// Each with its verb, its noun and its line's own fields.
const MILESTONES: [(&str, &str, &str); 5] = [
    ("rune", "golden", "place=Tomb::3:type=rune:milestone=found a golden rune of Zot."),
    ("uniq", "Boris", "place=D::9:type=unique:milestone=killed Boris."),
    ("uniq.ban", "Boris", "place=Lair::2:type=uniq:milestone=banished Boris."),
    ("br.enter", "Vaults", "place=Vault::1:type=enter:milestone=entered the Vaults."),
    ("br.exit", "Lair", "place=D::9:oplace=Lair::1:type=br.exit:milestone=left the Lair."),
];

struct Reached<'a> {
    /// None if it hasn't ended.
    game: Option<&'a Made>,
    name: &'static str,
    verb: &'static str,
    noun: &'static str,
    level: i64,
}

type MilestoneTerm = (&'static str, fn(&Reached) -> bool);
const MILESTONE_TERMS: [MilestoneTerm; 13] = [
    ("rune", |it| it.verb == "rune"),
    ("uniq=boris", |it| it.verb == "uniq"),
    ("uniq.ban|br.exit=lair", |it| ["uniq.ban", "br.exit"].contains(&it.verb)),
    ("br.enter!=lair", |it| it.verb == "br.enter"),
    ("noun=boris", |it| it.noun == "Boris"),
    ("V:1", |it| it.verb == "br.enter"),
    ("xl>5 str>=12", |it| it.level >= 6),
    ("won", |it| it.game.is_some_and(Made::won)),
    ("!won", |it| it.game.is_some_and(|game| !game.won())),
    ("lg:xl>20", |it| it.game.is_some_and(|game| game.level > 20)),
    ("lg:place=Lair", |it| it.game.is_some_and(|game| game.is_in("Lair"))),
    ("ikiller=hydra", |it| {
        it.game.and_then(|game| game.killer).is_some_and(|it| it.1 == "a hydra")
    }),
    ("(( alive || won ))", |it| it.game.is_none_or(Made::won)),
];

#[tokio::test]
async fn milestones_and_their_join_to_games_give_the_brute_force_answer() {
    let mut dice = Rng::with_seed(20);
    let games = Vec::from_iter((0..400).map(|minute| Made::new(&mut dice, minute)));
    let (mut reached, mut log) = (Vec::new(), String::new());
    for turn in 0..700 {
        let (game, level) = (dice.choice(&games).unwrap(), dice.i64(1..=9));
        let (verb, noun, fields) = dice.choice(MILESTONES).unwrap();
        let (name, start) = (game.name, game.start());
        log += &format!(
            "v=0.33.1:name={name}:race=Naga:cls=Monk:xl={level}:str={}:start={start}:time={start}:turn={turn}:{fields}\n",
            2 * level
        );
        reached.push(Reached {
            game: Some(game).filter(|it| it.minute % 7 != 0),
            name,
            verb,
            noun,
            level,
        });
    }
    let ended = games.iter().filter(|game| game.minute % 7 != 0);
    let club = Club::open().await;
    club.logged("cao", String::from_iter(ended.map(Made::line)) + &log).await;
    // The same starts on another source are other games.
    club.logged("cdi", String::from_iter(games.iter().step_by(7).map(Made::line))).await;
    club.bot.community.archive.write_columns().await.unwrap();
    club.vouch("Ann", "Ann").await;
    for _ in 0..80 {
        let terms = [0; 2].map(|_| dice.choice(MILESTONE_TERMS).unwrap());
        let subject = dice.choice(["*", "*", "ann", "."]).unwrap();
        let asks_for_no_game = terms.iter().any(|(text, _)| text.contains("alive"));
        if asks_for_no_game && terms.iter().any(|(text, _)| *text == "!won") {
            continue;
        }
        let mut expected = BTreeMap::new();
        for it in reached.iter().filter(|it| {
            (subject == "*" || it.name == "Ann") && terms.iter().all(|(_, test)| test(it))
        }) {
            *expected.entry((it.verb.to_owned(), it.noun.to_owned())).or_insert(0) += 1;
        }
        let query = format!("!lm {subject} {} {} s=verb,noun", terms[0].0, terms[1].0);
        let Answer::Groups { listed, .. } = answer(&club, &query).await else { panic!("{query}") };
        let text = |group: &Group| group.key.as_ref().unwrap().text().unwrap().to_owned();
        let found = listed.iter().flat_map(|verb| {
            verb.listed.iter().map(|noun| ((text(verb), text(noun)), noun.totals.count))
        });
        assert_eq!(BTreeMap::from_iter(found), expected, "{query}");
    }
    club.bot.community.archive.forget("Cy").await.unwrap();
    let left = reached.iter().filter(|it| it.name != "Cy").count();
    assert_eq!(answer(&club, "!lm *").await.count(), left as i64);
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
