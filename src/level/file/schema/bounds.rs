//! What `validate` checks, as far as JSON Schema can say it.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::level::limits::*;
use crate::level::{BUILT_IN_LAYERS, Layer};

/// Adds the bounds to the definitions that the types gave.
pub(super) fn add(definitions: &mut Map<String, Value>) {
    for (places, keywords) in table() {
        for place in places.split_whitespace() {
            let mut path = place.split('.');
            let owner = &mut definitions[path.next().unwrap()];
            let target = path.try_fold(owner, member).unwrap_or_else(|| panic!("no {place}"));
            merge(target, &keywords);
        }
    }
    let pattern = not_blank();
    let name = json!({"description": "Not blank.", "type": "string", "pattern": pattern});
    definitions.insert("Name".into(), name);
    definitions.extend((1..=PROPERTY_DEPTH).map(|depth| (format!("Value{depth}"), value(depth))));
}

/// Types' fields and variants, and the keywords that each of them gets.
fn table() -> Vec<(&'static str, Value)> {
    let name = || json!({"$ref": "#/$defs/Name"});
    let named = || json!({"maxProperties": DEFINITIONS, "propertyNames": name()});
    let values = |schema: Value| json!({"additionalProperties": schema});
    vec![
        ("Pack.levels", length(1..=LEVELS)),
        (
            "Level.power_ups Level.tables Level.scattered Level.kinds Level.groups DropTable.weights",
            named(),
        ),
        ("Level.scattered", values(number(BLOCK_COUNT))),
        ("Level.blocks", length(0..=BLOCKS)),
        ("Level.blocks", moving_blocks()),
        ("Level.waiting", length(0..=WAITING_DROPS)),
        ("Level.balls", length(0..=BALLS)),
        ("Properties", values(json!({"$ref": "#/$defs/Value1"}))),
        ("Field.size", each(number(FIELD_SIDE))),
        ("Layers.custom", length(0..=LAYERS - BUILT_IN_LAYERS.len())),
        ("Layers.custom", json!({"uniqueItems": true, "items": name()})),
        ("Layers.custom", each(json!({"not": {"enum": BUILT_IN_LAYERS}}))),
        ("Layers.collide", each(json!({"not": {"enum": pairs_that_never_meet()}}))),
        ("Ball.at Paddle.at Part.at Block.at WaitingDrop.at", each(number(COORDINATE))),
        ("Part.angle Block.angle Block.spin Motion.Orbit.rate", number(ANGLE)),
        ("BallSettings.radius", number(BALL_RADIUS)),
        ("Ball.radius", json!({"anyOf": [{"const": 0}, number(BALL_RADIUS)]})),
        ("BallSettings.speed SpeedUp.top_speed Paddle.top_speed PowerUp.fall_speed", number(SPEED)),
        ("BallSettings.launch_angle", number(HEADING)),
        ("SpeedUp.rate", number(SPEED_GAIN)),
        ("Ball.velocity", each(number(VELOCITY))),
        ("Ball.mass", number(MASS)),
        ("Shape.Rect", pair(LENGTH, LENGTH)),
        ("Shape.Circle", number(LENGTH)),
        ("Shape.Polygon", length(POLYGON_CORNERS)),
        ("Shape.Polygon Motion.Path.through", each(each(number(COORDINATE)))),
        ("Paddle.parts", length(1..=PADDLE_PARTS)),
        ("Paddle.stretch_limits", pair(LEAST_STRETCH, MOST_STRETCH)),
        ("Paddle.spin Debris.restitution Effect.WeakBall", number(SHARE)),
        ("Response.Steer Clamp.horizontal Clamp.vertical", number(ACUTE_ANGLE)),
        ("Response.Curve", length(CURVE_POINTS)),
        ("Response.Curve", each(pair(PADDLE_OFFSET, HEADING))),
        ("Rules.loop_guard Debris.lifetime PowerUp.duration Heal.every", number(SECONDS)),
        ("Rules.step_rate", number(STEP_RATE)),
        ("Rules.lives Rules.most_lives Effect.ExtraLife", number(LIVES)),
        ("SafeSpeed.share", number(SAFE_SHARE)),
        ("Debris.gravity", number(GRAVITY)),
        ("Debris.density", number(DENSITY)),
        ("Debris.fling", number(FLING)),
        ("PowerUp.effects", length(0..=EFFECTS)),
        ("Effect.BallSize Effect.BallSpeed Effect.PaddleWidth", number(FACTOR)),
        ("Effect.Sticky Effect.Laser.interval Effect.PaddleFades Effect.AddTime", number(SECONDS)),
        ("Effect.Laser.speed Effect.FixedSpeed Effect.Magnet.speed", number(SPEED)),
        ("Effect.FloorShield", number(SHIELD_HEIGHT)),
        ("Effect.GhostBall", number(GHOST_BALLS)),
        ("Effect.MultiBall", number(MULTI_BALLS)),
        ("Effect.ExtraBall Effect.CatchAll", number(EFFECT_COUNT)),
        ("Effect.PaddleSpeed", number(PADDLE_SPEED_FACTOR)),
        ("Effect.Custom", name()),
        ("DropTable.weights", values(number(WEIGHT))),
        ("DropTable.nothing", number(WEIGHT)),
        ("Kind.hits Heal.up_to Effect.Piercing", number(HITS)),
        ("Kind.points Effect.Points", number(POINTS)),
        ("Kind.grows", length(0..=GROWN_KINDS)),
        ("Blast.delay", number(BLAST_DELAY)),
        ("Motion.Path.through", length(MOTION_POINTS)),
        ("Motion.Path.speed", number(PATH_SPEED)),
        ("Motion.Orbit.around Group.pivot Zone.at", each(number(COORDINATE))),
        ("Motion.Path.pause Motion.Path.phase Condition.After", number(WAIT)),
        ("Level.gravity", each(number(ACCELERATION))),
        ("BallSettings.top_speed", number(SPEED)),
        ("Kind.bounciness", number(BOUNCINESS)),
        ("Combo.gain", number(COMBO_GAIN)),
        ("Combo.most", number(MULTIPLIER)),
        ("Shape.Arc.radius Shape.Ellipse.width Shape.Ellipse.height", number(LENGTH)),
        ("Shape.Parabola.focus Shape.Parabola.width", number(LENGTH)),
        ("Shape.Arc.span", number(SPAN)),
        ("Shape.Arc.thickness Shape.Ellipse.thickness Shape.Parabola.thickness", number(THICKNESS)),
        (
            "Zone.shape Blast.area",
            json!({"propertyNames": {"enum": ["Rect", "Circle", "Polygon"]}}),
        ),
        ("Group.spin Zone.angle", number(ANGLE)),
        ("Group.health", number(HEALTH)),
        ("Level.zones", json!({"maxProperties": ZONES, "propertyNames": name()})),
        ("ZoneEffect.Push", pair(ACCELERATION, ACCELERATION)),
        ("ZoneEffect.Attract", number(ACCELERATION)),
        ("Level.triggers", length(0..=TRIGGERS)),
        ("Trigger.then", length(0..=ACTIONS)),
        ("Trigger.times", number(TIMES)),
        ("Condition.Every", number(SECONDS)),
        ("Condition.HealthBelow", json!({"prefixItems": [{}, number(HEALTH)]})),
        ("Condition.BlocksLeft", number(BLOCK_COUNT)),
        ("Action.Say", json!({"maxLength": MESSAGE})),
    ]
}

fn number(range: RangeInclusive<f64>) -> Value {
    let plain = |end: f64| if end.fract() == 0.0 { json!(end as i64) } else { json!(end) };
    json!({"minimum": plain(*range.start()), "maximum": plain(*range.end())})
}

fn length(range: RangeInclusive<usize>) -> Value {
    match range.into_inner() {
        (0, most) => json!({"maxItems": most}),
        (least, most) => json!({"minItems": least, "maxItems": most}),
    }
}

fn each(item: Value) -> Value {
    json!({"items": item})
}

fn pair(first: RangeInclusive<f64>, second: RangeInclusive<f64>) -> Value {
    json!({"prefixItems": [number(first), number(second)]})
}

fn moving_blocks() -> Value {
    let still = json!({"properties": {"motion": {"type": "null"}, "spin": {"const": 0}}});
    json!({"contains": {"not": still}, "minContains": 0, "maxContains": MOVING_BLOCKS})
}

fn pairs_that_never_meet() -> Vec<[&'static str; 2]> {
    let layers = || (0..BUILT_IN_LAYERS.len() as u8).map(Layer);
    let pairs = layers().flat_map(|a| layers().map(move |b| [a, b]));
    let never = pairs.filter(|[a, b]| a.why_never_meets(*b).is_some());
    never.map(|pair| pair.map(Layer::built_in_name)).collect()
}

/// Lists the spaces, since validators differ from Rust, and from each other, on what `\s` is.
fn not_blank() -> String {
    let spaces = ('\0'..=char::MAX).filter(|letter| letter.is_whitespace());
    let escaped: String = spaces.map(|space| format!("\\u{:04x}", u32::from(space))).collect();
    format!("[^{escaped}]")
}

/// A property's value. JSON Schema cannot count depth, so each depth has its own definition.
fn value(depth: usize) -> Value {
    let inner = match depth {
        PROPERTY_DEPTH => json!(false),
        _ => json!({"$ref": format!("#/$defs/Value{}", depth + 1)}),
    };
    let types = ["boolean", "number", "string", "array", "object"];
    json!({"type": types, "items": inner, "additionalProperties": inner})
}

/// The schema of a struct's field, or of what an enum's variant holds.
fn member<'a>(owner: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    if owner.get("oneOf").is_some() {
        return owner["oneOf"].as_array_mut()?.iter_mut().find_map(|one| member(one, name));
    }
    owner.get_mut("properties")?.get_mut(name)
}

fn merge(target: &mut Value, added: &Value) {
    match (target, added) {
        (Value::Object(target), Value::Object(added)) => {
            added.iter().for_each(|(key, one)| merge(target.entry(key).or_insert(Value::Null), one))
        }
        (Value::Array(target), Value::Array(added)) => {
            target.iter_mut().zip(added).for_each(|(target, one)| merge(target, one))
        }
        (target, added) => *target = added.clone(),
    }
}
