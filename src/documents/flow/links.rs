//! Opening a link, straight into Play or the Lab.

use super::questions::Question;
use super::{Activity, FileFlow, Intent, Subject};
use crate::documents::Document;
use crate::exchange::{self, Opened};
use crate::wording::sentence;

impl FileFlow {
    /// `text` holds the link. Unsaved changes are asked about once it is known what it would replace.
    pub fn open_link(&mut self, text: String) {
        self.waiting.push_back(super::Request::Link(text));
    }

    /// For a window that is opened by a link. Work that waits to be recovered is left for the next.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn start_with_link(&mut self, text: String) {
        self.questions.retain(|question| !matches!(question, Question::Recover(_)));
        self.start_unpacking(text);
    }

    pub(super) fn start_unpacking(&mut self, text: String) {
        self.start_job(
            Activity::Opening,
            move |_| exchange::open_link(&text),
            |flow, desk, opened| {
                let intent = match opened {
                    Ok(Opened { lesson: Some(lesson), .. }) => {
                        Intent::Lesson(Document::new(lesson).into())
                    }
                    Ok(Opened { contents, .. }) => {
                        let replay = contents.replay().cloned().map(Box::new);
                        Intent::Play(Document::of_contents(contents).into(), replay)
                    }
                    Err(error) => {
                        let lines =
                            vec![sentence(error.message()), super::opening::UNCHANGED.into()];
                        let title = "The link cannot be opened".into();
                        return flow.questions.push(Question::Message { title, lines });
                    }
                };
                flow.ask_first(intent, &Subject::ALL, desk);
            },
        );
    }
}
