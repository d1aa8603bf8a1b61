//! `/account`: a member's accounts on the public DCSS servers, whose games arrive by themselves.

use futures_util::future::join_all;

use super::common::accounts::{self, NAME, SOURCE};
use super::common::options::PLAYER;
use super::kit::{ButtonId, button};
use super::{Action, Audience, Button, Call, Command, Reply, Style, views};
use crate::archive::Obstacle;
use crate::community::{Effort, Linked, Proof, name_accounts, rcfile_line};
use crate::error::{Error, Result, refuse};
use crate::model::{AccountLink, Accounts};
use crate::text::markdown::{escape, small};
use crate::text::{self, count, date};

pub fn command() -> Command {
    Command {
        name: "account",
        help: "DCSS: have your online games recorded by themselves",
        audience: Audience::Members,
        actions: vec![
            Action::new("link", "Prove that an account is yours", link)
                .takes([
                    NAME.required(),
                    SOURCE.optional().help("The public server (default: each that has your line)"),
                ])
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
    let Accounts { name, source } = accounts::on_known_source(&call).await?;
    let sources = provable(&call, &name, source.clone()).await?;
    let lobby = match &sources[..] {
        [only] => only.clone(),
        _ => "each server where you play".to_owned(),
    };
    let title = match &source {
        Some(_) => format!("Link {} on {lobby}", escape(&name)),
        None => format!("Link {}", escape(&name)),
    };
    let mut reply = Reply::card(title)
        .line(format!("In the lobby of {lobby}, choose “edit rc” for trunk or a recent version."))
        .line("Add this line anywhere, and save:")
        .paragraph([format!("`{}`", rcfile_line(call.caller().id, &name))])
        .paragraph(["Then press Verify. You can remove the line afterwards."]);
    if source.is_none() {
        let mut played = call.community().unlinked_sources(call.server()?, &name).await?;
        played.retain(|(source, _)| sources.contains(source));
        reply = reply.lines(views::games_on(&name, &played).map(|it| small(format!("{it}."))));
    }
    Ok(reply.buttons([verify_button(source, name)]))
}

fn verify_button(source: Option<String>, name: String) -> Button {
    button("Verify", Style::Accept, &ButtonId::Verify { source: source.unwrap_or_default(), name })
}

/// The one source, or else all of them, where the member could prove and link a name. If there is
/// none, it refuses with the reason.
async fn provable(call: &Call, name: &str, source: Option<String>) -> Result<Vec<String>> {
    let sources = match source {
        Some(source) => vec![source],
        None => accounts::known_sources(call).await?,
    };
    let (mut free, mut reason) = (Vec::new(), None);
    let mut keep = |kept: &mut Vec<String>, source, outcome: Result<()>| match outcome {
        Ok(()) => {
            kept.push(source);
            Ok(())
        }
        Err(Error::Refusal(why)) => {
            reason.get_or_insert(why);
            Ok(())
        }
        fault => fault,
    };
    for source in sources {
        let wanted = Accounts { name: name.to_owned(), source: Some(source.clone()) };
        let outcome = call.community().check_link(call.server()?, call.caller(), &wanted).await;
        keep(&mut free, source, outcome)?;
    }
    let outcomes = join_all(free.iter().map(|source| must_reach_rcfiles(call, source, name))).await;
    let mut reachable = Vec::new();
    for (source, outcome) in free.into_iter().zip(outcomes) {
        keep(&mut reachable, source, outcome)?;
    }
    match reason {
        Some(reason) if reachable.is_empty() => Err(reason.into()),
        _ => Ok(reachable),
    }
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
    let (community, server, member) = (call.community(), call.server()?, call.caller());
    let sources = provable(call, &name, Some(source).filter(|it| !it.is_empty())).await?;
    call.spend(Effort::Verification)?;
    let looks = sources.iter().map(|source| community.look_for_proof(member.id, source, &name));
    let proofs = Vec::from_iter(sources.iter().cloned().zip(join_all(looks).await));
    let mut linked: Vec<Linked> = Vec::new();
    for (source, _) in proofs.iter().filter(|(_, proof)| matches!(proof, Proof::Found)) {
        let wanted = Accounts { name: name.clone(), source: Some(source.clone()) };
        linked.push(community.link_accounts(server, member, wanted, None).await?);
    }
    if linked.is_empty() {
        return refuse(why_unproved(call, &name, &proofs));
    }
    let reply = views::linked(member, &linked).lines(unreadable(&proofs).map(small));
    let others = community.unlinked_sources(server, &name).await?;
    let Some(others) = views::games_on(&name, &others) else { return Ok(reply) };
    Ok(reply
        .paragraph([format!("{others} too. If those are yours, save this there and press Verify:")])
        .line(format!("`{}`", rcfile_line(member.id, &name)))
        .buttons([verify_button(None, name)]))
}

fn unreadable(proofs: &[(String, Proof)]) -> impl Iterator<Item = String> {
    proofs.iter().filter_map(|(source, proof)| match proof {
        Proof::Unreadable(trouble) => Some(format!(
            "The bot can't read rcfiles on {source} just now: {}. Press Verify again later, or ask \
             a moderator for `/mod account`.",
            escape(&trouble.to_string())
        )),
        _ => None,
    })
}

fn why_unproved(call: &Call, name: &str, proofs: &[(String, Proof)]) -> String {
    let on = |is_so: fn(&Proof) -> bool| {
        let sources = proofs.iter().filter(|(_, proof)| is_so(proof)).map(|(source, _)| source);
        let sources = text::list(sources, "or");
        (!sources.is_empty()).then(|| format!("{} on {sources}", escape(name)))
    };
    let why = match (on(|it| matches!(it, Proof::Absent)), on(|it| matches!(it, Proof::NoRcfile))) {
        (Some(accounts), _) => Some(format!(
            "No rcfile of {accounts} has your line yet. Save it there, and press Verify again:\n`{}`",
            rcfile_line(call.caller().id, name)
        )),
        (None, Some(accounts)) => Some(format!(
            "{accounts} has no rcfile for trunk or a recent version. Check the name and its capitals."
        )),
        (None, None) => None,
    };
    Vec::from_iter(why.into_iter().chain(unreadable(proofs))).join("\n")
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
