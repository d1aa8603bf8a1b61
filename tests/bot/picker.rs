//! Registering each server's own commands.

use crate::harness::{Site, eventually};
use crate::rogue;
use crate::standin::{Fault, SERVER, server};

const REGISTER: &str = "PUT /applications/*/guilds/*/commands";

impl Site {
    async fn picker_has(&self, server: u64, entry: &str, is_shown: bool) {
        let is_so = |world: &crate::standin::World| {
            let is_registered = world.commands.of_servers.contains_key(&server);
            is_registered && world.commands.entries(server).contains_key(entry) == is_shown
        };
        self.discord.until(entry, |world| is_so(world).then_some(())).await;
    }

    async fn registrations_stored(&self, expected: i64) {
        let stored = "SELECT COUNT(*) FROM servers WHERE registration IS NOT NULL";
        eventually("the registrations", async || self.database.number(stored).await == expected)
            .await;
    }

    fn registrations(&self) -> usize {
        self.discord.world().calls_to(REGISTER).len()
    }
}

#[tokio::test]
async fn the_picker_follows_the_games_of_its_own_server() {
    let site = Site::new().await;
    site.discord.world().servers.insert(server(1));
    let _bot = site.start().await;
    let owner = site.discord.member("Owner").manager();
    owner.run("/setup games:rogue").await;
    site.picker_has(SERVER, "submit dcss", false).await;
    let entries = site.discord.world().commands.entries(SERVER);
    assert!(entries.contains_key("score dcss") && !entries.contains_key("lookup"));
    assert!(!entries.contains_key("plan") && !entries["event create"].contains(&"species".into()));
    site.picker_has(server(1), "submit dcss", true).await;

    owner.run("/game create name:Delve figures:gold, won: yes/no formula:gold + 100 * won").await;
    site.discord.member("Ada").run("/submit delve gold:1k won:true").await.says("1,100");
    owner.run("/leaderboard delve").await.says("Ada");
    site.picker_has(server(1), "submit delve", false).await;
}

#[tokio::test]
async fn a_restart_registers_only_the_servers_that_changed() {
    let site = Site::new().await;
    site.discord.world().servers.extend((1..40).map(server));
    let mut bot = site.start().await;
    site.registrations_stored(40).await;
    site.discord.member("Owner").manager().run("/setup review:all").await;
    bot.kill().await;

    // It was removed and invited again meanwhile.
    site.discord.world().commands.of_servers.remove(&server(39));
    site.discord.invite_unheard(server(39));
    let mut bot = site.start().await;
    site.discord.member("Ada").in_server(server(39)).run(&rogue(1)).await;
    site.discord.member("Ada").run(&rogue(1)).await;
    bot.stop().await;
    assert_eq!(site.registrations(), 41);
}

#[tokio::test]
async fn a_kill_during_a_change_leaves_no_stale_picker() {
    let (site, mut bot) = Site::running().await;
    site.registrations_stored(1).await;
    site.discord.fail(REGISTER, 1, Fault::HangAfterActing);
    site.discord.member("Owner").manager().run("/setup games:rogue").await;
    site.picker_has(SERVER, "submit dcss", false).await;
    bot.kill().await;

    // The choice is undone before the bot has heard that Discord took it.
    site.database.execute("UPDATE servers SET hidden_games = '[]'").await;
    let _bot = site.start().await;
    site.picker_has(SERVER, "submit dcss", true).await;
}

#[tokio::test]
async fn a_restored_backup_brings_its_picker_back() {
    let (site, mut bot) = Site::running().await;
    site.registrations_stored(1).await;
    site.database.execute("CREATE TABLE backup AS SELECT registration FROM servers").await;
    let owner = site.discord.member("Owner").manager();
    // This changes subcommands, but no command comes or goes.
    owner.run("/game create name:Delve").await;
    site.picker_has(SERVER, "submit delve", true).await;
    bot.stop().await;

    let restore =
        "DELETE FROM games; UPDATE servers SET registration = (SELECT registration FROM backup)";
    site.database.execute(restore).await;
    let _bot = site.start().await;
    owner.run("/events").await;
    site.picker_has(SERVER, "submit delve", false).await;
}

#[tokio::test]
async fn a_server_that_must_wait_holds_up_no_other() {
    let (site, _bot) = Site::running().await;
    site.registrations_stored(1).await;
    site.discord.fail(REGISTER, 1, Fault::RateLimit(80_000.0));
    let owner = site.discord.member("Owner").manager();
    owner.run("/setup games:rogue").await;
    site.discord.faults_spent().await;
    owner.run("/setup games:dcss").await;

    site.discord.fail(REGISTER, 1, Fault::Html(502));
    site.discord.invite(server(1));
    site.picker_has(server(1), "submit dcss", true).await;
    assert_eq!(site.registrations(), 4);
}

#[tokio::test]
async fn a_server_with_only_the_commands_gets_them_and_gets_them_back() {
    let (site, mut bot) = Site::running().await;
    let owner = site.discord.member("Owner").manager().in_server(server(1));
    owner.run("/setup games:rogue").await;
    site.picker_has(server(1), "submit dcss", false).await;
    site.registrations_stored(2).await;
    bot.stop().await;

    // As after an upgrade, when nobody there has anything to type.
    site.database.execute("UPDATE servers SET registration = NULL").await;
    site.discord.world().commands.of_servers.clear();
    let _bot = site.start().await;
    site.picker_has(server(1), "submit rogue", true).await;
    site.registrations_stored(2).await;

    // The app is removed and added again, which Discord doesn't report.
    site.discord.world().commands.of_servers.remove(&server(1));
    owner.run("/help").await;
    site.picker_has(server(1), "submit rogue", true).await;
}

#[tokio::test]
async fn the_most_games_with_the_most_figures_stay_within_discords_limits() {
    let (site, _bot) = Site::running().await;
    let moderator = site.discord.member("Mod").moderator();
    let figures = Vec::from_iter((1..=12).map(|nth| format!("a_rather_long_name{nth}"))).join(", ");
    for nth in 10..35 {
        moderator
            .run(&format!("/game create name:Game {nth} figures:{figures}"))
            .await
            .says("ready");
    }
    site.picker_has(SERVER, "leaderboard game-20", true).await;
    site.picker_has(SERVER, "submit game-10", true).await;
    site.picker_has(SERVER, "submit game-34", false).await;
    moderator.run("/submit custom game:game-34 figures:7").await.says("Run 1");
}

#[tokio::test]
async fn a_game_that_discord_refuses_costs_only_its_own_subcommand() {
    let (site, bot) = Site::running().await;
    site.registrations_stored(1).await;
    site.discord.fail(REGISTER, 1, Fault::Error(400, 50035));
    site.discord.member("Mod").moderator().run("/game create name:Delve").await;
    bot.logs("can't register a server's own games").await;
    site.discord.called(REGISTER, 3).await;
    site.discord.member("Ada").run("/submit custom game:delve figures:7").await.says("Run 1");
}

#[tokio::test]
async fn the_commands_in_help_can_be_tapped() {
    let (site, _bot) = Site::running().await;
    site.registrations_stored(1).await;
    let id = |name: &str| {
        let world = site.discord.world();
        let command = world.commands.shown(Some(SERVER), false).find(|it| it["name"] == name);
        command.unwrap()["id"].as_str().unwrap().to_owned()
    };
    let ada = site.discord.member("Ada");
    let help = ada.run("/help").await;
    help.says(&format!("</score dcss:{}>", id("score")));
    help.says(&format!("</submit dcss:{}>", id("submit")));
    let page = ada.pick(&help, "More about…", &["Privacy"]).await;
    assert_eq!(page.says(&format!("</privacy forget:{}>", id("privacy"))).id, help.id);
}
