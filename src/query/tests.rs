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
        killer title= @ann race=kenku crace=Tengu sp=Te killer!~orc xl>20|urune=1 gems=0";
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

const LINE: &str = "v=0.16-a0:lv=0.1:name=Ann:race=Red Draconian:cls=Fire Elementalist:xl=18:\
    place=Abyss:br=Temple:ac=30:ev=25:int=-2:hp=-3:mhp=120:sk=Translocation:tiles=y:potionsused=4:\
    maxskills=Axes,Fire Magic:status=berserking,very poisoned:map=big_vault; small_vault:urune=1:\
    god=the Shining One:start=20150213200000S:end=20150214093000S:dur=900:turn=4000:sc=9000:\
    ktyp=beam:killer=an orc zombie:ikiller=Boris:kaux=a cursed +0,+1 orcish club {god gift}";

fn holds_of_the_line(conditions: &str) -> bool {
    let game = dcss::logfile::read_line(LINE, "").unwrap();
    let (stats, started, ended) = (&game.stats().unwrap(), game.started, game.ended);
    let run =
        Played { stats, score: 9_000.into(), player: "Bo", source: Some("cao"), started, ended };
    Conditions::parse(&dcss::GAME, conditions)
        .unwrap_or_else(|it| panic!("{conditions}: {it}"))
        .hold(&run)
}

#[test]
fn the_rest_of_a_line_can_be_asked_about_in_all_of_sequells_forms() {
    let true_of_it = r"ac=30 int<0 hp=-3 sh=0 kills=0 nrune=0 potionsused=4 scrollsused=0 tiles alpha !wiz
        sp=red_draconian Dr __fe --FE dr__ race=draconian abyss br=temple !temple god=~tso
        v=0.16.0-a0 cv=0.16-a ikiller=boris ikiller=uniq killer!=Uniq killer|ikiller=Boris kmod=zombie
        ckaux=club kaux~~cursed.*CLUB killer!~~^orc killer~~^an_(orc|elf)\y map=big_vault map&killer!=
        vault(map)=big_vault !kmap sk=tloc maxskills=fire maxskills=ax,fire status=berserk status=pois
        ${ac+ev}=55 ${hp<mhp/2} hp<mhp sc>${turn*2} ${sc/turn}=2.25 trunc(turn,3000)=3000 size(maxskills)=2
        nhour(end)=9 ndayofweek(end)=6 month(end)=2015-03 week(end)=2015-03-09 end=20150314 end<2015031410
        rstart>=2015021320 rend<201502141 gid=ann:cao:20150213200000S t0.16 t2015a t2015 t* !t
        name=@ann @bo|ann @* !@bo (won||xl=18) !((won||quit))";
    let spaced = [
        "(( won || xl>9 ac>9 ))",
        "won || abyss",
        "red draconian",
        "killer=orc zombie",
        "${ac + ev} > 50",
    ];
    for term in true_of_it.split_whitespace().chain(spaced) {
        assert!(holds_of_the_line(term), "{term}");
    }
    let false_of_it = "ac>30 potionsused=0 sp=pale_draconian br=abyss killer=uniq maxskills=ice \
        maxskills=axes,ice map=small_vault map&kmap!= t0.15 t2015b rstart>2015021321 !@ann";
    for term in false_of_it.split_whitespace().chain(["won xl=18 || quit"]) {
        assert!(!holds_of_the_line(term), "{term}");
    }
    // A typed run doesn't tell, which is not the same as none.
    assert!(!holds(&dcss::GAME, "won=true, runes=3, turns=40k", "potionsused=0|ac=0"));
}

#[test]
fn dates_look_back_from_now_and_are_stored_as_dates() {
    // A Wednesday.
    let now = date::read("2026-12-30 08:15", None).unwrap().moment;
    for (typed, settled) in [
        ("end>=today", "end>=2026-12-30"),
        ("end<=today", "end<=2026-12-30_23:59:59"),
        ("won end>7d", "won end>2026-12-23_08:15:00"),
        ("end=yesterday|friday", "end=2026-12-29|2026-12-25"),
        ("!(start<2w xl>7)", "!(start<2026-12-16_08:15:00 xl>7)"),
        ("end>2026-11 dur>7d", "end>2026-11 dur>7d"),
    ] {
        assert_eq!(dates::settle(&Vocabulary::of(&dcss::GAME), typed, now), settled);
    }
}

fn parse(typed: &str) -> Lookup {
    Query::parse(&dcss::GAME, typed).unwrap_or_else(|it| panic!("{typed}: {it}")).lookup
}

#[test]
fn a_query_is_said_in_words() {
    let lookup = parse("!hs * Mi xom|trog !boring xl>=17 dur<3h");
    assert_eq!(
        lookup.conditions.words(),
        "species Minotaur · god Xom or Trog · neither quit nor left · XL at least 17 · \
         time under 3:00:00"
    );
    assert_eq!(words::show(&lookup.show, lookup.rows).unwrap(), "highest score first");
    assert_eq!(
        parse("!lm * rune=golden lg:place=D:1").conditions.words(),
        "rune golden · final place D:1"
    );
}

#[test]
fn words_of_chat_mean_what_their_terms_do() {
    for (chat, terms) in [
        ("my best score with DE in D10", ". max=sc DE-- D:10"),
        ("* killed by an ogre by month", "* killer=an_ogre s=month(end)"),
        ("* top 10 wins in 2015", "* max=sc won end=2015"),
        ("* end<=2015 start>2014-11", "* end<2016 start>=2014-12"),
        ("Ann|Bo most wins", "* name=Ann|Bo won s=name"),
        ("here win rate by species", "here s=race / won"),
        ("* killer~hydra avg(turn) pandemonium", "* killer=~hydra x=avg(turn) Pan"),
        ("* title=\"the best in town\" FE", "* title=the_best_in_town --FE"),
    ] {
        let [said, meant] = [chat, terms].map(parse).map(|it| {
            (it.conditions.words(), words::show(&it.show, it.rows), it.share.is_some(), it.subject)
        });
        assert_eq!(said, meant);
    }
}

#[test]
fn a_keyword_comes_before_a_name_and_a_name_in_a_condition_is_anyones() {
    for (query, subject) in [
        ("won max=sc", Subject::Asker),
        ("!won fo--", Subject::Asker),
        ("!won Cyrus 5", Subject::Name("Cyrus".into())),
        ("@won", Subject::Called("won".into())),
        ("name=won", Subject::Anyone),
        ("@ann|bo", Subject::Anyone),
        ("!@ann", Subject::Anyone),
        ("!lg !Cyrus", Subject::Anyone),
        ("!killratio sigmund *", Subject::Anyone),
        ("!killratio prince ribbit", Subject::Anyone),
        ("!killratio prince ribbit Cyrus", Subject::Name("Cyrus".into())),
    ] {
        assert_eq!(parse(query).subject, subject, "{query}");
    }
}

#[test]
fn a_refusal_says_what_to_type_and_suggests_only_what_is_close() {
    for (query, refusal) in [
        ("* wno", "“wno” isn't a keyword. Did you mean `won`?"),
        ("* foo", "Name its field"),
        ("* kiler=rat", "“kiler” isn't a field. Did you mean `killer`?"),
        ("* god=Okawru", "Did you mean `Okawaru`?"),
        ("* god=Zeus", "use `god==`"),
        ("* race=Minotuar", "Did you mean `Minotaur`?"),
        ("* s=mnoth(end)", "Did you mean `month`?"),
        ("!gamesbi", "Did you mean `!gamesby`?"),
        ("* Hu", "could be Human or Hunter"),
        ("* !xom|trog", "could mean two things"),
        ("* god=oka,trog", "write `oka|trog`"),
        ("* xl=>3", "no operator"),
        ("* xl>many", "isn't a number"),
        ("* god>Xom", "is text"),
        ("* ${god+1}>2", "is text"),
        ("* killer=\"orc", "can't be read"),
        ("* fmt:\"a\"", "leave it out"),
        ("* killer~~a[", "can't be used"),
        ("* killer~~(a{99}){99}", "can't be used"),
        ("* t0.6", "is no tournament"),
        ("* sprint", "Only ordinary and seeded games"),
        ("* s=a,b,c,d,e,f", "one to 5 fields"),
        ("!killratio", "needs a name first"),
        (&"x".repeat(301), "the most is 300"),
        (&"won ".repeat(32), "the most is 30"),
        (&"(".repeat(99), "at most 12 deep"),
    ] {
        let said = Query::parse(&dcss::GAME, query).unwrap_err().to_string();
        assert!(said.contains(refusal), "{query}: {said}");
    }
}

#[test]
fn the_last_term_is_completed_and_a_field_is_explained() {
    let complete = |typed| Completer::of_lookup(&dcss::GAME, typed).finish(&[]);
    for (typed, first) in [
        ("* won mino", "* won Minotaur"),
        (". god=xom|t", ". god=xom|the_Shining_One"),
        ("here s=-ck", "here s=-ckiller"),
        ("* x=avg(tur", "* x=avg(turn)"),
        ("* !bor", "* !boring"),
        ("* won", "* won"),
        ("!kill", "!killratio"),
        ("!lm * br.ent", "!lm * br.enter"),
    ] {
        assert_eq!(complete(typed)[0].text, first);
    }
    for (typed, offered) in [
        ("!killratio sig", "!killratio Sigmund"),
        ("* place=lai", "* place=Lair:3"),
        ("!lm . rune=sl", "!lm . rune=slimy"),
    ] {
        assert!(complete(typed).iter().any(|it| it.text == offered), "{typed}");
    }
    let explained = Completer::of_conditions(&dcss::GAME, "won uru").finish(&[]).remove(0);
    assert_eq!(explained.label, "won urune>= · different runes held");
    // A phone may send the label in place of the text.
    assert_eq!(parse(&complete("* til")[0].label).conditions.words(), "in tiles");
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
        typed in r#"(won|xl|god|oka|end|killer|3|2026|t|month|\$\{|\|\||[ !|()=<>~"'_*é}&+/,@-]){0,10}"#
    ) {
        if let Ok(first) = Conditions::parse(&dcss::GAME, &typed) {
            let again = Conditions::parse(&dcss::GAME, &first.text).unwrap();
            prop_assert_eq!(again.words(), first.words());
            let respelt = dates::settle(&Vocabulary::of(&dcss::GAME), &first.text, Moment::from_unix(0));
            prop_assert_eq!(Conditions::parse(&dcss::GAME, &respelt).unwrap().words(), first.words());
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
