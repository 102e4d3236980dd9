use glam::DVec2;

use super::*;
use crate::exchange::recognise::{Recognised, recognise_bytes};
use crate::exchange::tiled::tests::map;
use crate::level::{Block, Kind, Loot, Point, PowerUp, Shape};

pub(in crate::exchange) fn import_of(bytes: &[u8]) -> Import {
    match recognise_bytes(bytes, "a".as_ref(), &crate::exchange::no_linked_files).unwrap() {
        Recognised::Import(import) => import,
        Recognised::Whole(_) => panic!("it is no import"),
    }
}

pub(in crate::exchange) fn convert(bytes: &[u8], choices: &Choices, pack: &[&Level]) -> Conversion {
    Conversion::of(&[import_of(bytes)], choices, pack)
}

/// The rows of blocks of one size, from the top and split by `/`, as the first letters of their kinds.
pub(in crate::exchange) fn drawn(level: &Level) -> String {
    let Some(size) = level.blocks.values().next().map(|block| block.shape.bounds().size()) else {
        return String::new();
    };
    let all = crate::geometry::Aabb::of_points(level.blocks.values().map(|block| block.at.vec()));
    let cells = (all.size() / size).round() + 1.0;
    let mut rows = vec![vec!['.'; cells.x as usize]; cells.y as usize];
    for block in level.blocks.values() {
        let cell = DVec2::new(block.at.x - all.min.x, all.max.y - block.at.y) / size;
        assert_eq!(cell, cell.round());
        rows[cell.y as usize][cell.x as usize] = block.kind.chars().next().unwrap();
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

/// A map of 6 x 10 cells. Each layer is its name and its rows from the top, split by `/`.
fn layered(layers: &[(&str, &str)]) -> String {
    let layer = |(name, rows): &(&str, &str)| {
        let cells: Vec<String> =
            format!("{:0<60}", rows.replace('/', "")).chars().map(String::from).collect();
        format!(
            r#"<layer name="{name}" width="6" height="10"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    };
    map(&layers.iter().map(layer).collect::<String>())
        .replace(r#"width="3" height="20""#, r#"width="6" height="10""#)
}

/// How many blocks are breakable, and how many are not, in each level.
fn counts(text: &str, choices: &Choices) -> Vec<(usize, usize)> {
    let count = |level: &Level| {
        let bricks = level
            .blocks
            .values()
            .filter(|block| level.kinds.get(&block.kind).unwrap().breakable)
            .count();
        (bricks, level.blocks.len() - bricks)
    };
    convert(text.as_bytes(), choices, &[]).contents.unwrap().levels().iter().map(count).collect()
}

const BRICKS: &str = "000000/011110";

#[test]
fn layers_whose_names_say_nothing_are_told_apart_by_where_they_lie() {
    let (full, frame) = ("3".repeat(60), format!("444444{}", "400004".repeat(9)));
    let text = layered(&[("A", &full), ("B", &frame), ("C", BRICKS), ("D", "000000/050050")]);
    let conversion = convert(text.as_bytes(), &Choices::default(), &[]);
    let roles: Vec<LayerRole> = conversion.layers.iter().map(|layer| layer.role).collect();
    assert_eq!(
        roles,
        [LayerRole::LeftOut, LayerRole::Walls, LayerRole::Bricks, LayerRole::LeftOut]
    );
    assert_eq!(conversion.guesses.len(), 3);
    assert_eq!(counts(&text, &Choices::default()), [(4, 6 + 18)]);

    let layers = [
        ("B".into(), LayerRole::LeftOut),
        ("C".into(), LayerRole::Walls),
        ("D".into(), LayerRole::Bricks),
    ];
    assert_eq!(counts(&text, &Choices { layers: layers.into(), ..Choices::default() }), [(2, 4)]);
}

#[test]
fn a_background_and_a_closed_frame_on_the_bricks_own_layer_are_found() {
    let rows = format!("444444/411114/{}444444", "433334/".repeat(7));
    assert_eq!(counts(&layered(&[("A", &rows)]), &Choices::default()), [(4, 6 + 16)]);
}

#[test]
fn the_only_layer_is_bricks_whatever_it_is_called_or_covers() {
    assert_eq!(counts(&layered(&[("wall", BRICKS)]), &Choices::default()), [(4, 0)]);
    assert_eq!(counts(&layered(&[("A", &"1".repeat(60))]), &Choices::default()), [(60, 0)]);
    let named_for_the_ball =
        layered(&[("A", BRICKS)]).replace(r#"name="set""#, r#"name="ball and paddle""#);
    assert_eq!(counts(&named_for_the_ball, &Choices::default()), [(4, 0)]);
}

#[test]
fn layers_can_be_levels_that_share_the_walls() {
    let layers = |first: &'static str, second: &'static str| {
        layered(&[("walls", "444444"), (first, BRICKS), (second, "000000/000000/001100")])
    };
    assert_eq!(counts(&layers("Level 1", "Level 2"), &Choices::default()), [(4, 6), (2, 6)]);
    let mut choices = Choices::default();
    assert_eq!(counts(&layers("red", "blue"), &choices), [(6, 6)]);
    choices.grid.splits = Some(true);
    assert_eq!(counts(&layers("red", "blue"), &choices), [(4, 6), (2, 6)]);
}

#[test]
fn a_symbol_can_become_a_kind_of_the_pack_with_all_that_it_refers_to() {
    let mut owner = Level::default();
    owner.power_ups.insert("wide", PowerUp::default());
    owner.layers.custom.push("glass".into());
    owner.layers.collide.push(("ball".into(), "glass".into()));
    let gift = Kind {
        hits: 4,
        layer: "glass".into(),
        drop: Some(Loot::PowerUp("wide".into())),
        ..Kind::default()
    };
    owner.kinds.insert("gift", gift.clone());
    let symbols = [
        ("a".into(), SymbolRole::Kind("gift".into())),
        ("b".into(), SymbolRole::Hits(2)),
        ("c".into(), SymbolRole::Wall),
    ];
    let choices = Choices { symbols: symbols.into(), ..Choices::default() };
    let contents = convert(b"aab\n.cc", &choices, &[&Level::default(), &owner]).contents.unwrap();
    let level = &contents.levels()[0];
    assert_eq!((drawn(level).as_str(), level.kinds.get("gift")), ("ggb/.cc", Some(&gift)));
    assert_eq!((&level.layers, &level.power_ups), (&owner.layers, &owner.power_ups));
    assert!(
        level.kinds.get("b").unwrap().hits == 2 && !level.kinds.get("c wall").unwrap().breakable
    );
    let error = convert(b"aab\n.cc", &choices, &[&Level::default()]).contents.unwrap_err();
    assert!(error.message().starts_with("unknown kind `gift`"), "{error}");
}

#[test]
fn the_cell_size_scales_the_blocks_and_their_places() {
    let choices = Choices { cell: Some(DVec2::new(3.0, 0.5)), ..Choices::default() };
    let contents = convert(b"aaaaaa\n.....a", &choices, &[]).contents.unwrap();
    let level = &contents.levels()[0];
    // 6 x 3 wide; 20 tall, with 2 above the two rows.
    assert_eq!(level.field.size, Point::new(18.0, 20.0));
    assert_eq!(
        level.blocks.values().last(),
        Some(&Block { shape: Shape::Rect(3.0, 0.5), ..Block::new("a", [16.5, 17.25]) })
    );
}

#[test]
fn several_files_make_one_pack_with_one_set_of_choices() {
    let imports = [b"1221\n2002", b"2332\n0110"].map(|bytes| import_of(bytes));
    let choices =
        Choices { symbols: [("1".into(), SymbolRole::Empty)].into(), ..Choices::default() };
    let all = Conversion::of(&imports, &choices, &[]);
    let symbols: Vec<(&str, usize)> =
        all.symbols.iter().map(|(entry, _)| (&*entry.name, entry.count)).collect();
    assert_eq!(symbols, [("0", 4), ("1", 4), ("2", 6), ("3", 2)]);
    assert_eq!(
        all.contents.unwrap().levels().iter().map(drawn).collect::<Vec<_>>(),
        [".22./2..2", "2332"]
    );
}

#[test]
fn ldtk_entities_are_bricks_within_an_int_grid_of_walls_and_a_lost_level_costs_a_note() {
    let frame: Vec<&str> = (0..80)
        .map(|cell| if cell < 8 || cell % 8 == 0 || cell % 8 == 7 { "1" } else { "0" })
        .collect();
    let brick = |x: u32, hp: u32| {
        format!(
            r#"{{"__identifier": "Target", "px": [{x}, 48], "__pivot": [0.5, 1], "width": 32, "height": 16,
            "fieldInstances": [{{"__identifier": "HP", "__value": {hp}}}]}}"#
        )
    };
    let text = format!(
        r#"{{"defs": {{"layers": [{{"uid": 1, "gridSize": 16}}]}}, "levels": [], "worlds": [{{"levels": [
            {{"identifier": "The_gate", "pxWid": 128, "pxHei": 160, "layerInstances": [
                {{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [{}, {}]}},
                {{"__identifier": "IntGrid", "__type": "IntGrid", "__gridSize": 16, "__cWid": 8, "layerDefUid": 1, "intGridCsv": [{}]}}]}},
            {{"identifier": "Lost", "pxWid": 128, "pxHei": 160, "layerInstances": null, "externalRelPath": "absent.ldtkl"}}]}}]}}"#,
        brick(48, 1),
        brick(80, 3),
        frame.join(",")
    );
    assert_eq!(counts(&text, &Choices::default()), [(2, 8 + 18), (0, 0)]);
    let conversion = convert(text.as_bytes(), &Choices::default(), &[]);
    assert!(conversion.skipped[0].message.contains("absent.ldtkl"));
    let contents = conversion.contents.unwrap();
    let (level, last) =
        (&contents.levels()[0], contents.levels()[0].blocks.values().last().unwrap());
    // Its foot is 48 of 160 pixels down, at 8 pixels a unit.
    assert_eq!(
        (level.name.as_str(), last.at, &last.shape),
        ("The gate", Point::new(10.0, 15.0), &Shape::Rect(4.0, 2.0))
    );
    assert_eq!(level.kinds.get(&last.kind).unwrap().hits, 3);
}

#[test]
fn a_map_that_is_only_its_bricks_has_no_background() {
    let full = format!("{}{}", "2".repeat(18), "112111".repeat(7));
    assert_eq!(counts(&layered(&[("A", &full)]), &Choices::default()), [(60, 0)]);
    let striped = "111111/000000/".repeat(4) + "111111/110011";
    assert_eq!(
        counts(&layered(&[("A", &striped), ("B", "000000/020000")]), &Choices::default()),
        [(35, 0)]
    );
}

#[test]
fn one_large_level_and_many_files_are_jobs_of_many_slices() {
    let grid = |side: usize| import_of(("12".repeat(side / 2) + "\n").repeat(side).as_bytes());
    for (imports, blocks) in [(vec![grid(300)], 90_000), (vec![grid(20); 100], 40_000)] {
        let start = || Conversion::in_slices(imports.clone(), Choices::default(), Vec::new());
        let sliced = crate::slices::tests::result_of_long_job(start).contents.unwrap();
        assert_eq!(sliced.levels().iter().map(|level| level.blocks.len()).sum::<usize>(), blocks);
        assert!(Ok(sliced) == Conversion::of(&imports, &Choices::default(), &[]).contents);
    }
}

#[test]
fn a_lone_map_with_no_title_is_named_after_its_file() {
    let conversion = convert(layered(&[("A", BRICKS)]).as_bytes(), &Choices::default(), &[]);
    assert_eq!(conversion.contents.unwrap().levels()[0].name, "a");
}

#[test]
fn the_room_around_a_grid_is_whole_cells() {
    let cell = DVec2::new(1.75, 0.7);
    let choices = Choices { cell: Some(cell), ..Choices::default() };
    let contents = convert(b"aaaa\na..a", &choices, &[]).contents.unwrap();
    for block in contents.levels()[0].blocks.values() {
        let in_cells = block.at.vec() / cell - 0.5;
        assert!(in_cells.abs_diff_eq(in_cells.round(), 1e-6), "{in_cells}");
    }
}
