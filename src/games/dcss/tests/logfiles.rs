use std::collections::BTreeMap;

use super::*;
use crate::formats::xlog;
use crate::text::date;

const LOGFILE: &str = include_str!("../../../../tests/fixtures/morgues/logfile.txt");

/// The real death, with some keys changed or added.
fn death(more: &str) -> LoggedGame {
    let pairs = [LOGFILE.lines().next().unwrap(), more].into_iter().flat_map(xlog::pairs);
    let pairs = pairs.collect::<BTreeMap<_, _>>().into_iter();
    let pairs: Vec<_> =
        pairs.map(|(key, value)| format!("{key}={}", value.replace(':', "::"))).collect();
    read_one_game(pairs.join(":").as_bytes()).unwrap()
}

fn games(file: &str) -> Vec<Result<String, String>> {
    let mut games = Vec::new();
    let each = |game: Result<LoggedGame, _>| {
        games.push(
            game.map(|game| game.name).map_err(|cause: crate::error::Refusal| cause.to_string()),
        )
    };
    read_games(file.as_bytes(), "", each).unwrap();
    games
}

#[test]
fn a_real_line_is_read_with_months_from_zero() {
    let game = death("");
    assert_eq!(
        (game.version.as_str(), game.species.as_str(), game.background.as_str()),
        ("0.28.0", "Kobold", "Berserker")
    );
    assert_eq!(
        (game.level, game.turns, game.seconds, game.gold, game.score),
        (1, 200, 4, Some(13), Some(5))
    );
    assert_eq!(
        (game.place.as_deref(), game.cause.as_deref()),
        (Some("D:1"), Some("killed by a quokka"))
    );
    assert_eq!(game.started.map(date::spell).unwrap(), "2026-12-25T06:54:02Z");
    assert_eq!(game.seed.as_deref(), Some("15658121707757175982"));
    assert_eq!((game.check(), game.unranked_as()), (Check::Consistent, None));
}

#[test]
fn a_game_has_one_fingerprint_in_its_morgue_and_its_logfile() {
    let morgues = [morgues::DEATH, morgues::LEFT];
    for (line, morgue) in LOGFILE.lines().zip(morgues) {
        let [logged, dumped] = [line, morgue].map(|text| read_one_game(text.as_bytes()).unwrap());
        assert_eq!((logged.fingerprint(), logged.outcome), (dumped.fingerprint(), dumped.outcome));
        let details =
            |game: LoggedGame| (game.god, game.title, game.killer, game.kills.unwrap_or(0));
        assert_eq!(details(logged), details(dumped));
    }
    // Stored, so it must never change: the head of SHA-256 of `dcss/Explorer/200/4/5`.
    assert_eq!(death("").fingerprint(), 0x78a7_8e11_79ce_9a36);
}

#[test]
fn endings_and_modes_are_told_apart() {
    for (more, outcome, unranked) in [
        ("ktyp=winning", Outcome::Won, None),
        ("ktyp=quitting", Outcome::Quit, None),
        ("ktyp=wizmode", Outcome::Quit, Some("a wizard or explore mode game")),
        ("wiz=1", Outcome::Died, Some("a wizard or explore mode game")),
        ("explore=1", Outcome::Died, Some("a wizard or explore mode game")),
        ("lv=0.1-sprint.1", Outcome::Died, Some("a Sprint game")),
        ("lv=0.1-zotdef.1", Outcome::Died, Some("a Zot Defence game")),
    ] {
        let game = death(more);
        assert_eq!((game.outcome, game.unranked_as()), (outcome, unranked), "{more}");
        assert_eq!(game.check() == Check::Unchecked, unranked.is_some(), "{more}");
    }
    let win = death("ktyp=winning:urune=4:fgem=2");
    assert_eq!((win.runes, win.gems, win.place, win.cause), (4, 2, None, None));
    assert_eq!(death("tmsg=slain by Sigmund:: again").cause.unwrap(), "slain by Sigmund: again");
}

#[test]
fn only_a_follower_of_ru_may_have_sacrificed_experience() {
    assert!(matches!(death("sc=30").check(), Check::Impossible(_)));
    assert_eq!(death("sc=30:god=Ru").check(), Check::Consistent);
}

#[test]
fn a_bad_line_does_not_end_the_reading() {
    let (first, last) = (&LOGFILE[..200], &LOGFILE[..LOGFILE.find("end=").unwrap() + 9]);
    let games = games(&format!("```\n{first}\n\n\0\0\0{LOGFILE}v=0.28:name=A:milestone=x\n{last}"));
    assert_eq!(games[1..3], [Ok("Explorer".to_owned()), Ok("Ann the Bold".to_owned())]);
    for (index, start) in [
        (0, "Line 2: the line is cut off"),
        (3, "Line 6: this is a milestone"),
        (4, "Line 7: the line is cut off"),
    ] {
        assert!(games[index].as_ref().unwrap_err().starts_with(start), "{games:?}");
    }
}

#[test]
fn many_games_are_not_one_run() {
    assert!(
        read_one_game(LOGFILE.as_bytes()).unwrap_err().to_string().contains("a logfile of 2 games")
    );
}
