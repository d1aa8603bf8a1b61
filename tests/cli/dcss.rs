//! DCSS's own names and files, in the archive and in a server's runs.

use crate::harness::Site;
use crate::pinned::pinned;
use crate::shell::Ran;

/// A death on `D:3` at 12:`minute`, with these pairs.
fn line(minute: u32, pairs: &str) -> String {
    format!(
        "v=0.35-a0:lv=0.1:name=Ann:xl=1:start=2026042811{minute:02}00S:dur=9:turn=30:sc=5:\
         end=2026042812{minute:02}00S:{pairs}\n"
    )
}

impl Site {
    /// The same games in the archive and in the console's server.
    async fn with_log(lines: &[String]) -> Self {
        let (site, file) = (Self::new().await, "games.log");
        site.write(file, lines.concat());
        site.verb(&["archive", "add", "--source", "cao", file]).await.succeeds();
        site.verb(&["import", "--server", "1", file]).await.succeeds();
        site
    }

    pub async fn answer(&self, query: &str) -> serde_json::Value {
        serde_json::from_str(&self.verb(&["lookup", "--json", query]).await.succeeds().out).unwrap()
    }

    async fn keys(&self, query: &str) -> Vec<String> {
        let groups = self.answer(query).await["groups"].as_array().unwrap().clone();
        groups.iter().map(|group| group["key"].as_str().unwrap_or("none").to_owned()).collect()
    }
}

#[tokio::test]
async fn a_scoreboard_of_retired_characters_is_taken_whole() {
    let site = Site::new().await;
    site.write(
        "retired.csv",
        "Player,Character,End,Turns,Score,Version
Uma,KePa,slain by a jackal,700,45,0.5.1
Vic,DSCr,escaped with the Orb and 17 runes!,140000,11000000,0.5.2
Wen,OMBe,quit,3000,210,0.4.1
Xan,GESu,escaped with the Orb and 3 runes!,99000,800000,0.3.4
Yul,BuAE,slain by a yak,15000,14000,0.20-a0
",
    );
    site.verb(&["import", "--server", "1", "retired.csv"]).await.succeeds();
    assert_eq!(site.keys("here s=-char o=-.").await, ["DsCr", "GESu", "GnAE", "OMBe", "TePa"]);
    assert_eq!(site.answer("here Demonspawn").await["game"]["urune"], 15);
    site.write("gnome.csv", "Player,Character,End,Turns,Score,Version\nFi,GnTh,quit,9,9,0.4.5\n");
    site.verb(&["import", "--server", "1", "gnome.csv"]).await.succeeds();
    assert_eq!(site.answer("here Gnome").await["count"], 1);
}

#[tokio::test]
async fn games_that_went_into_explore_mode_are_left_out() {
    let (site, file) = (Site::new().await, "cheats.log");
    let cheat = |minute, ending| line(minute, &format!("race=Troll:cls=Monk:ktyp={ending}"));
    site.write(file, cheat(1, "exploremode") + &cheat(2, "wizmode"));
    site.verb(&["archive", "add", "--source", "cao", file]).await.says("2 left out");
    site.verb(&["import", "--server", "1", file]).await;
    assert_eq!(site.archive().number("SELECT COUNT(*) FROM games").await, 0);
    assert_eq!(site.runs().await, 0);
}

#[tokio::test]
async fn versions_and_places_go_by_their_numbers() {
    let death = |(minute, name, version, place): (u32, &str, &str, &str)| {
        let pairs = format!("race=Troll:cls=Monk:place={place}:ktyp=mon:killer=a yak");
        line(minute, &pairs).replace("Ann", name).replace("0.35-a0", version)
    };
    let games = [
        (1, "Ann", "0.9.2", "Vault::2"),
        (2, "Bo", "0.10.1", "D::10"),
        (3, "Cy", "0.34.0", "D::9"),
        (4, "Di", "0.34.0", "Lair::3"),
        (5, "Ed", "0.34.0", "D::2"),
    ];
    let site = Site::with_log(&games.map(death)).await;
    for whose in ["*", "here"] {
        assert_eq!(site.keys(&format!("{whose} s=cv o=-.")).await, ["0.9", "0.10", "0.34"]);
        let places = site.keys(&format!("{whose} s=place o=-.")).await;
        assert_eq!(places, ["D:2", "D:9", "D:10", "Lair:3", "Vaults:2"]);
        for (terms, count, name) in [
            ("max=cv -4", 5, "Bo"),
            ("min=v", 5, "Ann"),
            ("D max=place", 3, "Bo"),
            ("place=Lair:*", 1, "Di"),
            ("Vaults", 1, "Ann"),
            ("place=V:2", 1, "Ann"),
        ] {
            let answer = site.answer(&format!("{whose} {terms}")).await;
            assert_eq!((&answer["count"], &answer["game"]["name"]), (&count.into(), &name.into()));
        }
    }
}

#[tokio::test]
async fn a_program_holds_no_world_record_or_streak() {
    let human = line(9, "race=Minotaur:cls=Fighter:urune=3:ktyp=winning")
        .replace("xl=1", "xl=27")
        .replace("dur=9:turn=30:sc=5", "dur=9000:turn=60000:sc=1817484");
    let site =
        Site::with_log(&[human.replace("Ann", "qw").replace("dur=9000", "dur=800"), human]).await;
    let win = "race=Troll:cls=Monk:urune=3:ktyp=winning";
    let wins = |name| [1, 2].map(|minute| line(minute, win).replace("Ann", name)).concat();
    site.write("more.log", wins("QW") + &wins("Robin2"));
    site.verb(&["archive", "add", "--source", "cdi", "more.log"]).await.succeeds();
    for whose in ["*", "here"] {
        assert_eq!(site.answer(&format!("{whose} MiFi min=dur")).await["game"]["name"], "qw");
        assert_eq!(site.answer(&format!("{whose} MiFi !bot min=dur")).await["game"]["name"], "Ann");
    }
    let lines = ["/records scope:world", "/records scope:world where:won", "/streaks scope:world"];
    for line in lines {
        let shown = site.console(&[line]).await.succeeds().says("Robin2").out;
        assert!(!shown.to_lowercase().contains("qw"), "{shown}");
        let mut command = site.command();
        command.env("RUNEBOARD_BOTS", "other, robin2").args(["console", line]);
        let shown = Ran::of(&mut command, "").await.succeeds().out;
        assert!(!shown.contains("Robin2"), "{shown}");
    }
}

#[tokio::test]
async fn whatever_a_game_has_can_be_asked_for() {
    let new = "race=Moon Moth:cls=Tinker:char=MMTi:god=Zeus:place=Attic::2:ktyp=sinking";
    let newest = "race=Minotaur:cls=Mystic:char=MiMy:place=Gulch:ktyp=death curse";
    for (verb, whose) in
        [(&["archive", "add", "--source", "cao"][..], "*"), (&["import", "--server", "1"], "here")]
    {
        let site = Site::new().await;
        site.write("new.log", line(1, new) + &line(2, newest));
        site.verb(&[verb, &["new.log"]].concat()).await.succeeds();
        let terms = "Mystic MiMy Gulch ktyp=death_curse moon_moth Tinker zeus Attic Attic:2 sinking \
                     race=Moon_Moth cls=Fi|tinker god!=Zeus place=attic !Tinker Tinker|won";
        for term in terms.split(' ').chain(["species=\"Moon Moth\" br=Attic"]) {
            assert_eq!(site.answer(&format!("{whose} {term}")).await["count"], 1, "{term}");
        }
        site.verb(&["lookup", &format!("{whose} Tinkr")]).await.complains("isn't a keyword");
        let event = "/event create name:Cup game:dcss end:7d background:Tinker where:Zeus";
        let run = "/submit dcss won:false runes:0 turns:9 score:9 background:tinker god:Zeus";
        site.console(&[event]).await.succeeds();
        site.console(&[run]).await.succeeds().says("Counts for Cup");
    }
}

#[tokio::test]
async fn a_death_with_no_killer_is_put_into_words() {
    let site = Site::new().await;
    let deaths = [
        ("water", "died on D:3. Drowned."),
        ("zot", "died on D:3. Consumed by Zot."),
        ("self_aimed:killer=you", "Killed by a shot aimed at themself."),
        ("sinking", "Killed by sinking."),
    ];
    for (minute, (ending, words)) in (0..).zip(deaths) {
        site.write("a.log", line(minute, &format!("race=Troll:cls=Monk:place=D::3:ktyp={ending}")));
        site.verb(&["archive", "add", "--source", &format!("own{minute}"), "a.log"])
            .await
            .succeeds();
        site.verb(&["lookup", "*"]).await.succeeds().says(words);
    }
}

#[tokio::test]
async fn stored_runs_follow() {
    let site = pinned(2).await;
    let explored = "UPDATE runs SET answers = replace(answers, '\"mon\"', '\"exploremode\"')
                    WHERE number = 1";
    site.database.execute(explored).await;
    site.console(&["/run show run:1"]).await.succeeds().says("void");
    assert_eq!(site.database.number("SELECT COUNT(*) FROM entries WHERE run = 1").await, 0);
    let dated = "SELECT number FROM runs WHERE answers LIKE '%entered=Lair@18000,9,1200,%'";
    assert_eq!(site.database.number(dated).await, 2);
}

#[tokio::test]
async fn archived_games_follow() {
    let site = pinned(2).await;
    let earlier = "
        INSERT INTO terms (kind, id, text, folded) VALUES
            ('ending', 5, 'exploremode', 'exploremode'), ('place', 2, 'Vault:2', 'vault:2'),
            ('branch', 2, 'Vault', 'vault'), ('god', 1, 'Dithmengos', 'dithmengos'),
            ('god', 2, 'Dithmenos', 'dithmenos'),
            ('combination', 2, 'Minotaur Mystic', 'minotaur mystic');
        UPDATE games SET ending = 5 WHERE id = 1;
        UPDATE games SET place = 2, branch = 2, combination = 2 WHERE id = 4;
        UPDATE games SET god = 1 WHERE id = 2;
        UPDATE games SET god = 2 WHERE id = 5;
        DROP TABLE counts; DELETE FROM _sqlx_migrations WHERE version = 2";
    site.archive().execute(earlier).await;
    site.verb(&["migrate"]).await.succeeds();
    for (terms, count) in
        [("", 3), ("!won", 1), ("Vaults", 1), ("Vaults:2", 1), ("MiMy", 1), ("Dithmenos", 2)]
    {
        assert_eq!(site.answer(&format!("* {terms}")).await["count"], count, "{terms}");
    }
}
