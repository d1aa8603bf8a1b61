//! `/privacy`: a member's data as a file, and erasing it.

mod export;

use super::kit::{ButtonId, button};
use super::{Action, Audience, Call, Command, Reply, Style};
use crate::community::Erased;
use crate::error::{Result, refuse};
use crate::model::{PlayerId, RunsOf, ServerId};
use crate::text::count;

pub fn command() -> Command {
    let forget_help = "Erase your data here, or in a direct message from every server";
    Command {
        name: "privacy",
        help: "Get or erase what the bot holds about you",
        audience: Audience::Anywhere,
        actions: vec![
            Action::new("export", "Your runs, evidence and history, as a file", export::export)
                .private(),
            Action::new("forget", forget_help, forget).private(),
        ],
    }
}

/// A direct message speaks for every server, since someone who has left one can't ask there.
async fn servers(call: &Call) -> Result<Vec<ServerId>> {
    match call.request.server {
        Some(server) => Ok(vec![server]),
        None => call.community().store.servers_of(call.caller().id).await,
    }
}

async fn forget(call: Call) -> Result<Reply> {
    let (servers, player, mut runs) = (servers(&call).await?, call.caller().id, 0);
    if servers.is_empty() {
        let had_a_name = call.community().set_public_name(player, None).await?.is_some();
        return Ok(Reply::say("No server holds your name or any run of yours.")
            .lines(had_a_name.then_some("The name that you gave to `/iam` is forgotten.")));
    }
    let mut has_teams = false;
    for &server in &servers {
        let mut db = call.community().store.read(server).await?;
        runs += db.count_runs(RunsOf::Player(player)).await?;
        has_teams |= db.count_runs(RunsOf::Teams(player)).await? > 0;
    }
    let (place, copy) = match call.request.server {
        Some(_) => ("here".to_owned(), "`/privacy export` gives you a copy first."),
        None => (
            format!("in {}", count(servers.len() as i64, "server")),
            "`/privacy export` in a server gives you a copy first.",
        ),
    };
    Ok(Reply::card("Erase your data?")
        .line(format!(
            "This erases your {} {place}, their evidence, your linked accounts, and your name from the boards and the history.",
            count(runs, "run")
        ))
        .lines(has_teams.then_some("Your teammates keep the floors that you shared, without your name."))
        .line("Rulings on your games and used attempts stand if you link or send them again. They are kept as digests, without your name or Discord id.")
        .line(format!("It can't be undone. {copy}"))
        .buttons([button("Erase", Style::Danger, &ButtonId::Erase(player))]))
}

pub async fn erase(call: &Call, player: PlayerId) -> Result<Reply> {
    if player != call.caller().id {
        return refuse("That button is someone else's. `/privacy forget` erases your own data.");
    }
    let Erased { runs, ban_remains, .. } =
        call.community().forget(&servers(call).await?, player).await?;
    let place = if call.request.server.is_some() { "this server" } else { "every server" };
    Ok(Reply::card("Erased")
        .line(format!("Your {} and your name are gone from {place}.", count(runs, "run")))
        .lines(ban_remains.then_some("Your ban remains, under your Discord id alone.")))
}
