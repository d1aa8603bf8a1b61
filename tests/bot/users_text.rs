//! Users' text at its worst. The stand-in fails the test on any breach of a limit, or a ping.

use crate::harness::Site;
use crate::standin::CHANNEL;

#[tokio::test]
async fn long_names_markdown_emoji_and_mentions_stay_text_within_the_limits() {
    let (site, _bot) = Site::running().await;
    let worst = |length: usize| -> String {
        "@everyone **<@1>🐉_`|~[".chars().cycle().take(length).collect()
    };
    let manager = site.discord.member(&worst(32)).manager();
    let (review, announce) = (CHANNEL + 1, CHANNEL + 2);
    manager.run(&format!("/setup review_channel:{review} announce_channel:{announce}")).await;
    manager.run("/board post game:dcss").await;
    let (name, reason, words) = (worst(32), worst(200), worst(40));
    let month = jiff::Timestamp::now().strftime("%Y-%m");
    manager.run(&format!("/event create name:{name} game:dcss month:{month}")).await;
    manager.run(&format!("/preset save name:{name} levels:-99999.999")).await;

    let names: Vec<String> =
        ('a'..='l').map(|last| format!("{}{last}", "*🐉".repeat(15))).collect();
    for (index, player) in names.iter().enumerate() {
        let turns = 50_000 - index;
        let run = format!("won:true runes:15 turns:{turns} xp:2m place:{words} cause:{words}");
        let reply =
            site.discord.member(player).run(&format!("/submit dcss {run} note:{reason}")).await;
        assert!(!reply.private, "{}", reply.text());
    }
    manager.run(&format!("/submit dcss won:true runes:1 turns:40k xp:1m note:{reason}")).await;
    manager.run("/submit dcss won:true runes:15 turns:20k xp:2m").await;
    for run in 1..=6 {
        manager.run(&format!("/mod void run:{run} reason:{reason}")).await;
        manager.run(&format!("/mod restore run:{run}")).await;
    }

    let lines = [
        "/leaderboard dcss".to_owned(),
        "/leaderboard dcss by:turns page:2".to_owned(),
        format!("/leaderboard event name:{name}"),
        format!(
            "/submit rogue levels:1000000 items:0 enemies:0 minutes:1 difficulty:5 preset:{name}"
        ),
        format!("/leaderboard rogue preset:{name}"),
        "/whatif dcss turns:10k 11k 12k 13k 14k 15k 16k 17k 18k 19k".to_owned(),
        format!("/whatif dcss turns:{}", worst(6_000)),
        "/target rank:1 run:1".to_owned(),
        "/compare run:1 with:2".to_owned(),
        "/run show run:1".to_owned(),
        "/profile".to_owned(),
        format!("/profile player:{}", names[0]),
        format!("/mod edit run:1 change:runes=14 reason:{reason}"),
        format!("/mod ban player:{} reason:{reason}", names[1]),
        "/mod history".to_owned(),
        "/mod queue".to_owned(),
        "/mod export".to_owned(),
        "/preset list".to_owned(),
        "/privacy export".to_owned(),
        "/setup".to_owned(),
        "/help".to_owned(),
    ];
    for line in lines {
        let reply = manager.run(&line).await;
        let markdown = format!(
            "{} {}",
            reply.content,
            reply.embeds.first().map_or("".into(), |card| card["description"].to_string())
        );
        assert!(!markdown.contains("<@1>"), "{line} left a mention unescaped: {markdown}");
    }
    for line in [
        "/run show run:",
        "/leaderboard event name:",
        "/board remove board:",
        "/score rogue preset:",
    ] {
        assert!(!manager.complete(line).await.choices().is_empty(), "{line}");
    }
    manager.run("/leaderboard dcss").await.says(r"\@everyone \*\*\<\@1\>🐉").says(r"\*🐉\*🐉");
    site.outbox_settles().await;
    for channel in [CHANNEL, review, announce] {
        assert!(!site.discord.world().posts(channel).is_empty());
    }
}
