//! `/submit`: records a run, and says where it stands.

use std::sync::Arc;

use super::common::options::{self, FIGURES, OWN_GAME};
use super::common::submitting::{NAMES, NOTE, OWN_FILE, PLAYED_FOR, PROOF};
use super::common::{figures, morgue};
use super::kit::Purpose;
use super::{Action, Audience, Call, Command, Reply, views};
use crate::commands::common::strengths;
use crate::community::{Receipt, Submitted};
use crate::error::{Result, refuse};
use crate::games::{self, dcss};
use crate::scoring::Game;

pub fn command() -> Command {
    let typed = games::built_in().iter().map(|game| {
        Action::new(&game.key, format!("Record a run of {}", game.full_title()), move |call| {
            typed(call, game.clone())
        })
        .takes(options::figures(game).chain([NOTE.optional(), PROOF.optional()]))
        // A game that writes files shows its seed there.
        .takes(game.readers.is_none().then(|| PLAYED_FOR.optional()))
    });
    let from_morgue = Action::new("morgue", "Record a DCSS game from its morgue", from_morgue)
        .takes([
            morgue::FILE
                .optional()
                .help("A morgue-….txt file, a zip of them, or your logfile or sheet"),
            morgue::URL.optional(),
            NOTE.optional(),
            NAMES.optional(),
        ]);
    let custom = Action::new("custom", "Record a run of one of this server's own games", custom)
        .takes([OWN_GAME.required(), FIGURES.optional(), NOTE.optional(), PROOF.optional()])
        .takes([PLAYED_FOR.optional(), OWN_FILE.optional(), NAMES.optional()]);
    Command {
        name: "submit",
        help: "Record a run on this server's boards",
        audience: Audience::Members,
        actions: typed.chain([from_morgue, custom]).collect(),
    }
}

pub async fn typed(call: Call, game: Arc<Game>) -> Result<Reply> {
    let submitted = call.submit_typed(call.submission(&game, call.stats(&game)?)).await?;
    let strengths = match &submitted {
        Submitted::Recorded(receipt) => {
            let Receipt { run, assessment, .. } = &**receipt;
            strengths::line(&call, &run.game, run.preset.as_ref(), assessment, Some(run.number))
                .await
        }
        _ => None,
    };
    Ok(views::submitted(submitted).paragraph(strengths))
}

async fn custom(call: Call) -> Result<Reply> {
    let Some(upload) = call.get(OWN_FILE) else {
        if call.has(NAMES) {
            return refuse("`names` says which games of a `file` are yours. Add the file.");
        }
        return figures::given(call, Purpose::Submit, typed).await;
    };
    call.submit_file(&upload, Some(&call.need(OWN_GAME)?)).await
}

async fn from_morgue(call: Call) -> Result<Reply> {
    call.submit_file(&morgue::upload(&call)?, Some(&dcss::GAME.key)).await
}
