//! The fields that only a log's line tells.

use super::skills;
use crate::games::dcss::details::{self, LOG_FIELDS, OF_THE_END, POTIONS, SCROLLS};
use crate::games::dcss::figures::RUNES;
use crate::games::dcss::{branch, facts, grouping};
use crate::scoring::{Datum, FEATS, Fact, Feats, Played, Rows, Sort};

/// What the name of a text as it was logged begins with, where players ask for a tidier one.
const LOGGED: &str = "logged ";

/// Each key with its label and its help.
const NUMBERS: [(&str, &str, &str); 25] = [
    ("ac", "AC", "armour class"),
    ("ev", "EV", "evasion"),
    ("sh", "SH", "shielding"),
    ("str", "Str", "strength"),
    ("int", "Int", "intelligence"),
    ("dex", "Dex", "dexterity"),
    ("hp", "HP", "health left"),
    ("mhp", "max HP", "the most health"),
    ("mmhp", "undrained max HP", "the most health, without draining or rot"),
    ("mp", "MP", "magic left"),
    ("mmp", "max MP", "the most magic"),
    ("sklev", "best skill's level", "the level of the best skill"),
    ("piety", "piety", "piety, up to 200"),
    ("pen", "penance", "penance owed"),
    ("dam", "last blow", "the damage of the killing blow"),
    ("sdam", "killer's damage", "the killer's damage in the last turn"),
    ("tdam", "last turn's damage", "all damage in the last turn"),
    ("igem", "intact gems", "gems that are still intact"),
    ("zigscompleted", "ziggurats", "ziggurats completed"),
    ("zigdeepest", "deepest ziggurat level", "the deepest level of a ziggurat"),
    ("lvl", "depth", "the depth in its branch"),
    ("absdepth", "absolute depth", "the depth from the surface"),
    ("aut", "game time", "game time, in tenths of a turn"),
    ("goldfound", "gold found", "gold found"),
    ("goldspent", "gold spent", "gold spent"),
];

fn number(key: &'static str, sort: Sort) -> Fact {
    Fact::named(key, sort, &[LOG_FIELDS.name], |run, key| {
        let digits = details::of_run(run.stats, key)?;
        Some(Datum::whole(digits.and_then(|digits| digits.parse().ok()).unwrap_or(0)))
    })
}

fn logged(key: &str) -> Fact {
    Fact::named(format!("{LOGGED}{key}"), Sort::Text, &[LOG_FIELDS.name], |run, name| {
        details::of_run(run.stats, &name[LOGGED.len()..])?.map(Datum::Text)
    })
}

fn text(key: &'static str, sort: Sort) -> Fact {
    logged(key).mapped(key, sort, str::to_owned)
}

/// The first of two texts that there is.
fn either(name: &'static str, sort: Sort, texts: [Fact; 2]) -> Fact {
    Fact::computed(name, sort, texts, |texts| texts[0].clone().or_else(|| texts[1].clone()))
}

/// `known` has the other facts of the same rows.
pub fn of(rows: Rows, known: &[Fact]) -> Vec<Fact> {
    let find = |name| known.iter().find(|fact| fact.name == name).expect("a fact of DCSS").clone();
    let numbers = NUMBERS.iter().filter(|it| rows == Rows::Games || !OF_THE_END.contains(&it.0));
    let mut all = Vec::from_iter(
        numbers.map(|&(key, label, help)| number(key, Sort::Whole).labelled(label).explained(help)),
    );
    let runes = Fact::derived(
        "nrune",
        &["nrunes"],
        "runes",
        Sort::Whole,
        &[LOG_FIELDS.name, RUNES.name],
        |run| number("nrune", Sort::Whole).of(run).or(run.stats.get(RUNES).map(Datum::whole)),
    );
    let logged_branch = logged("br").mapped("tidy br", Sort::Text, branch::present_place);
    let experiment = logged("explbr").mapped("explbr", Sort::Text, |name| {
        // These are what git calls an ordinary checkout.
        let is_ordinary = name.eq_ignore_ascii_case("head")
            || ["crawl-", "heads"].iter().any(|it| name.starts_with(it));
        if is_ordinary { String::new() } else { name.to_owned() }
    });
    let banisher = text("banisher", Sort::Monster);
    all.extend([
        runes.explained("runes held, counting the spare ones of old versions"),
        Fact::figure(&POTIONS.field()).labelled("potions used"),
        Fact::figure(&SCROLLS.field()).labelled("scrolls used"),
        number("tiles", Sort::Flag).labelled("in tiles").explained("played in WebTiles"),
        Fact::computed("wiz", Sort::Flag, [], |_| Some(Datum::whole(0)))
            .labelled("in wizard mode")
            .explained("played in wizard mode, of which no game is kept"),
        Fact::plain("id", Sort::Whole).explained("its number in the archive"),
        either("br", facts::A_BRANCH, [logged_branch, find("branch")])
            .labelled("logged branch")
            .explained("the branch as logged, which old versions kept through a portal"),
        text("ltyp", Sort::Text)
            .labelled("level type")
            .explained("the kind of level, in old versions"),
        experiment.labelled("experiment").explained("an experimental branch of the game"),
        logged("sk")
            .mapped("sk", Sort::Text, skills::skill)
            .also(&["skill"])
            .labelled("best skill")
            .explained("the best skill"),
        text("maxskills", Sort::List)
            .also(&["maxsk"])
            .labelled("mastered")
            .explained("skills at level 27"),
        text("fifteenskills", Sort::List)
            .also(&["fifsk"])
            .labelled("skilled in")
            .explained("skills at level 15 or more"),
        text("status", Sort::List).also(&["stat"]).explained("such as berserk or confused"),
        kind_of("cbanisher", &banisher, find("cv"))
            .labelled("banisher")
            .explained("the banisher's kind"),
        banisher.explained("who cast them into the Abyss"),
    ]);
    if rows == Rows::Games {
        all.extend(of_the_end(find("killer"), find("cv")));
    }
    all
}

fn of_the_end(killer: Fact, version: Fact) -> [Fact; 9] {
    let summoner = either("ikiller", Sort::Monster, [logged("ikiller"), killer.clone()]);
    let map = |key| logged(key).mapped(key, Sort::Text, |map| map.replace(',', ";"));
    [
        kind_of("cikiller", &summoner, version)
            .labelled("killer or summoner")
            .explained("the kind of ikiller"),
        summoner
            .labelled("killer or summoner")
            .explained("whoever summoned or led the killer, or else the killer"),
        text("kpath", Sort::Text)
            .labelled("killer's origin")
            .explained("how the killer came, such as woven by Mara"),
        killer
            .mapped("kmod", Sort::Text, grouping::form)
            .labelled("killer's form")
            .explained("such as zombie or shapeshifter"),
        text("kaux", Sort::Text).labelled("killed with").explained("the killer's weapon or spell"),
        logged("kaux")
            .mapped("ckaux", Sort::Text, grouping::weapon)
            .labelled("killed with")
            .explained("the kind of kaux, such as club"),
        map("map").labelled("vault").explained("the vault in which it ended"),
        map("killermap")
            .also(&["kmap"])
            .labelled("killer's vault")
            .explained("the vault that placed the killer"),
        Fact::derived("rune", &[], "rune", Sort::List, &[FEATS.name], runes_found)
            .explained("a rune that was found, such as slimy"),
    ]
}

fn kind_of(name: &'static str, monster: &Fact, version: Fact) -> Fact {
    Fact::computed(name, Sort::Monster, [monster.clone(), version], |values| {
        let version = values[1].as_ref().and_then(Datum::text).unwrap_or_default();
        let has_bare_lords = grouping::has_bare_lords(version, "");
        Some(Datum::Text(grouping::killer(values[0].as_ref()?.text()?, has_bare_lords, || false)))
    })
}

fn runes_found(run: &Played) -> Option<Datum> {
    let feats = Feats::of(run.stats);
    let runes =
        Vec::from_iter(feats.find("rune=").map(|(feat, _)| feat.trim_start_matches("rune=")));
    (!runes.is_empty()).then(|| Datum::Text(runes.join(",")))
}
