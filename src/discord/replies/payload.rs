//! Replies in the form that Discord takes them.
//!
//! Commands keep within Discord's limits by themselves. Clipping here is the last defence, since
//! a message that is cut short is better than one that is rejected.

use serde_json::{Value, json};
use serenity::all::{
    AutocompleteChoice, CreateActionRow, CreateAllowedMentions, CreateAttachment,
    CreateAutocompleteResponse, CreateEmbed, CreateEmbedFooter, CreateInputText,
    CreateInteractionResponse, CreateModal, InputTextStyle, MessageFlags,
};
use serenity::http::{LightMethod, Multipart, MultipartUpload, Request, Route};

use super::components;
use super::lengths::{clip, length};
use crate::commands::{Form, Question, Reply, Suggestion};
use crate::discord::rest::api::Outgoing;
use crate::text;

const CONTENT: usize = 2_000;
const TITLE: usize = 256;
const DESCRIPTION: usize = 4_096;
/// Less than Discord allows, so that the whole card stays within 6,000.
const FOOTER: usize = 1_500;
const ALT_TEXT: usize = 1_024;
const FORM_TITLE: usize = 45;
const CHOICE: usize = 100;
const MAX_CHOICES: usize = 25;
const COLOUR: u32 = 0x7c_5c_d6;

/// A request's JSON, and the file that goes with it.
pub struct Payload {
    json: Value,
    file: Option<CreateAttachment>,
}

impl Payload {
    /// Sets every part of a message, so that as an edit it leaves nothing of the old one.
    pub fn message(reply: &Reply) -> Self {
        let text = reply.text();
        let picture = reply.file.as_ref().filter(|file| file.description.is_some());
        let is_card = reply.title.is_some()
            || reply.footer.is_some()
            || picture.is_some()
            || length(&text) > CONTENT;
        let (content, card) = if is_card {
            let mut card = CreateEmbed::new().colour(COLOUR);
            if !text.is_empty() {
                card = card.description(clip(&text, DESCRIPTION));
            }
            if let Some(title) = &reply.title {
                card = card.title(clip(title, TITLE));
            }
            if let Some(footer) = footer(reply) {
                card = card.footer(CreateEmbedFooter::new(footer));
            }
            if let Some(picture) = picture {
                card = card.attachment(&picture.name);
            }
            (String::new(), Some(card))
        } else {
            (text, None)
        };
        let attachment = reply.file.as_ref().map(|file| {
            let alt_text = file.description.as_ref().map(|text| clip(text, ALT_TEXT));
            json!({"id": "0", "filename": file.name, "description": alt_text})
        });
        let json = json!({
            "content": content,
            "embeds": card.as_slice(),
            "components": components::rows(reply),
            "attachments": attachment.as_slice(),
            "allowed_mentions": CreateAllowedMentions::new(),
        });
        let file = reply.file.as_ref();
        Self {
            json,
            file: file.map(|file| CreateAttachment::bytes(file.bytes.clone(), &file.name)),
        }
    }

    pub fn form(form: &Form) -> Self {
        let rows = form.questions.iter().map(input).map(CreateActionRow::InputText);
        let modal =
            CreateModal::new(&form.id, clip(&form.title, FORM_TITLE)).components(rows.collect());
        CreateInteractionResponse::Modal(modal).into()
    }

    pub fn choices(suggestions: Vec<Suggestion>) -> Self {
        // A clipped value would name something else.
        let choices = suggestions.into_iter().filter(|choice| length(&choice.value) <= CHOICE);
        let choices = choices
            .map(|choice| AutocompleteChoice::new(clip(&choice.label, CHOICE), choice.value));
        let choices =
            CreateAutocompleteResponse::new().set_choices(choices.take(MAX_CHOICES).collect());
        CreateInteractionResponse::Autocomplete(choices).into()
    }

    /// Stands for a message that is yet to be written.
    pub fn empty() -> Self {
        Self { json: json!({}), file: None }
    }

    pub fn private(mut self) -> Self {
        self.json["flags"] = MessageFlags::EPHEMERAL.bits().into();
        self
    }

    /// For a few minutes, Discord makes only one message with this nonce.
    pub fn once(mut self, nonce: i64) -> Self {
        self.json["nonce"] = nonce.to_string().into();
        self.json["enforce_nonce"] = true.into();
        self
    }

    /// Wraps a message as an interaction's first response.
    pub fn callback(self, kind: u8) -> Self {
        Self { json: json!({"type": kind, "data": self.json}), ..self }
    }

    /// Changes whenever what a reader would see does.
    pub fn digest(&self) -> i64 {
        let file = self.file.as_ref().map(|file| text::digest(&file.data));
        text::digest(format!("{} {file:?}", self.json))
    }

    pub fn request<'a>(&self, method: LightMethod, route: Route<'a>) -> Outgoing<'a> {
        let (request, json) = (Request::new(route, method), self.json.to_string());
        let request = match self.file.clone() {
            None => request.body(Some(json.into())),
            Some(file) => request.multipart(Some(Multipart {
                upload: MultipartUpload::Attachments(vec![file]),
                fields: Vec::new(),
                payload_json: Some(json),
            })),
        };
        Outgoing { request, upload_bytes: self.file.as_ref().map_or(0, |file| file.data.len()) }
    }
}

/// A box whose id ends in `=` has that put before its answer.
fn input(question: &Question) -> CreateInputText {
    let (style, id) = match &question.name {
        Some(name) => (InputTextStyle::Short, format!("{name}=")),
        None => (InputTextStyle::Paragraph, "answer".to_owned()),
    };
    let input = CreateInputText::new(style, clip(&question.label, FORM_TITLE), id)
        .max_length(question.longest as u16)
        .required(!question.optional);
    let input = question.hint.iter().fold(input, |input, hint| input.placeholder(hint));
    question.answer.iter().fold(input, |input, answer| input.value(answer))
}

impl From<CreateInteractionResponse> for Payload {
    fn from(response: CreateInteractionResponse) -> Self {
        Self { json: json!(response), file: None }
    }
}

/// What to send instead of a reply that Discord found too large, if it has a file to leave out.
pub fn without_file(reply: &Reply) -> Option<Reply> {
    reply.file.as_ref()?;
    Some(reply.clone().file(None).paragraph(["⚠ Discord refused the file as too large."]))
}

fn footer(reply: &Reply) -> Option<String> {
    reply.footer.as_ref().map(|footer| clip(footer.trim(), FOOTER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_too_long_for_a_plain_message_becomes_a_card() {
        let message = Payload::message(&Reply::say("a".repeat(5_000))).json;
        assert_eq!(message["content"], "");
        assert_eq!(length(message["embeds"][0]["description"].as_str().unwrap()), DESCRIPTION);
    }
}
