//! Keeps an import's result in step with the choices, by a job.

use std::sync::Arc;

use crate::exchange::{Choices, Conversion, Import};
use crate::host::{Host, Job, JobState};
use crate::level::{Error, ErrorKind, Level};

#[derive(Debug)]
pub(super) struct Converter {
    pub imports: Vec<Import>,
    /// The open document's levels, the current one first.
    pub pack: Vec<Arc<Level>>,
    /// The latest that a job has given.
    result: Option<Conversion>,
    /// The choices of the latest job, once one has been started.
    asked: Option<Choices>,
    job: Option<Job<Conversion>>,
}

impl Converter {
    pub fn new(imports: Vec<Import>, pack: Vec<Arc<Level>>) -> Self {
        Self { imports, pack, result: None, asked: None, job: None }
    }

    pub fn result(&self) -> Option<&Conversion> {
        self.result.as_ref()
    }

    /// Whether the result is that of `choices`.
    pub fn has_caught_up(&self, choices: &Choices) -> bool {
        self.job.is_none() && self.asked.as_ref() == Some(choices)
    }

    /// Starts a job if `choices` are new, which cancels the one before.
    pub fn ask(&mut self, choices: &Choices, host: &Host) {
        if self.asked.as_ref() == Some(choices) {
            return;
        }
        let mut work =
            Conversion::in_slices(self.imports.clone(), choices.clone(), self.pack.clone());
        (self.job, self.asked) = (Some(host.start(move || work.advance())), Some(choices.clone()));
        // The controls show the result's settings, and must not jump back while the job runs.
        self.result.iter_mut().for_each(|result| result.assume(choices));
    }

    /// Takes the job's result if it is ready, and returns whether it was.
    pub fn poll(&mut self, host: &Host) -> bool {
        let next = match self.job.as_ref().map(Job::poll) {
            None | Some(JobState::Running) => return false,
            Some(JobState::Done(conversion)) => conversion,
            Some(JobState::Failed) => Conversion::failed(Error::new(
                ErrorKind::Invalid,
                "the import stopped unexpectedly",
            )),
        };
        self.job = None;
        host.discard(self.result.replace(next));
        true
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::exchange::{Recognised, no_linked_files, recognise};

    #[test]
    fn the_last_result_stays_until_that_of_the_latest_choices_is_ready() {
        let Ok(Recognised::Import(import)) =
            recognise(b"1221\n0110", "a".as_ref(), &no_linked_files)
        else {
            panic!("it is no import")
        };
        let (host, mut converter) = (Host::in_memory(), Converter::new(vec![import], Vec::new()));
        let width = |converter: &Converter| {
            let level = &converter.result().unwrap().contents.as_ref().unwrap().levels()[0];
            level.blocks.values().next().unwrap().shape.bounds().size().x
        };
        let choices = [2.0, 3.0, 4.0]
            .map(|x| Choices { cell: Some(DVec2::new(x, 1.0)), ..Choices::default() });
        converter.ask(&choices[0], &host);
        host.finish_jobs();
        assert!(converter.poll(&host) && converter.has_caught_up(&choices[0]));

        converter.ask(&choices[1], &host);
        converter.ask(&choices[2], &host);
        assert!(!converter.poll(&host) && !converter.has_caught_up(&choices[2]));
        assert_eq!((width(&converter), converter.result().unwrap().cell.x), (2.0, 4.0));
        host.finish_jobs();
        assert!(converter.poll(&host) && converter.has_caught_up(&choices[2]));
        assert_eq!(width(&converter), 4.0);
    }
}
