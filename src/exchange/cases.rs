//! Small files like those of real games, in `tests/cases`, each with what it must open as.

use std::path::Path;

use super::Opened;
use super::import::tests::drawn;
use super::tests::{from_disk, notes_of};
use crate::level::{Block, Color, Kind, Level, Point, Shape, Value};

const RED: Color = Color::hex(0xdc2828);
const GREEN: Color = Color::hex(0x28b446);
const BLUE: Color = Color::hex(0x325adc);

fn opened(name: &str) -> Opened {
    let file = if name.contains('.') { name.into() } else { format!("tmx-{name}/map.tmx") };
    from_disk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(file))
}

fn level(name: &str) -> Level {
    opened(name).contents.levels()[0].clone()
}

/// Of each block.
fn kinds(level: &Level) -> Vec<&Kind> {
    level.blocks.values().map(|block| level.kinds.get(&block.kind).unwrap()).collect()
}

fn colors(name: &str) -> Vec<Color> {
    kinds(&level(name)).iter().map(|kind| kind.color).collect()
}

fn text(word: &str) -> Option<Value> {
    Some(Value::Text(word.into()))
}

#[test]
fn each_file_has_its_true_bricks_and_says_what_it_left_out() {
    // Its breakable and its unbreakable blocks, and a part of a note, or "" if it has none.
    for (name, bricks, walls, note) in [
        ("color-word", 8, 0, "\"granite\""),
        ("color-number", 8, 0, "`color` is \"2\""),
        ("color-unset-other-name", 8, 0, ""),
        ("hits-negative", 5, 3, "`hits` is -1"),
        ("hits-zero", 8, 0, "`hits` is \"0\""),
        ("breakable-number", 5, 3, ""),
        ("image-layer", 8, 0, "the image layer"),
        ("image-layer-blank", 8, 0, "the image layer"),
        ("missing-image", 8, 0, "tiles.png"),
        ("missing-image-no-size", 8, 0, "tiles.png"),
        ("missing-tsx", 8, 0, "absent.tsx"),
        ("missing-template", 8, 0, "absent.tx"),
        ("background-layer", 8, 0, "\"background\" is left out"),
        ("icon-layer", 8, 0, "\"icons\" is left out"),
        ("paddle-and-ball-markers", 8, 0, "\"paddle\" is empty"),
        ("wall-tiles", 8, 30, "\"walls\" is walls"),
        ("png-white-background.png", 20, 0, "\"#ffffff\" is empty"),
        ("png-black-background.png", 20, 0, "\"#000000\" is empty"),
        ("ldtk-entities.ldtk", 12, 0, "\"Paddle\" is empty"),
        ("json-schema-key.level.json", 2, 0, ""),
    ] {
        let (notes, level) = (notes_of(&opened(name)).concat(), level(name));
        let breakable = kinds(&level).iter().filter(|kind| kind.breakable).count();
        assert_eq!((breakable, level.blocks.len() - breakable), (bricks, walls), "{name}");
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{name}: {notes}");
    }
}

#[test]
fn tiles_have_the_colours_that_tiled_draws() {
    let expected = [RED, RED, GREEN, GREEN, BLUE, BLUE, BLUE, RED];
    for name in [
        "color-empty-string",
        "color-number",
        "color-unset",
        "color-word",
        "no-tilecount",
        "image-no-size",
        "json-tileset",
        "bmp-tileset",
        "tiled-json/map.tmj",
    ] {
        assert_eq!(colors(name), expected, "{name}");
    }
    let jpeg = colors("jpeg-tileset");
    assert!(
        jpeg.len() == 8
            && jpeg.iter().zip(expected).all(|(seen, true_color)| seen.distance(true_color) < 400)
    );
    assert_eq!(colors("trans"), [GREEN; 4]);
    assert_eq!(colors("tint"), [[Color::hex(0xff0000); 4], [Color::hex(0x0000ff); 4]].concat());
}

#[test]
fn blocks_are_where_tiled_draws_them() {
    let placed = |name: &str| -> Vec<(Point, Shape)> {
        level(name).blocks.values().map(|block| (block.at, block.shape.clone())).collect()
    };
    let standard = |places: [[f64; 2]; 3]| places.map(|at| (at.into(), Shape::default()));
    assert_eq!(placed("object-no-size"), standard([[3.0, 10.5], [7.0, 10.5], [11.0, 10.5]]));
    assert_eq!(placed("tileoffset"), standard([[4.0, 10.0], [8.0, 10.0], [12.0, 10.0]]));
    let wedge = Shape::Polygon([[-1.0, -0.5], [1.0, -0.5], [1.0, 0.5]].map(Point::from).into());
    let shapes = [
        ([3.0, 10.5], Shape::Circle(0.5)),
        ([7.0, 10.5], wedge),
        ([10.5, 10.5], Shape::Rect(1.0, 1.0)),
    ];
    assert_eq!(placed("collision-shapes"), shapes.map(|(at, shape)| (at.into(), shape)));
    let fine = level("one-pixel-grid");
    assert_eq!((fine.field.size, fine.blocks.len()), (Point::new(20.0, 15.0), 12));
    assert_eq!(fine.blocks.values().next(), Some(&Block::new("set 0", [5.0, 12.5])));
}

#[test]
fn classes_and_properties_reach_the_blocks() {
    let summary = |kind: &&Kind| (kind.color, kind.hits, kind.properties.get("sound").cloned());
    let of_each = |name: &str| kinds(&level(name)).iter().map(summary).collect::<Vec<_>>();
    assert_eq!(of_each("object-class"), vec![(RED, 3, text("clang")); 2]);
    assert_eq!(
        of_each("layer-properties"),
        [vec![(RED, 1, None); 6], vec![(GREEN, 3, text("clang")); 4]].concat()
    );
    assert_eq!(level("layer-properties").blocks.values().last().unwrap().kind, "armour");
    let cave = level("tileset-properties");
    assert_eq!(cave.properties.get("class").cloned(), text("bonus_round"));
    assert!(
        cave.blocks.len() == 8
            && kinds(&cave)
                .iter()
                .all(|kind| kind.properties.get("theme").cloned() == text("cave"))
    );
    assert_eq!(kinds(&level("color-word"))[4].properties.get("color").cloned(), text("granite"));
}

#[test]
fn grids_are_laid_out_as_in_the_file() {
    let cases: [(&str, &[&str]); 14] = [
        ("text-characters.txt", &["..RRRR../.GG..GG./BBBBBBBB"]),
        ("text-characters-spaces.txt", &["..AAAA../.BB..BB./CCCCCCCC"]),
        ("text-spaces.txt", &[".1111./22..22/..11.."]),
        ("text-commas.csv", &["1111111/.2.2.2./3.....3"]),
        ("text-semicolons.csv", &["..4../.444./44.44"]),
        ("text-tokens.csv", &["a.b.a/.ccc./11.11"]),
        ("text-ragged.txt", &["111111/2222../3.3.../1....."]),
        ("text-comments.txt", &[".111./12.21/1...1"]),
        ("text-title.txt", &["XXXXXXXXXX/X..X..X..X/X........X"]),
        (
            "text-several-levels.txt",
            &["111111/1....1/111111", ".22./2222/.22.", "3.3.3./.3.3.3/3.3.3."],
        ),
        ("json-rows.json", &[".111./22.22/..3.."]),
        ("json-levels-of-rows.json", &["1.1./.1.1/1111", "2222/..../2..2"]),
        ("json-object-with-rows.json", &["a.../ab../abc./abcd"]),
        ("ldtk-intgrid.ldtk", &["ssssss/h.hh.h", "shshshsh"]),
    ];
    for (name, expected) in cases {
        assert_eq!(
            opened(name).contents.levels().iter().map(drawn).collect::<Vec<_>>(),
            expected,
            "{name}"
        );
    }
    assert_eq!(
        [level("text-title.txt").name, level("json-object-with-rows.json").name],
        ["The Little Bridge", "Steps"]
    );
    assert_eq!(colors("ldtk-intgrid.ldtk")[5..7], [RED, BLUE]);
}
