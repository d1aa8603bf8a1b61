//! `/mod import` and `/mod export`.

use super::rulings::REASON;
use crate::commands::common::options::{GAME, PLAYER, RUN, SEASON, entrants};
use crate::commands::kit::{Opt, Stored};
use crate::commands::{Call, File, Reply, views};
use crate::community::{Effort, Import, MAX_IMPORT_BYTES, Undone};
use crate::error::{Result, refuse};
use crate::formats::sheet::Given;
use crate::model::Entrants;
use crate::runtime::fetch::Upload;
use crate::text::{MAX_REMARK_LENGTH, count};

pub const FILE: Opt<Upload> = Opt::file("file", "The sheet or logfile, up to 10 MB");
pub const FIGURES: Opt<String> =
    Opt::text("figures", "What every row has, such as theme=Occult party=5", MAX_REMARK_LENGTH);
pub const SKIP_BAD: Opt<bool> = Opt::flag("skip_bad", "Import the good rows even if some are bad");
pub const LINKED_ONLY: Opt<bool> =
    Opt::flag("linked_only", "Leave out names that no member has linked");
pub const ONLY_EVENT: Opt<String> = Opt::stored("event", "Only this event's runs", Stored::Event);

pub const STANDINGS: Opt<bool> =
    Opt::flag("standings", "With event: a row for each player, with their goals");

pub async fn import(call: Call) -> Result<Reply> {
    let arrival = call.arrival()?;
    let upload = call.need(FILE)?;
    let given = Given::read(call.get(PLAYER), call.get(FIGURES).as_deref())?;
    let import = Import {
        source: call.download(&upload, MAX_IMPORT_BYTES).await?.into_file().await?,
        file_name: upload.file_name(),
        actor: Some(call.member().clone()),
        game: call.get(GAME),
        given,
        skip_bad: call.get(SKIP_BAD).unwrap_or_default(),
        linked_only: call.get(LINKED_ONLY).unwrap_or_default(),
    };
    let _turn = call.transfer_turn().await;
    Ok(views::import_reply(&call.community().import(&arrival, import, |_, _| ()).await?))
}

pub async fn undo(call: Call) -> Result<Reply> {
    let (run, reason) = (call.run_number(RUN)?, call.need(REASON)?);
    let Undone { deleted, kept } =
        call.community().undo_import(call.server()?, call.member(), run, reason).await?;
    Ok(Reply::card(format!("Deleted {}", count(deleted, "run")))
        .line("The import is undone, and its file can be imported again.")
        .lines(views::tally(kept, "Kept, because they have gained a morgue or an account since")))
}

pub async fn export(call: Call) -> Result<Reply> {
    call.spend(Effort::Upload)?;
    let _turn = call.transfer_turn().await;
    let mut sheet = Capped { bytes: Vec::new(), room: Some(call.request.upload_limit) };
    let (server, community) = (call.server()?, call.community());
    let entrants = entrants(&call);
    let by_player =
        entrants == Entrants::Clans || call.has(SEASON) || call.get(STANDINGS) == Some(true);
    let rows = match (call.get(ONLY_EVENT), call.get(SEASON), by_player) {
        (Some(_), Some(_), _) => return refuse("Give `event` or `season`, but not both."),
        (None, Some(season), _) => {
            community.export_season(server, &season, entrants, &mut sheet).await
        }
        (Some(event), None, true) => {
            community.export_standings(server, &event, entrants, &mut sheet).await
        }
        (None, None, _) if entrants == Entrants::Clans => {
            return refuse("`clans` needs an `event` or a `season`.");
        }
        (None, None, true) => return refuse("`standings` needs an `event`."),
        (event, None, false) => community.export(server, event.as_deref(), &mut sheet).await,
    };
    if sheet.room.is_none() {
        return refuse(format!(
            "The sheet is too large for Discord. The bot's operator can run `runeboard export --server {}`.",
            call.server()?
        ));
    }
    let rows = rows?.cast_signed();
    if by_player {
        let file = File { name: "standings.csv".to_owned(), bytes: sheet.bytes, description: None };
        return Ok(
            Reply::say(format!("Exported the standings, in {}.", count(rows, "row"))).file(file)
        );
    }
    Ok(Reply::say(format!("Exported {}. `/mod import` reads this file back.", count(rows, "run")))
        .file(File { name: "runs.csv".to_owned(), bytes: sheet.bytes, description: None }))
}

/// Ends an export as soon as it can't be sent, rather than holding a million rows first.
struct Capped {
    bytes: Vec<u8>,
    room: Option<usize>,
}

impl std::io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.room = self.room.and_then(|room| room.checked_sub(bytes.len()));
        self.room.ok_or(std::io::ErrorKind::FileTooLarge)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
