//! A command's options, kept in memory while its form or question is open. An id has no room for them.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Argument, Request};
use crate::model::{InteractionId, PlayerId, ServerId};
use crate::time::{HOUR, Moment};

const KEPT_FOR: i64 = HOUR;

type Options = BTreeMap<String, Argument>;
/// A member has one form open at a time.
type Forms = HashMap<(Option<ServerId>, PlayerId), (InteractionId, Moment, Options)>;

#[derive(Default)]
pub struct Held(Mutex<Forms>);

impl Held {
    pub fn keep(&self, request: &Request, options: Options) -> InteractionId {
        let mut forms = self.forms();
        forms.retain(|_, (_, since, _)| *since + KEPT_FOR > request.sent_at);
        let member = (request.server, request.member.player.id);
        forms.insert(member, (request.id, request.sent_at, options));
        request.id
    }

    /// For a later request of the same member.
    pub fn get(&self, request: &Request, id: InteractionId) -> Option<Options> {
        let held = self.forms().get(&(request.server, request.member.player.id)).cloned();
        held.filter(|(kept, ..)| *kept == id).map(|(.., options)| options)
    }

    fn forms(&self) -> MutexGuard<'_, Forms> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
