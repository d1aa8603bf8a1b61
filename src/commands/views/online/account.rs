//! How linking and unlinking an account reads, and how fresh the sources are.

use crate::archive::Freshness;
use crate::commands::Reply;
use crate::community::{Linked, Vouching, name_accounts};
use crate::model::{AccountLink, Accounts, Player};
use crate::text::markdown::{escape, moment, small};
use crate::text::{self, count, number};

/// A list has room for this many on a phone.
const LISTED: usize = 8;

/// They are all of one name.
pub fn linked(member: &Player, all: &[Linked]) -> Reply {
    let history = match all.iter().map(|linked| linked.games).sum() {
        0 => "The bot has no game of it yet. If it should have, check the name and the source."
            .to_owned(),
        1 => "Its one game so far is being added.".to_owned(),
        games => format!("Its {} so far are being added.", count(games, "game")),
    };
    let names =
        all.iter().enumerate().map(|(nth, Linked { accounts, .. })| match &accounts.source {
            Some(source) if nth > 0 => source.clone(),
            _ => name_accounts(accounts),
        });
    Reply::card(format!("Linked {}", text::list(names, "and")))
        .line(history)
        .line(format!("Each new game becomes a run of {}'s by itself.", escape(&member.name)))
}

/// `Ann has games on cao (12) and cdi (3)`, unless there is no such source.
pub fn games_on(name: &str, sources: &[(String, i64)]) -> Option<String> {
    let each = sources.iter().map(|(source, games)| format!("{source} ({})", number::show(*games)));
    (!sources.is_empty())
        .then(|| format!("{} has games on {}", escape(name), text::list(each, "and")))
}

/// The first few lines, and how many more there are.
fn first_of(lines: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let more = lines.len().saturating_sub(LISTED);
    let mut shown = Vec::from_iter(lines.take(LISTED));
    if more > 0 {
        shown.push(small(format!("…and {} more", number::show(more as i64))));
    }
    shown
}

/// Each member's links are together.
pub fn account_links(links: &[AccountLink]) -> Reply {
    if links.is_empty() {
        return Reply::say("**Nobody has linked an account.**")
            .line("Members can `/account link`, or you can vouch for a sheet with `file`.");
    }
    let members = Vec::from_iter(links.chunk_by(|one, next| one.player.id == next.player.id));
    let lines = members.iter().map(|theirs| {
        let accounts = theirs.iter().take(3).map(|link| name_accounts(&link.accounts));
        let more = if theirs.len() > 3 { ", …" } else { "" };
        format!(
            "**{}**: {}{more}",
            escape(&theirs[0].player.name),
            Vec::from_iter(accounts).join(", ")
        )
    });
    Reply::card(format!("{} linked", count(members.len() as i64, "member")))
        .lines(first_of(lines))
        .line(small("The sheet has every account, and whether it was proved or vouched for."))
}

pub fn vouching_preview(vouching: &Vouching) -> Reply {
    let links = &vouching.links;
    if links.is_empty() {
        return left_out(Reply::card("That sheet links nobody"), vouching);
    }
    let lines = links.iter().map(|(_, member, Linked { accounts, games })| {
        let (member, accounts) = (escape(&member.name), name_accounts(accounts));
        format!("**{member}**: {accounts} · {}", count(*games, "game"))
    });
    let unknown = links.iter().filter(|(.., linked)| linked.games == 0);
    let unknown = Vec::from_iter(unknown.map(|(_, _, linked)| escape(&linked.accounts.name)));
    let mut reply = Reply::card(format!("Link {}?", count(links.len() as i64, "account")))
        .lines(first_of(lines));
    if !unknown.is_empty() {
        let more = if unknown.len() > LISTED { ", …" } else { "." };
        let names = unknown[..unknown.len().min(LISTED)].join(", ");
        reply = reply.paragraph([format!(
            "⚠ No game is known of these, so check the spelling: {names}{more}"
        )]);
    }
    left_out(reply, vouching).footer("Nothing is linked yet")
}

pub fn vouched(vouching: &Vouching) -> Reply {
    let reply = Reply::card(format!("Linked {}", count(vouching.links.len() as i64, "account")))
        .line("Their games are being added.");
    left_out(reply, vouching)
}

fn left_out(mut reply: Reply, Vouching { linked_already, refused, .. }: &Vouching) -> Reply {
    if *linked_already > 0 {
        reply = reply.paragraph([format!("Linked already: {}.", count(*linked_already, "row"))]);
    }
    if refused.is_empty() {
        return reply;
    }
    reply
        .paragraph([format!("**Left out: {}**", count(refused.len() as i64, "row"))])
        .lines(first_of(refused.iter().map(|(line, why)| small(format!("Line {line}: {why}")))))
}

pub fn unlinked(accounts: &[Accounts]) -> Reply {
    Reply::card(format!("Unlinked {}", text::list(accounts.iter().map(name_accounts), "and"))).line(
        "The games that came by themselves are off the boards. Linking again brings them back.",
    )
}

pub fn freshness(source: &Freshness) -> String {
    let read =
        source.succeeded_at.map_or("not read yet".to_owned(), |at| format!("read {}", moment(at)));
    let state = match &source.trouble {
        Some(trouble) => format!(" · ⚠ {}", escape(&text::clip(trouble, 80))),
        None if source.behind > 0 && (source.is_followed || source.is_retired) => {
            format!(" · {} MB to go", number::show(source.behind / 1_000_000 + 1))
        }
        None if source.is_retired => " · retired".to_owned(),
        None if !source.is_followed => " · not followed".to_owned(),
        None => String::new(),
    };
    format!("{}: {} · {read}{state}", source.source, count(source.games, "game"))
}
