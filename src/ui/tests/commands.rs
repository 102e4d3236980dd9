use eframe::egui::Key;

use crate::host::Platform;
use crate::ui::commands::{Command, CommandSet, command, command_shift, key};
use crate::ui::design::DesignCommand;
use crate::ui::lab::LabCommand;
use crate::ui::play::PlayCommand;

fn assert_distinct<C: CommandSet>() {
    let all: Vec<_> = Command::<C>::all().map(Command::about).collect();
    for (index, ours) in all.iter().enumerate() {
        for theirs in &all[..index] {
            let shares_a_key =
                ours.desktop_keys.iter().any(|key| theirs.desktop_keys.contains(key))
                    || ours.browser_keys.iter().any(|key| theirs.browser_keys.contains(key));
            assert!(ours.label != theirs.label && !shares_a_key, "{ours:?}, {theirs:?}");
        }
    }
}

#[test]
fn no_two_commands_of_a_workspace_share_a_key_or_a_label() {
    assert_distinct::<DesignCommand>();
    assert_distinct::<LabCommand>();
    assert_distinct::<PlayCommand>();
}

fn assert_reachable_in_a_browser<C: CommandSet>() {
    let kept = [Key::N, Key::T, Key::W, Key::Q, Key::R, Key::Tab, Key::PageUp, Key::PageDown];
    let kept = [kept.map(command), kept.map(command_shift)].concat();
    let kept = [&kept[..], &[Key::F5, Key::F11, Key::F12].map(key)].concat();
    for about in Command::<C>::all_on(Platform::Site).map(Command::about) {
        assert_eq!(about.browser_keys.is_empty(), about.desktop_keys.is_empty(), "{about:?}");
        assert!(!about.browser_keys.iter().any(|key| kept.contains(key)), "{about:?}");
    }
}

#[test]
fn a_shortcut_that_browsers_keep_has_another_key_there() {
    assert_reachable_in_a_browser::<DesignCommand>();
    assert_reachable_in_a_browser::<LabCommand>();
    assert_reachable_in_a_browser::<PlayCommand>();
}
