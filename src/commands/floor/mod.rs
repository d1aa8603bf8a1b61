//! `/floor`: one timed Dungeoneering floor, for the whole party.

pub(super) mod team;

use super::common::dungeoneering::{RULES, rules};
use super::common::submitting::{NOTE, PLAYED_FOR, PROOF};
use super::kit::{ButtonId, button};
use super::{Action, Audience, Call, Command, Parameter, Reply, Style, views};
use crate::commands::common::namesakes::unlinked_namesake;
use crate::community::Submission;
use crate::error::{Result, refuse};
use crate::games::daemonheim::{DESIGNED_FOR, FLOOR, PARTY, SIZE, THEME, TIME, USUAL_SIZE};
use crate::games::training::Rules;
use crate::model::{InteractionId, Run, RunNumber};
use crate::text::markdown::{escape, small};

pub fn command() -> Command {
    // In the order in which a phone offers them, so that the usual floor takes the fewest taps.
    let action = Action::new("", "", floor)
        .takes([TIME.required().into(), THEME.into()])
        .takes(team::options())
        .takes([PROOF.optional()])
        .takes([
            Parameter::from(SIZE).optional().help("Dungeon size (default: large)"),
            Parameter::from(FLOOR).help("Floor number, in place of its theme"),
            Parameter::from(PARTY).help("Players in the party (default: those named, and you)"),
            DESIGNED_FOR.into(),
        ])
        .takes([RULES.optional(), NOTE.optional(), PLAYED_FOR.optional()]);
    Command {
        name: "floor",
        help: "Record a Dungeoneering floor's time, for your whole party",
        audience: Audience::Members,
        actions: vec![action],
    }
}

async fn floor(call: Call) -> Result<Reply> {
    let rules = rules(&call).await?;
    let (sent, sent_at) = (submission(&call, rules)?, call.request.sent_at);
    // An event that ends meanwhile must wait for this floor.
    let _arrival = call.arrival()?;
    match call.community().run_to_correct(call.server()?, &sent, sent_at).await? {
        Some(first) => Ok(ask(&call, &first)),
        None => record(&call, rules, sent).await,
    }
}

fn ask(call: &Call, first: &Run) -> Reply {
    let (held, number) = (call.hold_options(), first.number);
    let answer = |label, corrects| button(label, Style::Plain, &ButtonId::Floor { held, corrects });
    let reply = Reply::card(format!("Is this Run {number} again?"))
        .line(views::run_title(first))
        .line(views::headline(first))
        .paragraph(["Yours has the same time, but other names. Nothing is recorded yet."]);
    // A correction names the sender's teammates, so from anyone else it would leave them out.
    match call.member().owns(first) {
        true => {
            reply.buttons([answer("Correct its team", Some(number)), answer("Another floor", None)])
        }
        false => reply
            .line(format!(
                "If its team is wrong, {} or a moderator can use `/run team run:{number}`.",
                escape(&first.player.name)
            ))
            .buttons([answer("Another floor", None)]),
    }
}

pub async fn answered(
    call: Call,
    held: InteractionId,
    corrects: Option<RunNumber>,
) -> Result<Reply> {
    let Some(call) = call.with_held_options(held) else {
        return refuse(
            "That question is someone else's, or has expired. Send your `/floor` again.",
        );
    };
    let Some(number) = corrects else {
        let rules = rules(&call).await?;
        return record(&call, rules, submission(&call, rules)?).await;
    };
    let reply = team::correct(&call, number).await?;
    Ok(reply.lines(call.has(PROOF).then_some("To add your `proof`, send the floor once more.")))
}

fn submission(call: &Call, rules: Rules) -> Result<Submission> {
    let game = rules.game();
    let mut stats = call.stats(game)?;
    if !stats.has(THEME) && !stats.has(FLOOR) {
        return refuse("Give the floor's `theme`, or its number as `floor`.");
    }
    if !stats.has(SIZE) {
        stats = stats.with(SIZE, USUAL_SIZE.to_owned());
    }
    Ok(Submission { mates: team::named(call)?, ..call.submission(game, stats) })
}

async fn record(call: &Call, rules: Rules, submission: Submission) -> Result<Reply> {
    let reply = views::submitted(call.submit_typed(submission).await?);
    let classic = "It is under the classic rules, as this server's last floor was. For today's \
                   game, withdraw it and send it with `rules:remaster`.";
    Ok(reply
        .paragraph((rules == Rules::Classic && !call.has(RULES)).then(|| small(classic)))
        .paragraph(unlinked_namesake(&mut call.db().await?, call.caller()).await?))
}
