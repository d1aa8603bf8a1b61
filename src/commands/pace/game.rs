//! The game that `/pace` is asked about: a dump, or an account's latest milestone.

use crate::commands::common::morgue;
use crate::commands::kit::{Call, Opt};
use crate::error::{Result, refuse};
use crate::formats::bundle::MAX_MORGUE_BYTES;
use crate::games::dcss::{LoggedGame, Outcome};
use crate::model::{Accounts, Player};
use crate::runtime::fetch::Upload;
use crate::scoring::Stats;
use crate::text::markdown::{escape, moment};
use crate::text::{MAX_NAME_LENGTH, count, number};
use crate::time::Moment;

pub const NAME: Opt<String> =
    Opt::text("name", "Or any name on the public servers", MAX_NAME_LENGTH);
pub const DUMP: Opt<Upload> = Opt::file("file", "Or a character dump (press # in the game)");

pub struct InProgress {
    pub logged: LoggedGame,
    pub so_far: Stats,
    /// The source and the moment of the milestone, unless this is a dump.
    pub seen: Option<(String, Moment)>,
}

impl InProgress {
    pub fn label(&self) -> String {
        escape(&format!("{} {}", self.logged.species, self.logged.background))
    }

    pub fn describe(&self) -> Vec<String> {
        let LoggedGame { level, runes, turns, .. } = self.logged;
        let state =
            format!("Level {level} · {} · turn {}", count(runes, "rune"), number::show(turns));
        let seen = self.seen.iter().map(|(source, reached)| {
            format!("That was its last milestone, at {source} on {}.", moment(*reached))
        });
        [state].into_iter().chain(seen).collect()
    }
}

pub async fn in_progress(call: &Call, player: &Player) -> Result<InProgress> {
    let (logged, seen) = match call.get(DUMP) {
        Some(upload) => (dump(call, &upload).await?, None),
        None => latest_milestone(call, player).await?,
    };
    Ok(InProgress { so_far: logged.stats()?, logged, seen })
}

async fn dump(call: &Call, upload: &Upload) -> Result<LoggedGame> {
    let (bytes, _room) = call.load(upload, MAX_MORGUE_BYTES).await?;
    let (logged, _) = morgue::read(call, upload, bytes).await?;
    if logged.outcome != Outcome::InProgress {
        return refuse("`file`: that game is over. `/score morgue` explains its score.");
    }
    if !logged.scores_normally() {
        return refuse("`file`: that kind of game isn't scored by runes and turns.");
    }
    Ok(logged)
}

async fn latest_milestone(
    call: &Call,
    player: &Player,
) -> Result<(LoggedGame, Option<(String, Moment)>)> {
    let (archive, name) = (&call.community().archive, escape(&player.name));
    let all_accounts = match call.get(NAME) {
        Some(name) => vec![Accounts { name, source: None }],
        None => {
            let account_links = call.db().await?.account_links_of(player.id).await?;
            account_links.into_iter().map(|account_link| account_link.accounts).collect()
        }
    };
    if all_accounts.is_empty() {
        return refuse(format!(
            "{name} has linked no account. Use `/account link`, or give an online `name`, or a \
             character dump as `file`."
        ));
    }
    let mut milestones = Vec::new();
    for accounts in all_accounts {
        for account in archive.each_of(&accounts).await? {
            milestones.extend(archive.in_progress(&account).await?.map(|row| row.milestone));
        }
    }
    match milestones.into_iter().max_by_key(|milestone| milestone.reached) {
        Some(latest) => Ok((latest.logged(), Some((latest.source, latest.reached)))),
        None => refuse(format!(
            "The bot knows of no game of {name}'s in progress. It learns of one at its next \
             milestone, such as a new branch or a unique. Or give a character dump as `file`."
        )),
    }
}
