//! The history: who did what, when and why.

use strum::{Display, EnumString};

use super::{EventId, PlayerId, Run, RunNumber};
use crate::time::Moment;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    Approved,
    Rejected,
    Voided,
    Restored,
    Withdrew,
    Edited,
    Reassigned,
    Timed,
    Left,
    #[strum(serialize = "added players to")]
    AddedPlayers,
    #[strum(serialize = "added proof to")]
    AddedProof,
    /// By its sender.
    #[strum(serialize = "corrected the team of")]
    CorrectedTeam,
    /// By a moderator.
    #[strum(serialize = "set the team of")]
    SetTeam,
    #[strum(serialize = "took a player off")]
    TookOff,
    #[strum(serialize = "corrected a name to")]
    Renamed,
    Banned,
    Unbanned,
    Linked,
    Imported,
    #[strum(serialize = "linked an account")]
    LinkedAccount,
    #[strum(serialize = "unlinked an account")]
    UnlinkedAccount,
    #[strum(serialize = "undid an import")]
    UndidImport,
    #[strum(serialize = "sent in a file of games")]
    SentGames,
    #[strum(serialize = "attached a morgue to")]
    Attached,
    #[strum(serialize = "erased their data")]
    Erased,
    #[strum(serialize = "changed the setup")]
    ChangedSetup,
    #[strum(serialize = "posted a live board")]
    PostedBoard,
    #[strum(serialize = "removed a live board")]
    RemovedBoard,
    #[strum(serialize = "saved a preset")]
    SavedPreset,
    #[strum(serialize = "rescored a preset")]
    RescoredPreset,
    #[strum(serialize = "deleted a preset")]
    DeletedPreset,
    #[strum(serialize = "created a game")]
    CreatedGame,
    #[strum(serialize = "edited a game")]
    EditedGame,
    #[strum(serialize = "deleted a game")]
    DeletedGame,
    #[strum(serialize = "created an event")]
    CreatedEvent,
    #[strum(serialize = "edited an event")]
    EditedEvent,
    #[strum(serialize = "closed an event")]
    ClosedEvent,
    #[strum(serialize = "called off an event")]
    CalledOffEvent,
    #[strum(serialize = "stopped a series")]
    StoppedSeries,
    #[strum(serialize = "created a season")]
    CreatedSeason,
    #[strum(serialize = "edited a season")]
    EditedSeason,
    #[strum(serialize = "closed a season")]
    ClosedSeason,
    #[strum(serialize = "prepared a round")]
    PreparedRound,
    #[strum(serialize = "renamed a clan")]
    RenamedClan,
    #[strum(serialize = "disbanded a clan")]
    DisbandedClan,
    #[strum(serialize = "dropped")]
    RemovedFromClan,
    #[strum(serialize = "arrived late")]
    ArrivedLate,
    Awarded,
    Excluded,
    Readmitted,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HistoryEntry {
    pub verb: Verb,
    pub run: Option<RunNumber>,
    /// Whom it concerns. Erasing them erases the detail and the reason too.
    pub player: Option<PlayerId>,
    /// Markdown.
    pub detail: Option<String>,
    /// As it was typed.
    pub reason: Option<String>,
}

impl HistoryEntry {
    pub fn new(verb: Verb) -> Self {
        Self { verb, run: None, player: None, detail: None, reason: None }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    pub fn reason(self, reason: impl Into<Option<String>>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    pub fn on_player(self, player: PlayerId) -> Self {
        Self { player: Some(player), ..self }
    }

    pub fn on_run(self, run: &Run) -> Self {
        Self { run: Some(run.number), ..self.on_player(run.player.id) }
    }
}

/// An entry as the history holds it. Names are looked up when it is read, so that none is copied.
#[derive(Debug, Clone)]
pub struct HistoryLine {
    pub at: Moment,
    pub actor: Option<String>,
    pub player: Option<String>,
    pub history_entry: HistoryEntry,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HistoryOf {
    Server,
    Run(RunNumber),
    /// What they did, and what was done to them.
    Player(PlayerId),
    /// What changed a closed event's standings.
    Amendments(EventId),
}
