//! Naming a team, for `/floor` and `/run team`, and correcting one.

use crate::commands::common::options::RUN;
use crate::commands::kit::Opt;
use crate::commands::{Action, Call, Parameter, Reply, views};
use crate::error::{Refusal, Result, refuse};
use crate::model::{Player, Run, RunNumber};
use crate::scoring::MAX_MATES;
use crate::text::{self, MAX_NAME_LENGTH};

const MATES: [Opt<Player>; MAX_MATES] = [
    Opt::player("mate1", "A teammate"),
    Opt::player("mate2", "A teammate"),
    Opt::player("mate3", "A teammate"),
    Opt::player("mate4", "A teammate"),
];
const GUESTS: Opt<String> = Opt::text(
    "guests",
    "Teammates who aren't in this server, with commas between",
    MAX_MATES * (MAX_NAME_LENGTH + 2),
);

pub fn options() -> impl Iterator<Item = Parameter> {
    MATES.map(Opt::optional).into_iter().chain([GUESTS.optional()])
}

pub fn named(call: &Call) -> Result<Vec<Player>, Refusal> {
    let guests = call.get(GUESTS).unwrap_or_default();
    if guests.contains('@') {
        return refuse(
            "`guests` is for names outside this server. Pick members as `mate1` to `mate4`.",
        );
    }
    let members = MATES.into_iter().filter_map(|mate| call.get(mate));
    Ok(members.chain(text::names(&guests).map(Player::imported)).collect())
}

pub fn action() -> Action {
    let handler = |call: Call| async move { correct(&call, call.run_number(RUN)?).await };
    Action::new(
        "team",
        "Correct who was on a floor. Name every teammate, not only the new",
        handler,
    )
    .takes([RUN.required()])
    .takes(options())
}

pub async fn correct(call: &Call, number: RunNumber) -> Result<Reply> {
    let mates = named(call)?;
    if mates.is_empty() {
        return refuse(
            "Name every teammate, as `mate1` to `mate4` or `guests`. To leave none, name only its sender.",
        );
    }
    let (before, after) =
        call.community().correct_team(call.server()?, call.member(), number, mates).await?;
    let only_on = |run: &Run, other: &Run, label: &str| {
        let names = views::names(run.team().filter(|player| !other.has_player(player.id)));
        (!names.is_empty()).then(|| format!("{label}: {names}."))
    };
    let reply = Reply::card(views::run_title(&after))
        .line(views::headline(&after))
        .paragraph(["Its team is corrected."])
        .lines(only_on(&after, &before, "Added"))
        .lines(only_on(&before, &after, "Taken off"))
        .lines(views::why_unranked(&after).map(|standing| format!("It is {standing}.")));
    Ok(if after.banned { reply.private() } else { reply })
}
