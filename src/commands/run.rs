//! `/run`: one run in full, and taking back your own.

use super::common::options::RUN;
use super::kit::{Opt, RunChoices, RunView};
use super::views::runs::taps;
use super::{Action, Audience, Call, Command, Reply, floor, views};
use crate::commands::common::rulings::ruled;
use crate::commands::common::strengths;
use crate::community::{ProjectedRank, Ruling, verdicts_on};
use crate::error::{Result, refuse};
use crate::model::{HistoryOf, Run, RunNumber, Status};

const MILESTONES: Opt<bool> = Opt::flag("milestones", "List an online game's milestones instead");
const RULINGS_SHOWN: i64 = 3;

pub fn command() -> Command {
    Command {
        name: "run",
        help: "Look at a run, withdraw your own, or correct or leave a team's",
        audience: Audience::Members,
        actions: vec![
            Action::new("show", "One run, with its evidence and rulings", show)
                .takes([RUN.required(), MILESTONES.optional()]),
            Action::new("withdraw", "Take your own run off the boards", withdraw)
                .takes([RUN.required().offering(RunChoices::Own)])
                .private(),
            Action::new("leave", "Take your name off a team's floor, which the others keep", leave)
                .takes([RUN.required().offering(RunChoices::Teams)])
                .private(),
            floor::team::action(),
        ],
    }
}

async fn show(call: Call) -> Result<Reply> {
    let run = call.run(&mut call.db().await?, RUN).await?;
    let reply = match call.get(MILESTONES) {
        Some(true) => milestones(&call, &run).await?,
        _ => in_full(&call, &run).await?,
    };
    Ok(discreet(reply, &run))
}

/// For a button under the run.
pub async fn view(call: &Call, number: RunNumber, view: RunView) -> Result<Reply> {
    let run = call.run_numbered(&mut call.db().await?, number).await?;
    let reply = match view {
        RunView::Breakdown => {
            let reply = Reply::card(views::run_title(&run));
            views::itemised(reply, &run.game, &run.assess()?)
                .buttons([taps::to_run(&run), taps::to_view("Rules", &run, RunView::Rules)])
        }
        RunView::Rules => views::scoring_rules(&run)
            .buttons([taps::to_run(&run), taps::to_view("Breakdown", &run, RunView::Breakdown)]),
        _ => in_full(call, &run).await?,
    };
    Ok(discreet(reply, &run))
}

/// What a moderator took down shouldn't be one command away from the channel.
fn discreet(reply: Reply, run: &Run) -> Reply {
    let taken_down = run.banned || !matches!(run.status, Status::Approved | Status::Pending);
    if taken_down { reply.private() } else { reply }
}

async fn milestones(call: &Call, run: &Run) -> Result<Reply> {
    let Some((account, started)) = run.account.as_ref().zip(run.started_at) else {
        return refuse(format!("`milestones`: Run {} isn't an online game.", run.number));
    };
    let all = call.community().archive.milestones_of_game(account, started).await?;
    Ok(views::milestones(run, &account.source, &all))
}

async fn in_full(call: &Call, run: &Run) -> Result<Reply> {
    let mut reply = views::describe_run(Reply::card(views::run_title(run)), run);
    let result = run.assess().ok().filter(|_| run.is_ranked());
    if let Some(result) = &result {
        reply = reply.lines(
            strengths::line(call, &run.game, run.preset.as_ref(), result, Some(run.number)).await,
        );
    }
    let mut db = call.db().await?;
    if let Some(result) = &result {
        let projected_ranks = ProjectedRank::of_stored(&mut db, run, result).await?;
        let board_sets = db.board_sets().await?;
        let events = views::verdicts(&verdicts_on(&mut db, run, &board_sets).await?, run);
        reply = reply.paragraph(views::projected_ranks(&projected_ranks, run)).lines(events);
    }
    let rulings = db.history(HistoryOf::Run(run.number), 0, RULINGS_SHOWN).await?;
    let setup = db.setup().await?;
    let is_party = call.member().is_party_to(run, &setup);
    reply = reply.buttons(taps::of_run(run, call.member().moderates(&setup)));
    reply = reply.paragraph(rulings.iter().map(if is_party {
        views::history_entry
    } else {
        views::public_history_entry
    }));

    Ok(match db.evidence(run.number).await? {
        Some(evidence) if evidence.content.len() > call.request.upload_limit => {
            reply.paragraph(["Its evidence is kept, but is too large to attach here."])
        }
        evidence => reply.file(evidence.map(|evidence| views::evidence(run, evidence))),
    })
}

async fn withdraw(call: Call) -> Result<Reply> {
    let (number, member) = (call.run_number(RUN)?, call.caller().id);
    let run = call.db().await?.run(number).await?;
    // A teammate can withdraw only their own part in it.
    if run.is_some_and(|run| run.has_player(member) && run.player.id != member) {
        return leave(call).await;
    }
    let run = call
        .community()
        .rule(call.server()?, call.member(), Ruling::Withdraw, number, None)
        .await?;
    Ok(ruled(&call, Ruling::Withdraw, &run).await)
}

async fn leave(call: Call) -> Result<Reply> {
    let run = call.community().leave(call.server()?, call.member(), call.run_number(RUN)?).await?;
    let others = (!run.banned).then(|| format!("It stays with {}.", views::names(run.team())));
    Ok(Reply::card(format!("You are off Run {}", run.number)).lines(others))
}
