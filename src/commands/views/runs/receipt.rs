//! What a member is told after sending a run.

use super::projected_ranks::{projected_ranks, ranked_figures};
use super::run::{self, names};
use super::taps;
use super::verdicts::verdicts;
use crate::commands::Reply;
use crate::community::{Joined, MAX_EVIDENCE_BYTES, Receipt, Submitted};
use crate::model::{PlayerId, Run};
use crate::scoring::Check;
use crate::text::markdown::{escape, plain, small};

pub fn submitted(submitted: Submitted) -> Reply {
    match submitted {
        Submitted::Recorded(it) => receipt(*it),
        Submitted::Attached(run) => attached(&run),
        Submitted::Joined(it) => joined(*it),
    }
}

fn attached(run: &Run) -> Reply {
    let link = "If it is yours, ask a moderator to `/mod link` that name to you.";
    Reply::card(format!("The morgue is attached to Run {}", run.number))
        .line(run::headline(run))
        .line("That game was here already.")
        .lines(matches!(run.player.id, PlayerId::Imported(_)).then_some(link))
        .buttons(taps::of_run(run, false))
}

fn joined(Joined { run, added, proof_kept, .. }: Joined) -> Reply {
    let proof = proof_kept.map(|kept| match kept {
        true => "Your proof is kept with it.",
        false => "Your proof wasn't kept: the run has one already, or the server has no room.",
    });
    Reply::card(run::run_title(&run))
        .line(run::headline(&run))
        .paragraph([format!("{} sent this already, and it counts once.", escape(&run.player.name))])
        .lines((!added.is_empty()).then(|| format!("Added to it: {}.", names(&added))))
        .lines(run::why_unranked(&run).map(|standing| format!("It is {standing}.")))
        .lines(proof)
        .footer(plain(&run::game_title(&run.game, run.preset.as_ref())))
        .buttons(taps::of_run(&run, false))
}

fn receipt(receipt: Receipt) -> Reply {
    let Receipt { run, assessment, events, overtaken, evidence_dropped, time_is_in, .. } = receipt;
    let mut assessment = assessment.measured();
    let total = run::measured(&run.game, &assessment);
    let mut reply = Reply::card(run::run_title(&run))
        .line(format!("{} · **{total}**", names(run.team())))
        .lines(ranked_figures(&receipt.projected_ranks, &run))
        .lines(run::yields(&assessment))
        .lines(time_is_in.map(|first| format!("Its time counts already, as Run {first}.")));
    if let Some(reason) = &run.held_for {
        reply = reply.paragraph([format!("**Waiting for a moderator.** {reason}")]);
        // The reason has just been given.
        assessment.check = Check::Unchecked;
    }
    let rivals = overtaken.iter().filter(|holder| !run.has_player(holder.id));
    let record = match names(rivals) {
        rivals if rivals.is_empty() => "🏆 A new server record!".to_owned(),
        rivals => format!("🏆 A new server record, taken from {rivals}!"),
    };
    let events = verdicts(&events, &run);
    let has_members = run.team().skip(1).any(|mate| mate.id.user().is_some());
    let full = format!(
        "⚠ The file wasn't kept: this server has used its {} MB for evidence.",
        MAX_EVIDENCE_BYTES / 1_000_000
    );
    reply
        .paragraph(projected_ranks(&receipt.projected_ranks, &run))
        .lines((!overtaken.is_empty()).then_some(record))
        .lines(events)
        .paragraph(run::remarks(&assessment))
        .lines(evidence_dropped.then_some(full))
        .lines(
            has_members
                .then(|| small(format!("Named by mistake? `/run leave run:{}`", run.number))),
        )
        .footer(plain(&run::game_title(&run.game, run.preset.as_ref())))
        .buttons(taps::of_run(&run, false))
}
