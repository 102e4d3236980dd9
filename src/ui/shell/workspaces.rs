//! The three workspaces, and what passes between them.

use super::routing::Routed;
use crate::documents::{Desk, Document, FileFlow, Intent, OpenDocument, OpenedPack, Subject};
use crate::game::Game;
use crate::lab::lesson_of_level;
use crate::level::Level;
use crate::level::lesson::Lesson;
use crate::sim::Replay;
use crate::ui::commands::Workspace;
use crate::ui::design::DesignView;
use crate::ui::lab::LabView;
use crate::ui::play::PlayView;
use crate::ui::workspace::{Common, Errand};

pub(in crate::ui) struct Workspaces {
    pub design: DesignView,
    pub lab: LabView,
    /// While it is on show.
    pub play: Option<PlayView>,
    /// The replay that Design's document was opened from, until it has been watched.
    replay: Option<Box<Replay>>,
    /// Seeds the next game, so that no two are alike.
    next_seed: u64,
}

impl Workspaces {
    pub fn new(common: &Common) -> Self {
        Self {
            design: DesignView::new(common),
            lab: LabView::new(common),
            play: None,
            replay: None,
            next_seed: 0,
        }
    }

    pub(super) fn current(&mut self, common: &Common) -> &mut dyn Routed {
        match (common.workspace, &mut self.play) {
            (Workspace::Play, Some(play)) => play,
            (Workspace::Lab, _) => &mut self.lab,
            (Workspace::Design | Workspace::Play, _) => &mut self.design,
        }
    }

    pub fn shown_document(&self, common: &Common) -> &dyn OpenDocument {
        match common.workspace {
            Workspace::Design | Workspace::Play => &self.design.session.document,
            Workspace::Lab => &self.lab.lab.document,
        }
    }

    /// Lends the documents to the file flow.
    pub fn with_desk<R>(
        &mut self,
        common: &mut Common,
        is_covered: bool,
        act: impl FnOnce(&mut FileFlow, &mut Desk) -> R,
    ) -> R {
        let is_dragging = common.ctx.input(|input| input.pointer.any_down());
        let mut desk = Desk {
            pack: &mut self.design.session.document,
            lesson: &mut self.lab.lab.document,
            recent_file: common.preferences.recent.first().map(|path| path.as_path()),
            is_covered,
            // A player has come to play.
            takes_guesses: common.workspace == Workspace::Play,
            can_reload_lesson: common.workspace == Workspace::Lab && !is_dragging,
        };
        act(&mut common.files, &mut desk)
    }

    pub fn go_to_last_used(&mut self, common: &mut Common) {
        let last = Workspace::ALL
            .into_iter()
            .find(|one| format!("{one:?}") == common.preferences.workspace);
        self.go_to(last.unwrap_or(Workspace::Design), common);
    }

    pub fn go_to(&mut self, workspace: Workspace, common: &mut Common) {
        if workspace != common.workspace {
            self.design.leave();
            self.lab.leave(common);
            common.workspace = workspace;
            common.preferences.workspace = format!("{workspace:?}");
            self.start_game(common);
            common.ctx.request_repaint();
        }
    }

    /// In Play: on Design's current level, or on the replay that it was opened from.
    fn start_game(&mut self, common: &Common) {
        self.play.take().into_iter().for_each(|play| play.leave(&common.ctx));
        if common.workspace == Workspace::Play {
            let document = &self.design.session.document;
            let game =
                match self.replay.take().filter(|replay| replay.level() == &**document.level()) {
                    Some(replay) => Game::watching(*replay, &common.host.clock),
                    None => Game::new(
                        document.draft().clone(),
                        document.page(),
                        self.next_seed,
                        &common.host.clock,
                    ),
                };
            self.play = Some(PlayView::new(game, document.name()));
            self.next_seed += 1_000;
        }
    }

    pub fn open_pack(&mut self, pack: OpenedPack, common: &mut Common) {
        self.replay.clone_from(&pack.replay);
        self.design.open(pack, common);
        match common.workspace {
            Workspace::Lab => self.go_to(Workspace::Design, common),
            Workspace::Design | Workspace::Play => self.start_game(common),
        }
    }

    pub(super) fn open_lesson(&mut self, lesson: Document<Lesson>, common: &mut Common) {
        self.lab.open(lesson, common);
        self.go_to(Workspace::Lab, common);
    }

    pub(super) fn watch(&mut self, replay: Replay, common: &Common) {
        if let Some(old) = self.play.take() {
            old.leave(&common.ctx);
            self.play = Some(PlayView::new(
                Game::watching(replay, &common.host.clock),
                self.design.session.document.name(),
            ));
        }
    }

    pub(super) fn follow_reload(&mut self, subject: Subject) {
        match subject {
            Subject::Pack => self.design.session.with_document(|_| ()),
            Subject::Lesson => self.lab.lab.reset(),
        }
    }

    pub(super) fn run_errand(&mut self, errand: Errand, common: &mut Common) {
        let open = &self.design.session.document;
        match errand {
            Errand::GoTo(workspace) => self.go_to(workspace, common),
            Errand::MeasureOpenLevel => {
                let lesson = lesson_of_level(open.level());
                common.files.request(Intent::Lesson(Document::new(lesson).into()));
            }
            Errand::Remix(levels, place) if levels.is(open.draft()) => {
                self.go_to(Workspace::Design, common);
                self.design.session.with_document(|document| {
                    document.detach();
                    document.turn_to(place);
                });
                common.toast.say("This is a copy. Saving makes a new file.");
            }
            Errand::Remix(levels, place) => {
                common.files.request(Intent::Remix(
                    Document::of_level(Level::clone(&levels.levels[place])).into(),
                ));
            }
        }
    }
}
