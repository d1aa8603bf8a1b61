//! The words of DCSS's look-ups, which are Sequell's, and its kinds of record.

mod keywords;
mod log_facts;
mod milestone_facts;
mod rewriting;
mod shortcuts;
mod skills;

use super::figures::WON;
use super::tables::TABLES;
use super::{character, facts, grouping, playable};
use crate::scoring::{Category, Datum, Fact, Jargon, Rows, Sort};

pub static JARGON: Jargon = Jargon {
    facts: all_facts,
    function,
    keyword: keywords::keyword,
    keywords: keywords::all,
    rewrite: rewriting::rewrite,
    examples,
    bare: &["ckiller", "title"],
    ends_a_monster: |word| character::is_background(word) || word.eq_ignore_ascii_case("elf"),
    shortcuts: shortcuts::SHORTCUTS,
    is_win: Some(|run| run.or_nothing(WON)),
    implied: super::feats::implied,
    characters: || playable::combinations().map(Vec::from).collect(),
};

pub const RECORDS: &[Category] = &[
    Category { title: "Species", ranking: "score", facts: &["crace"] },
    Category { title: "Backgrounds", ranking: "score", facts: &["cls"] },
    Category { title: "Combinations", ranking: "score", facts: &["char"] },
];

const RUNES: &str = "decaying barnacled serpentine gossamer slimy silver golden iron obsidian icy bone \
    abyssal demonic glowing magical fiery dark";

fn all_facts(rows: Rows) -> Vec<Fact> {
    let mut all = [facts::of_the_character(), facts::of_the_moment()].concat();
    if rows == Rows::Games {
        all.extend(facts::of_the_end());
    }
    all.extend(log_facts::of(rows, &all));
    match rows {
        Rows::Games => all,
        // Before the others, because `time` is a milestone's date and a game's length.
        Rows::Milestones => [milestone_facts::of(&all), all].concat(),
    }
}

fn function(name: &str, argument: &Fact) -> Option<Fact> {
    let (called, label) = (format!("{name}({})", argument.name), argument.label.clone());
    // A vault is listed before those within it.
    let parts =
        |map: &str| map.split_once("; ").map(|(outer, inner)| (outer.to_owned(), inner.to_owned()));
    Some(match name {
        _ if argument.sort.is_number() => return None,
        "vault" => argument
            .mapped(called, Sort::Text, move |map| parts(map).map_or(map.to_owned(), |it| it.0))
            .labelled(label),
        "subvault" => argument
            .mapped(called, Sort::Text, move |map| parts(map).map_or(map.to_owned(), |it| it.1))
            .labelled("subvault"),
        "branch" => argument
            .mapped(called, facts::A_BRANCH, |place| grouping::branch(place).to_owned())
            .labelled(label),
        "unique" => Fact::computed(called, Sort::Flag, [argument.clone()], |killer| {
            let killer = killer[0].as_ref().and_then(Datum::text);
            Some(Datum::whole(killer.is_some_and(grouping::is_unique).into()))
        })
        .labelled(format!("unique {label}")),
        _ => return None,
    })
}

fn examples(fact: &Fact) -> Vec<String> {
    let levels = |branch: &super::tables::Branch| {
        let name = branch.name.clone();
        [name.clone()]
            .into_iter()
            .chain((1..=branch.last.unwrap_or(0)).map(move |it| format!("{name}:{it}")))
    };
    match fact.sort {
        Sort::Monster => TABLES.uniques.clone(),
        Sort::Place { .. } => TABLES.branches.iter().flat_map(levels).collect(),
        _ if fact.is_called("rune") => facts::listed(RUNES),
        _ if skills::FACTS.iter().any(|name| fact.is_called(name)) => skills::all(),
        _ => Vec::new(),
    }
}
