use super::random_level::{jerk, random_level};
use super::*;
use crate::sim::{Playback, Replay};

pub(super) fn jerk_through(level: &Level, seed: u64, steps: usize) -> (World, Vec<Input>) {
    let mut world = World::new(level, seed).unwrap();
    let step = |_| {
        let input = jerk(&world);
        world.step(input);
        input
    };
    let inputs = (0..steps).map(step).collect();
    (world, inputs)
}

fn play_out(replay: Replay) -> Playback {
    let mut playback = Playback::new(replay);
    while playback.step().is_some() {}
    playback
}

#[test]
fn a_replay_survives_its_file_and_ends_on_the_same_hash() {
    let mut level = random_level(3);
    level.blocks.remove(crate::level::BlockId(0));
    let (world, inputs) = jerk_through(&level, u64::MAX, 1234);
    let replay = Replay::record(&level, u64::MAX, inputs.clone()).unwrap();
    assert_eq!(
        serde_json::from_str::<Replay>(&serde_json::to_string(&replay).unwrap()).unwrap(),
        replay
    );
    let loaded = Replay::from_ron(&replay.to_ron()).unwrap();
    assert!(loaded == replay && loaded.inputs().eq(inputs));
    let playback = play_out(loaded);
    assert_eq!((playback.world().hash(), playback.is_exact()), (world.hash(), true));
}

#[test]
fn a_replay_that_no_longer_plays_the_same_follows_its_checkpoints_and_says_so() {
    let level = random_level(3);
    let (world, inputs) = jerk_through(&level, 1, 1234);
    let text = Replay::record(&level, 1, inputs).unwrap().to_ron();
    // A ball of another size stands in for corrected physics.
    let playback = play_out(
        Replay::from_ron(&text.replace(&format!("{}", level.ball.radius), "0.07")).unwrap(),
    );
    assert!(!playback.is_exact());
    let summary = |world: &World| {
        (world.score(), world.lives(), world.blocks().count(), world.balls().count())
    };
    assert_eq!(summary(playback.world()), summary(&world));
}

#[test]
fn the_hash_covers_play_and_not_the_file() {
    let mut level = level("blocks: [(at: (5, 20))]");
    let hash = start(&level).hash();
    level.name = "Another name".into();
    level.kinds.get_mut("block").unwrap().color.r = 0;
    assert_eq!(start(&level).hash(), hash);
    level.paddle.as_mut().unwrap().at.x += 1e-12;
    assert_ne!(start(&level).hash(), hash);
}
