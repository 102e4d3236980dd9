use std::hint::black_box;

use carom::sim::Outcome;
use carom::{Input, Level, World};

use crate::scene::{BUSY, HUGE, SMALL, Scene};
use crate::timing::{best_runs, seconds_each};
use crate::{lively, peers};

/// The very `World::step` that a game calls.
pub fn carom(level: &Level) -> impl FnMut() + use<> {
    let mut world = World::new(level, 0).unwrap();
    move || _ = black_box(world.step(black_box(Input::default())).len())
}

/// The paddle follows the first ball.
fn carom_playing(level: &Level) -> impl FnMut() + use<> {
    let mut world = World::new(level, 0).unwrap();
    move || {
        let under = world.balls().next().map_or(0.0, |ball| ball.at.x);
        black_box(world.step(Input::toward(under)).len());
        assert_eq!(world.outcome(), Outcome::Running);
    }
}

type Stepping = Box<dyn FnMut()>;

/// Each has its name, its level, the steps in one run, and the least ratio that is aimed at.
fn scenes() -> [(&'static str, Level, u32, Option<u32>); 11] {
    [
        ("small", SMALL.level(), 50_000, Some(100)),
        ("busy", BUSY.level(), 400, Some(100)),
        ("huge", HUGE.level(), 100, Some(100)),
        ("orbits", lively::orbits(), 1_000, Some(20)),
        ("turning group", lively::turning_group(), 1_000, Some(10)),
        ("gravity", lively::gravity(), 400, Some(10)),
        ("curves", lively::curves(), 400, Some(10)),
        ("thin gas", lively::gas(100.0, 100.0), 400, Some(25)),
        ("dense gas", lively::gas(24.0, 26.0), 400, Some(5)),
        ("rubble", lively::rubble(), 400, Some(1)),
        ("play", lively::play(), 4_000, None),
    ]
}

/// `CAROM_SCENES` can list the ones to run.
pub fn beside_rapier() {
    println!("| Scene | Carom | Rigid bodies | Ratio | Aim |\n|---|---|---|---|---|");
    for (name, level, steps, aim) in scenes() {
        if std::env::var("CAROM_SCENES").is_ok_and(|wanted| !wanted.contains(name)) {
            continue;
        }
        let ours = || -> Stepping {
            if level.paddle.is_some() {
                Box::new(carom_playing(&level))
            } else {
                Box::new(carom(&level))
            }
        };
        let theirs = || -> Stepping {
            if name == "rubble" {
                Box::new(peers::rubble(&level))
            } else {
                Box::new(peers::rigid_bodies(&level))
            }
        };
        let [ours, theirs] = best_runs(steps, [&ours, &theirs]).map(|seconds| seconds * 1e6);
        let aim = aim.map_or(String::new(), |aim| format!("{aim}×"));
        println!("| {name} | {ours:.3} µs | {theirs:.1} µs | {:.1}× | {aim} |", theirs / ours);
    }
}

pub fn beside_shape_casts() {
    println!("| Scene | Carom over shape casts |\n|---|---|");
    for (name, scene) in [("small", SMALL), ("busy", BUSY), ("huge", HUGE)] {
        let level = scene.level();
        let [ours, casts] = seconds_each([&mut carom(&level), &mut peers::shape_casts(&level)]);
        println!("| {name} | {:.1}× |", casts / ours);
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
