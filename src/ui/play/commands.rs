//! Play's commands: their words and keys, when they can be used, and what they do.

use eframe::egui::Key;

use super::PlayView;
use crate::documents::{Intent, Payload, Purpose};
use crate::game::{Game, Phase};
use crate::ui::commands::{State, Workspace, about, command_table, key, shared};
use crate::ui::theme::icon;
use crate::ui::widgets::BlockMeshes;
use crate::ui::workspace::{Common, Errand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui) enum PlayCommand {
    Open,
    SaveReplay,
    Watch,
    Remix,
    Retry,
    Pause,
    PreviousLevel,
    NextLevel,
    PlayOrReturn,
    ReduceMotion,
}

command_table! {
    PlayCommand {
        Open => shared::OPEN;
        SaveReplay => shared::SAVE_REPLAY;
        PreviousLevel => shared::PREVIOUS_LEVEL;
        NextLevel => shared::NEXT_LEVEL;
        PlayOrReturn => shared::PLAY_OR_RETURN;
        Retry => about("Retry", icon::ARROW_COUNTER_CLOCKWISE, &[key(Key::R)], "Start the level again at once");
        Pause => about("Pause", icon::PAUSE, &[], "Stop the game for now (Esc or P)");
        Watch => about("Watch a replay…", icon::FILM_STRIP, &[], "Open a game that someone has saved").not_in_page();
        Remix => about("Remix a copy", icon::PENCIL_RULER, &[], "Change a copy in Design; the original file is not touched").not_in_page();
        ReduceMotion => about("Reduced motion", icon::WAVES, &[], "Play with no trails, flashes, cracks, flying debris or shake");
    }
}

impl PlayCommand {
    pub(super) fn state(self, game: &Game, common: &Common) -> State {
        match self {
            Self::PreviousLevel => State::enabled_if(game.place() > 0),
            Self::NextLevel => State::enabled_if(game.has_next()),
            Self::SaveReplay => State::enabled_if(game.world().steps() > 0),
            Self::Pause => State::enabled_if(game.phase == Phase::Running),
            Self::ReduceMotion => State::switch(common.preferences.reduces_motion),
            Self::Remix => State::enabled_if(!common.is_on_phone()),
            Self::Open | Self::Watch | Self::Retry | Self::PlayOrReturn => State::ENABLED,
        }
    }

    pub(super) fn perform(self, play: &mut PlayView, common: &mut Common) {
        let game = &mut play.game;
        match self {
            Self::Open => common.files.request(Intent::ChooseAndOpen),
            Self::SaveReplay => {
                common.files.choose(Purpose::Save(Payload::Replay(game.recording().into())));
            }
            Self::Pause => game.pause(),
            Self::Watch => common.files.choose(Purpose::Watch),
            Self::Remix => common.errands.push(Errand::Remix(game.levels.clone(), game.place())),
            Self::Retry => {
                game.retry();
                (play.juice, play.awaits_release) = (Default::default(), true);
            }
            Self::PreviousLevel | Self::NextLevel => {
                game.go_to(if self == Self::NextLevel {
                    game.place() + 1
                } else {
                    game.place() - 1
                });
                (play.juice, play.blocks) = (Default::default(), BlockMeshes::for_player());
            }
            Self::PlayOrReturn => common.errands.push(Errand::GoTo(Workspace::Design)),
            Self::ReduceMotion => common.preferences.reduces_motion ^= true,
        }
    }
}
