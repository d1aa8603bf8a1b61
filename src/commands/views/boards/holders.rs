//! How a list of records reads.

use crate::archive::Coverage;
use crate::commands::Reply;
use crate::commands::kit::Pager;
use crate::community::Holder;
use crate::model::Scope;
use crate::query::Conditions;
use crate::scoring::Game;
use crate::text::markdown::{escape, small};
use crate::text::{capitalise, count, dotted};

const RECORDS_A_PAGE: usize = 10;
/// A clan has few enough records to see at once, unless they pass what a card can hold.
const MAX_PAGE_LENGTH: usize = 3_300;

/// One page, without its buttons.
pub fn holders(
    game: &Game,
    scope: Scope,
    conditions: &Conditions,
    coverage: &Coverage,
    all: &[Holder],
    page: i64,
) -> (Reply, Pager) {
    let place = if scope == Scope::World { "World records" } else { "Server records" };
    let mut reply = Reply::card(format!("{} · {place}", game.title))
        .lines((!conditions.is_empty()).then(|| capitalise(&conditions.words())))
        .lines(best_known(coverage).map(small));
    if all.is_empty() {
        return (reply.line("No run holds such a record yet."), Pager::new(1, 1, 1));
    }
    let pages = match game.teams {
        Some(_) => full_pages(all),
        None => all.chunks(RECORDS_A_PAGE).collect(),
    };
    let pager = Pager::new(page, pages.len() as i64, 1);
    for holders in pages[pager.skip() as usize].chunk_by(|one, next| one.category == next.category)
    {
        reply = reply
            .paragraph([format!("**{}**", holders[0].category)])
            .lines(holders.iter().map(if game.teams.is_some() { line } else { two_lines }));
    }
    (reply.footer(dotted([pager.label(), count(all.len() as i64, "record")])), pager)
}

/// What goes with records that may not rest on every game.
pub fn best_known(coverage: &Coverage) -> Option<String> {
    coverage.words().map(|covers| format!("{covers} Each record is the best known."))
}

fn full_pages(mut holders: &[Holder]) -> Vec<&[Holder]> {
    let mut pages = Vec::new();
    while !holders.is_empty() {
        let mut length = 0;
        let fits = |holder: &&Holder| {
            length += line(holder).encode_utf16().count();
            length <= MAX_PAGE_LENGTH
        };
        let (page, rest) = holders.split_at(holders.iter().take_while(fits).count().max(1));
        pages.push(page);
        holders = rest;
    }
    pages
}

fn line(Holder { subject, name, figure, run, .. }: &Holder) -> String {
    let subject = if subject.is_empty() { String::new() } else { format!("{subject} · ") };
    let run = run.map(|run| format!(" · Run {run}")).unwrap_or_default();
    format!("{subject}**{figure}** · {}{run}", escape(name))
}

/// A long subject and a large score leave no room on a phone's line for a name.
fn two_lines(Holder { subject, name, figure, run, .. }: &Holder) -> String {
    let holder = dotted([escape(name), run.map(|run| format!("Run {run}")).unwrap_or_default()]);
    format!("{}\n{}", dotted([subject, &format!("**{figure}**")]), small(holder))
}
