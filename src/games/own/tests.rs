use proptest::prelude::*;
use rust_decimal::Decimal;

use super::{Draft, Listed, typed};
use crate::error::Refusal;
use crate::scoring::{Assessment, Best, Game};
use crate::text::markdown::plain;

const FIGURES: &str = "a, b, won: yes/no, time: time, class: text";

fn drafted(figures: &str, formula: Option<&str>) -> Result<Game, Refusal> {
    let (figures, formula) = (Some(figures.to_owned()), formula.map(str::to_owned));
    Draft { name: Some("Delve".to_owned()), figures, formula, best: None }.create(None)
}

fn of_template(template: &str) -> Game {
    Draft { name: Some("Delve".to_owned()), ..Draft::default() }
        .create(Some(template.parse().unwrap()))
        .unwrap()
}

fn assess(game: &Game, figures: &str) -> Result<Assessment, Refusal> {
    game.assess(&typed::read(game, figures)?, None)
}

fn total(game: &Game, figures: &str) -> String {
    assess(game, figures).unwrap().total().normalize().to_string()
}

#[track_caller]
fn complains<T>(result: Result<T, Refusal>, parts: &[&str]) {
    let refusal = plain(&result.err().unwrap_or_else(|| panic!("no {parts:?}")).to_string());
    assert!(parts.iter().all(|part| refusal.contains(part)), "no {parts:?} in {refusal}");
}

#[test]
fn arithmetic_is_exact_and_in_the_usual_order() {
    for (formula, figures, expected) in [
        ("a + b", "a=0.1 b=0.2", "0.3"),
        ("a + b = 0.3", "a=0.1 b=0.2", "1"),
        ("a + 2 * b - 6 / 4", "a=1 b=3", "5.5"),
        ("a - b - 1", "a=10 b=3", "6"),
        ("a / b / 2", "a=12 b=3", "2"),
        ("-a * -(b + 1)", "a=2 b=3", "8"),
        ("A × 1.250 ÷ b − 35k", "a=8 b=2", "-34995"),
        ("a * 1.001", "a=999,999,999", "1000999998.999"),
        ("floor(a / 3 * 3)", "a=1", "1"),
        ("a / 3 + a / 3 + a / 3", "a=1", "1"),
        ("a / b", "a=2 b=3", "0.6667"),
        ("floor(a)", "a=-1.5", "-2"),
        ("round(a) + round(b)", "a=2.5 b=-0.5", "2"),
        ("round(a, 1)", "a=0.25", "0.3"),
        ("min(a, b, 4) + max(a, b)", "a=9 b=5", "13"),
        ("pow(a, b)", "a=1.5 b=4", "5.0625"),
        ("pow(a, -2) + pow(a, 0)", "a=2", "1.25"),
        ("floor(pow(a, 1 / 3)) + pow(b, 0.5)", "a=1000 b=2", "11.4142"),
        ("(a < b) + (a <= b) * 2 + (a > b) * 4 + (a >= b) * 8 + (a != b) * 16", "a=1 b=1", "10"),
        ("(a < b) + (a <= b) * 2 + (a > b) * 4 + (a = b) * 8 + (a != b) * 16", "a=1 b=2", "19"),
        ("if(b = 0, 0, a / b)", "a=5 b=0", "0"),
        ("a + 10 * won + if(won = yes, 1, 2)", "a=1 won=yes", "12"),
        ("a + b + 10 * won", "a=1", "1"),
        ("a - time / 60", "a=100 time=1h 30m", "10"),
    ] {
        assert_eq!(
            total(&drafted(FIGURES, Some(formula)).unwrap(), figures),
            expected,
            "{formula}"
        );
    }
}

#[test]
fn each_term_of_the_outermost_sum_is_a_line() {
    let formula = "a + 500 * b - (a + b) * won [Tax *and* duty] - time";
    let result = assess(&drafted(FIGURES, Some(formula)).unwrap(), "a=7 b=2 won=yes time=1:40");
    let lines = result.unwrap().breakdown.lines;
    assert_eq!(
        Vec::from_iter(lines.iter().map(|it| format!("{}|{}|{}", it.term, it.detail, it.points))),
        ["A||7", "500 × b|2|1000", r"Tax \*and\* duty|a 7, b 2, won|-9", "Time|1:40|-100"]
    );
}

#[test]
fn a_mistake_in_a_formula_is_pointed_at() {
    for (formula, what, place) in [
        ("a + * b", "A number, a figure or a bracket", "5: a + →* b"),
        ("a +", "A number, a figure or a bracket", "4: a +→"),
        ("a b", "must come here", "3: a →b"),
        ("(a + b", "or ) must come here", "7: (a + b→"),
        ("a + b)", "closes nothing", "6: a + b→)"),
        ("a ^ 2", "pow(a, b)", "3: a →^ 2"),
        ("a + gold", "“gold” isn't one of the figures. Use a, b, won or time", "5: a + →gold"),
        ("a + class", "class is text", "5: a + →class"),
        ("sqrt(a)", "The functions are", "1: →sqrt(a)"),
        ("a + if(won, 1)", "if(test, a, b)", "5: a + →if("),
        ("a + 35,000", "without commas", "7: a + 35→,000"),
        ("if(won,1,000) + a", "without commas", "10: if(won,1,→000"),
        ("min(a, 1,500)", "without commas", "9: min(a, 1→,500"),
        ("a * 1.2.3", "isn't a number", "5: a * →1.2.3"),
        ("a * 2b", "isn't a number", "5: a * →2b"),
        ("1 < a < 3", "two things at a time", "7: 1 < a →< 3"),
        ("a [Gold", "A label goes in", "8: a [Gold→"),
        ("2 * (a [Gold] + b)", "after a whole term", "5: 2 * →(a"),
        ("a / 0", "divides by “0”", "5: a / →0"),
        ("if(a > 9000, b / (2 - 2), a)", "divides by", "18: if(a > 9000, b / →(2 - 2)"),
        ("a / (b - b)", "none of the runs that were tried", "5: a / →(b - b)"),
        ("a + pow(10, 100)", "too large", "5: a + →pow"),
        ("a * pow(9, pow(9, 9))", "too large", "5: a * →pow"),
        ("a + 9999999999999", "too large", "5: a + →9999"),
        ("a + pow(-4, 0.5)", "has no root", "9: a + pow(→-4"),
        ("round(a, 0.5)", "number of places", "10: round(a, →0.5"),
    ] {
        complains(drafted(FIGURES, Some(formula)), &["formula", what, place]);
    }
    complains(drafted(FIGURES, Some("2 + 2")), &["uses none of the figures"]);
}

#[test]
fn a_formula_past_a_limit_is_refused() {
    let nested = |depth| format!("{}a{}", "-(".repeat(depth), ")".repeat(depth));
    assert_eq!(total(&drafted(FIGURES, Some(&nested(12))).unwrap(), "a=3"), "3");
    complains(drafted(FIGURES, Some(&nested(13))), &["12 deep"]);
    let product = |factors| format!("{}+0", vec!["a"; factors].join("*"));
    assert_eq!(total(&drafted(FIGURES, Some(&product(249))).unwrap(), "a=1"), "1");
    complains(drafted(FIGURES, Some(&product(250))), &["500 characters"]);
    complains(drafted(FIGURES, Some(&"(".repeat(1_000_000))), &["500 characters"]);
    complains(drafted(FIGURES, Some(&["a"; 21].join("+"))), &["20 terms"]);
}

#[test]
fn a_run_that_has_no_value_is_refused_with_the_cause() {
    let game = drafted(FIGURES, Some("a / b + pow(a, b) / 1000000 - time")).unwrap();
    complains(assess(&game, "a=1 b=0 time=1:00"), &["divides by “b”, which is 0"]);
    complains(assess(&game, "a=999999 b=999999999999 time=1:00"), &["too large"]);
    complains(assess(&game, "a=1 b=1"), &["time is missing"]);
    complains(assess(&game, "b=1 time=1:00"), &["a is missing"]);
    complains(assess(&game, "a=1000000000001"), &["out of range"]);
    complains(assess(&game, "a=1 c=2"), &["“c” isn't a figure of Delve"]);
    complains(assess(&game, "a=1 A=2"), &["given twice"]);
}

#[test]
fn leaving_out_a_number_never_makes_the_lowest_score() {
    let highest = drafted(FIGURES, Some("a + b")).unwrap();
    assert_eq!(assess(&highest, "a=1").unwrap().notes, ["Not given, so counted as 0: `b`."]);
    let edit = Draft { best: Some(Best::Lowest), ..Draft::default() };
    complains(assess(&edit.edit(highest.own.as_ref().unwrap()).unwrap(), "a=1"), &["b is missing"]);
}

#[test]
fn figures_are_listed_as_people_type_them() {
    for list in [
        "gold, boss kills, won: yes/no, time: time, class: text",
        "“Gold: number; Boss_Kills; WON (yes or no); time=duration; class:string,”",
    ] {
        let own = drafted(list, None).unwrap().own.unwrap();
        let listed = Listed(&own.rules.figures).to_string();
        assert_eq!(listed, "gold, boss_kills, won: yes/no, time: time, class: text");
        assert_eq!(own.rules.formula, "gold");
    }
    for (list, cause) in [
        ("a,b,c,d,e,f,g,h,i,j,k,l,m", "13 figures; the most is 12"),
        ("gold, Gold", "there twice"),
        ("gold: colour", "isn't a kind of figure"),
        ("2nd", "can't be a name"),
        ("<@1>", "can't be a name"),
        ("gold, seed", "Try my_seed"),
        ("gold, name: text", "already means something"),
        ("won: yes/no, gold", "Put a number or a time first"),
        (",", "at least one"),
    ] {
        complains(drafted(list, None), &[cause]);
    }
}

#[test]
fn a_run_is_read_as_people_type_it() {
    let game = drafted(FIGURES, None).unwrap();
    let clean = typed::read(&game, "a=1200 won=yes class=dark elf").unwrap();
    for figures in [
        "“A = 1,200, Won: Y; class=\"dark elf\"”",
        "a=1.2k,won=true,class=dark elf",
        "1200 won=yes b= class=dark elf",
        "a=1 200\nb=\nwon=yes\r\n\nclass=dark elf",
    ] {
        assert_eq!(typed::read(&game, figures).as_ref(), Ok(&clean), "{figures}");
    }
}

#[test]
fn completion_offers_the_next_figure() {
    let game = drafted("gold, won: yes/no, class: text", None).unwrap();
    for (typed, expected) in [
        ("", &["gold=", "won=yes", "won=no", "class="][..]),
        ("G", &["gold="]),
        ("gold=", &["gold="]),
        ("gold=5", &["gold=5", "gold=5 won=yes", "gold=5 won=no", "gold=5 class="]),
        ("gold=5 w", &["gold=5 won=yes", "gold=5 won=no"]),
        ("gold=5 won=yes ", &["gold=5 won=yes", "gold=5 won=yes class="]),
    ] {
        assert_eq!(typed::complete(&game, typed), expected, "{typed}");
    }
}

#[test]
fn brogue_counts_lumenstones_and_the_amulet_as_the_game_does() {
    let game = of_template("brogue");
    for (figures, expected) in [
        ("score=2734", 2_734),
        ("score=2734 gold=1234 lumenstones=3", 2_734),
        ("gold=1234 won=yes", 1_234 + 35_000),
        ("gold=1234 lumenstones=3 won=yes", 1_234 + 35_000 + 3 * 5_000),
        ("gold=1234 lumenstones=25 won=yes mastered=yes", 1_234 + 70_000 + 25 * 5_000),
        ("gold=1234 lumenstones=25 mastered=yes", 1_234 + 70_000 + 25 * 5_000),
    ] {
        assert_eq!(total(&game, figures), expected.to_string(), "{figures}");
    }
}

#[test]
fn a_death_in_brogue_pays_for_each_stack_of_lumenstones() {
    let game = of_template("brogue");
    let mut stones = 0;
    for (stacks, on_this_depth) in (1..).zip([3, 3, 3, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1]) {
        for _ in 0..on_this_depth {
            stones += 1;
            let figures = format!("gold=100 lumenstones={stones}");
            assert_eq!(total(&game, &figures), (100 + 500 * stacks).to_string(), "{figures}");
        }
    }
    assert_eq!(total(&game, "gold=100"), "100");
    complains(assess(&game, "lumenstones=3 won=yes"), &["Give score, or else gold"]);
}

#[test]
fn templates_keep_to_their_games_bounds() {
    for (template, figures, cause) in [
        ("shattered", "progress=50000 challenges=30", "Use 0 to 9"),
        ("shattered", "progress=100 challenges=1.5", "challenges"),
        ("shattered", "progress=50001", "Use 0 to 50,000"),
        ("shattered", "progress=1 treasure=20001", "Use 0 to 20,000"),
        ("shattered", "progress=1 exploration=20001", "Use 0 to 20,000"),
        ("shattered", "progress=1 bosses=15001", "Use 0 to 15,000"),
        ("shattered", "progress=1 quests=10001", "Use 0 to 10,000"),
        ("brogue", "gold=1 lumenstones=26", "Use 0 to 25"),
        ("brogue", "gold=-1", "out of range"),
        ("nethack", "points=-1", "out of range"),
    ] {
        complains(assess(&of_template(template), figures), &[cause]);
    }
}

#[test]
fn any_game_can_have_bounds_and_a_reported_score() {
    let game = drafted("Depth (1 to 26), score: 0 or more", Some("Score or 10 * depth")).unwrap();
    let listed = Listed(&game.own.as_ref().unwrap().rules.figures).to_string();
    assert_eq!(listed, "depth: 1 to 26, score: 0 or more");
    assert_eq!([total(&game, "depth=26"), total(&game, "score=0 depth=26")], ["260", "0"]);
    complains(drafted("depth: 9 to 1", None), &["isn't a range"]);
    complains(drafted("depth", Some("score or depth")), &["needs a number called score"]);
    complains(drafted("a, score", Some("score or a +")), &["13: score or a +→"]);
}

#[test]
fn shattered_multiplies_the_sum_of_its_parts() {
    let game = of_template("shattered");
    let parts = "progress=40001 treasure=20000 exploration=9000 bosses=5000 quests=2000";
    // 1.25 to each power, in twentieths.
    for (challenges, twentieths) in (0..).zip([20, 25, 31, 39, 49, 61, 76, 95, 119, 149]) {
        for (ending, halves) in [("", 2), ("won=yes", 4), ("won=yes ascended=yes", 5)] {
            let figures = format!("{parts} challenges={challenges} {ending}");
            assert_eq!(total(&game, &figures), (76_001 * halves * twentieths / 40).to_string());
        }
    }
}

#[test]
fn an_ascension_is_a_win() {
    let game = of_template("nethack");
    let label = |figures| (game.label)(&typed::read(&game, figures).unwrap());
    assert_eq!(label("points=9 turns=50k death=Ascended"), "won · 50,000 turns · Ascended");
    assert_eq!(label("points=9 death=quit"), "quit");
    assert_eq!(label("points=9"), "");
    for (death, won) in [
        ("defied the Gods and escaped", true),
        ("escaped (with amulet)", true),
        ("escaped (with the Amulet)", false),
        ("escaped (in celestial disgrace)", false),
        ("escaped", false),
    ] {
        let run = typed::read(&game, &format!("points=9 death={death}")).unwrap();
        assert_eq!(game.is_win(&run), won, "{death}");
    }
}

fn formulas() -> impl Strategy<Value = String> {
    let leaf = "a|b|won|0|1|0\\.001|7|999999999999999999";
    leaf.prop_recursive(5, 30, 3, |inner| {
        prop_oneof![
            (inner.clone(), "[-+*/<=]", inner.clone())
                .prop_map(|(a, by, b)| format!("({a}{by}{b})")),
            ("min|max|pow|round", inner.clone(), inner.clone())
                .prop_map(|(of, a, b)| format!("{of}({a}, {b})")),
            inner.prop_map(|a| format!("floor(-({a}))")),
        ]
    })
}

proptest! {
    #![proptest_config(crate::text::seeded_cases(400))]

    #[test]
    fn any_formula_is_refused_or_gives_a_score_that_a_board_can_hold(
        terms in prop::collection::vec(formulas(), 1..4),
        a in -1_000_000_000_000_i64..1_000_000_000_000,
        b in -30..30,
    ) {
        let Ok(game) = drafted(FIGURES, Some(&terms.join(" - "))) else { return Ok(()) };
        if let Ok(result) = assess(&game, &format!("a={a} b={b}.5 won=yes")) {
            prop_assert_eq!(result.breakdown.lines.len(), terms.len());
            prop_assert_eq!(game.by_score().figure(game.score_key(&result)), result.total());
        }
    }

    #[test]
    fn sums_and_products_agree_with_whole_numbers(a in -99_999_i64..99_999, b in 1_i64..99_999) {
        let game = drafted(FIGURES, Some("a * b * 0.01 + floor(a / b * b) - floor(a / b)")).unwrap();
        let hundredths = a * b + 100 * (a - a.div_euclid(b));
        let result = assess(&game, &format!("a={a} b={b}")).unwrap();
        prop_assert_eq!(result.total(), Decimal::new(hundredths, 2));
    }

    #[test]
    fn any_text_is_a_formula_or_is_refused_at_a_place(text in r"[ab1.,é×()\[\]+*/<=-]{1,12}") {
        if let Err(refusal) = drafted(FIGURES, Some(&text)).map_err(|it| it.to_string()) {
            prop_assert!(refusal.contains('→') || refusal.contains("uses none"), "{}", refusal);
        }
    }
}
