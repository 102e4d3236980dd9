use super::*;
use crate::geometry::tidy;
use crate::level::Motion;

fn centres(session: &Session) -> Vec<[f64; 2]> {
    let centre = |block: &Block| match block.motion {
        Some(Motion::Orbit { around, .. }) => {
            Some((block.at.vec() + around.vec()).map(tidy).into())
        }
        _ => None,
    };
    session.level().blocks.values().filter_map(centre).collect()
}

#[test]
fn pivots_that_are_dragged_to_one_place_meet_there() {
    // Three blocks 4 units from (12, 15), at 30, 135 and 250 degrees, and so off the grid.
    let starts = [[15.4641, 17.0], [9.1716, 17.8284], [10.6319, 11.2412]];
    let block =
        |[x, y]: [f64; 2]| format!("(at: ({x}, {y}), motion: Some(Orbit(around: (0, -2))))");
    let mut session = session(&format!("blocks: [{}]", starts.map(block).join(", ")));
    session.tools.active = Tool::Select;
    for (number, [x, y]) in (0..).zip(starts) {
        session.select([BlockId(number)]);
        drag(&mut session, [x, y - 2.0], [12.05, 14.96]);
    }
    assert_eq!(centres(&session), [[12.0, 15.0]; 3]);
}

#[test]
fn a_ring_that_is_stretched_keeps_one_centre() {
    let mut session = session(
        "blocks: [(at: (9, 15), motion: Some(Orbit(around: (3, 0)))), (at: (15, 15), motion: Some(Orbit(around: (-3, 0))))]",
    );
    session.tools.active = Tool::Select;
    session.select([BlockId(0), BlockId(1)]);
    // The box from 8 to 16 becomes one from 8 to 20.
    drag(&mut session, [16.09, 15.0], [20.09, 15.0]);
    assert_eq!(centres(&session), [[14.0, 15.0]; 2]);
}
