//! The table of bounces.

use super::Lab;
use crate::analysis::Rebound;
use crate::exchange::{csv_row, csv_text};
use crate::geometry::heading;

pub(crate) struct Row<'a> {
    /// Which trial: an earlier one, or one of those on show.
    pub shot: String,
    /// The bounce's number in its trial, from 1. An earlier trial's is not kept.
    pub number: Option<usize>,
    pub rebound: &'a Rebound,
}

impl Lab {
    /// The bounces of the trials on show, and then one for each earlier trial, newest first. What is
    /// still to be predicted is left out.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for side in &self.sides {
            let shown = side
                .trial
                .rebounds
                .iter()
                .take_while(|rebound| rebound.time < self.hidden_from(&side.trial));
            let shot = side.caption.clone().unwrap_or("now".into());
            rows.extend(shown.zip(1..).map(|(rebound, number)| Row {
                shot: shot.clone(),
                number: Some(number),
                rebound,
            }));
        }
        let earlier = self.log.iter().enumerate().rev();
        rows.extend(earlier.map(|(index, rebound)| Row {
            shot: format!("earlier {}", index + 1),
            number: None,
            rebound,
        }));
        rows
    }

    pub fn csv(&self) -> Vec<u8> {
        let mut out = csv_row([
            "shot",
            "bounce",
            "ball",
            "with",
            "measured_from",
            "turned_by",
            "seconds",
            "x",
            "y",
            "tilt",
            "incidence",
            "reflection",
            "heading_in",
            "mirror_heading",
            "heading_out",
            "speed_in",
            "speed_out",
            "normal_in",
            "tangential_in",
            "normal_out",
            "tangential_out",
        ]);
        for Row { shot, number, rebound } in self.rows() {
            let Rebound { time, at, incoming, outgoing, .. } = *rebound;
            let words = [
                csv_text(&shot),
                number.map(|number| number.to_string()).unwrap_or_default(),
                rebound.ball.number().to_string(),
                format!("{:?}", rebound.with).to_lowercase(),
                if self.from_surface { "surface" } else { "normal" }.into(),
                rebound.turns.iter().map(|(rule, _)| *rule).collect::<Vec<_>>().join("; "),
            ];
            let numbers = ([time, at.x, at.y, rebound.tilt()].into_iter())
                .chain(rebound.angles(self.from_surface))
                .chain([incoming, rebound.mirror(), outgoing].map(heading))
                .chain([incoming.length(), outgoing.length()])
                .chain(
                    [incoming, outgoing]
                        .into_iter()
                        .flat_map(|velocity| rebound.parts_of(velocity)),
                );
            out.extend(csv_row(words.into_iter().chain(
                numbers.map(|number| format!("{:.3}", crate::geometry::tidy(number) + 0.0)),
            )));
        }
        out
    }
}
