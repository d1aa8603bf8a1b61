//! `/privacy`: a member's data as a file, and erasing it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::button_id::Press;
use super::paging::button;
use super::{Action, Audience, Call, Command, File, Reply, Style, show};
use crate::community::Effort;
use crate::error::Result;
use crate::refusal::refuse;
use crate::store::{Evidence, HistoryOf, PlayerId, Run, RunsOf};
use crate::text::markdown::plain;
use crate::text::{count, date};

pub fn command() -> Command {
    Command {
        name: "privacy",
        help: "Get or erase what this server's bot holds about you",
        audience: Audience::Members,
        actions: vec![
            Action::new("export", "Your runs, evidence and history, as a file", export).private(),
            Action::new("forget", "Erase your data here, once you press Erase", forget).private(),
        ],
    }
}

async fn export(call: Call) -> Result<Reply> {
    call.spend(Effort::Upload)?;
    let _turn = call.bot.uploads.acquire().await;
    let (mut db, player) = (call.db().await?, call.caller());
    let runs = db.runs_after(RunsOf::Player(player.id), 0, i64::MAX).await?;
    let history = db.history(HistoryOf::Player(player.id), 0, i64::MAX).await?;
    let mut data = json!({
        "player_id": player.id.to_string(),
        "name": db.stored_name(player.id).await?,
        "banned": db.is_banned(player.id).await?,
        "history": history.iter().map(|logged| plain(&show::deed(logged))).collect::<Vec<_>>(),
        "runs": runs.iter().map(run_data).collect::<Vec<_>>(),
    });
    let Some(mut room) = call.request.upload_limit.checked_sub(data.to_string().len()) else {
        return refuse(
            "Your data is too large for Discord to send. Ask the bot's operator for it.",
        );
    };
    let mut left_out = 0;
    for (index, run) in runs.iter().enumerate() {
        let Some(evidence) = db.evidence(run.number).await? else { continue };
        let evidence = evidence_data(evidence);
        match room.checked_sub(evidence.to_string().len()) {
            Some(rest) => (room, data["runs"][index]["evidence"]) = (rest, evidence),
            None => left_out += 1,
        }
    }
    let file = File {
        name: "runeboard-data.json".to_owned(),
        bytes: data.to_string().into_bytes(),
        description: None,
    };
    let too_large =
        format!("The evidence of {} didn't fit. `/run show` attaches it.", count(left_out, "run"));
    Ok(Reply::say(format!(
        "Here is all that this server holds about you, with {}.",
        count(runs.len() as i64, "run")
    ))
    .lines((left_out > 0).then_some(too_large))
    .file(file))
}

fn run_data(run: &Run) -> Value {
    json!({
        "run": run.number,
        "game": run.game.key,
        "preset": run.preset.as_ref().map(|preset| &preset.name),
        "figures": run.answers,
        "score": show::score(run),
        "status": run.status.name(),
        "note": run.note,
        "seed": run.seed,
        "started": run.started_at.map(date::spell),
        "played": run.played_at.map(date::spell),
        "submitted": date::spell(run.submitted_at),
        "evidence": null,
    })
}

fn evidence_data(Evidence { extension, content }: Evidence) -> Value {
    match String::from_utf8(content) {
        Ok(text) => json!({ "format": extension, "text": text }),
        Err(binary) => {
            json!({ "format": extension, "base64": BASE64_STANDARD.encode(binary.as_bytes()) })
        }
    }
}

async fn forget(call: Call) -> Result<Reply> {
    let runs = call.db().await?.count_runs(RunsOf::Player(call.caller().id)).await?;
    Ok(Reply::card("Erase your data?")
        .line(format!("This erases your {} here, their evidence, and your name from the boards and the history.", count(runs, "run")))
        .line("It can't be undone. `/privacy export` gives you a copy first.")
        .buttons([button("Erase", Style::Danger, &Press::Erase(call.caller().id))]))
}

pub async fn erase(call: &Call, player: PlayerId) -> Result<Reply> {
    if player != call.caller().id {
        return refuse("That button is someone else's. `/privacy forget` erases your own data.");
    }
    let (runs, banned) = call.community().forget(call.server()?, player).await?;
    Ok(Reply::card("Erased")
        .line(format!("Your {} and your name are gone from this server.", count(runs, "run")))
        .lines(banned.then_some("Your ban remains, under your Discord id alone.")))
}
