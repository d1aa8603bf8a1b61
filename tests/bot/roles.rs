//! Winners' roles, against a stand-in that enforces who may give one.

use crate::harness::{Process, Site, eventually};
use crate::rogue;
use crate::standin::{Fault, MANAGE_ROLES, Member, Role, SERVER};

const CHAMPION: u64 = 501;
const BOTS: u64 = 502;
const STAFF: u64 = 503;
const GIVE: &str = "PUT /guilds/*/members/*/roles/*";
const TAKE: &str = "DELETE /guilds/*/members/*/roles/*";

/// The bot and the staff may both give Champion.
async fn site() -> (Site, Process) {
    let (site, bot) = Site::running().await;
    for (id, position, permissions) in
        [(CHAMPION, 2, 0), (BOTS, 5, MANAGE_ROLES), (STAFF, 9, MANAGE_ROLES)]
    {
        site.discord
            .world()
            .roles
            .all
            .insert(id, Role { position, permissions, ..Role::default() });
    }
    site.discord.world().roles.bots = Some(BOTS);
    (site, bot)
}

impl Site {
    fn staff(&self) -> Member {
        self.discord.member("Owner").manager().with_role(STAFF)
    }

    fn change_role(&self, id: u64, change: impl FnOnce(&mut Role)) {
        change(self.discord.world().roles.all.get_mut(&id).unwrap());
    }

    /// Runs an event from start to finish, in which each of these players has the same score.
    async fn won_by(&self, event: &str, prize: &str, winners: &[&str], levels: usize) {
        let create =
            format!("/event create name:{event} game:rogue end:1d where:levels={levels} {prize}");
        self.staff().run(&create).await.says("is set");
        for name in winners {
            self.discord
                .member(name)
                .run(&rogue(levels))
                .await
                .says(&format!("Counts for {event}"));
        }
        self.staff().run(&format!("/event close name:{event}")).await;
    }

    async fn champions_are(&self, names: &[&str]) {
        let ids = names.iter().map(|name| self.discord.member(name).id()).collect();
        let what = format!("the role to be held by {names:?}");
        self.discord
            .until(&what, |world| (world.roles.all[&CHAMPION].holders == ids).then_some(()))
            .await;
    }

    async fn prizes_settle(&self) {
        let due = "SELECT COUNT(*) FROM prizes WHERE due_at = 0";
        eventually("the roles", async || self.database.number(due).await == 0).await;
    }
}

#[tokio::test]
async fn the_role_follows_the_results_through_a_crash_a_ruling_and_an_erasure() {
    let ((site, mut bot), prize) = (site().await, format!("role:{CHAMPION}"));
    site.won_by("One", &prize, &["Ann", "Bo"], 1).await;
    site.champions_are(&["Ann", "Bo"]).await;
    site.prizes_settle().await;

    // Discord gives Cy the role, but the bot dies before it hears so.
    site.discord.fail(GIVE, 1, Fault::HangAfterActing);
    site.won_by("Two", &prize, &["Cy"], 2).await;
    site.champions_are(&["Cy"]).await;
    bot.kill().await;
    let _bot = site.start().await;
    site.staff().run("/mod void run:3 reason:a typo").await;
    site.champions_are(&["Ann", "Bo"]).await;

    let ann = site.discord.member("Ann");
    let question = ann.run("/privacy forget").await;
    ann.press(&question, "Erase").await;
    site.champions_are(&["Bo"]).await;
    site.prizes_settle().await;
    assert_eq!(site.database.number("SELECT COUNT(*) FROM prize_holders").await, 1);
}

#[tokio::test]
async fn a_seasons_winner_who_has_left_gets_the_role_on_coming_back() {
    let (site, _bot) = site().await;
    site.won_by("One", &format!("role:{CHAMPION}"), &["Ann"], 1).await;
    site.champions_are(&["Ann"]).await;
    site.change_role(CHAMPION, |role| role.holders.clear());
    let gone = ["Ann", "Bo"].map(|name| site.discord.member(name).id());
    site.discord.world().roles.absent.extend(gone);

    site.staff().run(&format!("/season create name:Winter events:1 role:{CHAMPION}")).await;
    site.won_by("Two", "season:Winter", &["Bo", "Cy"], 2).await;
    site.champions_are(&["Cy"]).await;
    site.prizes_settle().await;
    site.discord.world().roles.absent.clear();
    site.staff().run("/setup").await.omits("⚠");
    site.champions_are(&["Bo", "Cy"]).await;
    site.staff().run(&format!("/setup moderator_role:{CHAMPION}")).await.says("winners hold");
}

#[tokio::test]
async fn a_role_with_powers_or_out_of_the_moderators_reach_is_refused() {
    let (site, _bot) = site().await;
    let plain = || Role { position: 1, ..Role::default() };
    site.discord.world().roles.all.extend([
        (601, Role { permissions: 1 << 2, ..plain() }),
        (602, Role { in_a_channel: 1 << 13, ..plain() }),
        (603, Role { managed: true, ..plain() }),
        (604, Role { position: 10, ..plain() }),
        (605, plain()),
    ]);
    site.staff().run("/setup moderator_role:605").await;
    let moderator = site.discord.member("Mod").moderator();
    for (member, role, cause) in [
        (site.staff(), 601, "moderating powers: Ban Members"),
        (site.staff(), 602, "moderating powers: Manage Messages"),
        (site.staff(), 603, "Discord decides who has"),
        (site.staff(), SERVER, "Discord decides who has"),
        (site.staff(), 604, "by hand: that takes a role above it"),
        (site.staff(), 605, "the moderator role"),
        (moderator, CHAMPION, "by hand: that takes Manage Roles"),
    ] {
        for command in ["/event create name:Cup game:rogue end:1d", "/season create name:Winter"] {
            member.run(&format!("{command} role:{role}")).await.says(cause);
        }
    }
    assert_eq!(site.database.number("SELECT COUNT(*) FROM prizes").await, 0);
}

#[tokio::test]
async fn setup_explains_what_stands_in_the_way_while_the_event_works() {
    let (site, _bot) = site().await;
    site.change_role(BOTS, |role| role.permissions = 0);
    site.won_by("One", &format!("role:{CHAMPION}"), &["Ann"], 1).await;
    site.discord.posted(SERVER + 1, "Results of One").await.says("Ann");
    site.prizes_settle().await;
    site.staff().run("/setup").await.says("Give the bot Manage Roles");
    site.change_role(BOTS, |role| (role.permissions, role.position) = (MANAGE_ROLES, 1));
    site.staff().run("/setup").await.says("Give the bot a role above it");
    site.change_role(CHAMPION, |role| role.permissions = 1 << 3);
    site.change_role(BOTS, |role| role.position = 5);
    site.staff().run("/setup").await.says("moderating powers: Administrator");
    site.prizes_settle().await;
    assert!(site.discord.world().calls_to(GIVE).is_empty());

    site.change_role(CHAMPION, |role| role.permissions = 0);
    site.staff().run("/setup").await.omits("⚠");
    site.champions_are(&["Ann"]).await;
    site.prizes_settle().await;
    site.discord.fail(TAKE, 1, Fault::Error(403, 50013));
    site.won_by("Two", &format!("role:{CHAMPION}"), &["Bo"], 2).await;
    site.champions_are(&["Ann", "Bo"]).await;
    site.prizes_settle().await;
    site.staff().run("/setup").await;
    site.champions_are(&["Bo"]).await;

    site.prizes_settle().await;
    site.discord.world().roles.all.remove(&CHAMPION);
    site.staff().run("/setup").await.omits("⚠");
    site.prizes_settle().await;
    site.staff().run("/setup").await.omits("⚠");
}

#[tokio::test]
async fn setup_does_not_ask_for_manage_roles_once_the_bot_has_it() {
    let (site, _bot) = site().await;
    site.change_role(BOTS, |role| role.permissions = 0);
    site.won_by("One", &format!("role:{CHAMPION}"), &["Ann"], 1).await;
    let troubled = "SELECT COUNT(*) FROM prizes WHERE trouble IS NOT NULL";
    eventually("the trouble", async || site.database.number(troubled).await == 1).await;
    site.change_role(BOTS, |role| role.permissions = MANAGE_ROLES);
    site.staff().run("/setup").await.omits("Manage Roles").omits("⚠");
    site.champions_are(&["Ann"]).await;
}

#[tokio::test]
async fn a_role_whose_powers_may_be_hidden_can_be_swapped_for_a_new_one() {
    const CREATE: &str = "Create a role with no powers";
    let (site, _bot) = site().await;
    site.change_role(CHAMPION, |role| role.in_a_second_channel = 1 << 13);
    let event = format!("/event create name:Cup game:rogue end:1d role:{CHAMPION}");
    site.staff().run(&event).await.says("moderating powers: Manage Messages");

    site.discord.world().denied.insert(SERVER + 2, 1 << 10);
    let offer = site.staff().run(&event).await;
    offer.says("in the channels that the bot can view").says("couldn't be checked");
    let moderator = site.discord.member("Mod").moderator();
    moderator.press(&offer, CREATE).await.says("You couldn't create a role by hand");
    site.change_role(BOTS, |role| role.permissions = 0);
    site.staff().press(&offer, CREATE).await.says("Give the bot Manage Roles");
    site.change_role(BOTS, |role| role.permissions = MANAGE_ROLES);
    site.staff().press(&offer, CREATE).await.says("winners of Cup");
    site.staff().press(&offer, CREATE).await.says("has changed");
    assert_eq!(site.discord.world().roles.all.len(), 4);

    site.discord.member("Ann").run(&rogue(1)).await;
    site.staff().run("/event close name:Cup").await;
    site.discord.called(GIVE, 1).await;
    let ann = site.discord.member("Ann").id();
    let held = Vec::from_iter(site.discord.world().roles.all.iter().filter_map(|(&id, role)| {
        role.holders.contains(&ann).then_some((id == CHAMPION, role.permissions))
    }));
    assert_eq!(held, [(false, 0)]);

    let offer = site.staff().run(&format!("/season create name:Winter role:{CHAMPION}")).await;
    site.staff().press(&offer, CREATE).await.says("winners of Winter");
    site.staff().run("/leaderboard season name:Winter").await.omits(&format!("<@&{CHAMPION}>"));
}
