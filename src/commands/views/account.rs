//! How linking and unlinking an account reads, and how fresh the sources are.

use crate::archive::Freshness;
use crate::commands::Reply;
use crate::community::{Linked, name_accounts};
use crate::model::{Accounts, Player};
use crate::text::markdown::{escape, moment};
use crate::text::{self, count, number};

pub fn linked(member: &Player, Linked { accounts, games }: &Linked) -> Reply {
    let history = match games {
        0 => "The bot has no game of it yet. If it should have, check the name and the source."
            .to_owned(),
        1 => "Its one game so far is being added.".to_owned(),
        _ => format!("Its {} so far are being added.", count(*games, "game")),
    };
    Reply::card(format!("Linked {}", name_accounts(accounts)))
        .line(history)
        .line(format!("Each new game becomes a run of {}'s by itself.", escape(&member.name)))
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
