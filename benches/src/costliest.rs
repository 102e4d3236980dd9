//! Searches random levels, with every mechanic, for those that cost the most to play.

use std::f64::consts::PI;
use std::fmt::Write;

use carom::sim::Outcome;
use carom::{Input, Level, World};

use crate::random::Random;
use crate::timing::seconds_for;

const LEVELS: u64 = 300;
const SECONDS: usize = 5;
const MOST_BALLS: usize = 200;
const TOP_SPEED: f64 = 60.0;
/// Of the field, by the balls.
const MOST_COVERED: f64 = 0.25;

const LAYERS: [&str; 8] = ["ball", "ghost", "paddle", "wall", "block", "debris", "pickup", "laser"];

const DEFINITIONS: &str = r#"
    power_ups: {
        "big": (effects: [BallSize(1.5), BallSpeed(0.8)], duration: Some(2), fall_speed: 20),
        "more": (effects: [GhostBall(2), ExtraBall(1)], fall_speed: 20),
        "split": (effects: [MultiBall(2)], fall_speed: 20),
        "gun": (effects: [PaddleWidth(2), Laser(interval: 0.1), Sticky(0.2), FloorShield(0.2), Magnet()], duration: Some(2), fall_speed: 20),
        "fire": (effects: [Piercing(2), ExplosiveBall(()), SpreadBlasts, Reveal], duration: Some(0.5), fall_speed: 20),
        "wild": (effects: [Scatter, WeakBall(0.5), ChangeKind(from: "block", to: "tough")], duration: Some(1), fall_speed: 20),
    },
    tables: {"any": (weights: {"big": 4, "more": 2, "split": 0.2, "gun": 4, "fire": 1, "wild": 1}, nothing: 20)},
    kinds: {
        "block": (drop: Some(Table("any"))),
        "steel": (breakable: false),
        "bumper": (breakable: false, bounciness: 1.3, scatters: true),
        "cushion": (hits: 20, bounciness: 0.3),
        "tough": (hits: 30, heal: Some((every: 0.5, up_to: 30)), visibility: Hidden),
        "bomb": (blast: Some(())),
        "seed": (grows: ["seed", "block", "bomb"]),
    },"#;

const TRIGGERS: [&str; 6] = [
    r#"(when: Every(0.7), then: [Toggle(Group("2")), Reverse("0")])"#,
    r#"(when: Every(1.1), then: [Place(Kind("block")), Drop("gun", Group("1"))])"#,
    r#"(when: Hit(Group("1")), then: [Stop("0"), Say("Hit")], times: Some(3))"#,
    r#"(when: Entered("in"), then: [Start("0")])"#,
    r#"(when: Cleared(Group("1")), then: [Place(Group("1")), Give("big")])"#,
    r#"(when: BlocksLeft(20), then: [Destroy(Kind("bomb"))])"#,
];

fn shape(cell: f64, has_curves: bool, random: &mut Random) -> String {
    let (width, height) = (cell * random.between(0.4, 0.95), cell * random.between(0.2, 0.6));
    match random.pick(&[0, 0, 0, 1, 2, 3, 4, 5][..if has_curves { 8 } else { 5 }]) {
        0 => format!("Rect({width}, {height})"),
        1 => format!("Circle({})", width / 2.0),
        2 => format!("Polygon([({}, 0), ({}, 0), (0, {height})])", -width / 2.0, width / 2.0),
        3 => format!(
            "Arc(radius: {}, span: {}, thickness: 0.1)",
            width / 2.0,
            random.between(60.0, 360.0)
        ),
        4 => format!("Ellipse(width: {width}, height: {height})"),
        _ => format!("Parabola(focus: {}, width: {width})", width / 4.0),
    }
}

fn motion(side: f64, random: &mut Random) -> String {
    let [x, y] = [(); 2].map(|()| side * random.between(-0.4, 0.4) * random.share());
    let speed = random.between(1.0, TOP_SPEED) * random.share();
    let (speed, spin) = (speed.max(0.5), random.pick(&[0.0, 0.0, 10.0, -45.0]));
    match random.chance(0.5) {
        true => format!(
            "motion: Some(Path(through: [({x}, {y})], speed: {speed}, eased: {})), spin: {spin}",
            random.chance(0.3)
        ),
        false => format!(
            "motion: Some(Orbit(around: ({x}, {y}), rate: {})), spin: {spin}",
            (speed / x.hypot(y).max(2.0)).to_degrees()
        ),
    }
}

fn random_level(seed: u64) -> Level {
    let random = &mut Random(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let (blocks, balls) =
        (random.pick(&[100, 500, 2_000, 2_000]), random.pick(&[10, 60, 150, MOST_BALLS - 1]));
    let (columns, cell) = (f64::from(blocks).sqrt().ceil(), random.pick(&[1.0, 2.0, 2.0, 4.0]));
    let side = (columns * cell).max(24.0);
    let largest = (0.8 * MOST_COVERED * side * side / (PI * balls as f64)).sqrt();
    let (radius, speed) = (
        random.pick(&[0.1, 0.25, 0.25, 0.6_f64]).min(largest),
        random.pick(&[15.0, 30.0, TOP_SPEED]),
    );
    let mut text = format!(
        "Level(version: 2, {DEFINITIONS} field: (size: ({side}, {}), floor: Solid), gravity: (0, {}),
        ball: (radius: {radius}, speed: {speed}, top_speed: Some({TOP_SPEED})), paddle: Some((at: ({}, 0.75))),
        rules: (lives: 1000, detection: {}, clamp: {}, combo: Some(())),",
        side + 12.0,
        random.pick(&[0.0, 0.0, -10.0, -40.0]),
        side / 2.0,
        random.pick(&["Swept", "Swept", "Swept", "Discrete"]),
        random.pick(&["None", "Some(())"]),
    );
    let place = |random: &mut Random| {
        format!("({}, {})", random.between(2.0, side - 2.0), random.between(4.0, side + 10.0))
    };
    let [outer, inner] =
        [(); 2].map(|()| format!("pivot: {}, {}", place(random), motion(side / 2.0, random)));
    write!(text, r#"groups: {{"0": ({outer}), "1": (parent: Some("0"), health: Some(300), {inner}), "2": ()}},"#).unwrap();
    let force = random.pick(&["Nothing", "Nothing", "Push(10, 20)", "Attract(40)"]);
    let [entrance, exit, middle] = [(); 3].map(|()| place(random));
    write!(
        text,
        r#"zones: {{"in": (at: {entrance}, does: Portal("out")), "out": (at: {exit}, group: Some("0")),
        "force": (at: {middle}, shape: Circle(8), does: {force})}}, triggers: [{}], blocks: [(at: (-900, 0)),"#,
        TRIGGERS.into_iter().filter(|_| random.chance(0.4)).collect::<Vec<_>>().join(","),
    )
    .unwrap();
    let [moving, grouped] = [(); 2].map(|()| random.pick(&[0.0, 0.0, 0.1, 1.0]));
    let all = ["block", "block", "steel", "bumper", "cushion", "tough", "bomb", "seed"];
    let (kinds, has_curves) = ([(); 4].map(|()| random.pick(&all)), random.chance(0.5));
    for number in (1..blocks).map(f64::from) {
        let (x, y) =
            ((number % columns + 0.5) * cell, ((number / columns).floor() + 0.5) * cell + 12.0);
        let (kind, shape, angle) =
            (random.pick(&kinds), shape(cell, has_curves, random), random.pick(&[0.0, 0.0, 30.0]));
        write!(text, r#"(kind: "{kind}", at: ({x}, {y}), shape: {shape}, angle: {angle},"#)
            .unwrap();
        if random.chance(grouped) {
            write!(text, r#"group: Some("{}"),"#, random.pick(&[0, 1, 2])).unwrap();
        }
        text += &if random.chance(moving) { motion(side, random) } else { String::new() };
        text += "),";
    }
    text += "], balls: [";
    for _ in 0..balls {
        let [x, y] = random.velocity(speed);
        write!(text, "(at: {}, velocity: ({x}, {y})),", place(random)).unwrap();
    }
    let mut level = Level::from_ron(&(text + "])")).unwrap();
    let share = random.pick(&[0.0, 0.3, 1.0]);
    for (a, b) in LAYERS.into_iter().flat_map(|a| LAYERS.map(|b| (a, b))) {
        let mut layers = level.layers.clone();
        layers.set(a, b, true);
        let mut bare = Level::default();
        bare.layers = layers;
        if a <= b && random.chance(share) && bare.validate().is_ok() {
            level.layers = bare.layers;
        }
    }
    level
}

/// The share of real time that each second of play takes, until power-ups take the level well out of bounds.
fn costs(level: &Level, seed: u64) -> Vec<f64> {
    let (mut world, size) = (World::new(level, seed).unwrap(), level.field.size);
    let is_in_bounds = |world: &World| {
        let covered: f64 = world.balls().map(|ball| PI * ball.radius * ball.radius).sum();
        world.balls().count() <= MOST_BALLS + MOST_BALLS / 10
            && covered < MOST_COVERED * size.x * size.y
    };
    let (mut costs, mut spent) = (Vec::new(), 0.0);
    while costs.len() < SECONDS && world.outcome() == Outcome::Running && is_in_bounds(&world) {
        let input = Input::toward(size.x * (0.5 + 0.5 * (2.0 * world.time()).sin()))
            .launching(true)
            .firing(true);
        spent += seconds_for(|| _ = world.step(input));
        costs.extend((world.steps() % 100 == 0).then(|| std::mem::take(&mut spent)));
    }
    let rest = world.steps() % 100;
    costs.extend((rest >= 20).then(|| spent * 100.0 / rest as f64));
    costs
}

/// `CAROM_SEED` plays one level alone, and prints it.
pub fn search() {
    let only = std::env::var("CAROM_SEED").ok().map(|seed| seed.parse::<u64>().unwrap());
    only.into_iter().for_each(|seed| eprintln!("{}", random_level(seed).to_ron()));
    let mut found: Vec<(f64, f64, u64)> = Vec::new();
    for seed in only.map_or(0..LEVELS, |seed| seed..seed + 1) {
        let costs = costs(&random_level(seed), seed);
        let mean = costs.iter().sum::<f64>() / costs.len() as f64;
        found.extend(costs.into_iter().reduce(f64::max).map(|worst| (worst, mean, seed)));
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!(
        "| Of {} levels | Seed | Blocks | Balls | Times real time | In its worst second |",
        found.len()
    );
    println!("|---|---|---|---|---|---|");
    let ranks = [
        ("The costliest", 0),
        ("The second", 1),
        ("The third", 2),
        ("The tenth", 9),
        ("The median", found.len() / 2),
    ];
    for (name, &(worst, mean, seed)) in
        ranks.into_iter().filter_map(|(name, rank)| Some((name, found.get(rank)?)))
    {
        let level = random_level(seed);
        let (blocks, balls) = (level.blocks.len(), level.balls.len());
        println!(
            "| {name} | {seed} | {blocks} | {balls} | {:.1}× | {:.1}× |",
            1.0 / mean,
            1.0 / worst
        );
    }
}
