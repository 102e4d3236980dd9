use std::hint::black_box;

use carom::{Input, Level, World};

use crate::peers;
use crate::scene::{BUSY, HUGE, SMALL, Scene};
use crate::timing::seconds_each;

/// The very `World::step` that a game calls.
pub fn carom(level: &Level) -> impl FnMut() + use<> {
    let mut world = World::new(level, 0).unwrap();
    move || _ = black_box(world.step(black_box(Input::default())).len())
}

pub fn beside_rapier() {
    println!(
        "| Scene | Carom | Rigid bodies | Shape casts | Over rigid bodies | Over shape casts |"
    );
    println!("|---|---|---|---|---|---|");
    for (name, scene) in [("small", SMALL), ("busy", BUSY), ("huge", HUGE)] {
        let level = scene.level();
        let seconds = seconds_each([
            &mut carom(&level),
            &mut peers::rigid_bodies(&level),
            &mut peers::shape_casts(&level),
        ]);
        let [ours, bodies, casts] = seconds.map(|step| scene.balls as f64 / step / 1e6);
        println!(
            "| {name} | {ours:.1} M/s | {bodies:.2} M/s | {casts:.2} M/s | {:.0}× | {:.1}× |",
            ours / bodies,
            ours / casts
        );
    }
}

pub fn scaling() {
    let colliding = |scene: Scene| Scene { balls_collide: true, ..scene };
    let cases = [
        ("2,000 to 20,000 blocks, 1,000 balls", BUSY, Scene::new(32, 125, 1_000)),
        (
            "20,000 to 200,000 blocks, 1,000 balls",
            Scene::new(32, 125, 1_000),
            Scene::new(100, 400, 1_000),
        ),
        ("1,000 to 10,000 balls, 2,000 blocks", BUSY, Scene::new(10, 40, 10_000)),
        (
            "1,000 to 10,000 colliding balls, at the same density",
            colliding(BUSY),
            colliding(Scene::new(32, 125, 10_000)),
        ),
    ];
    println!("| Ten times as many | Step before | Step after | Ratio |\n|---|---|---|---|");
    for (name, before, after) in cases {
        let [before, after] =
            seconds_each([&mut carom(&before.level()), &mut carom(&after.level())]);
        println!(
            "| {name} | {:.1} µs | {:.1} µs | {:.2}× |",
            before * 1e6,
            after * 1e6,
            after / before
        );
    }
}
