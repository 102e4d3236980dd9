use crate::exchange::import::tests::{convert, drawn};
use crate::exchange::tests::{from_bytes, notes_of};
use crate::exchange::{Choices, Conversion, Separator, SymbolRole, as_grid};
use crate::level::{Color, Kind};

/// Each level's rows, with the first letter of each block's kind.
fn levels(text: &str) -> Vec<String> {
    let opened =
        from_bytes(text.as_bytes(), "a.txt").unwrap_or_else(|error| panic!("{text}: {error}"));
    opened.contents.levels().iter().map(drawn).collect()
}

fn chosen(text: &str, choose: fn(&mut Choices)) -> Conversion {
    let mut choices = Choices::default();
    choose(&mut choices);
    Conversion::of(&[as_grid(text.as_bytes(), "a".as_ref())], &choices, &[])
}

fn rows_of(conversion: Conversion) -> Vec<String> {
    conversion.contents.unwrap().levels().iter().map(drawn).collect()
}

fn symbols_of(text: &str) -> Vec<(String, Kind)> {
    chosen(text, |_| {}).symbols.into_iter().map(|(entry, kind)| (entry.name, kind)).collect()
}

#[test]
fn every_way_of_writing_one_grid_gives_the_same_level() {
    for text in [
        "01110\n12021\n10001\n",
        ".111.\r\n12.21\r\n1...1",
        " 111\n12 21\n1   1\n",
        "-111-\r12-21\r1---1\r",
        "\n\n    _111_\n    12_21\n    1___1\n\n",
        "0 1 1 1 0\n1 2 0 2 1\n1 0 0 0 1\n",
        " 0  1  1  1  0\n 1  2  0  2  1\n 1  0  0  0  1\n",
        "0,1,1,1,0,\n1,2,0,2,1,\n1,0,0,0,1\n",
        "0, 1, 1, 1\n1, 2, 0, 2, 1\n1, 0, 0, 0, 1\n",
        "sep=;\nMy arch;;;;\n;;;;\n;1;1;1;\n1;2;;2;1\n1;;;;1\n;;;;\n",
        "A,B,C,D,E\n\"0\",\"1\",\"1\",\"1\",\"0\"\n\"1\",\"2\",\"0\",\"2\",\"1\"\n\"1\",\"0\",\"0\",\"0\",\"1\"\n",
        "0\t1\t1\t1\t0\n1\t2\t0\t2\t1\n1\t0\t0\t0\t1\n",
        "|0|1|1|1|0|\n|1|2|0|2|1|\n|1|0|0|0|1|\n",
        "-1,1,1,1,-1\n1,2,-1,2,1\n1,-1,-1,-1,1\n",
        "5 3\n0 1 1 1 0\n1 2 0 2 1\n1 0 0 0 1\n",
        "5,3\n0,1,1,1,0\n1,2,0,2,1\n1,0,0,0,1\n",
        "5 3\n01110\n12021\n10001\n",
        "5 3\n0 1 1 1 0 1 2\n0 2 1 1 0 0 0 1\n",
        "Level 1\n=======\n01110\n12021\n10001\n",
        "Level: 1\n01110\n12021\n10001\n",
        "[level1]\n01110\n12021\n10001\n",
        "Arch\n01110\n12021\n10001\n",
        "// An arch\n01110\n; the middle\n12021\n10001\n# the end\n",
        "0:1:1:1:0\n1:2:0:2:1\n1:0:0:0:1\n",
        "0_ 1_ 1_ 1_ 0_\n1_ 2_ 0_ 2_ 1_\n1_ 0_ 0_ 0_ 1_\n",
        "0.0,1.0,1.0,1.0,0.0\n1.0,2.0,0.0,2.0,1.0\n1.0,0.0,0.0,0.0,1.0\n",
        "int a[3][5] = {\n  {0,1,1,1,0}, // top\n  {1,2,0,2,1}, /* 2 */\n  /* 3 */ {1,0,0,0,1}\n};\n",
        "a = [\n  '.111.',  # the top\n  '12.21',  # it's open\n  '1...1',\n]\n",
        "01110 // the top\n12021\n10001  -- the feet\n",
        ",A,B,C,D,E\n1,,1,1,1,\n2,1,2,,2,1\n3,1,,,,1\n",
        ",0,1,2,3,4\n0,0,1,1,1,0\n1,1,2,0,2,1\n2,1,0,0,0,1\n",
        "row;c1;c2;c3;c4;c5\n1;0;1;1;1;0\n2;1;2;0;2;1\n3;1;0;0;0;1\n",
        "  A B C D E\n1 0 1 1 1 0\n2 1 2 0 2 1\n3 1 0 0 0 1\n",
        "Rows=01110,12021,10001\n",
        "const level = [\n  [0, 1, 1, 1, 0],\n  [1, 2, 0, 2, 1],\n  [1, 0, 0, 0, 1],\n];\n",
        "{0,1,1,1,0},\n{1,2,0,2,1},\n{1,0,0,0,1}\n",
        "rows:\n  - ' 111 '\n  - '12 21'\n  - '1   1'\n",
        "[[0,1,1,1,0],[1,2,null,2,1],[1.0,0,0,0,1]]",
        r#"[" 111", "12 21", "1   1"]"#,
        r#"{"format": 2, "paddle": [[1, 2]], "layout": "0,1,1,1,0\n1,2,0,2,1\n1,0,0,0,1"}"#,
        r#"{"width": 5, "tiles": [0,1,1,1,0,1,2,0,2,1,1,0,0,0,1]}"#,
        r#"{"levels": [{"bricks": [["","1","1","1"],["1","2","","2","1"],["1","","","","1"]]}]}"#,
        r#"[[null,{"type":1},{"type":1},{"type":1}],[{"type":1},{"type":2},{},{"type":2},{"type":1}],[{"type":1},0,0,0,{"type":1}]]"#,
    ] {
        assert_eq!(levels(text), [".111./12.21/1...1"], "{text}");
    }
}

#[test]
fn letters_and_words_can_be_bricks() {
    assert_eq!(levels("ROYGB\nBROYG\nGBROY\n"), ["ROYGB/BROYG/GBROY"]);
    assert_eq!(levels("#####\n#.#.#\n#####\n"), ["#####/#.#.#/#####"]);
    assert_eq!(levels("[][]\n.[].\n"), ["[][]/.[]."]);
    assert_eq!(levels("BMBM\nMBMB\n"), ["BMBM/MBMB"]);
    assert_eq!(levels("1\n1 1\n1 1 1\n1 1 1 1\n"), ["1.../11../111./1111"]);
    assert_eq!(levels("X X X\n X X\nX X X\n"), ["X.X.X/.X.X./X.X.X"]);
    assert_eq!(levels(" 000\n00 00\n0   0\n"), [".000./00.00/0...0"]);
    assert_eq!(levels("red,empty,red\nblue,green,blue\n"), ["r.r/bgb"]);
    assert_eq!(levels("#ff0000 #00ff00 #ff0000\n#00ff00 0 #00ff00\n"), ["###/#.#"]);
}

#[test]
fn blank_lines_split_levels_or_are_empty_rows_and_titles_name_them() {
    assert_eq!(levels("XXXX\nXXXX\n\nOOOO\nOOOO\n"), ["XXXX/XXXX/..../OOOO/OOOO"]);
    assert_eq!(levels("X..X\nXXXX\n\nO..O\nOOOO\n"), ["X..X/XXXX", "O..O/OOOO"]);
    assert_eq!(levels("1001\n1111\n------\n2002\n2222\n"), ["1..1/1111", "2..2/2222"]);
    let text = "# Level 1\nXXXX\nXXXX\nName: The ring\nOOOO\nO  O\n";
    let opened = from_bytes(text.as_bytes(), "a").unwrap();
    let names: Vec<&str> = opened.contents.levels().iter().map(|level| &*level.name).collect();
    assert_eq!(names, ["Level 1", "The ring"]);
    assert_eq!(
        levels(r#"{"level1": ["aaa", "a-a"], "level2": ["bbb", "-b-"]}"#),
        ["aaa/a.a", "bbb/.b."]
    );
}

#[test]
fn each_guess_can_be_overruled() {
    let read = |text: &str, choose: fn(&mut Choices)| {
        let mut choices = Choices::default();
        choose(&mut choices);
        convert(text.as_bytes(), &choices, &[])
            .contents
            .unwrap()
            .levels()
            .iter()
            .map(drawn)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        read("101\n111\n\n202\n222", |all| all.grid.splits = Some(false)),
        ["1.1/111/.../2.2/222"]
    );
    assert_eq!(
        read("XXX\nXXX\n\nOOO\nOOO", |all| all.grid.splits = Some(true)),
        ["XXX/XXX", "OOO/OOO"]
    );
    assert_eq!(read("1 2 3 4\n1 2 3 4\n1 2 3 4", |all| all.grid.wrap = Some(6)), ["123412/341234"]);
    assert_eq!(
        read("1 1 1\n2 2 2", |all| all.grid.separator = Some(Separator::None)),
        ["1.1.1/2.2.2"]
    );
    assert_eq!(read("111\n020", |all| all.grid.is_upside_down = Some(true)), [".2./111"]);
    assert_eq!(
        read("oxo\nxxx", |all| _ = all.symbols.insert("o".into(), SymbolRole::Empty)),
        [".x./xxx"]
    );
    assert_eq!(
        read("010\n111", |all| _ = all.symbols.insert("0".into(), SymbolRole::Brick)),
        ["010/111"]
    );
}

#[test]
fn cells_that_the_game_wraps_are_put_in_their_rows() {
    let rows = [
        "0111111110",
        "0222222220",
        "0330000330",
        "0440000440",
        "0555555550",
        "0666666660",
        "0777777770",
        "0888888880",
        "0999999990",
    ];
    let cells: Vec<String> = rows.concat().chars().map(String::from).collect();
    let lines =
        std::iter::once(&cells[..1]).chain(cells[1..].chunks(11)).map(|line| line.join(" "));
    let expected = rows.map(|row| row[1..9].replace('0', ".")).join("/");
    assert_eq!(levels(&lines.collect::<Vec<_>>().join("\n")), [expected.as_str()]);
    assert_eq!(levels(&rows.concat()), [expected]);
}

#[test]
fn bricks_that_are_listed_by_place_are_laid_out_by_it() {
    let places = (0..3)
        .flat_map(|row| (0..5).map(move |column| (column, row)))
        .filter(|place| *place != (2, 0));
    let text: String = places.clone().map(|(x, y)| format!("{x} {y} {}\n", y + 1)).collect();
    let brick = |(x, y): (i32, i32)| {
        format!(r#"{{"x": {}, "y": {}, "hits": {}}}"#, 30 + 64 * x, 24 * y, y + 1)
    };
    let json = format!(r#"{{"bricks": [{}]}}"#, places.map(brick).collect::<Vec<_>>().join(","));
    assert_eq!([levels(&text), levels(&json)].concat(), ["11.11/22222/33333"; 2]);
    let opened = from_bytes(json.as_bytes(), "a").unwrap();
    assert_eq!(
        opened.contents.levels()[0].kinds.values().map(|kind| kind.hits).collect::<Vec<_>>(),
        [1, 2, 3]
    );
}

#[test]
fn a_frame_around_the_whole_field_is_a_wall_and_a_border_of_bricks_is_not() {
    let unbreakable = |text: &str| {
        let level = from_bytes(text.as_bytes(), "a").unwrap().contents.levels()[0].clone();
        let walls =
            level.blocks.values().filter(|block| !level.kinds.get(&block.kind).unwrap().breakable);
        (walls.count(), level.blocks.len())
    };
    // The floor, of 6, is left out.
    assert_eq!(unbreakable("######\n#.aa.#\n#....#\n#....#\n#....#\n######\n"), (14, 16));
    // So are the floor and the paddle of a box that is drawn, however low it is.
    let drawn = "+------+\n|XXXXXX|\n|X OO X|\n|      |\n|  ==  |\n+------+\n";
    assert_eq!(unbreakable(drawn), (8 + 8, 16 + 10));
    assert_eq!(unbreakable("┌────┐\n│1111│\n│1001│\n└────┘\n"), (6 + 4, 10 + 6));
    assert_eq!(unbreakable("111111\n122221\n122221\n122221\n111111\n"), (0, 30));
}

#[test]
fn text_that_is_no_grid_is_refused() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [
        "README.md",
        "LICENSE-MIT",
        "LICENSE-APACHE",
        "Cargo.toml",
        "rustfmt.toml",
        ".ci/run",
        "docs/cli.md",
        "docs/format.md",
        "docs/carom.schema.json",
        "src/lib.rs",
        "src/main.rs",
        "assets/carom.svg",
        "assets/carom.desktop",
    ];
    let files = files.map(|name| std::fs::read_to_string(root.join(name)).unwrap());
    let short = [
        "hello",
        "Hello, world",
        "Breakout\n========\n\nA small game.\n\nControls\n--------\n\nLeft and right.\n",
        "name,age,city\nAnn,31,Oslo\nBen,45,Lima\nCyd,27,Pune\n",
        "0.31,4.5,18\n0.77,9.1,23\n0.12,3.3,41\n0.95,7.2,36\n",
        "#\n# Settings for the game\n#\n# speed = 4\n#\n",
        "name,score\nann,100\nbob,100\nann,200\ncy,50\n",
        "x,y\n0.31,4.5\n0.77,9.1\n0.12,3.3\n0.95,7.2\n",
        "110 # mail\n119 # news\n161 # status\n",
        "milk\neggs\nflour\nsugar\n",
        r#"{"name": "game", "keywords": ["arcade", "bricks"], "files": ["index.js", "style.css"]}"#,
        "[1, 2, 3]",
    ];
    for text in files.iter().map(String::as_str).chain(short) {
        let error =
            from_bytes(text.as_bytes(), "a").map(drop).expect_err(&text[..text.len().min(80)]);
        assert!(error.message().contains("grid"), "{error}");
    }
}

#[test]
fn a_grid_past_the_limits_is_refused_with_the_cause() {
    let error = |text: String| from_bytes(text.as_bytes(), "a").unwrap_err().to_string();
    assert!(error(("1".repeat(500) + "\n").repeat(401)).contains("at most 200000 blocks"));
    assert!(error(format!("[[{}1]]", "1,".repeat(5_000_000))).contains("more than 5000000 values"));
    assert_eq!(
        error("[[1, 0],\n [1, 1".into()),
        "2:6: the file ends too soon; it may have been cut off"
    );
}

#[test]
fn a_list_in_text_has_its_places_in_any_columns() {
    assert_eq!(levels("x,y,type\n0,0,red\n1,0,red\n2,0,red\n0,1,blue\n2,1,blue\n"), ["rrr/b.b"]);
    assert_eq!(levels("type row col\nice 0 0\nice 0 1\nice 0 2\nwood 1 2\n"), ["iii/..w"]);
    assert_eq!(
        levels("Brick 90 20\nBrick 10 20\nBrick 50 20\nBrick 10 45\nBrick 90 45\n"),
        ["BBB/B.B"]
    );

    let brick = |at: u32| format!("{};{};{};{}\n", 50 + at % 2 * 20, at / 5, at % 5, 1 + at / 10);
    let bricks: String = (0..15).filter(|at| *at != 2).map(brick).collect();
    let headed = format!("# points;row;col;hits\n{bricks}");
    assert_eq!(levels(&headed), ["11.11/11111/22222"]);
    let kinds: Vec<_> =
        symbols_of(&headed).iter().map(|(_, kind)| (kind.hits, kind.points)).collect();
    assert_eq!(kinds, [(1, 50), (1, 70), (2, 50), (2, 70)]);
    // With no heading, the first of the two is taken for the column.
    assert_eq!(levels(&bricks), ["575/757/.75/757/575"]);
}

#[test]
fn bricks_in_json_are_told_apart_by_any_member_that_repeats() {
    let brick = |at: usize| {
        let look = ["plain", "plain", "laser"][at % 3];
        format!(r#"{{"id": {at}, "col": {}, "row": {}, "w": 8, "look": "{look}"}}"#, at % 3, at / 3)
    };
    let bricks = (0..6).map(brick).collect::<Vec<_>>().join(",");
    let text = format!(r#"{{"blocks": [{bricks}], "fans": [{{"x": 4, "y": 9}}]}}"#);
    let opened = from_bytes(text.as_bytes(), "a").unwrap();
    assert_eq!(opened.contents.levels()[0].kinds.names().collect::<Vec<_>>(), ["plain", "laser"]);
    assert_eq!(
        notes_of(&opened),
        [r#"left out: "fans", which lists places but is not called bricks"#]
    );
    assert_eq!(
        levels(r#"[[{"m":"ice"},{"m":"tin"},{"m":"ice"}],[{"m":"tin"},null,{"m":"tin"}]]"#),
        ["iti/t.t"]
    );
}

#[test]
fn rows_of_words_can_be_empty_or_ragged() {
    assert_eq!(
        levels("GAP\nred gap red\nGAP\nblue blue blue\nGAP\nred red red\n"),
        ["r.r/.../bbb/.../rrr"]
    );
    assert_eq!(levels("XXXX\nEMPTY\nOOOO\n"), ["XXXX/..../OOOO"]);
    assert_eq!(
        levels("red\nwood wood\nred blue red\nblue red blue red\nred red red red red\n"),
        ["r..../ww.../rbr../brbr./rrrrr"]
    );
}

#[test]
fn titles_split_levels_unless_nothing_is_to() {
    let text = "Easy\n101\n111\nHard\n202\n222\n";
    assert_eq!(chosen(text, |_| {}).grid.splits, Some(true));
    let joined = chosen(text, |all| all.grid.splits = Some(false));
    assert_eq!(joined.grid.splits, Some(false));
    assert_eq!(rows_of(joined), ["1.1/111/2.2/222"]);
}

#[test]
fn emoji_have_their_colours_and_a_white_or_black_square_is_empty() {
    assert_eq!(levels("🟥🟥🟥\n⬜🟦⬜\n"), ["🟥🟥🟥/.🟦."]);
    assert_eq!(levels("🟥🟥🟥\n⬛\u{fe0f}🟦⬛\u{fe0f}\n"), ["🟥🟥🟥/.🟦."]);
    let colors: Vec<Color> =
        symbols_of("🟦🟦🟦\n🔴🟦🔴\n").iter().map(|(_, kind)| kind.color).collect();
    assert_eq!(colors, [0x4a8fe8, 0xe5484d].map(Color::hex));
}

#[test]
fn a_whole_number_is_one_symbol_however_it_is_written() {
    let names: Vec<String> =
        symbols_of("1.0,1,1.00\n1.5,1,1.5\n").into_iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["1", "1.5"]);
}

#[test]
fn separators_at_the_ends_of_every_line_add_no_column() {
    for text in ["1,1,1,\n2,0,2,\n", "1,1,1,\n2,0,2\n", "|1|1|1|\n|2|0|2|\n", "1:1:1:\n2:0:2:\n"] {
        assert_eq!(chosen(text, |_| {}).columns, 3, "{text}");
    }
}

#[test]
fn a_first_column_that_counts_is_bricks_unless_it_is_headed_or_unlike_the_rest() {
    assert_eq!(levels("1,1,1\n2,2,2\n3,3,3\n4,4,4\n"), ["111/222/333/444"]);
    assert_eq!(levels("c1,c2,c3,c4\n1,1,1,1\n2,2,2,2\n"), ["1111/2222"]);
    assert_eq!(levels("1,a,a,a\n2,b,,b\n3,a,a,a\n"), ["aaa/b.b/aaa"]);
}

#[test]
fn a_cell_can_be_several_values() {
    let by_two: fn(&mut Choices) = |all| all.grid.values_in_a_cell = Some(2);
    let conversion = chosen("1,0,0,0,1,3\n2,1,2,1,1,0\n", by_two);
    let names: Vec<&str> = conversion.symbols.iter().map(|(entry, _)| &*entry.name).collect();
    assert_eq!(names, ["0", "1 0", "1 3", "2 1"]);
    assert_eq!(rows_of(conversion), ["1.1/221"]);
    assert_eq!(rows_of(chosen("[][][]\n[]  []\n", by_two)), ["[[[/[.["]);
}

#[test]
fn a_refusal_says_why_and_a_separator_overrules_it() {
    let text = "oak,elm,ash\nfir,yew,teak\n";
    let error = from_bytes(text.as_bytes(), "a").unwrap_err().to_string();
    assert!(error.contains("since none of its lines") && error.contains("--separator"), "{error}");
    assert_eq!(
        rows_of(chosen(text, |all| all.grid.separator = Some(Separator::Comma))),
        ["oea/fyt"]
    );
    assert_eq!(
        rows_of(chosen("milk\nrye\n", |all| all.grid.separator = Some(Separator::None))),
        ["milk/rye."]
    );
    let error = from_bytes(b"ab\0\x01", "a").unwrap_err().to_string();
    assert!(error.ends_with("since it is not text"), "{error}");
}
