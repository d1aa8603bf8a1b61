//! `/run`: one run in full, and taking back your own.

use super::call::run_parameter;
use super::{Action, Audience, Call, Command, Reply, Stored, moderate, show};
use crate::community::{Place, Ruling};
use crate::error::Result;
use crate::scoring::Check;
use crate::status::Status;
use crate::store::{HistoryOf, Run};
use crate::text::markdown::escape;

const RULINGS_SHOWN: i64 = 3;

pub fn command() -> Command {
    Command {
        name: "run",
        help: "Look at a run, or withdraw your own",
        audience: Audience::Members,
        actions: vec![
            Action::new("show", "One run, with its evidence and rulings", show)
                .takes([run_parameter(Stored::AnyRun)]),
            Action::new("withdraw", "Take your own run off the boards", withdraw)
                .takes([run_parameter(Stored::OwnRun)])
                .private(),
        ],
    }
}

/// Who ran it and when, its itemised score, and what they gave.
pub fn describe(reply: Reply, run: &Run) -> Result<Reply> {
    let home = show::game_title(run.game, run.preset.as_ref());
    let date = show::played(run);
    let reply = reply.line(format!("{} · {home} · {date}", escape(&run.player.name)));
    let result = run.assess()?;
    // An impossible score is explained with the score.
    let waits = run.status == Status::Pending && !matches!(result.check, Check::Impossible(_));
    Ok(show::itemised(reply, run.game, &result)
        .lines(run.held_for.as_ref().filter(|_| waits).map(|reason| format!("⚠ {reason}")))
        .paragraph([show::figures(run)])
        .lines(run.seed.as_ref().map(|seed| format!("Seed {}", escape(seed))))
        .lines(run.note.as_ref().map(|note| format!("Note: {}", escape(note)))))
}

async fn show(call: Call) -> Result<Reply> {
    let mut db = call.db().await?;
    let run = call.run(&mut db, "run").await?;
    let standing = show::standing(&run).map(|standing| format!("**This run is {standing}.**"));
    let mut reply = describe(Reply::card(show::run_title(&run)).lines(standing), &run)?;
    if run.is_ranked() {
        let places = Place::all_of(&mut db, &run, &run.assess()?).await?;
        reply = reply.paragraph(places.iter().map(|place| show::place(place, &run)));
    }
    let rulings = db.history(HistoryOf::Run(run.number), 0, RULINGS_SHOWN).await?;
    let is_party = call.member().is_party_to(&run, &db.setup().await?);
    reply =
        reply.paragraph(rulings.iter().map(if is_party { show::deed } else { show::public_deed }));

    reply = match db.evidence(run.number).await? {
        Some(evidence) if evidence.content.len() > call.request.upload_limit => {
            reply.paragraph(["Its evidence is kept, but is too large to attach here."])
        }
        evidence => reply.file(evidence.map(|evidence| show::evidence(&run, evidence))),
    };
    // What a moderator took down shouldn't be one command away from the channel.
    let taken_down = run.banned || !matches!(run.status, Status::Approved | Status::Pending);
    Ok(if taken_down { reply.private() } else { reply })
}

async fn withdraw(call: Call) -> Result<Reply> {
    moderate::rule(&call, Ruling::Withdraw, call.run_number("run")?, None).await
}
