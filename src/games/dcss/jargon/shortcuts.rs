//! Sequell's commands, and those that its users defined and all use.

use crate::games::dcss::{facts, playable};
use crate::scoring::{Checklist, Report, Shortcut};

const fn plain(
    names: &'static [&'static str],
    help: &'static str,
    queries: &'static [&'static str],
) -> Shortcut {
    Shortcut {
        names,
        help,
        argument: None,
        queries,
        is_about_everyone: false,
        report: Report::Plain,
    }
}

const SPECIES: Checklist =
    ("species", |_| playable::species().into_iter().map(str::to_owned).collect());
const BACKGROUNDS: Checklist =
    ("backgrounds", |_| playable::backgrounds().into_iter().map(str::to_owned).collect());
const GODS: Checklist = ("gods", |_| playable::gods());
const BACKGROUNDS_OF_A_SPECIES: Checklist = ("backgrounds", |species| {
    let species = facts::known_species(species).unwrap_or_default();
    playable::backgrounds()
        .into_iter()
        .filter(|it| playable::go_together(&species, it))
        .map(str::to_owned)
        .collect()
});
const SPECIES_OF_A_BACKGROUND: Checklist = ("species", |background| {
    let background = facts::known_background(background).unwrap_or_default();
    playable::species()
        .into_iter()
        .filter(|it| playable::go_together(it, &background))
        .map(str::to_owned)
        .collect()
});

/// The first is meant where none is typed.
pub const SHORTCUTS: &[Shortcut] = &[
    plain(&["!lg", "!listgame"], "a finished game, or a count of them", &["!lg"]),
    plain(&["!lm"], "a milestone, such as a rune or a unique", &["!lm"]),
    plain(&["!hs"], "the highest score", &["!lg max=sc"]),
    plain(&["!log"], "a game's morgue", &["!lg -log"]),
    Shortcut {
        report: Report::Wins,
        ..plain(&["!won"], "wins, by combination", &["!lg / won", "!lg won s=char"])
    },
    Shortcut {
        report: Report::Wins,
        ..plain(
            &["!gamesby"],
            "a career in figures",
            &["!lg / won", "!lg x=max(sc),min(start),max(end),sum(sc),sum(turn),sum(dur)"],
        )
    },
    Shortcut { report: Report::Streaks, ..plain(&["!streak"], "wins in a row", &["!lg / won"]) },
    Shortcut {
        report: Report::InProgress,
        ..plain(
            &["!whereis", "!locateall", "!playing", "!gameinfo"],
            "a game in progress",
            &["!lm"],
        )
    },
    Shortcut {
        argument: Some("ikiller"),
        is_about_everyone: true,
        report: Report::Duel,
        ..plain(
            &["!killratio"],
            "how often a unique wins, as in !killratio Sigmund",
            &["!lg ikiller|killer={}", "!lm uniq={}"],
        )
    },
    Shortcut {
        argument: Some("ckiller"),
        is_about_everyone: true,
        ..plain(
            &["!killsby"],
            "whom a monster killed, as in !killsby adder",
            &["!lg ckiller={} s=name"],
        )
    },
    Shortcut {
        argument: Some("name"),
        is_about_everyone: true,
        ..plain(&["!gkills"], "whom a player's ghosts killed", &["!lg killer=~{}'*ghost s=name"])
    },
    Shortcut {
        report: Report::Share("entered Lair"),
        ..plain(
            &["!lairratio"],
            "the share of games that enter Lair",
            &["!lg", "!lm br.enter=Lair ktyp"],
        )
    },
    Shortcut {
        report: Report::Checklist(&[SPECIES]),
        ..plain(&["!greatplayer"], "species still to win", &["!lg won s=crace"])
    },
    Shortcut {
        report: Report::Checklist(&[SPECIES, BACKGROUNDS]),
        ..plain(
            &["!greaterplayer"],
            "species and backgrounds still to win",
            &["!lg won s=crace", "!lg won s=cls"],
        )
    },
    Shortcut {
        report: Report::Checklist(&[GODS]),
        ..plain(&["!polytheist"], "gods still to win", &["!lg won s=god"])
    },
    Shortcut {
        argument: Some("crace"),
        report: Report::Checklist(&[BACKGROUNDS_OF_A_SPECIES]),
        ..plain(
            &["!greatrace", "!greatspecies"],
            "a species' backgrounds still to win, as in !greatrace Mi",
            &["!lg won crace={} s=cls"],
        )
    },
    Shortcut {
        argument: Some("cls"),
        report: Report::Checklist(&[SPECIES_OF_A_BACKGROUND]),
        ..plain(
            &["!greatrole", "!greatclass"],
            "a background's species still to win, as in !greatrole Fi",
            &["!lg won cls={} s=crace"],
        )
    },
    plain(&["!tv", "!ttyrec"], "the game, since there are no replays here", &["!lg -tv"]),
];
