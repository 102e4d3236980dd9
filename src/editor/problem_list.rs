//! What may be wrong with the level that is shown. A job looks for it, so no frame waits.

use std::sync::Arc;

use super::definitions::Sort;
use crate::analysis::{Culprit, Problem, problem_search};
use crate::exchange::is_stock;
use crate::host::{Host, Job, JobState};
use crate::level::Level;
use crate::sim::World;
use crate::slices::Sliced;

/// Of each sort of definition.
const MOST_UNUSED: usize = 5;

pub(super) struct ProblemList {
    host: Host,
    /// The level of the latest search.
    searched: Option<Arc<Level>>,
    search: Option<Job<Vec<Problem>>>,
    /// By the latest search that has ended.
    found: Vec<Problem>,
}

impl ProblemList {
    pub fn new(host: Host) -> Self {
        Self { host, searched: None, search: None, found: Vec::new() }
    }

    /// Starts a search if `level` is new, which cancels the one before. `world` plays that level.
    pub fn follow(&mut self, level: &Arc<Level>, shared: Option<&Level>, world: &World) {
        if self.searched.as_ref().is_some_and(|searched| Arc::ptr_eq(searched, level)) {
            return;
        }
        self.searched = Some(level.clone());
        let (level, world) = (level.clone(), world.clone());
        let shared = shared.cloned().unwrap_or_default();
        let mut work = Sliced::new(async move {
            let mut found = problem_search(&world).await;
            // Kinds that are not in use are a palette, and no problem.
            found.extend(unused(Sort::PowerUp, &level, &shared));
            found.extend(unused(Sort::Table, &level, &shared));
            found
        });
        self.search = Some(self.host.start(move || work.advance()));
    }

    /// Takes the search's result if it is ready.
    pub fn poll(&mut self) {
        match self.search.as_ref().map(Job::poll) {
            None | Some(JobState::Running) => {}
            Some(JobState::Done(found)) => (self.found, self.search) = (found, None),
            Some(JobState::Failed) => self.search = None,
        }
    }

    pub fn found(&self) -> &[Problem] {
        &self.found
    }

    #[cfg(test)]
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    #[cfg(test)]
    pub fn wait(&mut self) {
        while self.is_searching() {
            self.host.finish_jobs();
            self.poll();
        }
    }
}

/// The power-ups or the tables that nothing drops. Those that are `shared` may be for other levels.
fn unused(sort: Sort, level: &Level, shared: &Level) -> Vec<Problem> {
    if sort.names(level).is_empty() {
        return Vec::new();
    }
    let is_stock = |name: &str| level.power_ups.get(name).is_some_and(|one| is_stock(name, one));
    let problem = |name: String| {
        let index = level.power_ups.index_of(&name).filter(|_| sort == Sort::PowerUp);
        Problem {
            culprit: index.map_or(Culprit::Tables, Culprit::PowerUp),
            message: format!("nothing drops the {} {name:?}", sort.noun()),
        }
    };
    let names = sort
        .unused(level)
        .into_iter()
        .filter(|name| !is_stock(name) && !sort.is_taken(shared, name));
    names.take(MOST_UNUSED).map(problem).collect()
}

#[cfg(test)]
mod tests {
    use crate::documents::Document;
    use crate::editor::Session;
    use crate::host::Host;
    use crate::level::Block;
    use crate::sim::tests::level;

    fn messages(session: &mut Session) -> Vec<String> {
        session.problems().iter().map(|problem| problem.message.clone()).collect()
    }

    #[test]
    fn the_last_result_stays_until_the_search_of_the_latest_edit_ends() {
        let host = Host::in_memory();
        let level = level(r#"power_ups: {"odd": ()}, blocks: [(at: (5, 10))]"#);
        let mut session = Session::new(Document::of_level(level), &host);
        assert!(messages(&mut session).is_empty());
        host.finish_jobs();
        let unused = r#"nothing drops the power-up "odd""#;
        assert_eq!(messages(&mut session), [unused]);

        for y in [10.0, 12.0] {
            session.edit("Add", |level| _ = level.blocks.push(Block::new("block", [40.0, y])));
            session.commit();
            assert_eq!(messages(&mut session), [unused]);
        }
        host.finish_jobs();
        assert_eq!(messages(&mut session), ["2 blocks are outside the field", unused]);
        assert!(!session.is_looking_for_problems());
    }
}
