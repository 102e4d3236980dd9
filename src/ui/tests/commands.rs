use crate::ui::commands::{Command, CommandSet};
use crate::ui::design::DesignCommand;
use crate::ui::lab::LabCommand;
use crate::ui::play::PlayCommand;

fn assert_distinct<C: CommandSet>() {
    let all: Vec<_> = Command::<C>::all().map(Command::about).collect();
    for (index, ours) in all.iter().enumerate() {
        for theirs in &all[..index] {
            let shares_a_key = ours.keys.iter().any(|key| theirs.keys.contains(key));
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
