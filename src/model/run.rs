//! A recorded run.

use std::sync::Arc;

use super::{
    Account, ImportId, InteractionId, Mate, Player, PlayerId, Preset, PresetId, RunNumber, Status,
};
use crate::error::Refusal;
use crate::scoring::{Assessment, CHOSEN_SEED, Feats, Game, ParsedGame, Played, Stats};
use crate::text;
use crate::time::Moment;

#[derive(Debug, Clone, PartialEq)]
pub struct Run {
    pub number: RunNumber,
    pub player: Player,
    pub banned: bool,
    /// The imported name that it came under, so that a wrong link can be corrected.
    pub imported_as: Option<PlayerId>,
    pub mates: Vec<Mate>,
    pub game: Arc<Game>,
    pub preset: Option<Preset>,
    pub stats: Stats,
    /// The revision of its game's rules that last scored it.
    pub revision: i64,
    /// The sort key of its total under those rules.
    pub score_key: i64,
    pub status: Status,
    /// Why it needs review, until a moderator approves it.
    pub held_for: Option<String>,
    pub note: Option<String>,
    /// Only a file tells this: a log to the second, and a morgue to the day.
    pub started_at: Option<Moment>,
    pub played_at: Option<Moment>,
    pub submitted_at: Moment,
    pub seed: Option<String>,
    pub origin: Origin,
    /// Set once its source's log has the game, however it first came.
    pub account: Option<Account>,
    /// When its player linked that account. It stays if they unlink it themself.
    pub linked_at: Option<Moment>,
    pub fingerprint: i64,
}

impl Run {
    /// An approved run with no number yet, and no dates but that of its sending.
    pub fn new(
        player: Player,
        game: &Arc<Game>,
        stats: Stats,
        assessment: &Assessment,
        origin: Origin,
        sent_at: Moment,
    ) -> Self {
        Self {
            number: RunNumber::FIRST,
            player,
            banned: false,
            imported_as: None,
            mates: Vec::new(),
            game: game.clone(),
            preset: None,
            stats,
            revision: game.revision,
            score_key: game.score_key(assessment),
            status: Status::Approved,
            held_for: None,
            note: None,
            started_at: None,
            played_at: Some(sent_at),
            submitted_at: sent_at,
            seed: None,
            origin,
            account: None,
            linked_at: None,
            fingerprint: 0,
        }
    }

    /// With the dates, seed and fingerprint that the game's own file gives.
    pub fn recorded_in(self, parsed: &ParsedGame) -> Self {
        Self {
            started_at: parsed.started,
            played_at: parsed.ended,
            seed: parsed.seed.clone().or(self.seed),
            fingerprint: parsed.fingerprint,
            ..self
        }
    }

    pub fn provenance(&self) -> Provenance {
        match self.origin {
            _ if self.account.is_some() => Provenance::Online,
            Origin::Typed(_) => Provenance::Typed,
            Origin::Proof(_) => Provenance::Proof,
            Origin::Morgue(_) if self.game.own.is_some() => Provenance::File,
            Origin::Morgue(_) => Provenance::Morgue,
            Origin::Import(_) => Provenance::Imported,
            Origin::Online => Provenance::Online,
        }
    }

    /// As conditions see it.
    pub fn played(&self) -> Played<'_> {
        Played {
            stats: &self.stats,
            score: self.game.by_score().figure(self.score_key),
            player: &self.player.name,
            source: self.account.as_ref().map(|account| account.source.as_str()),
            started: self.started_at,
            ended: self.played_at,
        }
    }

    pub fn feats(&self) -> Feats {
        let mut feats = Feats::of(&self.stats);
        feats.extend(&(self.game.wording.jargon.implied)(&self.stats));
        feats
    }

    pub fn weights(&self) -> Option<&Stats> {
        self.preset.as_ref().map(|preset| &preset.weights)
    }

    pub fn preset_id(&self) -> Option<PresetId> {
        self.preset.as_ref().map(|preset| preset.id)
    }

    pub fn assess(&self) -> Result<Assessment, Refusal> {
        let assessment = self.game.assess(&self.stats, self.weights())?;
        // A source's figures are the truth, whatever our formula makes of them.
        Ok(if self.account.is_some() { assessment.undoubted() } else { assessment })
    }

    /// A morgue's dates have no times, and are stored as midnight.
    pub fn has_only_days(&self) -> bool {
        [self.started_at, self.played_at]
            .iter()
            .all(|moment| moment.is_some_and(Moment::is_midnight))
    }

    /// Whether its player knew the seed beforehand, and so could have known the dungeon.
    pub fn has_chosen_seed(&self) -> bool {
        self.stats.or_nothing(CHOSEN_SEED)
    }

    pub fn shows_its_seed(&self) -> bool {
        self.provenance() == Provenance::File && self.seed.is_some()
    }

    /// Whether there is more to show for it than someone's word. Only a file gives a start.
    pub fn has_evidence(&self) -> bool {
        !matches!(self.provenance(), Provenance::Typed | Provenance::Imported)
            || self.started_at.is_some()
    }

    /// What its game is known by if it is erased and comes again. Nothing tells a typed run.
    pub fn digests(&self) -> Vec<i64> {
        let Some(started) = self.started_at else {
            let is_from_a_file = self.provenance() == Provenance::File;
            return if is_from_a_file { vec![self.fingerprint] } else { Vec::new() };
        };
        let online = self.account.as_ref().map(|Account { source, name }| {
            text::digest(format!("game/{source}/{name}/{}", started.unix()))
        });
        online.into_iter().chain([self.fingerprint]).collect()
    }

    pub fn is_ranked(&self) -> bool {
        self.status == Status::Approved && !self.banned
    }
}

/// What first brought a run. An interaction that is delivered twice makes one run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Typed(InteractionId),
    /// Typed, with a file.
    Proof(InteractionId),
    Morgue(InteractionId),
    Import(EqualRows),
    Online,
}

/// What there is to show for a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Provenance {
    #[strum(serialize = "typed")]
    Typed,
    #[strum(serialize = "with proof")]
    Proof,
    #[strum(serialize = "from a morgue")]
    Morgue,
    #[strum(serialize = "from a file")]
    File,
    #[strum(serialize = "imported")]
    Imported,
    #[strum(serialize = "online")]
    Online,
}

/// How many rows with a run's figures there were in the last import that had any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct EqualRows {
    pub import: ImportId,
    pub count: i64,
}

/// A morgue or a proof, kept as bytes because Discord's links expire.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evidence {
    pub extension: String,
    pub content: Vec<u8>,
}

impl Evidence {
    const TEXT: &str = "txt";

    pub fn text(content: Vec<u8>) -> Self {
        Self { extension: Self::TEXT.to_owned(), content }
    }

    pub fn is_picture(&self) -> bool {
        self.extension != Self::TEXT
    }
}

/// Which runs to list.
#[derive(Debug, Clone, Copy)]
pub enum RunsOf {
    Everyone,
    Player(PlayerId),
    /// A player's and their teams', without those of accounts that they have unlinked.
    Profile(PlayerId),
    /// Those that a player is on with others, whoever sent them.
    Teams(PlayerId),
    Waiting,
    Removed,
}
