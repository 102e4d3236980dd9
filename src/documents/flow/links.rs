//! Opening a link, straight into Play or the Lab.

use super::{Activity, Desk, FileFlow, Intent, Request, Subject};
use crate::documents::Document;
use crate::exchange;
use crate::level::Error;
use crate::wording::sentence;

pub(super) async fn unpack(text: String) -> Result<Intent, Error> {
    let opened = exchange::open_link(&text).await?;
    Ok(match opened.lesson {
        Some(lesson) => Intent::Lesson(Document::new(lesson).into()),
        None => {
            let replay = opened.contents.replay().cloned().map(Box::new);
            Intent::Play(Document::of_contents(opened.contents).into(), replay)
        }
    })
}

impl FileFlow {
    /// `text` holds the link. Unsaved changes are asked about once it is known what it would replace.
    pub fn open_link(&mut self, text: String) {
        self.waiting.push_back(Request::Link(text));
    }

    pub(super) fn start_unpacking(&mut self, text: String) {
        self.start_sliced_job(Activity::Opening, unpack(text), Self::follow_link);
    }

    pub(super) fn follow_link(&mut self, desk: &mut Desk, unpacked: Result<Intent, Error>) {
        const NOTHING: &str = "Nothing from it has been opened, and your own work has not changed.";
        match unpacked {
            Ok(intent) => self.ask_first(intent, &Subject::ALL, desk),
            Err(error) => self.tell(
                "The link cannot be opened",
                vec![format!("{}.", sentence(error.message())), NOTHING.into()],
            ),
        }
    }
}
