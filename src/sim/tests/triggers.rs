//! When triggers fire, what they do, and how they hold off a win.

use super::random_level::random_level_2;
use super::*;
use crate::level::BlockId;
use crate::sim::{Cap, Outcome, Playback, Replay};

/// The ball breaks the key in the 13th step. The last block is out of its way.
fn stage(triggers: &str) -> World {
    world(&format!(
        r#"field: (floor: Solid), paddle: None, balls: [(at: (5, 10), velocity: (0, 10))], triggers: [{triggers}],
        groups: {{"gate": (motion: Some(Path(through: [(8, 0)], speed: 1))), "wave": (present: false)}},
        power_ups: {{"coin": (effects: [Points(7)])}},
        blocks: [(at: (5, 12), name: Some("key")), (kind: "steel", at: (10, 20), group: Some("gate")),
            (at: (15, 15), group: Some("wave")), (at: (20, 24), name: Some("last"))]"#
    ))
}

/// The step and the trigger of each firing.
fn firings(events: &[Event]) -> Vec<(u32, usize)> {
    let fired = |event: &Event| {
        if let EventKind::Triggered { trigger } = event.kind {
            Some(((event.t * 100.0).round() as u32, trigger))
        } else {
            None
        }
    };
    events.iter().filter_map(fired).collect()
}

#[test]
fn they_act_at_the_end_of_a_step_in_order_and_set_others_off_in_the_next() {
    let mut world = stage(
        r#"(when: Cleared(Group("gate")), then: [Say("Open")]), (when: Cleared(Named("key")), then: [Remove(Group("gate"))]),
        (when: Hit(Kind("block"))), (when: BlocksLeft(1)), (when: Every(0.2), times: Some(2)), (when: After(0.3))"#,
    );
    let events = play(&mut world, 1.0);
    assert_eq!(firings(&events), [(13, 1), (13, 2), (13, 3), (14, 0), (20, 4), (30, 5), (40, 4)]);
    assert_eq!((world.score(), world.message().unwrap().0), (100, "Open"));
}

#[test]
fn each_action_does_what_it_says() {
    let after = |actions: &str| {
        let mut world = stage(&format!(r#"(when: After(1), then: [{actions}])"#));
        play(&mut world, 1.5);
        world
    };
    let standing =
        |actions: &str| Vec::from_iter(after(actions).blocks().map(|block| block.id.number()));
    assert_eq!(standing(r#"Place(Group("wave")), Place(Named("key"))"#)[..3], [0, 1, 2]);
    assert_eq!(standing(r#"Toggle(Group("wave")), Toggle(Group("gate"))"#), [2, 3]);
    assert_eq!(after(r#"Destroy(Kind("steel")), Give("coin")"#).score(), 207);
    let gate_x = |actions: &str| after(actions).block(BlockId(1)).unwrap().at.x;
    let moves =
        [r#"Stop("gate")"#, r#"Reverse("gate")"#, r#"Stop("gate"), Start("gate")"#].map(gate_x);
    assert!(
        moves.into_iter().zip([11.0, 10.5, 11.5]).all(|(x, expected)| (x - expected).abs() < 1e-9)
    );
    assert_near(
        after(r#"Drop("coin", Group("gate"))"#).pickups().next().unwrap().at,
        [11.0, 17.0],
        1e-9,
    );
}

#[test]
fn the_win_waits_for_a_wave_that_is_still_to_come() {
    let outcome = |more: &str| {
        let mut world =
            stage(&format!(r#"(when: After(0), then: [Remove(Named("last"))]), {more}"#));
        play(&mut world, 3.0);
        world.outcome()
    };
    for (trigger, expected) in [
        (r#"(when: After(2), then: [Place(Group("wave"))])"#, Outcome::Running),
        (r#"(when: BlocksLeft(0), then: [Place(Group("wave"))])"#, Outcome::Running),
        (r#"(when: Every(9), then: [Place(Group("wave"))], times: Some(1))"#, Outcome::Running),
        (r#"(when: Every(9), then: [Place(Group("wave"))])"#, Outcome::Won),
        (r#"(when: After(9), then: [Say("Late")])"#, Outcome::Won),
    ] {
        assert_eq!(outcome(trigger), expected, "{trigger}");
    }
}

#[test]
fn triggers_that_feed_each_other_meet_a_cap() {
    let mut world = stage(
        r#"(when: Cleared(Named("key")), then: [Place(Named("key")), Remove(Named("key"))])"#,
    );
    assert_eq!(count!(play(&mut world, 30.0), EventKind::CapReached { cap: Cap::Triggers }), 1);
    assert_eq!(firings(&play(&mut world, 1.0)), []);
}

#[test]
fn an_edit_during_a_run_fires_nothing_again_and_leaves_a_group_where_it_is() {
    let mut world =
        stage(r#"(when: Cleared(Named("key")), then: [Stop("gate"), Place(Group("wave"))])"#);
    play(&mut world, 1.0);
    let mut level = world.level().clone();
    level.blocks.push(crate::level::Block::new("block", [22.0, 5.0]));
    world.set_level(&level);
    assert_eq!(firings(&play(&mut world, 1.0)), []);
    assert_near(world.block(BlockId(1)).unwrap().at, [10.13, 20.0], 1e-9);
    assert!(world.block(BlockId(2)).is_some());
}

#[test]
fn a_replay_of_everything_new_comes_back_from_its_file_exactly() {
    for seed in 0..8 {
        let level = random_level_2(seed);
        let (world, inputs) = replays::jerk_through(&level, seed, 300);
        let text = Replay::record(&level, seed, inputs).unwrap().to_ron();
        let mut playback = Playback::new(Replay::from_ron(&text).unwrap());
        while playback.step().is_some() {}
        assert!(playback.is_exact() && playback.world().hash() == world.hash(), "seed {seed}");
    }
}
