//! `/floor`: one timed Dungeoneering floor, for the whole party.

pub(super) mod team;

use super::kit::dungeoneering::{RULES, rules};
use super::kit::submitting::{NOTE, PLAYED_FOR, PROOF};
use super::{Action, Audience, Call, Command, Parameter, Reply, views};
use crate::community::Submission;
use crate::error::{Result, refuse};
use crate::games::daemonheim::{DESIGNED_FOR, FLOOR, PARTY, SIZE, THEME, TIME, USUAL_SIZE};
use crate::games::training::Rules;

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
    let game = rules.game();
    let mut answers = call.answers(game)?;
    if !answers.has(THEME) && !answers.has(FLOOR) {
        return refuse("Give the floor's `theme`, or its number as `floor`.");
    }
    if !answers.has(SIZE) {
        answers = answers.with(SIZE, USUAL_SIZE.to_owned());
    }
    let submission = Submission { mates: team::named(&call)?, ..call.submission(game, answers) };
    let reply = views::submitted(call.submit_typed(submission).await?);
    let classic = "It is under the classic rules, as this server's last floor was. For today's \
                   game, withdraw it and send it with `rules:remaster`.";
    Ok(reply
        .paragraph((rules == Rules::Classic && !call.has(RULES)).then_some(classic))
        .paragraph(views::unlinked_namesake(&mut call.db().await?, call.caller()).await?))
}
