//! Whose games a look-up is about.

use crate::archive::{self, Searcher};
use crate::community::Community;
use crate::error::{Result, refuse};
use crate::model::{Accounts, Id, Player, PlayerId, Scope, ServerId};
use crate::query::{Condition, Conditions, Subject, Test, Vocabulary};
use crate::scoring::Game;
use crate::store::Among;
use crate::text;

/// Stands for every place that didn't install the bot. It has no data, and its users share its turns.
pub const NO_SERVER: ServerId = ServerId::new(-1);
const NO_ARCHIVE: &str =
    "This bot has no archive of public games: its operator follows no public server.";

/// Whose games a look-up turned out to be about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Whose {
    /// With an empty name if the server has never met them.
    Member(Player),
    Server,
    /// A name that the archive lacks, sought among the server's runs.
    NameHere(String),
    Name(String),
    /// What the archive has of one member's linked accounts, or of every member's.
    Linked(Option<Player>, Vec<Accounts>),
    World,
}

impl From<Scope> for Whose {
    fn from(scope: Scope) -> Self {
        match scope {
            Scope::Here => Self::Server,
            Scope::World => Self::World,
        }
    }
}

impl Whose {
    pub fn among(&self) -> Among<'static> {
        if let Self::Member(member) = self { Among::Player(member.id) } else { Among::Everyone }
    }

    pub fn is_in_the_archive(&self) -> bool {
        matches!(self, Self::Name(_) | Self::Linked(..) | Self::World)
    }

    /// Adds the name, if there is one, to the conditions.
    pub fn narrow(&self, game: &Game, conditions: Conditions) -> Result<Conditions> {
        let vocabulary = Vocabulary::of(game);
        let is = |fact, name| vocabulary.fact(fact).map(|fact| Condition::named(fact, name));
        Ok(match self {
            Self::Name(name) => conditions.and(is("name", name)?),
            Self::NameHere(name) => {
                conditions.and(Condition::Any(vec![is("name", name)?, is("player", name)?]))
            }
            Self::Linked(_, all) => {
                let names = Test::OneOf(all.iter().map(|it| text::fold(&it.name)).collect());
                let mut each = Vec::new();
                for Accounts { name, source } in all {
                    let source = source.as_deref().map(|source| is("src", source)).transpose()?;
                    each.push(Condition::All(
                        [is("name", name)?].into_iter().chain(source).collect(),
                    ));
                }
                // The first lets the archive use its index of names.
                conditions
                    .and(Condition::Test(vocabulary.fact("name")?.clone(), names))
                    .and(Condition::Any(each))
            }
            _ => conditions,
        })
    }
}

impl Community {
    pub async fn whose(
        &self,
        server: ServerId,
        asker: PlayerId,
        subject: &Subject,
    ) -> Result<Whose> {
        let id = match subject {
            Subject::Asker => {
                let is_linked =
                    !self.store.read(server).await?.account_links_of(asker).await?.is_empty();
                match self.store.public_name(asker).await?.filter(|_| !is_linked) {
                    Some(name) => return self.bearer_of(server, &name).await,
                    None if server == NO_SERVER => {
                        return refuse(
                            "Tell me your name on the public servers with `/iam`, or ask about any name.",
                        );
                    }
                    None => asker,
                }
            }
            Subject::Member(_) | Subject::Here if server == NO_SERVER => {
                return refuse(
                    "This place has no runs of its own. Give a name on the public servers, or `*`.",
                );
            }
            Subject::Member(user) => PlayerId::Member(Id::new(*user)),
            Subject::Here => return Ok(Whose::Server),
            Subject::Anyone if self.archive.searcher(server).await?.is_some() => {
                return Ok(Whose::World);
            }
            Subject::Anyone if server == NO_SERVER => return refuse(NO_ARCHIVE),
            Subject::Anyone => return Ok(Whose::Server),
            Subject::Called(name) => {
                let member = self.store.read(server).await?.player_named(name).await?;
                match member {
                    Some(member) => member,
                    None => return self.bearer_of(server, name).await,
                }
            }
            Subject::Name(name) => return self.bearer_of(server, name).await,
        };
        let name = self.store.read(server).await?.stored_name(id).await?.unwrap_or_default();
        Ok(Whose::Member(Player { id, name }))
    }

    pub async fn bearer_of(&self, server: ServerId, name: &str) -> Result<Whose> {
        if let Some(mut searcher) = self.archive.searcher(server).await?
            && let Some(spelling) = searcher.spelling(name).await?
        {
            return Ok(Whose::Name(spelling));
        }
        Ok(Whose::NameHere(name.to_owned()))
    }

    /// The same players, as the archive knows them.
    pub(super) async fn online(&self, server: ServerId, whose: Whose) -> Result<Whose> {
        let (member, links) = match whose {
            Whose::NameHere(name) => return Ok(Whose::Name(name)),
            Whose::Server => (None, self.store.read(server).await?.account_links().await?),
            Whose::Member(member) => {
                let links = self.store.read(server).await?.account_links_of(member.id).await?;
                (Some(member), links)
            }
            online => return Ok(online),
        };
        if links.is_empty() {
            return refuse(
                "That needs online games, and no account is linked. Give a name, or tell me yours with `/iam`.",
            );
        }
        Ok(Whose::Linked(member, links.into_iter().map(|link| link.accounts).collect()))
    }

    pub(super) async fn world(&self, server: ServerId) -> Result<Searcher> {
        self.archive.searcher(server).await?.map_or_else(|| refuse(NO_ARCHIVE), Ok)
    }

    /// None forgets it. Returns the one that it replaces.
    pub async fn set_public_name(
        &self,
        player: PlayerId,
        name: Option<&str>,
    ) -> Result<Option<String>> {
        let before = self.store.public_name(player).await?;
        self.store.set_public_name(player, name).await?;
        Ok(before)
    }
}

pub(super) fn must_have_a_world(game: &Game) -> Result<()> {
    if *game != **archive::game() {
        return refuse(format!("`scope`: {} has no public servers to follow.", game.title));
    }
    Ok(())
}
