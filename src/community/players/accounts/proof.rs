//! Proving an account, by a line in its rcfile.

use crate::archive::FetchError;
use crate::community::Community;
use crate::model::{Account, PlayerId};
use crate::text;

pub enum Proof {
    Found,
    /// The account has rcfiles, but the line is in none of them.
    Absent,
    NoRcfile,
    Unreadable(FetchError),
}

/// It needs no secret. Rcfiles are public, but a copy of it proves nothing for another user or
/// account.
fn token(member: PlayerId, Account { source, name }: &Account) -> String {
    format!("{:016x}", text::digest(format!("account/{member}/{source}/{name}")))
}

pub fn rcfile_line(member: PlayerId, account: &Account) -> String {
    format!("# runeboard {}", token(member, account))
}

impl Community {
    pub async fn look_for_proof(&self, member: PlayerId, source: &str, name: &str) -> Proof {
        let token = token(member, &Account::new(source, name));
        let has_token = |file: &str| file.to_lowercase().contains(&token);
        match self.archive.rcfiles(source, name, has_token).await {
            Ok(files) if files.is_empty() => Proof::NoRcfile,
            Ok(files) if files.iter().any(|file| has_token(file)) => Proof::Found,
            Ok(_) => Proof::Absent,
            Err(trouble) => Proof::Unreadable(trouble),
        }
    }
}
