//! Groups, zones and triggers, made with the controls alone.

use super::*;
use crate::level::{Action, Condition, Point, Target, ZoneEffect};

impl Rig {
    pub(super) fn double_click(&mut self, label: &str) {
        // Long enough after any earlier click not to count as its second half.
        (0..40).for_each(|_| self.harness.step());
        self.node(label).click();
        self.harness.step();
        self.click(label);
    }

    pub(super) fn drag_row(&mut self, from: &str, to: &str) {
        self.drag(self.node(from).rect().center(), self.node(to).rect().center());
    }
}

#[test]
fn a_key_opens_a_gate() {
    let mut rig = Rig::new(
        r#"balls: [(at: (5, 5), velocity: (0, 10))], blocks: [(at: (5, 10)), (kind: "steel", at: (15, 15)), (kind: "steel", at: (17, 15)), (at: (15, 20))]"#,
    );
    rig.key(Modifiers::NONE, Key::V);
    rig.drag_in_field([13.0, 13.0], [19.0, 17.0]);
    rig.key(Modifiers::COMMAND, Key::G);
    rig.double_click("Group group");
    rig.type_over("gate");
    rig.click("Triggers panel");
    rig.click("Add a trigger");
    rig.choose("Trigger 1 condition", "nothing is left of");
    rig.drag_in_field([5.0, 10.0], [5.0, 10.0]);
    rig.choose("Add an action to trigger 1", "remove");
    rig.drag_in_field([15.0, 15.0], [15.0, 15.0]);
    let trigger = &rig.level().triggers[0];
    assert_eq!(trigger.when, Condition::Cleared(Target::Named("block".into())));
    assert_eq!(trigger.then, [Action::Remove(Target::Group("gate".into()))]);
    rig.play(0.6);
    assert_eq!(rig.world().blocks().count(), 1);
}

#[test]
fn a_zone_is_drawn_given_a_force_and_dragged_into_a_group() {
    let mut rig = Rig::new(r#"groups: {"cart": ()}"#);
    rig.key(Modifiers::NONE, Key::Z);
    rig.drag_in_field([4.0, 10.0], [10.0, 12.0]);
    rig.choose("Does", "Push: like a wind");
    rig.enter("Push x", "7");
    rig.drag_row("Zone zone", "Group cart");
    let zone = rig.level().zones.get("zone").unwrap();
    assert_eq!(
        (zone.at, &zone.does, zone.group.as_deref()),
        (Point::new(7.0, 11.0), &ZoneEffect::Push(7.0, 20.0), Some("cart"))
    );
}

#[test]
fn rotation_turns_a_selection_as_a_whole_and_a_group_is_kept_as_a_preset() {
    let mut rig = Rig::new("blocks: [(at: (8, 10)), (at: (12, 10))]");
    rig.key(Modifiers::COMMAND, Key::A);
    rig.enter("Rotation", "90");
    assert!(
        rig.level()
            .blocks
            .values()
            .map(|block| (block.at.into(), block.angle))
            .eq([([10.0, 8.0], 90.0), ([10.0, 12.0], 90.0)])
    );
    rig.click("Make this ring turn");
    rig.click("Save as a preset");
    rig.type_over("Mill");
    let mut other = Rig::on(&rig.storage, "");
    other.choose("Preset", "Mill (yours)");
    other.drag_in_field([14.0, 20.0], [14.0, 20.0]);
    let ring = other.level().groups.get("ring").unwrap();
    assert_eq!(
        (ring.pivot, ring.spin, other.level().blocks.len()),
        (Point::new(14.0, 20.0), 45.0, 2)
    );
}

#[test]
fn a_paddle_becomes_one_arc_of_the_same_width_and_resizing_keeps_the_layout_centred() {
    let mut rig = Rig::new("blocks: [(at: (12, 10))]");
    rig.click("Paddle panel");
    rig.click("Make it one smooth arc");
    let paddle = rig.level().paddle.clone().unwrap();
    assert!(paddle.parts[0].shape.is_curve() && (paddle.bounds().size().x - 4.0).abs() < 1e-3);
    rig.click("World panel");
    rig.enter("Field size x", "32");
    assert_eq!(
        (
            rig.level().blocks.values().next().unwrap().at.x,
            rig.level().paddle.as_ref().unwrap().at.x
        ),
        (16.0, 16.0)
    );
}
