//! The same for milestones, and their join to games.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::answer;
use super::brute::Made;
use crate::commands::tests::Club;
use crate::query::{Answer, Group};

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
