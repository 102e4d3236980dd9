//! What pupils and players read, in their language. It comes from the Fluent files in `languages/`.

use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

const SHIPPED: [(&str, &str); 2] =
    [("en", include_str!("../languages/en.ftl")), ("es", include_str!("../languages/es.ftl"))];

/// One language. What its file lacks is given in English.
#[derive(Clone)]
pub(crate) struct Words {
    code: Arc<str>,
    bundle: Arc<FluentBundle<FluentResource>>,
}

/// A message's variables, by name.
pub(crate) type Variables<'a> = &'a [(&'a str, FluentValue<'a>)];

impl Default for Words {
    fn default() -> Self {
        Self::shipped()[0].clone()
    }
}

impl Words {
    /// English first.
    pub fn shipped() -> &'static [Self] {
        static ALL: LazyLock<Vec<Words>> = LazyLock::new(|| {
            SHIPPED.iter().filter_map(|(code, text)| Words::parse(code, text).ok()).collect()
        });
        &ALL
    }

    /// `code` names the language, as `es` or `pt-BR` do, and decides its plurals.
    pub fn parse(code: &str, text: &str) -> Result<Self, String> {
        let language = code
            .parse()
            .map_err(|_| format!("“{code}” is not a language's code, such as “fr” or “pt-BR”"))?;
        let resource = FluentResource::try_new(text.into()).map_err(|(_, errors)| {
            let line =
                |start: usize| 1 + text.bytes().take(start).filter(|byte| *byte == b'\n').count();
            errors
                .first()
                .map(|error| format!("line {}: {error}", line(error.pos.start)))
                .unwrap_or_default()
        })?;
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // The marks that isolate a variable would be drawn as boxes in some fonts.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        Ok(Self { code: code.into(), bundle: bundle.into() })
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// As its speakers call it.
    pub fn name(&self) -> String {
        self.find("language-name", &[]).unwrap_or_else(|| self.code.to_string())
    }

    /// In this language alone.
    pub fn find(&self, id: &str, variables: Variables) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        let variables: FluentArgs = variables.iter().cloned().collect();
        Some(self.bundle.format_pattern(pattern, Some(&variables), &mut Vec::new()).into())
    }

    pub fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    pub fn with(&self, id: &str, variables: Variables) -> String {
        let text = self.find(id, variables).or_else(|| Self::shipped()[0].find(id, variables));
        debug_assert!(text.is_some(), "en.ftl has no {id}");
        text.unwrap_or_else(|| id.into())
    }

    /// For English that the editor shares, such as a command's name: the message `TOPIC-its-words`, if there is one.
    pub fn phrase(&self, topic: &str, english: &str) -> String {
        self.find(&message_id(topic, english), &[]).unwrap_or_else(|| english.into())
    }

    /// With the language's decimal mark and a true minus sign, and no noughts at its end.
    pub fn number(&self, value: f64, decimals: usize) -> String {
        // Two results that differ only by a sum's rounding must not round opposite ways.
        let text = format!("{:.decimals$}", (value * 1e6).round() / 1e6);
        let text =
            if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
        if text == "-0" {
            "0".into()
        } else {
            text.replace('-', "−").replace('.', &self.get("decimal-mark"))
        }
    }

    pub fn degrees(&self, value: f64) -> String {
        self.number(value, 1) + "°"
    }
}

/// "Save as…" and `SaveAs` are both `TOPIC-save-as`.
pub(crate) fn message_id(topic: &str, name: &str) -> String {
    let (mut id, mut last) = (topic.to_string(), ' ');
    for letter in name.chars() {
        if letter.is_ascii_alphanumeric() {
            let starts_word = !last.is_ascii_alphanumeric()
                || (last.is_ascii_lowercase() && letter.is_ascii_uppercase());
            id.extend(starts_word.then_some('-').into_iter().chain([letter.to_ascii_lowercase()]));
        }
        last = letter;
    }
    id
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(text: &str) -> impl Iterator<Item = &str> {
        text.lines()
            .filter(|line| line.starts_with(char::is_alphabetic))
            .filter_map(|line| line.split(" =").next())
    }

    #[test]
    fn spanish_has_every_message_of_english_and_says_that_a_model_made_it() {
        let spanish = &Words::shipped()[1];
        let missing =
            Vec::from_iter(ids(SHIPPED[0].1).filter(|id| spanish.find(id, &[]).is_none()));
        assert_eq!(missing, [""; 0]);
        assert!(spanish.name().contains("modelo"));
        assert_eq!(spanish.number(-2.50, 2), "−2,5");
    }

    #[test]
    fn a_new_language_needs_only_a_file_and_falls_back_on_english() {
        let french = Words::parse("fr", "normal = la normale\r\n").unwrap();
        assert_eq!(
            [french.get("normal"), french.get("label-mirror"), french.name()],
            ["la normale", "mirror", "fr"]
        );
        assert!(
            Words::parse("fr", "a = b\n\nnormal: x")
                .is_err_and(|error| error.starts_with("line 3"))
        );
    }
}
