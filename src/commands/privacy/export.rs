//! `/privacy export`: everything about one member, written to disk a batch at a time.

use std::fs;
use std::io::{self, BufWriter, Cursor, Read, Seek, Write};

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::commands::{Call, File, Reply, views};
use crate::community::Effort;
use crate::error::{Result, refuse};
use crate::model::{
    AccountLink, Clan, Evidence, HistoryOf, Milestone, PlayerId, Run, RunNumber, RunsOf,
};
use crate::text::markdown::{escape, plain};
use crate::text::{count, date};

const NAME: &str = "runeboard-data.json";
const BATCH: i64 = 1_000;
const NO_TEMPORARY_FILE: &str = "can't write the export to the temporary folder (TMPDIR)";

pub async fn export(call: Call) -> Result<Reply> {
    if call.request.server.is_none() {
        let elsewhere = "Each server holds its own data, so use `/privacy export` in that server.";
        let Some(name) = call.community().store.public_name(call.caller().id).await? else {
            return refuse(elsewhere);
        };
        let held = format!(
            "Outside servers, the bot holds only your id and the name that you gave to `/iam`: **{}**.",
            escape(&name)
        );
        return Ok(Reply::say(held).line(elsewhere));
    }
    call.spend(Effort::Upload)?;
    let (_turn, limit) = (call.transfer_turn().await, call.request.upload_limit as u64);
    // The runs come first, and evidence gets the room that they leave.
    let mut data = Export::write(&call, 0).await?;
    if data.left_out > 0 && data.size < limit {
        data = Export::write(&call, limit - data.size).await?;
    }
    let (runs, left_out) = (count(data.runs, "run"), data.left_out);
    let file = call.compute(move || data.attach(limit)).await?.context(NO_TEMPORARY_FILE)?;
    if file.bytes.len() as u64 > limit {
        return refuse(
            "Your data is too large for Discord to send. Ask the bot's operator for it.",
        );
    }
    let too_large =
        format!("The evidence of {} didn't fit. `/run show` attaches it.", count(left_out, "run"));
    Ok(Reply::say(format!("Here is all that this server holds about you, with {runs}."))
        .lines((left_out > 0).then_some(too_large))
        .file(file))
}

struct Export {
    json: BufWriter<fs::File>,
    size: u64,
    runs: i64,
    /// How many runs have evidence that there was no room for.
    left_out: i64,
}

impl Export {
    async fn write(call: &Call, room_for_evidence: u64) -> Result<Self> {
        let json = BufWriter::new(tempfile::tempfile().context(NO_TEMPORARY_FILE)?);
        let mut export = Self { json, size: 0, runs: 0, left_out: 0 };
        let public_name = json!(call.community().store.public_name(call.caller().id).await?);
        let (mut db, player) = (call.db().await?, call.caller().id);
        let (name, banned) = (json!(db.stored_name(player).await?), db.is_banned(player).await?);
        let accounts: Value = db.account_links_of(player).await?.iter().map(account_data).collect();
        let awards = db.awards_of(player).await?.into_iter();
        let awards: Value =
            awards.map(|(event, points)| json!({ "event": event, "points": points })).collect();
        let roles: Value = db.prizes_of(player).await?.iter().map(ToString::to_string).collect();
        let clans = clan_data(&db.clans().await?, player);
        drop(db);
        export.add(&format!(
            r#"{{"player_id":"{player}","name":{name},"public_name":{public_name},"banned":{banned},"accounts":{accounts},"history":["#
        ))?;
        export.add_history(call).await?;
        export.add(&format!(
            r#"],"awards":{awards},"roles":{roles},"clans":{clans},"milestones":["#
        ))?;
        export.add_milestones(call).await?;
        export.add(r#"],"runs":["#)?;
        export.add_runs(call, room_for_evidence).await?;
        export.add(r#"],"teammates_runs":["#)?;
        export.add_teammates_runs(call).await?;
        export.add("]}")?;
        Ok(export)
    }

    async fn add_history(&mut self, call: &Call) -> Result<()> {
        let (of, mut written) = (HistoryOf::Player(call.caller().id), 0);
        loop {
            let history = call.db().await?.history(of, written, BATCH).await?;
            if history.is_empty() {
                return Ok(());
            }
            for logged in &history {
                self.add_item(written, &plain(&views::history_entry(logged)).into())?;
                written += 1;
            }
        }
    }

    async fn add_milestones(&mut self, call: &Call) -> Result<()> {
        let mut written = 0;
        loop {
            let milestones =
                call.db().await?.milestones_of(call.caller().id, written, BATCH).await?;
            if milestones.is_empty() {
                return Ok(());
            }
            for milestone in &milestones {
                self.add_item(written, &milestone_data(milestone))?;
                written += 1;
            }
        }
    }

    async fn add_runs(&mut self, call: &Call, mut room: u64) -> Result<()> {
        let (of, mut from) = (RunsOf::Player(call.caller().id), RunNumber::FIRST);
        loop {
            let mut db = call.db().await?;
            let runs = db.runs_from(of, from, BATCH).await?;
            let Some(last) = runs.last() else { return Ok(()) };
            from = last.number.plus(1);
            let sizes = db.evidence_sizes(runs.iter().map(|run| run.number)).await?;
            for run in &runs {
                let mut data = run_data(run);
                if let Some(&size) = sizes.get(&run.number) {
                    let may_fit = size.cast_unsigned() <= room;
                    let kept = if may_fit { db.evidence(run.number).await? } else { None };
                    let fitting = kept.map(evidence_data).and_then(|evidence| {
                        Some((room.checked_sub(evidence.to_string().len() as u64)?, evidence))
                    });
                    match fitting {
                        Some(fitting) => (room, data["evidence"]) = fitting,
                        None => self.left_out += 1,
                    }
                }
                self.add_item(self.runs, &data)?;
                self.runs += 1;
            }
        }
    }

    /// The runs that others have named the member on. Their notes and evidence are theirs.
    async fn add_teammates_runs(&mut self, call: &Call) -> Result<()> {
        let (player, mut from, mut written) = (call.caller().id, RunNumber::FIRST, 0);
        loop {
            let runs = call.db().await?.runs_from(RunsOf::Teams(player), from, BATCH).await?;
            let Some(last) = runs.last() else { return Ok(()) };
            from = last.number.plus(1);
            for run in runs.into_iter().filter(|run| run.player.id != player) {
                self.add_item(written, &run_data(&Run { note: None, ..run }))?;
                written += 1;
            }
        }
    }

    fn add_item(&mut self, earlier: i64, item: &Value) -> Result<()> {
        self.add(&format!("{}{item}", if earlier == 0 { "" } else { "," }))
    }

    fn add(&mut self, text: &str) -> Result<()> {
        self.size += text.len() as u64;
        Ok(self.json.write_all(text.as_bytes()).context(NO_TEMPORARY_FILE)?)
    }

    /// Zipped, if it is too large as it is.
    fn attach(self, limit: u64) -> io::Result<File> {
        let (mut json, mut bytes) = (self.json.into_inner()?, Vec::new());
        json.rewind()?;
        if self.size <= limit {
            json.read_to_end(&mut bytes)?;
            return Ok(File { name: NAME.to_owned(), bytes, description: None });
        }
        let mut zip = ZipWriter::new(Cursor::new(&mut bytes));
        zip.start_file(NAME, SimpleFileOptions::default())?;
        io::copy(&mut json, &mut zip)?;
        zip.finish()?;
        Ok(File { name: "runeboard-data.zip".to_owned(), bytes, description: None })
    }
}

fn account_data(AccountLink { accounts, vouched, linked_at, .. }: &AccountLink) -> Value {
    json!({
        "name": accounts.name,
        "source": accounts.source,
        "vouched": vouched,
        "linked": date::spell(*linked_at),
    })
}

fn clan_data(clans: &[Clan], player: PlayerId) -> Value {
    let all = clans.iter().flat_map(|clan| clan.memberships.iter().map(move |it| (clan, it)));
    let own = all.filter(|(_, it)| it.player.id == player).map(|(clan, it)| {
        json!({
            "name": clan.name,
            "joined": date::spell(it.joined_at),
            "left": it.left_at.map(date::spell),
            "removed": it.removed_at.map(date::spell),
        })
    });
    own.collect()
}

fn milestone_data(Milestone { account, started, reached, stats, .. }: &Milestone) -> Value {
    json!({
        "name": account.name,
        "source": account.source,
        "started": date::spell(*started),
        "reached": date::spell(*reached),
        "figures": stats,
    })
}

fn run_data(run: &Run) -> Value {
    json!({
        "run": run.number,
        "game": run.game.key,
        "preset": run.preset.as_ref().map(|preset| &preset.name),
        "team": Vec::from_iter(run.team().map(|player| &player.name)),
        "figures": run.stats,
        "score": views::score(run),
        "status": run.status.to_string(),
        "came": views::provenance(run),
        "note": run.note,
        "seed": run.seed,
        "started": run.started_at.map(date::spell),
        "played": run.played_at.map(date::spell),
        "submitted": date::spell(run.submitted_at),
        "evidence": null,
    })
}

fn evidence_data(Evidence { extension, content }: Evidence) -> Value {
    match String::from_utf8(content) {
        Ok(text) => json!({ "format": extension, "text": text }),
        Err(binary) => {
            json!({ "format": extension, "base64": BASE64_STANDARD.encode(binary.as_bytes()) })
        }
    }
}
