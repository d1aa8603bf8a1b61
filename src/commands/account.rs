//! `/account`: a member's accounts on the public DCSS servers, whose games arrive by themselves.

use super::common::accounts::{self, NAME, SOURCE};
use super::common::options::PLAYER;
use super::kit::{ButtonId, Opt, button};
use super::{Action, Audience, Call, Command, Reply, Style, views};
use crate::archive::Obstacle;
use crate::community::{Effort, Proof, name_accounts, rcfile_line};
use crate::error::{Result, refuse};
use crate::model::{Account, AccountLink, Accounts};
use crate::text::markdown::escape;
use crate::text::{count, date};

pub fn command() -> Command {
    Command {
        name: "account",
        help: "DCSS: have your online games recorded by themselves",
        audience: Audience::Members,
        actions: vec![
            Action::new("link", "Prove that an account is yours", link)
                .takes([NAME, SOURCE].map(Opt::required))
                .private(),
            Action::new("list", "The accounts that a member has linked", list)
                .takes([PLAYER.optional().help("Whose accounts (default: yours)")]),
            Action::new("unlink", "Take an account's games off the boards", unlink)
                .takes([
                    NAME.required(),
                    SOURCE.optional().help("The public server (default: every one)"),
                ])
                .private(),
        ],
    }
}

async fn link(call: Call) -> Result<Reply> {
    let wanted = accounts::on_known_source(&call).await?;
    call.community().check_link(call.server()?, call.caller(), &wanted).await?;
    let (source, name) = (wanted.source.clone().unwrap_or_default(), wanted.name.clone());
    must_reach_rcfiles(&call, &source, &name).await?;
    let line = rcfile_line(call.caller().id, &Account::new(&source, &name));
    Ok(Reply::card(format!("Link {}", name_accounts(&wanted)))
        .line(format!("In the lobby of {source}, choose “edit rc” for trunk or a recent version."))
        .line("Add this line anywhere, and save:")
        .paragraph([format!("`{line}`")])
        .paragraph(["Then press Verify. You can remove the line afterwards."])
        .buttons([button("Verify", Style::Accept, &ButtonId::Verify { source, name })]))
}

/// Refuses before a member edits an rcfile for nothing.
async fn must_reach_rcfiles(call: &Call, source: &str, name: &str) -> Result<()> {
    let why = match call.community().archive.rcfile_obstacle(source, name).await? {
        None => return Ok(()),
        Some(Obstacle::NoAddress) => "",
        Some(Obstacle::Barred) => ", because that server's robots.txt bars it from them",
        Some(Obstacle::TooSlow) => ", because that server's robots.txt allows too few requests",
    };
    refuse(format!(
        "The bot can't read rcfiles on {source}{why}. Ask a moderator to vouch for you, with `/mod account`."
    ))
}

pub async fn verify(call: &Call, source: String, name: String) -> Result<Reply> {
    let (community, member) = (call.community(), call.caller());
    let wanted = Accounts { name: name.clone(), source: Some(source.clone()) };
    community.check_link(call.server()?, member, &wanted).await?;
    must_reach_rcfiles(call, &source, &name).await?;
    call.spend(Effort::Verification)?;
    let account = name_accounts(&wanted);
    match community.look_for_proof(member.id, &source, &name).await {
        Proof::Found => {
            let linked = community.link_accounts(call.server()?, member, wanted, None).await?;
            Ok(views::linked(member, &linked))
        }
        Proof::Absent => refuse(format!(
            "No rcfile of {account} has your line yet. Save it there, and press Verify again:\n`{}`",
            rcfile_line(member.id, &Account::new(&source, &name))
        )),
        Proof::NoRcfile => refuse(format!(
            "{account} has no rcfile for trunk or a recent version. Check the name and its capitals."
        )),
        Proof::Unreadable(trouble) => refuse(format!(
            "The bot can't read rcfiles on {source} just now: {}. Press Verify again later, or ask \
             a moderator for `/mod account`.",
            escape(&trouble.to_string())
        )),
    }
}

async fn list(call: Call) -> Result<Reply> {
    let player = call.get(PLAYER).unwrap_or_else(|| call.caller().clone());
    let account_links = call.db().await?.account_links_of(player.id).await?;
    let name = escape(&player.name);
    if account_links.is_empty() {
        return Ok(Reply::say(format!("{name} has linked no account. `/account link` adds one.")));
    }
    let mut reply = Reply::card(format!("{name}'s accounts"));
    for AccountLink { accounts, vouched, linked_at, .. } in account_links {
        let (games, _) = call.community().archive.career(&accounts).await?;
        let how = if vouched { "A moderator vouched" } else { "Proved by its rcfile" };
        reply = reply.paragraph([
            format!("**{}** · {}", name_accounts(&accounts), count(games, "game")),
            format!("{how} on {}.", date::show(linked_at)),
        ]);
    }
    Ok(reply)
}

async fn unlink(call: Call) -> Result<Reply> {
    let (server, held) = (call.server()?, accounts::typed(&call)?);
    let gone = call.community().unlink_accounts(server, call.member(), call.caller(), held).await?;
    Ok(views::unlinked(&gone)
        .line("A first attempt stays used, and a loss still counts in your win rate."))
}
