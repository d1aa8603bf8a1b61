//! Proving an account, by a line in its rcfile.

use crate::archive::FetchError;
use crate::community::Community;
use crate::model::PlayerId;
use crate::text;

pub enum Proof {
    Found,
    /// The account has rcfiles, but the line is in none of them.
    Absent,
    NoRcfile,
    Unreadable(FetchError),
}

/// It needs no secret. Rcfiles are public, but a copy of it proves nothing for another user or
/// name, and on each source only the account's owner can save it.
fn token(member: PlayerId, name: &str) -> String {
    format!("{:016x}", text::digest(format!("account/{member}/{}", text::fold(name))))
}

pub fn rcfile_line(member: PlayerId, name: &str) -> String {
    format!("# runeboard {}", token(member, name))
}

impl Community {
    pub async fn look_for_proof(&self, member: PlayerId, source: &str, name: &str) -> Proof {
        let token = token(member, name);
        let has_token = |file: &str| file.to_lowercase().contains(&token);
        match self.archive.rcfiles(source, name, has_token).await {
            Ok(files) if files.is_empty() => Proof::NoRcfile,
            Ok(files) if files.iter().any(|file| has_token(file)) => Proof::Found,
            Ok(_) => Proof::Absent,
            Err(trouble) => Proof::Unreadable(trouble),
        }
    }
}
