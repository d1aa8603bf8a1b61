//! `/floor`: one timed Dungeoneering floor, for the whole party.

use super::kit::Opt;
use super::kit::dungeoneering::{RULES, rules};
use super::kit::submitting::{NOTE, PROOF};
use super::{Action, Audience, Call, Command, Parameter, Reply, views};
use crate::community::Submission;
use crate::error::{Result, refuse};
use crate::games::daemonheim::{DESIGNED_FOR, FLOOR, PARTY, SIZE, THEME, TIME, USUAL_SIZE};
use crate::games::training::Rules;
use crate::model::Player;
use crate::scoring::MOST_MATES;
use crate::text::{self, LONGEST_NAME};

const MATES: [Opt<Player>; MOST_MATES] = [
    Opt::player("mate1", "A teammate"),
    Opt::player("mate2", "A teammate"),
    Opt::player("mate3", "A teammate"),
    Opt::player("mate4", "A teammate"),
];
const GUESTS: Opt<String> = Opt::text(
    "guests",
    "Teammates who aren't in this server, with commas between",
    MOST_MATES * (LONGEST_NAME + 2),
);

pub fn command() -> Command {
    // In the order in which a phone offers them, so that the usual floor takes the fewest taps.
    let action = Action::new("", "", floor)
        .takes([TIME.required().into(), THEME.into()])
        .takes(MATES.map(Opt::optional))
        .takes([GUESTS.optional(), PROOF.optional()])
        .takes([
            Parameter::from(SIZE).optional().help("Dungeon size (default: large)"),
            Parameter::from(FLOOR).help("Floor number, in place of its theme"),
            Parameter::from(PARTY).help("Players in the party (default: those named, and you)"),
            DESIGNED_FOR.into(),
        ])
        .takes([RULES.optional(), NOTE.optional()]);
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
    let guests = call.get(GUESTS).unwrap_or_default();
    if guests.contains('@') {
        return refuse(
            "`guests` is for names outside this server. Pick members as `mate1` to `mate4`.",
        );
    }
    let members = MATES.into_iter().filter_map(|mate| call.get(mate));
    let mates = members.chain(text::names(&guests).map(Player::imported)).collect();
    let submission = Submission { mates, ..call.submission(game, answers) };
    let reply = views::submitted(call.submit_typed(submission).await?);
    let classic = "It is under the classic rules, as this server's last floor was. For today's \
                   game, withdraw it and send it with `rules:remaster`.";
    Ok(reply
        .paragraph((rules == Rules::Classic && !call.has(RULES)).then_some(classic))
        .paragraph(views::unlinked_namesake(&mut call.db().await?, call.caller()).await?))
}
