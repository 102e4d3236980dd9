//! Holds the published schema against the reader, with a validator that knows nothing of Carom.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::{READER_ONLY, SERDE_ONLY};
use crate::exchange::{self, Contents, Format};
use crate::level::{BUILT_IN_LAYERS, Level, Pack, limits};
use crate::sim::{Input, Replay};

const EVERY_FIELD: &str = include_str!("../../../../tests/fixtures/v1/every-field.level.json");

const EVERY_NEW_FIELD: &str = include_str!("../../../../tests/fixtures/v2/every-field.level.json");

fn read(text: &str) -> Result<Contents, String> {
    match exchange::open(text.as_bytes(), Path::new("test.json"), &exchange::no_linked_files) {
        Ok(opened) if opened.format == Some(Format::Json) => Ok(opened.contents),
        Ok(_) => Err("read as another program's format".into()),
        Err(error) => Err(error.message().into()),
    }
}

fn is_reader_only(error: &str) -> bool {
    READER_ONLY.iter().flat_map(|(_, messages)| *messages).any(|message| error.contains(message))
}

struct Judge {
    schemas: boon::Schemas,
    index: boon::SchemaIndex,
    /// How many documents both took, both refused, and the reader alone refused.
    counts: [usize; 3],
    disagreements: BTreeSet<String>,
}

impl Judge {
    fn new() -> Self {
        let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        compiler.add_resource("urn:carom", super::schema()).unwrap();
        let index = compiler.compile("urn:carom", &mut schemas).unwrap();
        Self { schemas, index, counts: [0; 3], disagreements: BTreeSet::new() }
    }

    fn allows(&self, document: &Value) -> bool {
        self.schemas.validate(document, self.index).is_ok()
    }

    /// Compares the verdicts on `document` with `value` at `place`, and gives the reader's error.
    fn compare(&mut self, document: &Value, place: &str, value: Value) -> Option<String> {
        let mut changed = document.clone();
        *changed.pointer_mut(place).unwrap() = value;
        let error = read(&changed.to_string()).err();
        match (self.allows(&changed), &error) {
            (true, None) => self.counts[0] += 1,
            (false, Some(_)) => self.counts[1] += 1,
            (true, Some(error)) if is_reader_only(error) => self.counts[2] += 1,
            _ => {
                let value = changed.pointer(place).unwrap().to_string();
                self.disagreements.insert(format!("{place} = {value:.100}: reader: {error:?}"));
            }
        }
        error
    }

    /// Changes the value at `place`, and those inside it down to `depth`, one at a time.
    fn vary(&mut self, document: &Value, place: &str, depth: usize) {
        let old = document.pointer(place).unwrap();
        for value in replacements(old) {
            self.compare(document, place, value);
        }
        if old.is_number() {
            // The reader's own words give the range, so that a slip in the schema's table shows.
            let error = self.compare(document, place, json!(4_000_000_000_u32));
            for end in error.as_deref().and_then(range_in).into_iter().flatten() {
                for near in [end, end.next_down(), end.next_up(), end - 1.0, end + 1.0] {
                    self.compare(document, place, json!(near));
                }
            }
        }
        if depth > 0 {
            for key in keys(old) {
                self.vary(document, &format!("{place}/{key}"), depth - 1);
            }
        }
    }

    /// Requires both to take `inside` at `place`, and both to refuse `outside`.
    fn edge(&mut self, document: &Value, place: &str, inside: Value, outside: Value) {
        let [taken, refused, reader_only] = self.counts;
        let errors = [inside, outside].map(|value| self.compare(document, place, value));
        assert!(errors[0].is_none(), "{place}: {errors:?}");
        assert_eq!(self.counts, [taken + 1, refused + 1, reader_only], "{place}: {errors:?}");
    }

    fn finish(self) -> [usize; 3] {
        println!("taken, refused, and refused by the reader alone: {:?}", self.counts);
        let first: Vec<_> = self.disagreements.iter().take(40).collect();
        assert!(first.is_empty(), "{} disagreements: {first:#?}", self.disagreements.len());
        self.counts
    }
}

fn range_in(error: &str) -> Option<[f64; 2]> {
    let (least, rest) = error.split_once("must be from ")?.1.split_once(" to ")?;
    Some([least, rest.split_once(',')?.0].map(|end| end.parse().unwrap()))
}

fn keys(value: &Value) -> Vec<String> {
    match value {
        Value::Object(members) => members.keys().cloned().collect(),
        Value::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        _ => Vec::new(),
    }
}

/// Other types, other values of the same type, and a member less or more.
fn replacements(old: &Value) -> Vec<Value> {
    let mut all = vec![json!(null), json!(true), json!(1), json!("x"), json!({})];
    // A list in an object's place is one of the spellings that only serde takes.
    if !old.is_object() && !old.is_null() {
        all.extend([json!([]), json!([1, 1])]);
    }
    match old {
        Value::Number(_) => {
            all.extend([json!(0), json!(-1), json!(2), json!(0.5), json!(1.5), json!(2.0)]);
            all.extend([json!(i64::MIN), json!(1e300), json!(-1e300)]);
        }
        Value::String(text) if text.starts_with('#') => all.extend(
            ["#aB3", "#A1b2C3", "#abcd", "#abcdef12", "abcdef", "#ggg", "#+12", "#", "#abc\n"]
                .map(Value::from),
        ),
        Value::String(text) => {
            all.extend(["", " \t", "\u{85}", "\u{feff}", "wall", "rim"].map(Value::from));
            all.extend([json!(text.to_uppercase()), json!({text: 1})]);
        }
        Value::Array(items) => {
            all.extend((0..items.len()).map(|i| [&items[..i], &items[i + 1..]].concat().into()));
            let added = items.last().into_iter().chain([&Value::Null]);
            all.extend(added.map(|one| items.iter().chain([one]).cloned().collect()));
        }
        Value::Object(members) => {
            for key in members.keys() {
                let mut fewer = members.clone();
                fewer.shift_remove(key);
                all.push(fewer.into());
            }
            for key in ["extra", " ", "$schema"] {
                for value in [json!("x"), json!(1), json!({})] {
                    let mut more = members.clone();
                    more.insert(key.into(), value);
                    all.push(more.into());
                }
            }
        }
        Value::Null | Value::Bool(_) => {}
    }
    all
}

fn pack_of(level: &Value) -> Value {
    json!({
        "format": "carom-pack", "version": 1, "title": "T", "author": "A", "properties": {"a": [1]},
        "levels": [level],
    })
}

/// The level cut into small ones, each with the place of its piece, since validating the whole for
/// every change is too slow. Each keeps the names that a piece may use.
fn pieces(level: &Value) -> Vec<(Value, String)> {
    // The field is so large that no radius is refused for not fitting.
    let mut bare = json!({"format": "carom-level", "version": level["version"], "field": {"size": [999, 999]}});
    bare["layers"] = json!({"custom": level["layers"]["custom"]});
    for list in ["power_ups", "tables", "kinds"] {
        bare[list] = keys(&level[list]).into_iter().map(|name| (name, json!({}))).collect();
    }
    if level["version"] == 2 {
        (bare["groups"], bare["zones"]) = (level["groups"].clone(), level["zones"].clone());
        bare["blocks"] = json!([{"kind": "red", "name": "key"}]);
    }
    let mut all = Vec::new();
    let mut add = |key: &str, value: Value, inner: &str| {
        let mut small = bare.clone();
        match (&mut small[key], value) {
            (Value::Object(old), Value::Object(new)) => old.extend(new),
            (old, new) => *old = new,
        }
        all.push((small, format!("/{key}{inner}")));
    };
    for (key, value) in level.as_object().unwrap() {
        match key.as_str() {
            "blocks" | "triggers" => {
                value.as_array().unwrap().iter().for_each(|block| add(key, json!([block]), "/0"))
            }
            "kinds" | "power_ups" => {
                for (name, mut one) in value.as_object().unwrap().clone() {
                    let effects = one.get_mut("effects").and_then(Value::as_array_mut);
                    for effect in effects.map(std::mem::take).unwrap_or_default() {
                        let place = format!("/{name}/effects/0");
                        add(key, json!({&name: {"effects": [effect]}}), &place);
                    }
                    add(key, json!({&name: one}), &format!("/{name}"));
                }
            }
            _ => add(key, value.clone(), ""),
        }
    }
    // What the fixture cannot hold beside the rest: the other response, and clamps with room.
    add("paddle", json!({"response": {"Steer": 60}}), "/response");
    add("rules", json!({"clamp": {"horizontal": 0, "vertical": 0}}), "/clamp");
    all
}

#[test]
fn they_agree_on_every_value_of_a_level() {
    let mut judge = Judge::new();
    for (level, place) in pieces(&serde_json::from_str(EVERY_FIELD).unwrap()) {
        assert_eq!(judge.compare(&level, "", level.clone()), None, "{place}");
        judge.vary(&level, &place, usize::MAX);
    }
    let [taken, refused, reader_only] = judge.finish();
    assert!(taken > 1_000 && refused > 1_000 && reader_only < taken / 2);
}

#[test]
fn they_agree_on_every_value_that_version_2_adds() {
    let (mut judge, level) =
        (Judge::new(), serde_json::from_str::<Value>(EVERY_NEW_FIELD).unwrap());
    for (level, place) in pieces(&level) {
        assert_eq!(judge.compare(&level, "", level.clone()), None, "{place}");
        judge.vary(&level, &place, usize::MAX);
    }
    let mut pack = pack_of(&json!({"blocks": [{"kind": "a"}]}));
    (pack["version"], pack["shared"]) =
        (json!(2), json!({"kinds": {"a": {"hits": 2}}, "rules": {"lives": 2}}));
    judge.vary(&pack, "/shared", usize::MAX);
    let [taken, refused, _] = judge.finish();
    assert!(taken > 500 && refused > 500);
}

#[test]
fn they_agree_on_whole_levels_and_packs() {
    let (mut judge, level) = (Judge::new(), serde_json::from_str::<Value>(EVERY_FIELD).unwrap());
    let pack = pack_of(&level);
    for whole in [&level, &pack] {
        assert_eq!(judge.compare(whole, "", whole.clone()), None);
    }
    judge.vary(&level, "", 0);
    judge.vary(&pack, "/levels/0", 0);
    let small = json!({
        "$schema": "a", "format": "carom-level", "version": 1, "ball": {"speed": 1},
        "power_ups": {"a": {}}, "kinds": {"a": {}}, "blocks": [{"kind": "a"}],
    });
    judge.vary(&small, "", 1);
    judge.vary(&pack_of(&small), "", usize::MAX);
    for format in ["carom-level", "carom-pack", "carom-replay"] {
        judge.compare(&small, "/format", json!(format));
        judge.compare(&pack_of(&small), "/format", json!(format));
        judge.compare(&pack_of(&small), "/levels/0/format", json!(format));
    }
    judge.finish();
}

fn level_with(key: &str, value: Value) -> Value {
    json!({"format": "carom-level", "version": 1, key: value})
}

#[test]
fn they_agree_on_how_long_each_list_can_be() {
    let mut judge = Judge::new();
    let mut lengths =
        |level: Value, place: &str, least: usize, most, make: &dyn Fn(usize) -> Value| {
            judge.edge(&level, place, make(most), make(most + 1));
            if least > 0 {
                judge.edge(&level, place, make(least), make(least - 1));
            }
        };
    let copies = |item: Value| move |count| Value::from(vec![item.clone(); count]);
    let named =
        |item: Value| move |count| (0..count).map(|n| (n.to_string(), item.clone())).collect();
    let (list, empty) = (|key| level_with(key, json!([])), copies(json!({})));

    lengths(pack_of(&json!({})), "/levels", 1, limits::LEVELS, &empty);
    lengths(list("blocks"), "/blocks", 0, limits::BLOCKS, &empty);
    for moving in [json!({"spin": 1}), json!({"motion": {"Orbit": {}}})] {
        let still = json!({"spin": 0.0, "motion": null});
        let blocks = |count| [vec![moving.clone(); count], vec![still.clone()]].concat().into();
        lengths(list("blocks"), "/blocks", 0, limits::MOVING_BLOCKS, &blocks);
    }
    lengths(list("balls"), "/balls", 0, limits::BALLS, &empty);
    let waiting = copies(json!({"at": [0, 0], "drop": "Nothing"}));
    lengths(list("waiting"), "/waiting", 0, limits::WAITING_DROPS, &waiting);
    for (key, place) in [("kinds", "/kinds"), ("power_ups", "/power_ups"), ("tables", "/tables")] {
        lengths(list(key), place, 0, limits::DEFINITIONS, &named(json!({})));
    }
    let mut level = level_with("power_ups", named(json!({}))(limits::DEFINITIONS));
    (level["scattered"], level["tables"]) = (json!({}), json!({"t": {"weights": {}}}));
    for place in ["/scattered", "/tables/t/weights"] {
        lengths(level.clone(), place, 0, limits::DEFINITIONS, &named(json!(1)));
    }
    let level = level_with("layers", json!({"custom": []}));
    let names = |count| (0..count).map(|n: usize| n.to_string()).collect();
    lengths(level, "/layers/custom", 0, limits::LAYERS - BUILT_IN_LAYERS.len(), &names);
    let level = level_with("paddle", json!({"parts": []}));
    lengths(level, "/paddle/parts", 1, limits::PADDLE_PARTS, &empty);
    let level = level_with("paddle", json!({"response": {"Curve": []}}));
    let curve = |count| (0..count).map(|n| json!([n as f64 / 1e3, 90])).collect();
    lengths(level, "/paddle/response/Curve", 2, limits::PATH_POINTS, &curve);
    let level = level_with("power_ups", json!({"a": {"effects": []}}));
    lengths(level, "/power_ups/a/effects", 0, limits::EFFECTS, &copies(json!("Win")));
    let level = level_with("kinds", json!({"a": {"grows": []}}));
    lengths(level, "/kinds/a/grows", 0, limits::GROWN_KINDS, &copies(json!("a")));
    let level = level_with("blocks", json!([{"shape": {"Polygon": []}}]));
    let parabola = |count| (0..count).map(|n: usize| json!([n, n * n])).collect();
    lengths(level, "/blocks/0/shape/Polygon", 3, limits::CORNERS, &parabola);
    let level = level_with("blocks", json!([{"motion": {"Path": {"through": []}}}]));
    let through = copies(json!([1, 1]));
    lengths(level, "/blocks/0/motion/Path/through", 1, limits::PATH_POINTS, &through);
    judge.finish();
}

#[test]
fn they_agree_on_nesting_and_on_each_pair_of_layers() {
    let mut judge = Judge::new();
    let level = level_with("properties", json!({"a": 1}));
    for wrap in [|inner: Value| json!([inner]), |inner: Value| json!({"a": inner})] {
        for core in [json!(1), json!([]), json!({})] {
            let nested = |depth| (1..depth).fold(core.clone(), |inner, _| wrap(inner));
            let most = limits::PROPERTY_DEPTH;
            judge.edge(&level, "/properties/a", nested(most), nested(most + 1));
        }
    }
    let level = level_with("layers", json!({"collide": [[]]}));
    for a in BUILT_IN_LAYERS {
        for b in BUILT_IN_LAYERS {
            judge.compare(&level, "/layers/collide/0", json!([a, b]));
        }
    }
    judge.finish();
}

#[test]
fn each_listed_difference_is_real_and_in_the_manual() {
    let judge = Judge::new();
    let verdicts = |members: &str| {
        let version = if members.contains("gravity") { 1 } else { 2 };
        let text = format!(r#"{{"format": "carom-level", "version": {version}, {members}}}"#);
        (judge.allows(&serde_json::from_str(&text).unwrap()), read(&text).err())
    };
    let too_large = format!(r#""name": "{}""#, "a".repeat(limits::FILE_BYTES));
    let nested = (0..=limits::GROUP_DEPTH)
        .map(|depth| format!(r#""g{}": {{"parent": "g{depth}"}}"#, depth + 1));
    let too_deep = format!(r#""groups": {{"g0": {{}}, {}}}"#, Vec::from_iter(nested).join(","));
    let errors = [
        r#""blocks": [{"group": "a"}]"#,
        r#""triggers": [{"when": {"Entered": "a"}}]"#,
        r#""triggers": [{"when": {"Hit": {"Named": "a"}}}]"#,
        r#""gravity": [0, 1]"#,
        r#""groups": {"a": {"parent": "a"}}"#,
        &too_deep,
        r#""groups": {"a": {}}, "triggers": [{"when": {"HealthBelow": ["a", 1]}}]"#,
        r#""zones": {"a": {"does": {"Portal": "b"}}, "b": {"shape": {"Circle": 2}}}"#,
        r#""blocks": [{"shape": {"Parabola": {"focus": 0.01, "width": 100}}}]"#,
        r#""blocks": [{"kind": "a"}]"#,
        r#""ball": {"layer": "a"}"#,
        r#""scattered": {"a": 1}"#,
        r#""kinds": {"a": {"drop": {"Table": "a"}}}"#,
        r#""blocks": [{"shape": {"Polygon": [[0, 0], [1, 1], [1, 0], [0, 1]]}}]"#,
        r#""blocks": [{"shape": {"Polygon": [[0, 0], [1, 0], [0, 0.001]]}}]"#,
        r#""paddle": {"response": {"Curve": [[1, 90], [0, 90]]}}"#,
        r#""rules": {"clamp": {"horizontal": 50, "vertical": 50}}"#,
        r#""ball": {"radius": 50}"#,
        r#""name": "a", "name": "b""#,
        r#""kinds": {"a": {}, "a": {}}"#,
        r#""properties": {"a": 9223372036854775808}"#,
        &too_large,
    ]
    .map(|members| match verdicts(members) {
        (true, Some(error)) if is_reader_only(&error) => error,
        other => panic!("{members:.100}: {other:?}"),
    });
    for message in READER_ONLY.iter().flat_map(|(_, messages)| *messages) {
        assert!(errors.iter().any(|error| error.contains(message)), "{message}");
    }
    for whole in ["1e1", "10.00"] {
        let members = format!(r#""rules": {{"lives": {whole}}}"#);
        assert!(matches!(verdicts(&members), (true, Some(_))), "{whole}");
    }
    for members in [r#""field": [[24, 26], "Open"]"#, r#""field": {"floor": {"Open": null}}"#] {
        assert_eq!(verdicts(members), (false, None));
    }
    let manual = include_str!("../../../../docs/format.md");
    for sort in READER_ONLY.map(|(sort, _)| sort).iter().chain(&SERDE_ONLY) {
        assert!(manual.contains(&format!("- {sort}")), "docs/format.md lacks: {sort}");
    }
}

#[test]
fn the_schema_key_is_read_and_neither_written_nor_offered() {
    let level: Level = serde_json::from_str(EVERY_FIELD).unwrap();
    let replay = Replay::record(&level, 1, [Input::default()]).unwrap();
    type Parse = fn(&str) -> serde_json::Result<Contents>;
    let sorts: [(Contents, Parse); 3] = [
        (Contents::Pack(Pack::from(level.clone())), |text| {
            serde_json::from_str(text).map(Contents::Pack)
        }),
        (Contents::Level(level.into()), |text| serde_json::from_str(text).map(Contents::Level)),
        (Contents::Replay(replay.into()), |text| serde_json::from_str(text).map(Contents::Replay)),
    ];
    for (contents, by_serde) in sorts {
        let [json, ron] = [Format::Json, Format::Ron].map(|to| contents.to_text(to).unwrap());
        assert!(!json.contains("schema") && !ron.contains("schema"));
        // Beside every version, so in the level inside a pack or a replay too.
        let keyed = json.replace("\"version\"", r#""$schema": "./carom.schema.json", "version""#);
        assert!(keyed.contains("$schema"));
        assert_eq!(read(&keyed).unwrap(), contents);
        assert_eq!(by_serde(&keyed).unwrap(), contents);

        let json = keyed.replacen("\"version\"", "\"qqqqqq\": 1, \"version\"", 1);
        let ron = ron.replacen("version", "qqqqqq: 1, version", 1);
        for error in [read(&json), read(&ron), by_serde(&json).map_err(|error| error.to_string())] {
            let error = error.unwrap_err();
            assert!(error.contains("`version`") && !error.contains("schema"), "{error}");
        }
    }
}
