//! `/clan` and `/mod clan`: players who pool their games in events.

use super::common::options::PLAYER;
use super::kit::{ButtonId, LeagueButton, Opt, Stored, button};
use super::{Action, Audience, Call, Command, Reply, Style};
use crate::community::{
    ClanRuling, Effort, INVITATION_LASTS, clan_of, find_clan, standing_rosters,
};
use crate::error::{Result, refuse};
use crate::model::{Clan, ClanId, Player, PlayerId};
use crate::text::markdown::{escape, moment, small};
use crate::text::{self, MAX_NAME_LENGTH};
use crate::time::Moment;

const NEW: Opt<String> = Opt::text("name", "What to call it", MAX_NAME_LENGTH);
const NAME: Opt<String> = Opt::stored("name", "The clan", Stored::Clan);
const NEW_NAME: Opt<String> = Opt::text("new_name", "What to call it", MAX_NAME_LENGTH);
const REMOVE: Opt<Player> = Opt::player("remove", "A member to take out of it");
const DISBAND: Opt<bool> = Opt::flag("disband", "Take every member out of it");
const EVENTS_NAMED: usize = 3;

pub fn command() -> Command {
    Command {
        name: "clan",
        help: "Pool your games with up to five others in events",
        audience: Audience::Members,
        actions: vec![
            Action::new("create", "Found a clan", create).takes([NEW.required()]),
            Action::new("invite", "Ask a member to join your clan", invite)
                .takes([PLAYER.required().help("Whom to invite")]),
            Action::new("leave", "Leave your clan", leave),
            Action::new("show", "A clan's members", show)
                .takes([NAME.optional().help("The clan (default: yours)")]),
        ],
    }
}

pub fn moderating() -> Action {
    Action::new("clan", "Rename a clan, take a member out, or disband it", moderate).takes([
        NAME.required(),
        NEW_NAME.optional(),
        REMOVE.optional(),
        DISBAND.optional(),
    ])
}

/// A line about the events that a change of roster comes too late for, if there are any.
async fn too_late_for(call: &Call) -> Result<Option<String>> {
    let events = standing_rosters(&mut call.db().await?, call.community().now()).await?;
    let mut names = Vec::from_iter(events.iter().map(|event| escape(&event.rules.name)));
    if names.len() > EVENTS_NAMED {
        names.splice(EVENTS_NAMED.., ["other events".to_owned()]);
    }
    Ok((!names.is_empty()).then(|| {
        small(format!("Rosters stand as they were halfway through {}.", text::list(names, "and")))
    }))
}

async fn create(call: Call) -> Result<Reply> {
    call.spend(Effort::Verification)?;
    let clan = call.community().create_clan(call.server()?, call.caller(), call.need(NEW)?).await?;
    Ok(Reply::say(format!("**{} founded {}.**", escape(&call.caller().name), escape(&clan.name)))
        .line(format!("`/clan invite` asks up to {} more to join.", Clan::MAX_MEMBERS - 1))
        .lines(too_late_for(&call).await?))
}

async fn invite(call: Call) -> Result<Reply> {
    let (host, guest, sent) = (call.caller(), call.need(PLAYER)?, call.community().now());
    let clan = call.community().clan_to_invite_to(call.server()?, host, &guest).await?;
    let join = ButtonId::League(LeagueButton::Join { clan: clan.id, guest: guest.id, sent });
    let (host, name) = (escape(&host.name), escape(&guest.name));
    Ok(Reply::say(format!("**{name}, {host} invites you to join {}.**", escape(&clan.name)))
        .line(small(format!(
            "Your games would count for it in events. Only {name} can accept, until {}.",
            moment(sent + INVITATION_LASTS)
        )))
        .buttons([button("Join", Style::Accept, &join)]))
}

pub async fn join(call: &Call, clan: ClanId, guest: PlayerId, sent: Moment) -> Result<Reply> {
    if call.caller().id != guest {
        return refuse(
            "That invitation is for someone else. Any of its members can `/clan invite` you.",
        );
    }
    let clan = call.community().join_clan(call.server()?, call.caller(), clan, sent).await?;
    Ok(Reply::say(format!("**{} joined {}.**", escape(&call.caller().name), escape(&clan.name)))
        .line(small(format!("It has {} of {} members.", clan.members().count(), Clan::MAX_MEMBERS)))
        .lines(too_late_for(call).await?))
}

async fn leave(call: Call) -> Result<Reply> {
    let clan = call.community().leave_clan(call.server()?, call.caller()).await?;
    let rest =
        if clan.members().next().is_none() { " Nobody is left, so it has disbanded." } else { "" };
    Ok(Reply::say(format!(
        "**{} left {}.**{rest}",
        escape(&call.caller().name),
        escape(&clan.name)
    ))
    .lines(too_late_for(&call).await?))
}

async fn show(call: Call) -> Result<Reply> {
    let mut db = call.db().await?;
    let clans = db.clans().await?;
    let clan = match (call.get(NAME), clan_of(&clans, call.caller().id)) {
        (Some(name), _) => find_clan(&clans, &name)?,
        (None, Some(own)) => own,
        (None, None) => {
            return refuse(
                "You aren't in a clan. Give a `name`, or found one with `/clan create`.",
            );
        }
    };
    let names = |players: &[Player]| text::list(players.iter().map(|it| escape(&it.name)), "and");
    let members = clan.members().filter(|member| !member.banned);
    let members = Vec::from_iter(members.map(|member| member.player.clone()));
    let mut reply = Reply::card(escape(&clan.name)).line(if members.is_empty() {
        "It has no members now.".to_owned()
    } else {
        format!("**{}**", names(&members))
    });
    let banned = (clan.members().count() - members.len()) as i64;
    if banned > 0 {
        let banned = text::count(banned, "banned member");
        reply = reply.line(small(format!("It also has {banned}, whom `/mod clan` can remove.")));
    }
    for event in standing_rosters(&mut db, call.community().now()).await? {
        let roster = clan.roster(event.rosters_fixed_at(), None);
        if roster != members {
            let roster = if roster.is_empty() { "nobody".to_owned() } else { names(&roster) };
            reply = reply.line(format!("In {}: {roster}", escape(&event.rules.name)));
        }
    }
    Ok(reply
        .line(small("An event's or a season's standings have a Clans button."))
        .footer(format!("{} of {} members", clan.members().count(), Clan::MAX_MEMBERS)))
}

async fn moderate(call: Call) -> Result<Reply> {
    let ruling = match (call.get(NEW_NAME), call.get(REMOVE), call.get(DISBAND) == Some(true)) {
        (Some(name), None, false) => ClanRuling::Rename(name),
        (None, Some(player), false) => ClanRuling::Remove(player),
        (None, None, true) => ClanRuling::Disband,
        _ => return refuse("Give one of `new_name`, `remove` and `disband:true`."),
    };
    let (server, name) = (call.server()?, call.need(NAME)?);
    let name =
        escape(&call.community().rule_on_clan(server, call.member(), &name, &ruling).await?.name);
    let extent = small("That holds in the events that are on. Closed ones keep their results.");
    Ok(match ruling {
        ClanRuling::Rename(new) => Reply::say(format!("**{name} is now {}.**", escape(&new))),
        ClanRuling::Remove(player) => {
            Reply::say(format!("**{} is out of {name}.**", escape(&player.name))).line(extent)
        }
        ClanRuling::Disband => Reply::say(format!("**{name} is disbanded.**")).line(extent),
    })
}
