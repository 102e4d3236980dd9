//! What holds for every format.

use std::cell::Cell;

use proptest::prelude::{Just, Strategy, any, prop_assert, prop_oneof};
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::host::{Disk, Host};
use crate::sim::World;
use crate::sim::tests::random_level::{jerk, random_level};

pub(super) fn from_bytes(bytes: &[u8], name: &str) -> Result<Opened, Error> {
    let storage = Host::in_memory().storage;
    recognise::recognise_bytes(bytes, name.as_ref(), &|path| storage.read_linked(path))?
        .into_opened()
}

pub(super) fn from_disk(path: &Path) -> Opened {
    crate::documents::open_file(&Disk, path).unwrap()
}

pub(super) fn notes_of(opened: &Opened) -> Vec<String> {
    opened.notes.iter().map(Note::to_string).collect()
}

/// The file, under the name Mine, and what was left out.
pub(super) fn written(contents: &Contents, target: ExportFormat) -> (Vec<u8>, Vec<String>) {
    let mut export = export(contents, target, "Mine".as_ref(), Host::in_memory().fonts).unwrap();
    (export.files.pop().unwrap().1, export.left_out.iter().map(Note::to_string).collect())
}

fn text_samples() -> Vec<String> {
    let level = Contents::Level(crate::editor::examples::example(3).into());
    let own = [ExportFormat::Ron, ExportFormat::Json, ExportFormat::Tmx]
        .map(|target| String::from_utf8(written(&level, target).0).unwrap());
    let others = [
        lbreakout::tests::sample(),
        kbreakout::tests::SAMPLE.into(),
        kbreakout::tests::OLD_SAMPLE.into(),
        tiled::tests::map(tiled::tests::OBJECTS),
        "Café\n0,1,1,0\n2,0,0,2\n\nThe next\n1,1,1,1\n0,3,3,0\n".into(),
        r#"{"levels": [{"name": "é", "rows": ["ab--", "-cd-"]}, {"bricks": [{"x": 1, "y": 2}, {"x": 3, "y": 2}]}]}"#.into(),
        include_str!("../../tests/cases/tiled-json/map.tmj").into(),
        include_str!("../../tests/cases/ldtk-intgrid.ldtk").into(),
        include_str!("../../tests/cases/ldtk-entities.ldtk").into(),
        include_str!("../../tests/cases/tmx-collision-shapes/map.tmx").into(),
    ];
    own.into_iter().chain(others).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_levels() {
    for (number, text) in text_samples().into_iter().enumerate() {
        let clean = from_bytes(text.as_bytes(), "a").unwrap().contents;
        let utf_16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
        };
        let mut variants = vec![
            format!("\u{feff}{text}").into_bytes(),
            format!("\n\n{text}\n\n").replace('\n', "\r\n").into_bytes(),
            utf_16(u16::to_le_bytes),
            utf_16(u16::to_be_bytes),
        ];
        variants.extend((number >= 3).then(|| text.chars().map(|c| c as u8).collect()));
        for bytes in variants {
            assert_eq!(
                from_bytes(&bytes, "a.WRONG").unwrap().contents.levels(),
                clean.levels(),
                "sample {number}"
            );
        }
    }
}

const WORDS: [&str; 14] = [
    "-1",
    "0",
    "NaN",
    "1e999",
    "4294967295",
    "99999999",
    "\n",
    "<",
    "\"",
    "(",
    "é",
    "&",
    "Level:",
    "</Level>",
];

#[derive(Clone, Debug)]
enum Mutation {
    Truncate,
    Delete(usize),
    Repeat(usize),
    Insert(&'static str),
    SetByte(u8),
    ReplaceNextNumber(&'static str),
}

fn mutation() -> impl Strategy<Value = Mutation> {
    prop_oneof![
        Just(Mutation::Truncate),
        (0..40_usize).prop_map(Mutation::Delete),
        (0..40_usize).prop_map(Mutation::Repeat),
        select(&WORDS[..]).prop_map(Mutation::Insert),
        any::<u8>().prop_map(Mutation::SetByte),
        select(&WORDS[..]).prop_map(Mutation::ReplaceNextNumber),
    ]
}

fn mutate(bytes: &mut Vec<u8>, place: Index, mutation: Mutation) {
    let (at, size) = (place.index(bytes.len() + 1), bytes.len());
    let stretch = |length: usize| at..(at + length).min(size);
    match mutation {
        Mutation::Truncate => bytes.truncate(at),
        Mutation::Delete(length) => drop(bytes.drain(stretch(length))),
        Mutation::Repeat(length) => drop(bytes.splice(at..at, bytes[stretch(length)].to_vec())),
        Mutation::Insert(word) => drop(bytes.splice(at..at, word.bytes())),
        Mutation::SetByte(byte) => bytes[stretch(1)].fill(byte),
        Mutation::ReplaceNextNumber(word) => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let end =
                start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..end, word.bytes());
        }
    }
}

/// `CAROM_MUTATIONS` sets how many there are of each sample.
#[test]
fn a_mutated_file_is_refused_or_gives_valid_levels_that_play() {
    let cases = std::env::var("CAROM_MUTATIONS").map_or(400, |count| count.parse().unwrap());
    let config = Config {
        cases,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..Config::default()
    };
    let level = random_level(2);
    let replay = Replay::record(&level, 0, [crate::sim::Input::default(); 20]).unwrap().to_ron();
    let samples = text_samples()
        .into_iter()
        .chain([replay])
        .map(String::into_bytes)
        .chain([pixels::tests::sample()]);
    let mutations = proptest::collection::vec((any::<Index>(), mutation()), 1..=3);
    for (number, sample) in samples.enumerate() {
        let refused = Cell::new(0);
        let result = TestRunner::new(config.clone()).run(&mutations, |mutations| {
            let mut bytes = sample.clone();
            mutations.into_iter().for_each(|(place, one)| mutate(&mut bytes, place, one));
            match from_bytes(&bytes, "a") {
                Ok(opened) => {
                    let mut world = World::new(&opened.contents.levels()[0], 0)?;
                    (0..3).for_each(|_| _ = world.step(jerk(&world)));
                }
                Err(error) => {
                    prop_assert!(!error.message().is_empty());
                    refused.set(refused.get() + 1);
                }
            }
            Ok(())
        });
        result.unwrap_or_else(|failure| panic!("sample {number}: {failure}"));
        assert!((1..cases).contains(&refused.get()), "sample {number}: {refused:?} refused");
    }
}

#[test]
fn a_set_with_too_many_levels_is_refused() {
    let old = lbreakout::tests::sample().replace("Version: 1.02\n", "").repeat(limits::LEVELS + 1);
    let new = format!("<Set>{}</Set>", "<Level/>".repeat(limits::LEVELS + 1));
    for text in [old, new] {
        assert_eq!(
            from_bytes(text.as_bytes(), "").unwrap_err().message(),
            "a pack holds at most 2000 levels"
        );
    }
}

#[test]
fn any_level_can_be_exported_to_each_game_and_opened_again() {
    for (seed, target) in
        (0..12).zip([ExportFormat::Lbreakout, ExportFormat::Kbreakout].into_iter().cycle())
    {
        let level = Level { name: "a\r\n<b>&\0".into(), ..random_level(seed + 20) };
        let (bytes, notes) = written(&Contents::Level(level.into()), target);
        let opened = from_bytes(&bytes, "").unwrap();
        assert!(opened.notes.is_empty() && opened.contents.levels()[0].name.contains("<b>&"));
        assert!(notes.contains(&"left out: the balls that start in flight".into()));
    }
}
