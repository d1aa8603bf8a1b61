use proptest::prelude::*;

use super::*;
use crate::games::{self, dcss};
use crate::scoring::{Game, Played, Stats};
use crate::text::date;
use crate::time::Moment;

fn holds(game: &Game, figures: &str, conditions: &str) -> bool {
    let mut stats = Stats::default();
    for (name, value) in figures.split(", ").filter_map(|pair| pair.split_once('=')) {
        let field = game.figures().find(|field| field.name == name).unwrap();
        stats.insert(name, field.read(value).unwrap());
    }
    let ended = Some(date::read("2026-11-05 18:00", None).unwrap().moment);
    let (score, source) = (1_500.into(), Some("cao"));
    let run = Played { stats: &stats, score, player: "Ann", source, started: None, ended };
    Conditions::parse(game, conditions).unwrap_or_else(|it| panic!("{conditions}: {it}")).hold(&run)
}

#[test]
fn conditions_mean_what_they_do_in_sequell() {
    let run = "won=false, species=Kenku, background=Wizard, god=oka, level=18, turns=40k, \
        time=2:30:00, killer=a five-headed hydra, place=Lair:3, version=0.33.1, runes=1";
    let true_of_it = "!won splat !boring recent TeHW KeWz Te --HW oka xom|oka god=Xom|Okawaru Lair \
        lair:3 place=lair 0.33 0.33.1 cao xl>=17 turn<50k turns<=40,000 dur<3h dur=9000 sc=1.5k \
        end>2026-11-01 end=2026-11 end=2026-11-05 end=2026 killer=five-headed_hydra killer=hydra \
        killer=~hydra killer=~a*hydra ckiller=hydra god!=Xom|Trog !(xom|trog) cv>0.9 cv>0.33-a \
        killer title= @ann species=tengu race=Tengu killer!~orc xl>20|urune=1 gems=0";
    for term in true_of_it.split_whitespace().chain(["xl > 17", "killer=“five-headed hydra”"]) {
        assert!(holds(&dcss::GAME, run, term), "{term}");
    }
    let false_of_it = "won quit left boring MiFi Hu-- --Hu trog D:10 Lair:2 0.32 cdi xl>18 dur<2h \
        end<2026-11-05 end=2026-11-06 killer=orc_priest killer=~hydra? god= !oka god!=oka|xom \
        start>2020 kills>=0 cv<0.10 !splat";
    for term in false_of_it.split_whitespace().chain(["oka won"]) {
        assert!(!holds(&dcss::GAME, run, term), "{term}");
    }
}

#[test]
fn any_game_is_narrowed_by_its_own_figures() {
    let find = |key| games::built_in().find(key).unwrap();
    let floor = "floor=40, size=large, time=6:53";
    assert!(holds(&find("dungeoneering"), floor, "party=1 occult large time<7m !repeated"));
    assert!(!holds(&find("dungeoneering"), floor, "party=5|size=small"));
    assert!(holds(&find("rogue"), "minutes=80.5", "minutes>80.25 score=1500 player=ann"));
}

#[test]
fn a_query_is_said_in_words() {
    let lookup = Lookup::parse(&dcss::GAME, "!hs * Mi xom|trog !boring xl>=17 dur<3h").unwrap();
    assert_eq!(lookup.subject, Subject::Anyone);
    assert_eq!(
        lookup.conditions.words(),
        "species Minotaur · god Xom or Trog · neither quit nor left · XL at least 17 · \
         time under 3:00:00"
    );
    assert_eq!(words::show(&lookup.show).unwrap(), "highest score first");
}

#[test]
fn a_wrong_word_is_named_and_what_we_lack_is_never_misread() {
    for (query, refusal) in [
        ("* wno", "“wno” isn't a keyword. Did you mean `won`?"),
        ("* okz", "Did you mean `Okawaru`?"),
        ("* kiler=rat", "“kiler” isn't a field. Did you mean `killer`?"),
        ("* god=Okawru", "Did you mean `Okawaru`?"),
        ("* race=Minotuar", "Did you mean `Minotaur`?"),
        ("* x=agv(xl)", "Did you mean `avg`?"),
        ("* Hu", "could be Human or Hunter"),
        ("* !xom|trog", "could mean two things"),
        ("* xl=>3", "no operator"),
        ("* xl>many", "isn't a number"),
        ("* god>Xom", "is text"),
        ("* killer=\"orc", "can't be read"),
        ("* s=god max=sc", "pick one game"),
        ("* -graph", "Add `s=`"),
        ("!won Cyrus", "NAME won"),
        (&"x".repeat(301), "the most is 300"),
        (&"won ".repeat(32), "the most is 30"),
    ] {
        let said = Lookup::parse(&dcss::GAME, query).unwrap_err().to_string();
        assert!(said.contains(refusal), "{query}: {said}");
    }
    for query in [
        "!lm * rune",
        "* killer~~^orc",
        "* ${ac+ev}>50",
        "* (( won || quit ))",
        "* t",
        "* -tv",
        "* killer|ikiller=uniq",
        "* map&kmap!=",
        "* s=god,race",
        "* x=median(xl)",
        "* str>20",
        "* s=day(end)",
        "* fmt:\"a\"",
        "* s=god / won ?: %>0.5",
        "* -count:3",
        "* killer=uniq",
    ] {
        let said = Lookup::parse(&dcss::GAME, query).unwrap_err().to_string();
        assert!(said.contains("Sequell's syntax"), "{query}: {said}");
    }
}

#[test]
fn the_last_term_is_completed() {
    for (typed, first) in [
        ("* won mino", "* won Minotaur"),
        (". god=xom|t", ". god=xom|the_Shining_One"),
        ("here s=-ck", "here s=-ckiller"),
        ("* x=avg(tur", "* x=avg(turn)"),
        ("* !bor", "* !boring"),
        ("* won", "* won"),
    ] {
        assert_eq!(complete_lookup(&dcss::GAME, typed)[0], first);
    }
    assert_eq!(complete_conditions(&dcss::GAME, "won uru"), ["won urune>="]);
}

#[test]
fn a_streak_is_two_or_more_wins_in_a_row() {
    let mut form = Form::default();
    for (second, result) in "WWWLWLWW".char_indices().rev() {
        form.add(Moment::from_unix(second as i64), result == 'W');
    }
    let streaks = form.streaks().into_iter().map(|it| (it.wins, it.first.unix(), it.running));
    assert_eq!(Vec::from_iter(streaks), [(3, 0, false), (2, 6, true)]);
    assert_eq!((form.wins(), form.games(), form.longest().unwrap().wins), (6, 8, 3));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn conditions_are_read_again_from_their_stored_text(
        typed in r#"(won|xl|god|oka|end|killer|3|2026|[ !|()=<>~"'_*é-]){0,8}"#
    ) {
        if let Ok(first) = Conditions::parse(&dcss::GAME, &typed) {
            let again = Conditions::parse(&dcss::GAME, &first.text).unwrap();
            prop_assert_eq!(again.words(), first.words());
        }
    }
}

#[test]
fn a_fact_reads_no_figure_that_it_does_not_own_up_to() {
    let log = include_str!("../../tests/fixtures/morgues/logfile.txt");
    let records = log.lines().map(|line| dcss::logfile::read_line(line, "").unwrap());
    let mut runs = Vec::from_iter(records.map(|record| record.stats().unwrap()));
    runs.push(runs[0].clone().with(dcss::WON, true).with(dcss::GEMS, 2));
    for stats in &runs {
        let json = serde_json::to_string(stats).unwrap();
        let whole = Played {
            stats,
            score: 1.into(),
            player: "A",
            source: None,
            started: None,
            ended: None,
        };
        for fact in Vocabulary::of(&dcss::GAME).facts {
            let stats = &Stats::read_some(&json, |figure| fact.reads(figure)).unwrap();
            assert_eq!(fact.of(&Played { stats, ..whole }), fact.of(&whole), "{}", fact.name);
        }
    }
}
