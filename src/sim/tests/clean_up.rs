use super::*;
use crate::level::Block;

#[test]
fn an_hour_of_pickups_and_debris_ends_with_the_objects_and_memory_of_five_minutes() {
    let mut level = level(
        r#"rules: (lives: 1000), field: (floor: Solid), paddle: Some((parts: [(shape: Rect(12, 0.5))])),
        kinds: {"block": (drop: Some(Table("any")))}, tables: {"any": (weights: {"big": 1, "gun": 1})},
        power_ups: {"big": (effects: [BallSize(1.1)], stacking: Multiply, duration: Some(2)), "gun": (effects: [Laser()])},
        balls: [(at: (5, 5), velocity: (12, 17)), (at: (9, 5), velocity: (-13, 16))]"#,
    );
    level.blocks = (0..48)
        .map(|n| Block::new("block", [f64::from(n % 12) * 2.0 + 1.0, f64::from(n / 12) + 20.5]))
        .collect();
    let mut world = start(&level);
    let blank = world.clone();
    let mut births = Vec::new();
    // Plays five minutes, and returns the objects beyond those in flight, and the memory.
    let mut five_minutes = || {
        for step in 1..=30_000 {
            for event in world.step(Input::default().firing(true)) {
                if let EventKind::Dropped { .. } | EventKind::Destroyed { .. } = event.kind {
                    births.push(event.t);
                }
            }
            if step % 100 == 0 {
                world.blocks.undo_damage();
                world.refresh_balls();
                world.settle_balls();
            }
        }
        // A pickup falls out in 4 s, debris sooner, and a shot crosses the field in 1 s.
        let recent = births.iter().filter(|born| world.time() - **born < 4.1).count();
        let in_flight = world.debris().count() + world.pickups().count();
        assert!(in_flight <= recent && world.shots().count() <= 6, "{in_flight} of {recent}");
        (
            world.census().iter().sum::<usize>() - in_flight - world.shots().count(),
            world.bytes_beyond(&blank),
        )
    };
    let first = five_minutes();
    let last = (1..12).map(|_| five_minutes()).last().unwrap();
    // 48 blocks, 4 walls, 2 balls and the paddle.
    assert_eq!((first.0, last.0, world.time()), (55, 55, 3600.0));
    // Lists keep room for the busiest moment: at the most, every block dying in each of 4 seconds.
    let room =
        256 * (size_of::<crate::sim::debris::Piece>() + size_of::<crate::sim::pickups::Pickup>());
    assert!(births.len() > 30_000 && last.1 <= first.1 + room, "{first:?} {last:?}");
}
