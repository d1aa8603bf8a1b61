//! The commands that Discord offers on a long press of a message or a member.

use super::common::{morgue, writers};
use super::kit::pressed::{BOT, FILE, FILES, PLAYER, TEXT};
use super::kit::{Action, Argument, Audience, Call, Command, Reply, Target};
use super::{profile, score};
use crate::error::{Refusal, Result, refuse};
use crate::formats::bundle;
use crate::model::Player;
use crate::runtime::fetch::Upload;

pub fn commands() -> [Command; 3] {
    let of_a_message =
        || [FILE.optional(), TEXT.optional(), PLAYER.optional(), FILES.optional(), BOT.optional()];
    let command =
        |name, audience, action| Command { name, help: "", audience, actions: vec![action] };
    [
        command(
            "Record this run",
            Audience::Members,
            Action::new("", "", record).on(Target::Message).takes(of_a_message()),
        ),
        command(
            "Score this run",
            Audience::Anywhere,
            Action::new("", "", score).on(Target::Message).takes(of_a_message()),
        ),
        command(
            "Runs and stats",
            Audience::Members,
            Action::new("", "", runs).on(Target::Member).takes([PLAYER.required()]),
        ),
    ]
}

async fn record(call: Call) -> Result<Reply> {
    if call.get(BOT) == Some(true) {
        return refuse("A bot wrote that message, so its run would be nobody's. Use `/submit`.");
    }
    let author = call.get(PLAYER).unwrap_or(call.caller().clone());
    let (unread, mut call) = (unread_files(&call), with_upload(call)?);
    if author.id != call.caller().id {
        let mut db = call.db().await?;
        if !call.member().moderates(&db.setup().await?) {
            return refuse(
                "Only its author or a moderator can record that. Anyone can choose Score this run.",
            );
        }
        // A message comes without its author's nickname, which the boards may have already.
        let name = db.stored_name(author.id).await?.unwrap_or(author.name);
        call = call.on_behalf_of(Player { name, ..author });
    }
    Ok(call.submit_file(&morgue::upload(&call)?, None).await?.paragraph(unread))
}

async fn score(call: Call) -> Result<Reply> {
    let unread = unread_files(&call);
    Ok(score::from_morgue(with_upload(call)?).await?.paragraph(unread))
}

async fn runs(call: Call) -> Result<Reply> {
    profile::turn(&call, call.need(PLAYER)?.id, None, profile::OVERVIEW).await
}

/// Leaves the options that `/submit` and `/score` take for a file or a link.
fn with_upload(mut call: Call) -> Result<Call, Refusal> {
    let text = call.get(TEXT).unwrap_or_default();
    let (option, upload) = match (call.get(FILE), link_in(&text), pasted_in(&text)) {
        (Some(file), ..) | (None, None, Some(file)) => (morgue::FILE.name, Argument::File(file)),
        (None, Some(link), _) => (morgue::URL.name, Argument::Text(link.to_owned())),
        (None, None, None) => {
            return refuse(
                "That message has no game's file, no morgue and no link to one. A picture can't be read.",
            );
        }
    };
    call.options = [(option.to_owned(), upload)].into();
    Ok(call)
}

/// The first that looks like a morgue's, without the markdown or the sentence around it.
fn link_in(text: &str) -> Option<&str> {
    let pieces = text.split(|c: char| c.is_whitespace() || "<>()[]|`\"".contains(c));
    let links = pieces
        .filter_map(|piece| Some(&piece[piece.find("https://").or(piece.find("http://"))?..]));
    let mut links = links.map(|link| link.trim_end_matches(|c: char| c.is_ascii_punctuation()));
    links.clone().find(|link| link.contains(".txt")).or(links.next())
}

/// A game's file as the message's code block, or else as all of its text.
fn pasted_in(text: &str) -> Option<Upload> {
    let pasted = text.split("```").nth(1).unwrap_or(text);
    let is_a_file = bundle::writer_of(writers::all(), pasted.as_bytes()).is_some();
    is_a_file.then(|| Upload::Pasted(pasted.to_owned()))
}

fn unread_files(call: &Call) -> Option<String> {
    let files = call.get(FILES).filter(|&files| files > 1)?;
    Some(format!(
        "⚠ Only the first of that message's {files} files was read. Send the others one at a time, or in a zip."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_found_however_it_is_written() {
        let link = "https://a.example/morgue-Ann-20260101-120000.txt";
        for form in
            ["@", "gg <@>!", "[my win](@)", "||@||", "**@**", "see https://b.example and:@."]
        {
            assert_eq!(link_in(&form.replace('@', link)), Some(link), "{form}");
        }
        assert_eq!(link_in("http is a protocol"), None);
    }
}
