//! `runeboard forget`: erasing someone who can't ask the bot themselves.

use super::screen;
use crate::community::{Clock, Community, Erased};
use crate::error::Result;
use crate::store::{PlayerId, Store};
use crate::text::count;

pub async fn run(url: &str, user: PlayerId) -> Result<()> {
    let store = Store::open_existing(url).await?;
    let community = Community::new(store.clone(), Clock::system());
    let erased = async { community.forget(&store.servers_of(user).await?, user).await }.await;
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
