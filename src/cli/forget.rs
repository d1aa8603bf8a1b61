//! `runeboard forget`: erasing someone who can't ask the bot themselves.

use super::screen;
use crate::community::{Community, Erased};
use crate::error::Result;
use crate::games;
use crate::model::{PlayerId, UserId};
use crate::runtime::settings::Settings;
use crate::store::Store;
use crate::text::count;

pub async fn run(settings: &Settings, user: UserId) -> Result<()> {
    let player = PlayerId::Member(user);
    Store::require_existing(&settings.database_url).await?;
    let store = Store::open_as_guest(&settings.database_url, games::catalogues()).await?;
    let community = Community::with_settings(store.clone(), settings)?;
    let erased = async { community.forget(&store.servers_of(player).await?, player).await }.await;
    store.close().await;
    let Erased { servers, runs, ban_remains } = erased?;
    if servers == 0 {
        return Ok(screen::print(&format!("No server holds a name or a run of user {user}."))?);
    }
    let (runs, servers) = (count(runs, "run"), count(servers, "server"));
    screen::print(&format!("Erased user {user}'s name and {runs} from {servers}."))?;
    if ban_remains {
        screen::print("A ban remains, under the id alone.")?;
    }
    Ok(())
}
