//! The layers that a level's balls can be on, and what follows from them.

use std::collections::BTreeSet;

use crate::level::{Effect, Layer, Level};

/// The level's own ball layer, those of its listed balls, and those that its power-ups bring.
pub(super) fn ball_layers(level: &Level) -> BTreeSet<&str> {
    let listed = level.balls.iter().filter_map(|ball| ball.layer.as_deref());
    let effects = level.power_ups.values().flat_map(|power_up| &power_up.effects);
    let brought = effects.filter_map(|effect| {
        if let Effect::BallLayer(name) = effect {
            Some(name.as_str())
        } else {
            matches!(effect, Effect::GhostBall(_)).then(|| Layer::GHOST.built_in_name())
        }
    });
    listed.chain(brought).chain([level.ball.layer.as_str()]).collect()
}

/// Whether debris can stop a ball, a shot or a pickup, so that a player has to see it.
pub(crate) fn debris_affects_play(level: &Level) -> bool {
    let others = [Layer::LASER, Layer::PICKUP].map(Layer::built_in_name);
    let debris = Layer::DEBRIS.built_in_name();
    ball_layers(level).into_iter().chain(others).any(|layer| level.layers.collides(debris, layer))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matters(layer: &str, fields: &str) -> bool {
        debris_affects_play(&crate::sim::tests::level(&format!(
            r#"layers: (custom: ["heavy"], collide: [("{layer}", "debris")]), {fields}"#
        )))
    }

    #[test]
    fn debris_matters_where_any_ball_shot_or_pickup_can_hit_it() {
        assert!(matters("ghost", r#"power_ups: {"a": (effects: [GhostBall(1)])}"#));
        assert!(matters("heavy", r#"power_ups: {"a": (effects: [BallLayer("heavy")])}"#));
        assert!(matters("heavy", r#"balls: [(at: (5, 5), layer: Some("heavy"))]"#));
        assert!(matters("heavy", r#"ball: (layer: "heavy")"#));
        assert!(["ball", "laser", "pickup"].iter().all(|layer| matters(layer, "")));
        assert!(!["ghost", "heavy", "wall"].iter().any(|layer| matters(layer, "")));
    }
}
