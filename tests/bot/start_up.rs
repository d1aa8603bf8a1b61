//! Starting: the token, the invite link and the commands.

use std::fmt::Write;

use serde_json::Value;

use crate::harness::{Process, Site};
use crate::standin::{BOT, Fault, SERVER, TOKEN};

const REGISTER: &str = "PUT /applications/*/commands";

#[tokio::test]
async fn a_missing_or_rejected_token_gets_instructions() {
    let site = Site::new().await;
    for (token, complaint) in [("", "DISCORD_TOKEN isn't set"), ("wrong", "rejected DISCORD_TOKEN")]
    {
        let mut bot = Process::spawn(site.command().env("DISCORD_TOKEN", token));
        assert_eq!(bot.exit().await.code(), Some(1));
        assert!(
            bot.log().contains(complaint) && bot.log().contains("Reset Token"),
            "{}",
            bot.log()
        );
    }
    assert_eq!(site.discord.world().identifies, 0);
}

#[tokio::test]
async fn a_token_in_dot_env_is_all_that_it_takes() {
    let site = Site::new().await;
    std::fs::write(site.directory.path().join(".env"), format!("DISCORD_TOKEN={TOKEN}\n")).unwrap();
    let mut bot = site
        .start_with(site.command().env_remove("DISCORD_TOKEN").env_remove("DATABASE_URL"))
        .await;
    let scope = "scope=bot+applications.commands&permissions=2252074691709952";
    bot.logs(&format!("https://discord.com/oauth2/authorize?client_id={BOT}&{scope}")).await;
    bot.logs(&format!("client_id={BOT}&scope=applications.commands&integration_type=1")).await;
    assert!(site.directory.path().join("runeboard.db").exists());
    bot.stop().await;
}

#[tokio::test]
async fn failures_at_start_are_retried_and_never_lead_round_the_proxy() {
    let site = Site::new().await;
    site.discord.fail("GET /gateway/bot", 1, Fault::Html(502));
    site.discord.fail("GET /gateway", 1, Fault::Error(500, 0));
    site.discord.fail(REGISTER, 1, Fault::Error(503, 0));
    site.discord.fail(REGISTER, 1, Fault::RateLimit(0.5));
    let _bot = site.start().await;
    assert_eq!(site.discord.world().calls_to(REGISTER).len(), 3);
    site.discord.member("Ada").run("/help").await.says("/submit");
}

#[tokio::test]
async fn commands_from_an_earlier_start_work_while_registration_fails() {
    let (site, mut bot) = Site::running().await;
    bot.stop().await;
    site.discord.fail(REGISTER, usize::MAX, Fault::Error(400, 50035));
    let mut bot = site.start().await;
    bot.logs("can't register the commands").await;
    site.discord.member("Ada").run("/help").await.says("/submit");
    bot.stop().await;
}

#[tokio::test]
async fn without_discord_it_gives_up_or_stops_when_told() {
    let site = Site::new().await;
    site.discord.fail("GET /gateway/bot", 1, Fault::Hang);
    let mut bot = Process::spawn(&mut site.command());
    site.discord.faults_spent().await;
    bot.stop().await;

    site.discord.fail("GET /gateway/bot", usize::MAX, Fault::Html(503));
    let mut bot = Process::spawn(&mut site.command());
    assert!(!bot.exit().await.success());
    assert!(bot.log().contains("can't reach Discord: "));
}

/// These names are a promise to users. The snapshot may gain lines, and mustn't lose any.
#[tokio::test]
async fn the_registered_commands_are_as_promised() {
    let (site, _bot) = Site::running().await;
    site.discord.called("PUT /applications/*/guilds/*/commands", 1).await;
    let (commands, mut tree) = (&site.discord.world().commands, String::new());
    commands.of_servers[&SERVER].iter().for_each(|command| outline(command, 0, &mut tree));
    // Those that a server has a copy of are only named again.
    for command in commands.global.iter() {
        let mut command = Value::clone(command);
        if commands.of_servers[&SERVER].iter().any(|copy| copy["name"] == command["name"]) {
            command["options"].take();
        }
        outline(&command, 0, &mut tree);
    }
    insta::assert_snapshot!("commands", tree);
}

fn outline(entry: &Value, depth: usize, tree: &mut String) {
    let list = |key: &str| entry[key].as_array().into_iter().flatten();
    let name = entry["name"].as_str().unwrap();
    let mut line = match (depth, entry["type"].as_u64()) {
        (0, Some(2)) => format!("{name}: on a member"),
        (0, Some(3)) => format!("{name}: on a message"),
        (0, _) => format!("/{name}"),
        (_, Some(3)) => format!("{name}: text"),
        (_, Some(4)) => format!("{name}: integer"),
        (_, Some(5)) => format!("{name}: boolean"),
        (_, Some(6)) => format!("{name}: user"),
        (_, Some(7)) => format!("{name}: channel"),
        (_, Some(8)) => format!("{name}: role"),
        (_, Some(11)) => format!("{name}: file"),
        _ => name.to_owned(),
    };
    for flag in ["required", "autocomplete"].into_iter().filter(|&flag| entry[flag] == true) {
        write!(line, ", {flag}").unwrap();
    }
    for key in [
        "min_value",
        "max_value",
        "max_length",
        "contexts",
        "integration_types",
        "default_member_permissions",
    ] {
        if !entry[key].is_null() {
            write!(line, ", {key} {}", entry[key]).unwrap();
        }
    }
    list("choices").for_each(|choice| write!(line, " {}", choice["value"]).unwrap());
    writeln!(tree, "{}{line}", "  ".repeat(depth)).unwrap();
    list("options").for_each(|option| outline(option, depth + 1, tree));
}
