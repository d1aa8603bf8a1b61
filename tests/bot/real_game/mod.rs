//! The real game writes the logs and morgues, and a real web server serves them.

mod crawl;
mod nginx;

use crate::harness::{Site, eventually};
use crawl::Crawl;
use nginx::Nginx;

const SEED: u64 = 7;

#[tokio::test]
#[ignore = "needs crawl and nginx"]
async fn a_death_a_quit_and_a_seeded_game_are_followed_to_their_own_scores_and_morgues() {
    let crawl = Crawl::new();
    let quit = crawl.play("Quitter", None).await;
    let seeded = crawl.play("Seeder", Some(SEED)).await;

    let nginx = Nginx::serve(&crawl.home().join(".crawl")).await;
    let url = &nginx.url;
    let source = format!(
        "[[source]]
         name = 'home'
         versions = ['git']
         logfile = '{url}/saves/logfile'
         morgue = '{url}/morgue/morgue-{{name}}-{{stamp}}.txt'"
    );
    let site = Site::new().await;
    let _bot =
        site.start_with(site.command_following(&source).env("RUNEBOARD_MORGUE_HOSTS", url)).await;
    site.archive_has_games(2).await;

    // This game is added to a logfile that the bot has read, so it is fetched by Range.
    let death = crawl.play("Victim", None).await;
    site.archive_has_games(3).await;
    nginx.has_answered(206, "/saves/logfile").await;
    assert!(seeded.score + death.score > 0, "the script scored nothing");

    let owner = site.discord.member("Owner").manager();
    let games =
        [("Quitter", quit, "quit on D:1"), ("Seeder", seeded, "died"), ("Victim", death, "died")];
    for ((name, morgue, ending), number) in games.into_iter().zip(1..) {
        let member = site.discord.member(name);
        owner.run(&format!("/mod account player:{name} name:{name}")).await.says("Linked");
        eventually("the run", async || site.stored_runs().await == number).await;

        let link = format!("{url}/morgue/{}", morgue.file_name);
        let score = format!("**{}**", morgue.score);
        let run = member.run(&format!("/run show run:{number}")).await;
        run.says(&score).says(ending).says("online at home").says(&link);
        match name {
            "Seeder" => run.says("chosen seed").says(&format!("Seed {SEED}")),
            _ => run.omits("chosen seed"),
        };

        member.run(&format!("/score morgue url:{link}")).await.says(&score).says("fits");
        let submitted = member.run(&format!("/submit morgue url:{link}")).await;
        submitted.says(&format!("attached to Run {number}"));
        let run = member.run(&format!("/run show run:{number}")).await;
        assert_eq!(run.files[0].bytes, morgue.text.as_bytes());
    }
    assert_eq!(site.stored_runs().await, 3);
}
