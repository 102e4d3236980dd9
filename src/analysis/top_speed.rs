//! The fastest that a level's balls can go.

use std::collections::HashMap;

use super::ball_layers::ball_layers;
use crate::level::{Action, Effect, Kind, Level, Loot, OnBounce, PowerUp, Stacking, limits};

/// With the speed-up, forces, bounciness, every power-up at once, and collisions between balls. Debris is left out.
pub(super) fn top_speed(level: &Level) -> f64 {
    let fixed = effects(level).filter_map(|effect| {
        if let Effect::FixedSpeed(speed) = effect { Some(*speed) } else { None }
    });
    let has_ghosts = effects(level).any(|effect| matches!(effect, Effect::GhostBall(_)));
    let served = (level.paddle.is_some() || has_ghosts).then_some(level.ball.speed);
    let least = level.ball.speed_up.map_or(0.0, |gain| gain.top_speed);
    let (factor, fixed) = (most_speed_factor(level), fixed.fold(0.0, f64::max));
    let least = level.kinds.values().map(|kind| speed_given_by(kind, level)).fold(least, f64::max);
    let least = if level.has_forces() { least.max(speed_given_by_forces(level)) } else { least };
    let boosted = |speed: f64| (speed.max(least) * factor).max(fixed);

    let usual_mass = |radius: Option<f64>| (radius.unwrap_or(level.ball.radius) / 0.25).powi(2);
    let listed = level.balls.iter().map(|ball| {
        (ball.mass.unwrap_or(usual_mass(ball.radius)), boosted(ball.velocity.vec().length()))
    });
    let mut balls: Vec<(f64, f64)> = listed.collect();
    // A listed ball and the one that is served after its loss never meet.
    let served = served.map(|speed| (usual_mass(None), boosted(speed)));
    let alone = balls.iter().chain(&served).map(|(_, speed)| *speed).fold(0.0, f64::max);
    let layers = ball_layers(level);
    if !layers.iter().any(|a| layers.iter().any(|b| level.layers.collides(a, b))) {
        return alone;
    }
    if effects(level).any(|effect| {
        matches!(effect, Effect::GhostBall(_) | Effect::MultiBall(_) | Effect::ExtraBall(_))
    }) {
        balls.extend([(usual_mass(None), alone); 2]);
    }
    // Collisions keep the energy, and can hand all of it to the lightest ball.
    let energy: f64 = balls.iter().map(|(mass, speed)| mass * speed * speed).sum();
    let lightest = balls.iter().map(|(mass, _)| *mass).fold(f64::INFINITY, f64::min);
    alone.max((energy / lightest).sqrt())
}

/// The highest speed that bounces off a kind can bring a ball up to.
fn speed_given_by(kind: &Kind, level: &Level) -> f64 {
    let OnBounce { scatters: _, bounciness } = kind.behaviours().on_bounce;
    if bounciness > 1.0 { level.ball.most_speed() } else { 0.0 }
}

/// Gravity alone gives no more than a fall across the field. A zone can give more at every pass.
fn speed_given_by_forces(level: &Level) -> f64 {
    let first = level
        .balls
        .iter()
        .map(|ball| ball.velocity.vec().length())
        .fold(level.ball.speed, f64::max);
    let fall = 2.0 * level.gravity.vec().abs().dot(level.field.size.vec());
    let fallen = if level.zones.is_empty() { (first * first + fall).sqrt() } else { f64::INFINITY };
    fallen.min(level.ball.most_speed())
}

fn effects(level: &Level) -> impl Iterator<Item = &Effect> {
    level.power_ups.values().flat_map(|power_up| &power_up.effects)
}

/// The product of the factors above 1, each as often as its power-up can run beside itself.
fn most_speed_factor(level: &Level) -> f64 {
    let own_factor = |power_up: &PowerUp| -> f64 {
        let factors = power_up.effects.iter().filter_map(|effect| {
            if let Effect::BallSpeed(factor) = effect { Some(*factor) } else { None }
        });
        factors.product()
    };
    let mut catches = None;
    let factors = level.power_ups.iter().map(|(name, power_up)| {
        let factor = own_factor(power_up).max(1.0);
        if factor > 1.0 && power_up.stacking == Stacking::Multiply {
            let catches = catches.get_or_insert_with(|| most_catches(level));
            factor.powf(catches.get(name).map_or(1.0, |count| count.max(1.0)))
        } else {
            factor
        }
    });
    factors.product::<f64>().min(*limits::FACTOR.end())
}

/// How often each power-up can be caught in one game. It is infinite where blocks do not settle it.
fn most_catches(level: &Level) -> HashMap<&str, f64> {
    let mut catches: HashMap<&str, f64> =
        level.scattered.iter().map(|(name, count)| (name, f64::from(*count))).collect();
    let mut draws: HashMap<&str, f64> = HashMap::new();
    let held = level.blocks.values().filter_map(|block| level.loot_of(block));
    let waiting = level.waiting.iter().map(|waiting| &waiting.drop);
    let grown = level.kinds.values().flat_map(|kind| &kind.grows);
    let changed = effects(level).filter_map(|effect| {
        if let Effect::ChangeKind { to, .. } = effect { Some(to) } else { None }
    });
    let made = grown.chain(changed).filter_map(|name| level.kinds.get(name)?.drop.as_ref());
    let counted = held.chain(waiting).map(|loot| (loot, 1.0));
    for (loot, count) in counted.chain(made.map(|loot| (loot, f64::INFINITY))) {
        match loot {
            Loot::PowerUp(name) => *catches.entry(name).or_default() += count,
            Loot::Table(name) => *draws.entry(name).or_default() += count,
            Loot::Nothing => {}
        }
    }
    for name in level.triggers.iter().flat_map(|trigger| &trigger.then).filter_map(Action::power_up)
    {
        catches.insert(name, f64::INFINITY);
    }
    let mut times = 1;
    for effect in effects(level) {
        if let Effect::Draw(table) = effect {
            draws.insert(table, f64::INFINITY);
        } else if let Effect::DefaultDrop(name) = effect {
            catches.insert(name, f64::INFINITY);
        } else if let Effect::CatchAll(each) = effect {
            times = times.max(*each);
        }
    }
    for (name, table) in level.tables.iter() {
        for (power_up, _) in table.weights.iter().filter(|(_, weight)| **weight > 0.0) {
            *catches.entry(power_up).or_default() += draws.get(name).unwrap_or(&0.0);
        }
    }
    catches.values_mut().for_each(|count| *count *= f64::from(times));
    catches
}

#[cfg(test)]
mod tests {
    use crate::analysis::unsafe_speed;
    use crate::sim::tests::level;

    /// The ball is served at 10, and the safe speed is a quarter of the paddle's 0.5, 100 times a second.
    fn warned_of(fields: &str) -> Option<f64> {
        let level = level(&format!("rules: (detection: Discrete), ball: (speed: 10), {fields}"));
        unsafe_speed(&level)?.split(' ').find_map(|word| word.parse().ok())
    }

    #[test]
    fn a_fixed_speed_counts() {
        assert_eq!(warned_of(r#"power_ups: {"a": (effects: [FixedSpeed(12)])}"#), None);
        assert_eq!(warned_of(r#"power_ups: {"a": (effects: [FixedSpeed(40)])}"#), Some(40.0));
    }

    #[test]
    fn a_fall_and_a_bumper_count() {
        // The root of 10 squared and twice 6 times 26.
        assert_eq!(warned_of("gravity: (0, -6)"), Some(20.3));
        assert_eq!(warned_of(r#"kinds: {"bumper": (bounciness: 1.2)}"#), Some(100.0));
    }

    #[test]
    fn factors_that_can_run_together_multiply() {
        let two = r#"power_ups: {"a": (effects: [BallSpeed(1.2)]), "b": (effects: [BallSpeed(1.2)]), "c": (effects: [BallSpeed(0.5)])}"#;
        assert_eq!(warned_of(two), Some(14.4));
        let stacked = |more: &str| {
            warned_of(&format!(
                r#"power_ups: {{"a": (effects: [BallSpeed(1.2)], stacking: Multiply), {more}}},
                tables: {{"t": (weights: {{"a": 1}})}},
                blocks: [(at: (3, 9), drop: Some(PowerUp("a"))), (at: (5, 9), drop: Some(Table("t"))), (at: (7, 9))]"#
            ))
        };
        assert_eq!(stacked(""), Some(14.4));
        assert_eq!(stacked(r#""b": (effects: [DefaultDrop("a")])"#), Some(200.0));
    }

    /// A ball at 10 that is hit from the side by its twin at 10 leaves at 10 times the root of 2.
    #[test]
    fn balls_that_collide_can_hand_over_their_energy() {
        let balls = "balls: [(at: (5, 5), velocity: (10, 0)), (at: (9, 9), velocity: (0, 10))]";
        assert_eq!(warned_of(balls), None);
        let layers = r#"layers: (collide: [("ball", "ball")])"#;
        assert_eq!(warned_of(&format!("{layers}, {balls}")), Some(14.1));
        assert_eq!(warned_of(layers), None);
    }
}
