use super::{ABROAD, Club, HELPERS, Text, rogue};
use crate::commands::{Audience, Input, Outcome, Visibility};

#[tokio::test]
async fn a_member_can_use_no_moderators_command() {
    let club = Club::open().await;
    let guarded = ["mod", "board", "event", "season", "game", "preset", "setup"];
    for command in club.bot.commands.iter() {
        let is_guarded = matches!(command.audience, Audience::Moderators | Audience::Managers);
        assert_eq!(is_guarded, guarded.contains(&command.name), "{}", command.name);
        for action in command.actions.iter().filter(|_| is_guarded) {
            let path = format!("{} {}", command.name, action.name).trim().to_owned();
            let reply = club
                .bot
                .answer(club.request("Ann", Input::Command { path, options: [].into() }))
                .await;
            Text::expect(Outcome::Refused, &reply).has("takes");
        }
    }
    club.refused("Mod", "/setup").await.has("Manage Server");
}

#[tokio::test]
async fn clicks_and_autocomplete_are_checked_too() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:all").await;
    club.rogue("Ann", 1).await;
    for id in ["approve|1", "reject|1", "queue|1", "history|1", "rescore|brogue|1"] {
        let press = Input::Press { id: id.to_owned(), typed: Some("why".to_owned()) };
        Text::expect(Outcome::Refused, &club.bot.answer(club.request("Ann", press)).await)
            .has("for moderators");
    }
    assert!(club.suggest("Ann", "/mod approve run:1", "run").await.is_empty());
    assert_eq!(club.suggest("Mod", "/mod approve run:1", "run").await, ["1"]);
}

#[tokio::test]
async fn the_role_named_in_setup_moderates() {
    let club = Club::open().await;
    club.refused("Helper", "/mod queue").await;
    club.ok("Admin", &format!("/setup moderator_role:{HELPERS}")).await;
    club.ok("Helper", "/mod queue").await;
    club.refused("Ann", "/mod queue").await;
    club.elsewhere(Some(ABROAD)).refused("Helper", "/mod queue").await;
}

#[tokio::test]
async fn lifting_your_own_run_takes_manage_server() {
    let club = Club::open().await;
    club.ok("Admin", "/setup review:all").await;
    club.rogue("Mod", 1).await;
    club.rogue("Admin", 1).await;
    club.refused("Mod", "/mod approve run:1").await.has("Manage Server");
    club.refused("Mod", "/mod edit run:1 change:levels=9 reason:x").await.has("Manage Server");
    club.ok("Mod", "/mod reject run:1 reason:mine").await;
    club.refused("Mod", "/mod restore run:1").await.has("Manage Server");
    club.ok("Admin", "/mod approve run:2").await;
    club.refused("Mod", "/run withdraw run:2").await.has("only withdraw your own");
    for (who, may_lift_it) in [("Mod", false), ("Admin", true)] {
        club.ok("Mod2", &format!("/mod ban player:{who} reason:x")).await;
        let reply = club.ask(who, &format!("/mod unban player:{who}")).await;
        assert_eq!(reply.outcome == Outcome::Done, may_lift_it);
    }
}

#[tokio::test]
async fn no_number_or_button_reaches_another_server() {
    let club = Club::open().await;
    club.ok("Admin", "/preset save name:Ours").await;
    club.ok("Admin", "/event create name:Cup game:rogue month:this").await;
    club.rogue("Ann", 1).await;
    club.ok("Ann", &format!("/submit rogue {} preset:Ours", rogue(1))).await;
    club.fill_a_page().await;
    for player in 1..=10 {
        club.ok(&format!("P{player}"), &format!("/submit rogue {} preset:Ours", rogue(0))).await;
    }
    let other = club.elsewhere(Some(ABROAD));
    for line in
        ["/run show run:1", "/mod void run:1 reason:x", "/compare run:1", "/whatif rogue run:1"]
    {
        other.refused("Admin", line).await.has("no Run 1");
    }
    for line in
        ["/leaderboard rogue", "/leaderboard rogue preset:Ours", "/leaderboard event name:Cup"]
    {
        let board = club.ask("Ann", line).await;
        Text::of(&board).has("#1 Ann");
        Text::of(&other.press("Admin", &board, "Me").await).lacks("Ann");
    }
    other.rogue("Bo", 1).await.has("Run 1");
}

#[tokio::test]
async fn a_ban_hides_runs_from_other_members() {
    let club = Club::open().await;
    club.rogue("Ann", 1).await;
    club.ok("Mod", "/mod ban player:Ann reason:cheating").await;
    club.refused("Ann", &format!("/submit rogue {}", rogue(1))).await.has("Reason: cheating");
    club.refused("Bo", "/run show run:1").await.has("hidden");
    club.ok("Bo", "/profile player:Ann").await.lacks("Run 1");
    assert!(club.suggest("Bo", "/run show run:1", "run").await.is_empty());
    for who in ["Ann", "Mod"] {
        club.ok(who, "/run show run:1").await.has("hidden by a ban");
    }
}

#[tokio::test]
async fn results_are_public_and_moderation_is_private() {
    let club = Club::open().await;
    for (line, visibility) in [
        (format!("/score rogue {}", rogue(1)), Visibility::Public),
        (format!("/score rogue {} private:false", rogue(1)), Visibility::Public),
        (format!("/score rogue {} private:true", rogue(1)), Visibility::Private),
        (format!("/score rogue {}", rogue(-1)), Visibility::Private),
        ("/mod queue".to_owned(), Visibility::Private),
        ("/privacy export".to_owned(), Visibility::Private),
    ] {
        assert_eq!(club.ask("Mod", &line).await.visibility, visibility, "{line}");
    }
}

#[tokio::test]
async fn importing_or_linking_is_no_way_to_approve_your_own_run() {
    let club = Club::open().await;
    let id = crate::cli::line::player("Mod").id;
    let header = "player,player_id,status,levels,items,enemies,minutes,difficulty";
    let sheet = club.file(format!("{header}\nMod,'{id},approved,9,0,0,0,1\nAlias,,,9,0,0,0,1\n"));
    club.ok("Mod", &format!("/mod import file:{sheet}")).await.has("Waiting in /mod queue: 1");
    club.refused("Mod", "/mod link name:Alias player:Mod").await.has("Manage Server");
    club.refused("Mod", "/mod reassign run:2 player:Mod").await.has("Manage Server");
    assert_eq!(club.ok("Ann", "/leaderboard rogue").await.rows(), ["#1 Alias · 1,000"]);
}
